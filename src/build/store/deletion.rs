//! Freeing room on a disk, which has to work when there is none left.

use std::io;
use std::path::Path;

use crate::game::TableId;
use crate::table::{Error, Folder, Header, Storage, remove_file, write_header_only};

/// Replaces the file of each of `tables` by one with its statistics alone, which a table of bans does
/// without.
///
/// As a rule the old file goes only when the new one is whole. On a full disk it has to go first.
pub(super) fn delete_values(folder: &Folder, tables: &[TableId]) -> Result<(), Error> {
    let keep_statistics =
        |header: &Header| write_header_only(folder, header, header.detail, Storage::Deleted);
    let mut unwritten = Vec::new();
    for &table in tables {
        if table.banned().is_some() {
            delete_file(&folder.path(table))?;
            continue;
        }
        let Some(header) = folder.header(table)?.filter(Header::has_values) else { continue };
        match keep_statistics(&header) {
            Err(error) if error.is_disk_full() => {
                delete_file(&folder.path(table))?;
                unwritten.push(header);
            }
            written => drop(written?),
        }
    }
    unwritten.iter().try_for_each(|header| keep_statistics(header).map(drop))
}

/// Deletes the file at `path`, if there is one.
pub(super) fn delete_file(path: &Path) -> Result<(), Error> {
    match remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(Error::io("remove", path)),
    }
}
