//! Where the bytes of tables come from.

mod files;
mod mapped;

use std::borrow::Cow;
use std::fmt::Debug;
use std::io;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

pub(super) use files::Files;
#[cfg(feature = "cli")]
pub(crate) use files::read_exact_at;
pub use mapped::Mapped;

/// A place that has files: a disk, or for a browser a web host.
pub trait Source: Debug + Send + Sync + RefUnwindSafe {
    /// The file at `path`. If there is none, the error is of the kind `NotFound`.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Bytes>>;

    /// The paths of all that is in `folder`. If that is a file, the error is of the kind
    /// `NotADirectory`.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if folder.is_file() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }
}

/// A place without files.
#[cfg(feature = "cli")]
#[derive(Debug)]
pub(super) struct Nowhere;

#[cfg(feature = "cli")]
impl Source for Nowhere {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Bytes>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }
}

/// One file of a [`Source`].
pub trait Bytes: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The length that the file had when it was opened.
    fn size(&self) -> u64;

    /// The bytes of `range`, which lies within that length. If the file has since been cut short or
    /// replaced, the error is of the kind `UnexpectedEof`. If they have to be fetched first, it is
    /// `WouldBlock`: a reader may then ask for more that it is likely to need, and is to be run again.
    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>>;

    /// Hears that the bytes of `range` have failed a check, so that a copy of them is not kept.
    fn doubt(&self, _range: Range<u64>) {}
}
