//! The table files that a folder has, whatever its records say.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Holding;
use super::names::{family_of, table_at};
use crate::game::{Game, TableId};
use crate::table::{Error, Folder, entries};

/// The length of each file.
type Lengths = BTreeMap<PathBuf, u64>;

/// A number of table files, and their size.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Usage {
    pub tables: usize,
    pub bytes: u64,
}

impl Usage {
    pub(super) fn of(lengths: &Lengths) -> Usage {
        Usage { tables: lengths.len(), bytes: lengths.values().sum() }
    }
}

/// The table files that belong to no holding, as after a copy without `games/`.
///
/// Nobody has said that they may go, so neither may the tables that play from them leads to.
pub struct Unrecorded(Lengths);

impl Unrecorded {
    /// Those of `folder` that none of `holdings` has.
    pub fn beside(
        folder: &Folder,
        holdings: impl IntoIterator<Item = Holding>,
    ) -> Result<Unrecorded, Error> {
        let mut lengths = table_files(folder)?;
        for table in holdings.into_iter().flat_map(Holding::files) {
            lengths.remove(&folder.path(table));
        }
        Ok(Unrecorded(lengths))
    }

    pub fn usage(&self) -> Usage {
        Usage::of(&self.0)
    }

    /// The games that start in one of these tables. No turn leads to an empty board, so that table
    /// belongs to one game alone.
    pub fn games(&self, folder: &Folder) -> Vec<Holding> {
        let is_start = |it: &TableId| it.material().men == [0, 0] && self.has(folder, *it);
        let game = |start: TableId| {
            let game = Game::new(start.rules(), start.material().hands).ok()?;
            Some(Holding::whole(game).measured(start.measure()).as_kept_in(folder))
        };
        self.tables().filter(is_start).filter_map(game).collect()
    }

    /// These tables, and all that play from them can lead to.
    pub(super) fn needs(&self) -> HashSet<TableId> {
        let (mut needed, mut waiting) = (HashSet::new(), Vec::from_iter(self.tables()));
        while let Some(table) = waiting.pop() {
            if needed.insert(table) {
                waiting.extend(table.successors());
            }
        }
        needed
    }

    fn has(&self, folder: &Folder, table: TableId) -> bool {
        self.0.contains_key(&folder.path(table))
    }

    fn tables(&self) -> impl Iterator<Item = TableId> {
        self.0.keys().filter_map(|path| table_at(path))
    }
}

/// Each table file in `folder`, whichever game it is for.
pub(super) fn table_files(folder: &Folder) -> Result<Lengths, Error> {
    let mut files = Vec::new();
    for subfolder in entries(folder.root())? {
        match entries(&subfolder) {
            Ok(paths) => files.extend(paths),
            Err(error) if family_of(&subfolder).is_some() && subfolder.is_dir() => {
                return Err(error);
            }
            // What else we may not read, such as `lost+found`, is not ours.
            Err(_) => {}
        }
    }
    files.retain(|path| path.extension() == Some(Folder::EXTENSION.as_ref()));
    // A file may be gone by now, as readers take no lock.
    let measured = |path: PathBuf| path.metadata().ok().map(|file| (path, file.len()));
    Ok(files.into_iter().filter_map(measured).collect())
}

/// Whether there is any table in a folder at `root`. It is quick, whatever else is there.
pub fn has_tables(root: &Path) -> bool {
    let inside = |path: &Path| fs::read_dir(path).into_iter().flatten().flatten();
    let subfolders = inside(root).map(|entry| entry.path()).filter(|it| family_of(it).is_some());
    subfolders.flat_map(|it| inside(&it)).any(|file| table_at(&file.path()).is_some())
}
