//! Where a file that is in use holds on to its name.
//!
//! Only NTFS lets an open file be replaced, and a deleted one may block its name until its last
//! reader is done. But every file system lets it be renamed, as Rust opens files with
//! `FILE_SHARE_DELETE`. So the old file steps aside, under the name of an unfinished one, which the
//! folder's next writer clears away if it cannot go at once.

use std::fs::{self, File};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::sleep;
use std::time::Duration;

const FILE_SHARE_READ: u32 = 1;
const FILE_SHARE_DELETE: u32 = 4;
const ERROR_SHARING_VIOLATION: i32 = 32;
const PAUSE: Duration = Duration::from_millis(50);

/// Opens or creates the file at `path` for writing, once no other writer has it.
///
/// A lock would not do, as it also keeps out those who read the file back.
pub(super) fn open_alone(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    loop {
        match options.open(path) {
            Err(error) if is_in_use(&error) => sleep(PAUSE),
            opened => return opened,
        }
    }
}

/// Gives the file at `new` the name `target`. If a reader has the old file, the name is free for a
/// moment, in which a further reader finds it missing.
pub(super) fn replace(new: &Path, target: &Path) -> io::Result<()> {
    match rename(new, target) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied && target.is_file() => {
            let aside = step_aside(target)?;
            rename(new, target).inspect_err(|_| drop(rename(&aside, target)))?;
            drop(fs::remove_file(aside));
            Ok(())
        }
        renamed => renamed,
    }
}

/// Frees the name `path` at once. The room comes back when the last reader has closed the file.
pub fn remove_file(path: &Path) -> io::Result<()> {
    if !path.is_file() {
        return fs::remove_file(path);
    }
    // A full disk may have no room for the longer name.
    step_aside(path).map(|aside| drop(fs::remove_file(aside))).or_else(|_| fs::remove_file(path))
}

/// A rename stays in the cache until its file is flushed, like all else that is known of a file.
pub(super) fn sync_name(file: &File, _folder: &Path) -> io::Result<()> {
    file.sync_all()
}

/// Windows has no documented way to flush a folder.
pub(super) fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Renames `NAME.mrl` to something like `NAME.old-1234-0.mrl.partial`.
fn step_aside(path: &Path) -> io::Result<PathBuf> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let (process, count) = (std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    let kind = path.extension().unwrap_or_default().display();
    let aside = path.with_extension(format!("old-{process}-{count}.{kind}.partial"));
    rename(path, &aside).map(|()| aside)
}

/// Waits a little for a virus scanner or an indexer, which hold a new file for a moment.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const TRIES: usize = 40;
    for _ in 1..TRIES {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) => sleep(PAUSE),
            renamed => return renamed,
        }
    }
    fs::rename(from, to)
}

fn is_in_use(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}
