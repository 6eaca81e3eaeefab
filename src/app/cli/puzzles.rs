//! `merels puzzles`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::args::{FormatArgs, GameArgs, one_of};
use super::progress::note;
use super::records::Records;
use super::selection::SelectionArgs;
use crate::game::{Outcome, Plies};
use crate::play::{Puzzle, Recipe, Sheet, Slips};
use crate::probe::Tablebase;
use crate::table::Folder;

const AIMS: [(Outcome, &str, &str); 2] =
    [(Outcome::Win, "win", "One turn wins"), (Outcome::Draw, "draw", "One turn saves the game")];

/// Make a sheet of puzzles to print, as HTML, with the solutions on a page of their own
///
/// In each, just one turn wins or saves the game. They are drawn from the tables, or taken from the
/// slips in recorded games. Twelve fit a page of A4 or Letter.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels puzzles five > puzzles.html
  merels puzzles five --plies 7 --max-men 4 --seed 1 > puzzles.html
  merels puzzles five --result draw --count 24 > puzzles.html
  merels puzzles five --from lessons --player Ann > puzzles.html")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    /// What the one turn achieves
    #[arg(long, value_parser = one_of(AIMS), default_value = "win")]
    result: Outcome,

    /// The depth of the win, or of the slowest loss that threatens [default: 3 to 10; with --from, any]
    #[arg(long, value_name = "N")]
    plies: Option<u16>,

    /// Any depth up to this one
    #[arg(long, value_name = "N", conflicts_with = "plies")]
    max_plies: Option<u16>,

    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u8).range(1..=240))]
    count: u8,

    /// Make the same sheet as in another run [default: a random number]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Take them from the slips in these records or folders of records, the shortest first
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["result", "tables", "max_men"])]
    from: Vec<PathBuf>,

    /// Only from this player's slips
    #[arg(long, value_name = "NAME", requires = "from")]
    player: Option<String>,

    #[command(flatten)]
    format: FormatArgs,
}

impl Args {
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        let tables = Tablebase::open(folder.root(), self.game.game()?);
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        if !self.reads_records() {
            let recipe = Recipe {
                outcome: self.result,
                plies: self.depths().unwrap_or(Recipe::default().plies),
                selection: self.selection.selection(),
                count: self.count.into(),
                seed,
            };
            return self.write(&tables, recipe.puzzles(&tables)?, seed);
        }
        let mut records = Records::read(&self.from, folder, tables.game(), self.format.format())?;
        let mut slips = Slips::new(self.player.as_deref());
        records.review_each(|entry, review| Ok(slips.add(&tables, &entry.record, review)?))?;
        let puzzles = slips.puzzles(self.depths(), self.count.into(), seed);
        let written = puzzles.map_err(Into::into).and_then(|it| self.write(&tables, it, seed));
        records.verdict().and(written)
    }

    /// Whether it only probes the tables, and searches none.
    pub fn reads_records(&self) -> bool {
        !self.from.is_empty()
    }

    fn depths(&self) -> Option<RangeInclusive<Plies>> {
        let most = self.plies.or(self.max_plies)?;
        Some(Plies(self.plies.unwrap_or(0))..=Plies(most))
    }

    fn write(&self, tables: &Tablebase, puzzles: Vec<Puzzle>, seed: u64) -> anyhow::Result<()> {
        if puzzles.len() < self.count.into() {
            note(format_args!("Only {} of {} puzzles were found.", puzzles.len(), self.count));
        }
        if self.seed.is_none() {
            note(format_args!("`--seed {seed}` makes this sheet again."));
        }
        Ok(io::stdout().write_all(Sheet::new(tables.game(), puzzles).to_string().as_bytes())?)
    }
}
