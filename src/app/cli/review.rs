//! `merels review`.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::args::{FormatArgs, GameArgs};
use super::picture::{self, BOLD};
use crate::play::Review;
use crate::probe::Tablebase;
use crate::table::Folder;
use crate::text::printable;
use crate::text::record::{LARGEST_FILE, Record};

/// Value each turn of a recorded game, and mark those that changed its result
///
/// A record is a list of moves with or without numbers, PGN from Sanmill or PlayOK, an engine's
/// log, a spreadsheet or JSON. A file may hold many games. A note tells of any text that is passed
/// over, and of any choice between two readings. A record with [Variant "Morabaraba"] is reviewed
/// as that game, unless the folder has tables only for GAME.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  merels review nine game.pgn
  merels review nine games.pgn --pgn > annotated.pgn
  echo "8, 21, 19, 13" | merels review nine --format openspiel
  echo "1. b4 c4 2. b3 b2" | merels review five --json"#)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The record, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    format: FormatArgs,

    /// Write a line of JSON for each game
    #[arg(long)]
    json: bool,

    /// Write annotated PGN
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
}

impl Args {
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        let game = self.game.game()?;
        let tables = Tablebase::open(folder.root(), game);
        let bytes = self.read().with_context(|| format!("cannot read {}", self.file.display()))?;
        let records = Review::records(&tables, &bytes, self.format.format())?;
        let mut open = HashMap::from([(game, tables)]);
        for game in records.iter().map(|record| record.referee.game()) {
            open.entry(game).or_insert_with(|| Tablebase::open(folder.root(), game));
        }
        let tables = |record: &Record| &open[&record.referee.game()];
        let (mut failures, mut has_values) = (Vec::new(), false);
        for (number, record) in (1..).zip(&records) {
            let review = Review::new(tables(record), record)?;
            let heading = (records.len() > 1).then(|| format!("Game {number}"));
            if self.json {
                super::print_json(&review)?;
            } else if self.pgn {
                writeln!(io::stdout(), "{}", review.pgn(record))?;
            } else {
                let mut text = Vec::new();
                write(&mut text, heading.as_deref(), record, &review)?;
                anstream::stdout().write_all(&text)?;
            }
            has_values |= review.turns.iter().any(|turn| turn.value.is_some());
            let prefix = heading.map(|_| format!("game {number}: ")).unwrap_or_default();
            failures.extend(review.error.map(|error| prefix + &error));
        }
        if !failures.is_empty() {
            bail!("{}", failures.join("\nerror: "));
        }
        let first = records.iter().find_map(|it| Some((it, it.referee.turns().first()?)));
        if let Some((record, first)) = first.filter(|_| !has_values) {
            // A review without one value is no success: fail with the table that it needs first.
            tables(record).value(&first.after.state)?;
        }
        Ok(())
    }

    /// The bytes of the file, or enough of them to show that there are too many.
    fn read(&self) -> io::Result<Vec<u8>> {
        let input: Box<dyn Read> = match self.file == Path::new("-") {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(&self.file)?),
        };
        let mut bytes = Vec::new();
        input.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn write(
    out: &mut impl Write,
    heading: Option<&str>,
    record: &Record,
    review: &Review,
) -> io::Result<()> {
    let players = record.tag("White").zip(record.tag("Black")).map(|(w, b)| format!("{w} - {b}"));
    let titles = [heading, record.title.as_deref(), players.as_deref()];
    let title = printable(&titles.into_iter().flatten().collect::<Vec<_>>().join(": "));
    if !title.is_empty() {
        writeln!(out, "{BOLD}{title}{BOLD:#}")?;
    }
    let mut mistakes = Vec::new();
    for (turn, played) in review.turns.iter().zip(record.referee.turns()) {
        let (label, side) = (played.before.label(), played.before.state.side());
        let name = turn.name.clone() + if turn.mistake.is_some() { "??" } else { "" };
        let row = match turn.value {
            Some(value) => picture::move_row(&name, *value, &turn.notes),
            None => format!("{name:<12}no value"),
        };
        writeln!(out, "{label:<7}{side}  {row}")?;
        if let Some(mistake) = &turn.mistake {
            writeln!(out, "{:14}{BOLD}{}{BOLD:#}", "", mistake.in_words())?;
            mistakes.push(format!("{label} {}", turn.name));
        }
    }
    writeln!(out)?;
    let is_whole = review.error.is_none() && review.turns.iter().all(|turn| turn.value.is_some());
    if !mistakes.is_empty() {
        writeln!(out, "{BOLD}The result changed at {}.{BOLD:#}", mistakes.join(", "))?;
    } else if is_whole && !review.turns.is_empty() {
        writeln!(out, "{BOLD}No turn changed the result.{BOLD:#}")?;
    }
    review.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
    if let Some(last_words) = review.last_words() {
        writeln!(out, "{BOLD}{}{BOLD:#}", printable(&last_words))?;
    }
    heading.map_or(Ok(()), |_| writeln!(out))
}
