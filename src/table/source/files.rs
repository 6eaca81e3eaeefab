//! Files read by position, so that whatever happens to one is an error and no signal.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use quick_cache::sync::Cache;

use super::{Bytes, Source};

/// A game has thousands of tables, and on some systems a process has 256 descriptors.
const MOST_OPEN: usize = 64;

type Descriptors = Cache<u64, Arc<File>>;

/// The files of a disk. Those used last stay open, and the others are opened again when read.
#[derive(Debug)]
pub(in crate::table) struct Files {
    open: Arc<Descriptors>,
    tickets: AtomicU64,
}

impl Default for Files {
    fn default() -> Files {
        Files { open: Arc::new(Cache::new(MOST_OPEN)), tickets: AtomicU64::new(0) }
    }
}

/// The length and time of a file, which tell it from one that has taken its name.
type Stamp = (u64, Option<SystemTime>);

fn open(path: &Path) -> io::Result<(Arc<File>, Stamp)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((Arc::new(file), (metadata.len(), metadata.modified().ok())))
}

impl Source for Files {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Bytes>> {
        let ((file, stamp), ticket) = (open(path)?, self.tickets.fetch_add(1, Ordering::Relaxed));
        self.open.insert(ticket, file);
        Ok(Box::new(OpenFile { path: path.into(), stamp, ticket, open: Arc::clone(&self.open) }))
    }
}

#[derive(Debug)]
struct OpenFile {
    path: PathBuf,
    stamp: Stamp,
    ticket: u64,
    open: Arc<Descriptors>,
}

impl Bytes for OpenFile {
    fn size(&self) -> u64 {
        self.stamp.0
    }

    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        let file = self.open.get_or_insert_with(&self.ticket, || match open(&self.path) {
            Ok((file, stamp)) if stamp == self.stamp => Ok(file),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Err(io::ErrorKind::UnexpectedEof.into()),
        })?;
        let mut bytes = vec![0; (range.end - range.start) as usize];
        read_exact_at(&file, &mut bytes, range.start)?;
        Ok(bytes.into())
    }
}

/// Fills `bytes` from `start` on. Threads may do so at once.
#[cfg(unix)]
pub fn read_exact_at(file: &File, bytes: &mut [u8], start: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, start)
}

#[cfg(windows)]
pub fn read_exact_at(file: &File, bytes: &mut [u8], start: u64) -> io::Result<()> {
    let mut done = 0;
    while done < bytes.len() {
        let rest = &mut bytes[done..];
        match std::os::windows::fs::FileExt::seek_read(file, rest, start + done as u64)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => done += count,
        }
    }
    Ok(())
}

#[cfg(not(any(unix, windows)))]
pub fn read_exact_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        self.open.remove(&self.ticket);
    }
}
