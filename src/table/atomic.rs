//! Files that appear under their names only when they are whole and on the disk.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// A file being written beside its final place, as `NAME.partial`.
///
/// `tempfile` and `atomic-write-file` pick a random name, so each kill could strand gigabytes.
/// Here the name is fixed, so that the next attempt takes over what was left. A lock on the
/// partial file makes two writers of the same file take turns. Dropping it without
/// [`AtomicFile::commit`] removes it, and leaves any older file under the final name as it was.
pub struct AtomicFile {
    file: File,
    partial: PathBuf,
    target: PathBuf,
    committed: bool,
}

impl AtomicFile {
    /// What the names of unfinished files end in.
    pub const EXTENSION: &'static str = "partial";

    /// Starts a file for `target`, creating the folders that lead to it.
    pub fn create(target: &Path) -> io::Result<AtomicFile> {
        create_folder(parent(target))?;
        let partial = target.with_added_extension(AtomicFile::EXTENSION);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&partial)?;
            file.lock()?;
            // The writer that held the lock before may have renamed or removed this very file.
            match Handle::from_path(&partial) {
                Ok(named) if named == Handle::from_file(file.try_clone()?)? => {
                    file.set_len(0)?;
                    return Ok(AtomicFile {
                        file,
                        partial,
                        target: target.into(),
                        committed: false,
                    });
                }
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }

    /// Writes a whole file at once.
    pub fn write(target: &Path, bytes: &[u8]) -> io::Result<()> {
        let file = AtomicFile::create(target)?;
        io::Write::write_all(&mut file.file(), bytes)?;
        file.commit()
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Where the file is until it gets its name.
    pub fn partial_path(&self) -> &Path {
        &self.partial
    }

    /// Gives the file its name, in a way that survives a loss of power.
    pub fn commit(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.partial, &self.target)?;
        self.committed = true;
        sync_folder(parent(&self.target))
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        if !self.committed {
            // The error that brought us here is the one to report.
            drop(fs::remove_file(&self.partial));
        }
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn create_folder(folder: &Path) -> io::Result<()> {
    if !folder.is_dir() {
        fs::create_dir_all(folder)?;
        sync_folder(parent(folder))?;
    }
    Ok(())
}

/// Windows cannot open a folder as a file, and journals its renames itself. Some network and FUSE
/// file systems cannot sync one, and what they do with a rename is then all that can be had.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, Unsupported};
    if !cfg!(unix) {
        return Ok(());
    }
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
