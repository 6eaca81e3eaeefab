//! The games in files and folders, for the commands that go through many.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;

use crate::game::Game;
use crate::play::Review;
use crate::probe::Tablebase;
use crate::table::{Error, Folder};
use crate::text::printable;
use crate::text::record::{Format, LARGEST_FILE, Record};

/// How many games are reviewed before the first of them is handed on.
const GAMES_AT_ONCE: usize = 256;

/// The games that were read, and the tables of each.
pub(super) struct Records {
    pub entries: Vec<Entry>,
    tables: HashMap<Game, Tablebase>,
    /// What is wrong with files and games, of which none stops the others.
    failures: Vec<String>,
    has_values: bool,
}

/// A game, and where it was found.
pub(super) struct Entry {
    /// Unless it is the only one. It is safe to print.
    pub file: Option<String>,
    /// From 1.
    pub number: usize,
    /// Whether its file has no other game.
    is_alone: bool,
    pub record: Record,
}

impl Entry {
    /// Such as `club.pgn: game 3`, with no more than it takes to find it.
    pub fn place(&self, word_for_game: &str) -> Option<String> {
        let number = (!self.is_alone).then(|| format!("{word_for_game} {}", self.number));
        self.file.clone().into_iter().chain(number).reduce(|file, game| format!("{file}: {game}"))
    }
}

impl Records {
    /// Reads `paths`, each a file, `-` for standard input, or a folder with all that is below it.
    pub fn read(
        paths: &[PathBuf],
        folder: &Folder,
        game: Game,
        format: Format,
    ) -> anyhow::Result<Records> {
        let asked = Tablebase::open(folder.root(), game);
        let (mut files, mut entries, mut failures) = (Vec::new(), Vec::new(), Vec::new());
        paths.iter().for_each(|path| list(path, &mut files, &mut failures));
        ensure!(files.len() + failures.len() > 0, "{} has no files", shown(&paths[0]));
        for path in &files {
            let file = (paths.len() > 1 || paths[0] != *path).then(|| shown(path));
            let bytes = bytes_of(path).with_context(|| format!("cannot read {}", shown(path)));
            match bytes.map(|bytes| Review::records(&asked, &bytes, format)) {
                Ok(Ok(records)) => {
                    let is_alone = records.len() == 1;
                    let entry =
                        |(number, record)| Entry { file: file.clone(), number, is_alone, record };
                    entries.extend((1..).zip(records).map(entry));
                }
                Ok(Err(fault)) => failures.push(placed(file, &fault.to_string())),
                Err(error) => failures.push(format!("{error:#}")),
            }
        }
        let mut tables = HashMap::from([(game, asked)]);
        for game in entries.iter().map(|entry| entry.record.referee.game()) {
            tables.entry(game).or_insert_with(|| Tablebase::open(folder.root(), game));
        }
        let records = Records { entries, tables, failures, has_values: false };
        if records.entries.is_empty() {
            records.verdict()?;
        }
        Ok(records)
    }

    /// Reviews the games on all cores, and hands them to `take` in order.
    pub fn review_each(
        &mut self,
        mut take: impl FnMut(&Entry, &Review) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let tables = |entry: &Entry| &self.tables[&entry.record.referee.game()];
        for entries in self.entries.chunks(GAMES_AT_ONCE) {
            let reviews = entries.par_iter().map(|entry| Review::new(tables(entry), &entry.record));
            for (entry, review) in entries.iter().zip(reviews.collect::<Vec<Result<_, Error>>>()) {
                let review = review?;
                take(entry, &review)?;
                self.has_values |= review.turns.iter().any(|turn| turn.value.is_some());
                self.failures.extend(review.error.map(|error| placed(entry.place("game"), &error)));
            }
        }
        Ok(())
    }

    /// Fails if a file or a game had a fault, or if no turn had a value.
    pub fn verdict(&self) -> anyhow::Result<()> {
        if !self.failures.is_empty() {
            bail!("{}", self.failures.join("\nerror: "));
        }
        let referees = self.entries.iter().map(|entry| &entry.record.referee);
        let first = referees.filter_map(|it| Some((it.game(), it.turns().first()?))).next();
        if let Some((game, first)) = first.filter(|_| !self.has_values) {
            // A review without one value is no success: fail with the table that it needs first.
            self.tables[&game].value(&first.after.state)?;
        }
        Ok(())
    }
}

fn placed(place: Option<String>, problem: &str) -> String {
    place.map_or_else(|| problem.to_owned(), |place| format!("{place}: {problem}"))
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Adds `path` to `files`, or for a folder what is below it, by name. Hidden files are passed over,
/// and links to folders, which could lead in a circle.
fn list(path: &Path, files: &mut Vec<PathBuf>, failures: &mut Vec<String>) {
    if !path.is_dir() {
        return files.push(path.to_owned());
    }
    let mut below = match fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(below) => below,
        Err(cause) => return failures.push(format!("cannot read {}: {cause}", shown(path))),
    };
    below.retain(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    below.sort_by_key(fs::DirEntry::file_name);
    for path in below.iter().map(fs::DirEntry::path) {
        if path.is_file() || !path.exists() || path.is_dir() && !path.is_symlink() {
            list(&path, files, failures);
        }
    }
}

/// The bytes of a file, or enough of them to show that there are too many.
fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    input.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
