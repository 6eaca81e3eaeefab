//! `merels review`.

mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use super::args::{FormatArgs, GameArgs};
use super::records::{Entry, Records};
use crate::play::{GameRow, Review, Summary};
use crate::table::Folder;

/// Value each turn of a recorded game, and find the one that decided it
///
/// A record is a list of moves with or without numbers, PGN from Sanmill or PlayOK, an engine's
/// log, a spreadsheet or JSON. A file may hold many games. A note tells of any text that is passed
/// over, and of any choice between two readings. A record with [Variant "Morabaraba"] is reviewed
/// as that game, unless the folder has tables only for GAME.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  merels review nine game.pgn
  merels review nine games.pgn --pgn > annotated.pgn
  merels review nine club --summary
  merels review nine club --csv players > players.csv
  echo "8, 21, 19, 13" | merels review nine --format openspiel
  echo "1. b4 c4 2. b3 b2" | merels review five --json"#)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Records, folders of them, or - for standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    format: FormatArgs,

    /// Write a line of JSON for each game, or one for the summary
    #[arg(long)]
    json: bool,

    /// Write annotated PGN
    #[arg(long, conflicts_with_all = ["json", "summary"])]
    pgn: bool,

    /// Write a row for each game and one for each player, in the place of the turns
    #[arg(long)]
    summary: bool,

    /// Write one table of the summary as CSV
    #[arg(long, value_name = "ROWS", conflicts_with_all = ["json", "pgn"])]
    csv: Option<Rows>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rows {
    Games,
    Players,
}

impl Args {
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        let mut records =
            Records::read(&self.files, folder, self.game.game()?, self.format.format())?;
        if self.summary || self.csv.is_some() {
            let mut rows = Vec::new();
            records.review_each(|Entry { file, number, record, .. }, review| {
                rows.push(GameRow::new(file.clone(), *number, record, review));
                Ok(())
            })?;
            self.write_summary(&Summary::new(rows))?;
        } else {
            records.review_each(|entry, review| self.write_game(entry, review))?;
        }
        records.verdict()
    }

    fn write_game(&self, entry: &Entry, review: &Review) -> anyhow::Result<()> {
        if self.json {
            return super::print_json(review);
        } else if self.pgn {
            return Ok(writeln!(io::stdout(), "{}", review.pgn(&entry.record))?);
        }
        let mut out = Vec::new();
        text::game(&mut out, entry.place("Game").as_deref(), &entry.record, review)?;
        Ok(anstream::stdout().write_all(&out)?)
    }

    fn write_summary(&self, summary: &Summary) -> anyhow::Result<()> {
        let mut out = Vec::new();
        match self.csv {
            Some(Rows::Games) => out = summary.games_table().csv().into(),
            Some(Rows::Players) => out = summary.players_table().csv().into(),
            None if self.json => return super::print_json(summary),
            None => text::summary(&mut out, summary)?,
        }
        Ok(anstream::stdout().write_all(&out)?)
    }
}
