//! Where tables are kept: a subfolder for each set of rules, and a file for each set of counts.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pocket::{Extent, PocketFile};
use super::source::Files;
use super::{Content, Error, Header, Source, Table};
use crate::game::{Game, TableId};

/// A folder of tables, for any number of games. It need not exist yet.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    source: Arc<dyn Source>,
}

impl Folder {
    /// What the names of table files end in.
    pub const EXTENSION: &'static str = "mrl";

    /// A folder on a disk.
    pub fn new(root: impl Into<PathBuf>) -> Folder {
        Folder::of(Files::default(), root)
    }

    /// A folder that never has a file.
    #[cfg(feature = "cli")]
    pub(crate) fn empty() -> Folder {
        Folder::of(super::source::Nowhere, "")
    }

    /// A folder whose files come from `source`.
    pub fn of(source: impl Source + 'static, root: impl Into<PathBuf>) -> Folder {
        Folder { root: root.into(), source: Arc::new(source) }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, table: TableId) -> PathBuf {
        self.root.join(table.family()).join(format!("{}.{}", table.stem(), Folder::EXTENSION))
    }

    /// Opens `table`, or gives `None` if the folder has no file for it.
    pub fn open(&self, table: TableId) -> Result<Option<Table>, Error> {
        let path = self.path(table);
        match Table::open(&*self.source, &path)? {
            Some(found) if found.header().table != table => {
                Err(Error::damaged(&path, format!("it holds table {}", found.header().table)))
            }
            found => Ok(found),
        }
    }

    /// Opens `table`, which must have at least this `content`. `game` is for the message if not.
    pub fn require(&self, game: Game, table: TableId, content: Content) -> Result<Table, Error> {
        match self.open(table)? {
            Some(file) if file.header().content() >= content => Ok(file),
            Some(file) if file.header().has_values() => Err(Error::packed(game, &self.root, table)),
            deleted => Err(Error::missing(game, &self.root, table, deleted.is_some())),
        }
    }

    /// The header of `table`, or `None` if the folder has no file for it.
    pub fn header(&self, table: TableId) -> Result<Option<Header>, Error> {
        Ok(self.open(table)?.map(|table| *table.header()))
    }

    /// Each of its pocket files, or the reason why that cannot be opened.
    pub fn pockets(&self) -> Result<Vec<Result<PocketFile, Error>>, Error> {
        let paths = self.contents()?.into_iter().filter(|path| self.is_pocket(path));
        Ok(paths.map(|path| PocketFile::open(&*self.source, &path)).collect())
    }

    /// The pocket file that has the most of `game`.
    ///
    /// Files are told by what they hold. If there is none, one that cannot be opened is an error if it
    /// is likely to be the one: by its name, or as there is nothing else to read.
    pub fn pocket(&self, game: Game) -> Result<Option<PocketFile>, Error> {
        let (paths, mut files, mut faults) = (self.contents()?, Vec::new(), Vec::new());
        for path in paths.iter().filter(|path| self.is_pocket(path)) {
            match PocketFile::open(&*self.source, path) {
                Ok(file) => files.push(file),
                Err(error) => faults.push((path, error)),
            }
        }
        let is_bare = files.is_empty() && !faults.is_empty() && !paths.iter().any(|it| it.is_dir());
        files.retain(|file| file.extent().game == game);
        faults.retain(|(path, _)| is_bare || Extent::may_be_named(game, path));
        match files.into_iter().max_by_key(|file| file.tables().len()) {
            None => faults.pop().map_or(Ok(None), |(_, error)| Err(error)),
            largest => Ok(largest),
        }
    }

    /// The paths of all that is in it, by name. If it is a file and no folder, that is the one.
    fn contents(&self) -> Result<Vec<PathBuf>, Error> {
        let mut paths = match self.source.list(&self.root) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) if error.kind() == ErrorKind::NotADirectory => vec![self.root.clone()],
            paths => paths.map_err(Error::io("read", &self.root))?,
        };
        paths.sort();
        Ok(paths)
    }

    fn is_pocket(&self, path: &Path) -> bool {
        // macOS leaves a `._NAME` beside each file that it copies to a foreign disk.
        let is_shadow = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"._"));
        path == self.root || (Extent::is_named(path) && !is_shadow && !path.is_dir())
    }
}

/// The paths of all that is in `folder`. One that does not exist is empty, as is a pocket file.
#[cfg(feature = "solve")]
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    match std::fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect()) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        paths => paths.map_err(Error::io("read", folder)),
    }
}
