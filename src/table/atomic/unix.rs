//! Where a name can be replaced or removed whoever has its file open.

use std::fs::File;
pub use std::fs::remove_file;
pub(super) use std::fs::rename as replace;
use std::io;
use std::path::Path;

use same_file::Handle;

/// Opens or creates the file at `path` for writing, once no other writer has it.
pub(super) fn open_alone(path: &Path) -> io::Result<File> {
    loop {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.lock()?;
        // The writer that held the lock before may have renamed or removed this very file.
        match Handle::from_path(path) {
            Ok(named) if named == Handle::from_file(file.try_clone()?)? => return Ok(file),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
}

/// Puts the new name of a file in `folder` on the disk.
pub(super) fn sync_name(_: &File, folder: &Path) -> io::Result<()> {
    sync_folder(folder)
}

/// Some network and FUSE file systems cannot sync a folder, and what they do with a rename is then
/// all that can be had.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    match File::open(folder)?.sync_all() {
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported) => Ok(()),
        synced => synced,
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_cannot_be_synced_is_no_error_but_a_missing_one_is() {
        // This file system refuses just as some network and FUSE ones do.
        let refusing = Path::new("/proc");
        let refusal = File::open(refusing).unwrap().sync_all().unwrap_err();
        assert_eq!(refusal.kind(), io::ErrorKind::InvalidInput);
        sync_folder(refusing).unwrap();

        let missing = tempfile::tempdir().unwrap().path().join("gone");
        assert_eq!(sync_folder(&missing).unwrap_err().kind(), io::ErrorKind::NotFound);
    }
}
