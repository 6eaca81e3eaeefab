//! A `--db` that is a pocket file, or a folder that has such files.

use crate::table::pocket::PocketFile;
use crate::table::{Error, Folder};

pub(super) struct Pockets(Vec<Result<PocketFile, Error>>);

impl Pockets {
    /// Those of `folder`, if it has any.
    pub fn of(folder: &Folder) -> Option<Pockets> {
        let is_meant = folder.root().is_dir() || PocketFile::is_meant(folder.root());
        folder.pockets().ok().filter(|files| is_meant && !files.is_empty()).map(Pockets)
    }

    /// Adds to the `error` for a missing table what the files do hold, and whether the command
    /// `reads` such files at all.
    pub fn explain(self, error: anyhow::Error, reads: bool) -> anyhow::Error {
        if !matches!(error.downcast_ref(), Some(Error::Missing { .. })) {
            return error;
        }
        let unread = if reads { "" } else { ", which this command cannot use" };
        let note = |file: &Result<PocketFile, Error>| match file {
            Ok(file) => format!(
                "\nnote: {} is a pocket file of {}{unread}",
                file.path().display(),
                file.extent()
            ),
            Err(fault) => format!("\nnote: {fault}"),
        };
        anyhow::Error::msg(format!("{error:#}{}", String::from_iter(self.0.iter().map(note))))
    }
}
