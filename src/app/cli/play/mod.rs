//! `merels play`.

mod session;

use std::io;
use std::num::NonZeroU32;
use std::path::PathBuf;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use session::Session;

use super::args::{GameArgs, LevelArgs, PositionArgs, REFEREES_LIMIT};
use super::lines::Lines;
use crate::game::{Limits, Side};
use crate::play::Player;
use crate::probe::TableChoice;
use crate::table::Folder;

/// Play a game in the terminal, against anything from a beginner to perfect play
///
/// Type a turn such as d6, d6-d5 or g7xf4, or one of hint, moves, undo, save FILE, resign and quit.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  merels play five
  merels play nine --level medium --side random --save played.pgn
  merels play nine "a1,a4,b6,f2 c3,d3,g7 0 0 b" --side black --seed 7"#)]
#[command(mut_arg("move-limit", |flag| flag.help(REFEREES_LIMIT)))]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    position: PositionArgs,

    /// Your side; White starts
    #[arg(long, value_enum, default_value_t)]
    side: SideChoice,

    #[command(flatten)]
    play: LevelArgs,

    /// Repeat the lots and the opponent's choices of an earlier game [default: a random number]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Keep the game as PGN in this new file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The game is not drawn when a position arises for the third time
    #[arg(long)]
    no_repetition_rule: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum SideChoice {
    #[default]
    White,
    Black,
    /// Draw lots
    Random,
}

impl Args {
    pub fn run(mut self, folder: &Folder) -> anyhow::Result<()> {
        let move_limit = self.game.take_move_limit()?;
        let game = self.game.game()?;
        let limits = Limits {
            repetition: !self.no_repetition_rule,
            quiet: move_limit.map_or(Limits::usual(game.rules()).quiet, NonZeroU32::new),
            endgame_quiet: None,
        };
        let tables = TableChoice::open(folder.root(), game, limits);
        let referee = self.position.referee(tables.named(), limits)?;
        // Where the game is solved with the limit, that is a rule of it, and a saved record says so.
        let solved = tables.for_state(&game.start().into()).game();
        let referee = referee.replayed_in(solved).unwrap_or(referee);
        if self.play.level.reads_tables() {
            tables.for_state(referee.state()).moves(referee.state())?;
        }
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let you = match self.side {
            SideChoice::White => Side::White,
            SideChoice::Black => Side::Black,
            SideChoice::Random if ChaCha8Rng::seed_from_u64(seed).random() => Side::White,
            SideChoice::Random => Side::Black,
        };
        let mut opponent = Player::new(self.play.level, seed);
        opponent.traps = self.play.traps();
        let mut session = Session::new(tables, referee, you, opponent, seed);
        if let Some(path) = self.save {
            session.save_as(path)?;
        }
        session.run(&mut Lines::new(io::stdin().lock()))
    }
}
