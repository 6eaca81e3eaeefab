//! Files that appear under their names only when they are whole and on the disk.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(windows), path = "unix.rs")]
mod system;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub use system::remove_file;

/// A file being written beside its final place, as `NAME.partial`.
///
/// `tempfile` and `atomic-write-file` pick a random name, so each kill could strand gigabytes.
/// Here the name is fixed, so that the next attempt takes over what was left. Two writers of the
/// same file take turns. Dropping it without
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
        let file = system::open_alone(&partial)?;
        file.set_len(0)?;
        Ok(AtomicFile { file, partial, target: target.into(), committed: false })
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
        system::replace(&self.partial, &self.target)?;
        self.committed = true;
        system::sync_name(&self.file, parent(&self.target))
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
        system::sync_folder(parent(folder))?;
    }
    Ok(())
}
