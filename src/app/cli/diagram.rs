//! `merels diagram`.

use std::io::{self, Write};

use super::args::{GameArgs, PositionArgs};
use crate::game::Limits;
use crate::play::Diagram;
use crate::probe::Tablebase;
use crate::table::Folder;

/// Draw a board or a position as SVG, which prints on one sheet
///
/// With neither a position nor turns it is the empty board, to play on. No table is needed.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  merels diagram twelve > board.svg
  merels diagram nine --moves "d6 d2 f4 b4 f6" > opening.svg
  merels diagram nine "a1,a4,b6,f2 c3,d3,g7 0 0 b" > endgame.svg"#)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        let game = self.game.game()?;
        let tables = Tablebase::open(folder.root(), game);
        let referee = self.position.referee(&tables, Limits::usual(game.rules()))?;
        let state = self.position.are_given().then_some(*referee.state());
        Ok(write!(io::stdout().lock(), "{}", Diagram::new(game.rules(), state))?)
    }
}
