//! `merels list`.

use std::io::{self, Write};

use serde::Serialize;

use super::progress::{note, size, tables};
use crate::build::store::{Contents, Holding, Record, Scope, State, Usage};
use crate::table::pocket::PocketFile;
use crate::table::{Error, Folder};

/// Show the games in a folder, and their size
///
/// Games share tables. A game's own size is that of the tables which no other game here has.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  merels list\n  merels list --db /data/mill --json")]
pub(super) struct Args {
    /// Write JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    exists: bool,
    games: Vec<Row>,
    unrecorded: Usage,
    total: Usage,
    damaged_records: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pockets: Vec<PocketRow>,
}

#[derive(Serialize)]
struct PocketRow {
    game: String,
    max_men: Option<u8>,
    file: String,
    bytes: u64,
}

#[derive(Serialize)]
struct Row {
    game: String,
    max_men: Option<u8>,
    keep: &'static str,
    quick: bool,
    #[serde(flatten)]
    state: State,
}

impl Args {
    /// Files that need a newer release make it fail, but only after it has shown all the rest.
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        let mut contents = Contents::of(folder)?;
        let is_newer = |error: &Error| matches!(error, Error::Unsupported { .. });
        let is_of_newer = |record: &mut Record| record.fault.as_ref().is_some_and(is_newer);
        let newer: Vec<_> = contents.faulty_records.extract_if(.., is_of_newer).collect();
        let unreadable = |fault| note(format_args!("note: {fault}"));
        let pockets = folder.pockets()?.into_iter().filter_map(|it| it.map_err(unreadable).ok());
        let pockets: Vec<_> = pockets.collect();
        if self.json {
            print_json(folder, &contents, &pockets)?;
        } else {
            for file in &pockets {
                let (path, extent, size) =
                    (file.path().display(), file.extent(), size(file.size()));
                writeln!(io::stdout(), "{path} is a pocket file of {extent}, in {size}.")?;
            }
            if pockets.is_empty() || contents.total.tables + contents.holdings.len() > 0 {
                print_text(folder, &contents)?;
            }
        }
        for Record { holding, fault, .. } in contents.faulty_records {
            let advice = match holding {
                Some(_) => {
                    "`merels solve --repair` writes it again, and `merels remove` deletes it"
                }
                None => "it has no effect, and can be deleted",
            };
            fault.inspect(|fault| note(format_args!("note: {fault}; {advice}")));
        }
        let failure = newer.into_iter().find_map(|record| record.fault);
        failure.or(contents.unreadable_table).map_or(Ok(()), |error| Err(error.into()))
    }
}

fn print_json(folder: &Folder, contents: &Contents, pockets: &[PocketFile]) -> anyhow::Result<()> {
    let row = |&(holding, state): &(Holding, State)| Row {
        game: holding.game.to_string(),
        max_men: holding.max_men(),
        keep: if holding.scope == Scope::Opening { "opening" } else { "all" },
        quick: holding.is_quick(),
        state,
    };
    let path = |record: &Record| record.path.display().to_string();
    let pocket = |file: &PocketFile| PocketRow {
        game: file.extent().game.to_string(),
        max_men: file.extent().max_men,
        file: file.path().display().to_string(),
        bytes: file.size(),
    };
    super::print_json(&Report {
        exists: folder.root().exists(),
        games: contents.holdings.iter().map(row).collect(),
        unrecorded: contents.unrecorded.usage(),
        total: contents.total,
        damaged_records: contents.faulty_records.iter().map(path).collect(),
        pockets: pockets.iter().map(pocket).collect(),
    })
}

fn print_text(folder: &Folder, contents: &Contents) -> io::Result<()> {
    let (Contents { holdings, unrecorded, total, .. }, mut out) = (contents, io::stdout().lock());
    if let Some(width) = holdings.iter().map(|(held, _)| held.to_string().len()).max() {
        writeln!(out, "{:<width$}{:>8}{:>11}{:>11}  state", "game", "tables", "size", "own size")?;
        for (holding, state) in holdings {
            let (all, own) = (size(state.bytes), size(state.own_bytes));
            let (count, state) = (state.tables, in_words(state));
            writeln!(out, "{holding:<width$}{count:>8}{all:>11}{own:>11}  {state}")?;
        }
        writeln!(out)?;
    }
    let amount = |usage: Usage| format!("{} in {}", tables(usage.tables), size(usage.bytes));
    let root = folder.root().display();
    match total.tables {
        _ if !folder.root().exists() => {
            writeln!(out, "{root} does not exist, so it holds no tables.")?
        }
        0 => writeln!(out, "{root} holds no tables. `merels solve five` builds a small game.")?,
        _ => writeln!(out, "{root} holds {}.", amount(*total))?,
    }
    if unrecorded.usage().tables > 0 {
        let advice = "`merels solve` records a game whose tables were copied here";
        writeln!(out, "Of no recorded game: {}. {advice}.", amount(unrecorded.usage()))?;
    }
    unrecorded.games(folder).iter().try_for_each(|game| writeln!(out, "Among them is {game}."))
}

fn in_words(state: &State) -> String {
    let State { tables, complete, packed, deleted, damaged, unreadable, .. } = *state;
    let lacking = tables - complete - packed - deleted;
    let mut words = vec![if lacking == 0 { "solved" } else { "unfinished" }.to_owned()];
    let counts = [
        (lacking - damaged - unreadable, "missing"),
        (damaged, "damaged"),
        (unreadable, "unreadable"),
        (deleted, "deleted"),
        (packed, "packed"),
    ];
    words.extend(counts.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")));
    words.join(", ")
}
