//! `merels engine`.

use std::io::{self, Write};

use super::args::{GameArgs, LevelArgs, REFEREES_LIMIT};
use super::lines::Lines;
use crate::app::engine::{Engine, Settings};
use crate::table::Folder;

/// Play for a match runner, in Sanmill's dialect of UCI
///
/// A removal is an exchange of its own. Rule options may choose any other game that is solved in
/// the folder; for one that is not, the answer is an error and no move. The move limits are
/// played exactly if the folder has their tables, and otherwise as well as other tables allow.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  merels engine nine
  merels engine nine --no-traps --seed 1
  printf 'position startpos moves b4 c4\ngo\n' | merels engine five"#)]
#[command(mut_arg("move-limit", |flag| flag.help(REFEREES_LIMIT)))]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    play: LevelArgs,

    /// Make the same choices among equal turns as in another run [default: a random number]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(mut self, folder: &Folder) -> anyhow::Result<()> {
        let move_limit = self.game.take_move_limit()?;
        let seed = self.seed.unwrap_or_else(rand::random);
        let settings = Settings::new(self.game.game()?, move_limit, self.play.level, seed);
        let settings = Settings { traps: self.play.traps(), ..settings };
        let mut engine = Engine::new(folder.root().to_owned(), settings);
        let (mut input, mut out) = (Lines::new(io::stdin().lock()), io::stdout().lock());
        while let Some(answer) = input.line()?.and_then(|line| engine.answer(&line)) {
            answer.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            out.flush()?;
        }
        Ok(())
    }
}
