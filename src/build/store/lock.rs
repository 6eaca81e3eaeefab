//! The lock by which the writers of a folder take turns. Readers need none.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use super::Record;
use crate::build::solve::Stop;
use crate::table::{AtomicFile, Error, Folder, entries};

/// The right to write to a folder. The system takes it back when the process ends, in whatever way.
#[must_use = "the folder is unlocked when this is dropped"]
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Nothing can end a wait inside the system, so a writer tries again after this long.
    const PAUSE: Duration = Duration::from_millis(50);

    /// Creates the folder if needed, becomes its only writer, and clears away unfinished files.
    ///
    /// If another process has the folder, this calls `waiting`, and waits for it or for `stop`.
    pub fn exclusive(folder: &Folder, stop: &Stop, waiting: impl FnOnce()) -> Result<Lock, Error> {
        let lock = Lock::take(folder, File::try_lock, stop, waiting)?;
        remove_unfinished(folder)?;
        Ok(lock)
    }

    /// Joins any number of writers that only add tables. It waits for an exclusive one.
    pub fn shared(folder: &Folder, stop: &Stop, waiting: impl FnOnce()) -> Result<Lock, Error> {
        Lock::take(folder, File::try_lock_shared, stop, waiting)
    }

    fn take(
        folder: &Folder,
        try_lock: fn(&File) -> Result<(), TryLockError>,
        stop: &Stop,
        waiting: impl FnOnce(),
    ) -> Result<Lock, Error> {
        fs::create_dir_all(folder.root()).map_err(Error::io("create", folder.root()))?;
        let path = folder.root().join("lock");
        // Over NFS, a shared lock needs a file open for reading and an exclusive one for writing.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(Error::io("write", &path))?;
        let mut waiting = Some(waiting);
        loop {
            match try_lock(&file) {
                Ok(()) => return Ok(Lock { _file: file }),
                Err(TryLockError::Error(cause)) => return Err(Error::io("lock", &path)(cause)),
                Err(TryLockError::WouldBlock) => stop.check(folder)?,
            }
            waiting.take().map_or_else(|| sleep(Lock::PAUSE), |tell| tell());
        }
    }
}

/// Removes the tables and records that killed writers had begun, and nothing of anyone else's.
fn remove_unfinished(folder: &Folder) -> Result<(), Error> {
    let records = Record::subfolder(folder);
    for subfolder in entries(folder.root())? {
        let kind = if subfolder == records { Record::EXTENSION } else { Folder::EXTENSION };
        let is_ours = |path: &Path| path.with_extension("").extension() == Some(kind.as_ref());
        // What we may not read, such as `lost+found`, is not ours.
        for path in entries(&subfolder).unwrap_or_default() {
            if path.extension() == Some(AtomicFile::EXTENSION.as_ref()) && is_ours(&path) {
                // On Windows it may be a replaced table that a reader still has.
                let removed = fs::remove_file(&path)
                    .or_else(|it| if cfg!(windows) { Ok(()) } else { Err(it) });
                removed.map_err(Error::io("remove", &path))?;
            }
        }
    }
    Ok(())
}
