//! Taking a game out of a folder.

use std::collections::HashSet;
use std::path::PathBuf;
use std::{fmt, fs};

use super::deletion::{delete_file, delete_values};
use super::schedule::needed_by;
use super::{Holding, Lock, Record, Unrecorded, Usage};
use crate::build::solve::Stop;
use crate::game::{Game, Measure, TableId};
use crate::table::{Error, Folder, Header};

/// What to remove.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    pub game: Game,
    /// Only the endgames that were solved with this limit, and not the whole game with all of them.
    pub max_men: Option<u8>,
    /// Only the tables of this kind.
    pub measure: Option<Measure>,
}

impl Selection {
    fn covers(self, held: Holding) -> bool {
        held.game == self.game
            && self.max_men.is_none_or(|most| held.max_men() == Some(most))
            && self.measure.is_none_or(|measure| held.measure == measure)
    }

    /// The largest holding that it covers of each kind.
    fn holdings(self) -> impl Iterator<Item = Holding> {
        let kinds = self.game.rules().measures().iter();
        let kinds = kinds.map(move |&it| Holding::up_to(self.game, self.max_men).measured(it));
        kinds.filter(move |&holding| self.covers(holding))
    }
}

/// It is written as the arguments of `merels remove`.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let holding = Holding::up_to(self.game, self.max_men);
        match self.measure {
            None => holding.fmt(f),
            Some(Measure::Depth) => write!(f, "{holding} --full"),
            Some(_) => write!(f, "{holding} --quick"),
        }
    }
}

/// What goes when a [`Selection`] is removed, and what stays of it.
#[derive(Debug, Default)]
pub struct Removal {
    /// The records that go.
    pub records: Vec<PathBuf>,
    /// The tables whose files go.
    pub deleted: Vec<TableId>,
    /// The tables of which another game keeps the statistics, and no more.
    pub emptied: Vec<TableId>,
    pub freed: Usage,
    /// How many tables stay for other recorded games.
    pub shared: usize,
    /// How many more stay because unrecorded tables lead to them.
    pub spared: usize,
}

impl Removal {
    /// Works out the removal, and changes nothing.
    pub fn plan(folder: &Folder, selection: Selection) -> Result<Removal, Error> {
        let goes = |record: &Record| record.holding.is_some_and(|held| selection.covers(held));
        let (going, staying): (Vec<_>, Vec<_>) = Record::known(folder)?.into_iter().partition(goes);
        let staying: Vec<_> = staying.iter().flat_map(Record::most).collect();
        let needed = needed_by(folder, &staying);
        let counted: HashSet<_> = staying.iter().flat_map(|held| held.tables()).collect();
        let all = staying.into_iter().chain(selection.holdings());
        let needed_by_unrecorded = Unrecorded::beside(folder, all)?.needs();

        let records = going.into_iter().map(|record| record.path).collect();
        let mut removal = Removal { records, ..Removal::default() };
        for table in selection.holdings().flat_map(Holding::files) {
            let Ok(file) = folder.path(table).symlink_metadata() else { continue };
            if needed.contains(&table) {
                removal.shared += 1;
            } else if needed_by_unrecorded.contains(&table) {
                removal.spared += 1;
            } else if !counted.contains(&table) {
                removal.delete(table, file.len());
            } else {
                match folder.header(table) {
                    Ok(Some(header)) if header.has_values() => removal.empty(&header),
                    Ok(_) => {}
                    // It has no statistics to keep.
                    Err(Error::Damaged { .. }) => removal.delete(table, file.len()),
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(removal)
    }

    /// Removes `selection`, and tells what went. `waiting` is as for [`Lock::exclusive`].
    pub fn run(
        folder: &Folder,
        selection: Selection,
        waiting: impl Fn(),
    ) -> Result<Removal, Error> {
        let foreseen = Removal::plan(folder, selection)?;
        if foreseen.is_empty() {
            return Ok(foreseen);
        }
        let (_lock, removal) = match Lock::exclusive(folder, &Stop::default(), &waiting) {
            Ok(lock) => (Some(lock), Removal::plan(folder, selection)?),
            // The lock has no file, and no room for one, so no other writer has it either.
            Err(error) if error.is_disk_full() => (None, foreseen),
            Err(error) => return Err(error),
        };
        removal.deleted.iter().try_for_each(|&table| delete_file(&folder.path(table)))?;
        delete_values(folder, &removal.emptied)?;
        // The records go last, so that a game stays listed for as long as any of it is left.
        removal.records.iter().try_for_each(|record| delete_file(record))?;

        let subfolders = removal.deleted.iter().map(|table| folder.root().join(table.family()));
        for subfolder in subfolders.chain([Record::subfolder(folder)]).collect::<HashSet<_>>() {
            // This fails unless the subfolder is empty, as it should.
            drop(fs::remove_dir(subfolder));
        }
        Ok(removal)
    }

    /// Whether the folder has no trace of the selection but what belongs to other games.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.freed.tables == 0
    }

    fn delete(&mut self, table: TableId, bytes: u64) {
        self.deleted.push(table);
        self.freed.tables += 1;
        self.freed.bytes += bytes;
    }

    fn empty(&mut self, header: &Header) {
        self.emptied.push(header.table);
        self.freed.tables += 1;
        self.freed.bytes += header.file_len - Header::LEN as u64;
    }
}
