//! A `--db` that is a pocket file, or a folder that has such files.

use crate::table::pocket::{Extent, PocketFile};
use crate::table::{Error, Folder};

pub(super) struct Pockets(Vec<Result<PocketFile, Error>>);

impl Pockets {
    /// Those of `folder`, if it has any. A file counts if it opens as one, or is named as one.
    pub fn of(folder: &Folder) -> Option<Pockets> {
        let files = folder.pockets().ok()?;
        let is_meant = |first: &Result<_, _>| {
            first.is_ok() || folder.root().is_dir() || Extent::is_named(folder.root())
        };
        files.first().is_some_and(is_meant).then_some(Pockets(files))
    }

    /// Adds to the `error` for a missing table what the files do hold.
    pub fn explain(self, error: anyhow::Error) -> anyhow::Error {
        if !matches!(error.downcast_ref(), Some(Error::Missing { .. })) {
            return error;
        }
        let note = |file: &PocketFile| {
            format!("\nnote: {} is a pocket file of {}", file.path().display(), file.extent())
        };
        anyhow::Error::msg(format!(
            "{error:#}{}",
            String::from_iter(self.0.iter().flatten().map(note))
        ))
    }
}
