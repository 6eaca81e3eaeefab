//! The host's runs of bytes, as folders of files.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use merels::unstable::{Bytes, Folder, Source};
use serde::Deserialize;

use crate::host;

/// Bytes that the host knows by `number`, with the files that lie in them.
#[derive(Clone, Debug, Deserialize)]
pub struct Volume {
    number: u32,
    files: Vec<Member>,
}

#[derive(Clone, Debug, Deserialize)]
struct Member {
    name: PathBuf,
    start: u64,
    size: u64,
}

impl Volume {
    /// A folder with the files of all `volumes`.
    pub fn folder(volumes: impl IntoIterator<Item = Volume>) -> Folder {
        Folder::of(Volumes(Vec::from_iter(volumes)), "")
    }

    /// A folder that is its first file, whatever the name of that.
    pub fn only_file(self) -> Folder {
        let name = self.files.first().map(|file| file.name.clone()).unwrap_or_default();
        Folder::of(Volumes(vec![self]), name)
    }

    /// Whether it is a single pocket file, and not tables in their subfolders.
    pub fn is_pocket(&self) -> bool {
        self.files.iter().all(|file| file.name.parent() == Some(Path::new("")))
    }
}

#[derive(Debug)]
struct Volumes(Vec<Volume>);

impl Volumes {
    fn files(&self) -> impl Iterator<Item = (u32, &Member)> {
        self.0.iter().flat_map(|volume| volume.files.iter().map(|file| (volume.number, file)))
    }
}

impl Source for Volumes {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Bytes>> {
        let found = self.files().find(|(_, file)| file.name.as_os_str() == path.as_os_str());
        let (volume, &Member { start, size, .. }) = found.ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(OpenFile { volume, start, size }))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if self.open(folder).is_ok() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let names = self.files().map(|(_, file)| &file.name);
        Ok(names.filter(|name| name.parent() == Some(folder)).cloned().collect())
    }
}

#[derive(Debug)]
struct OpenFile {
    volume: u32,
    start: u64,
    size: u64,
}

impl OpenFile {
    fn in_volume(&self, range: Range<u64>) -> Range<u64> {
        self.start + range.start..self.start + range.end.min(self.size)
    }
}

impl Bytes for OpenFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        Ok(host::read(self.volume, self.in_volume(range)).ok_or(io::ErrorKind::WouldBlock)?.into())
    }

    fn doubt(&self, range: Range<u64>) {
        host::doubt(self.volume, self.in_volume(range));
    }
}
