//! Reading a table file.

use std::borrow::Cow;
use std::io;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::ops::Range;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::index::{Index, slots};
use super::{Bytes, Error, Frame, Header, Source, Storage};
#[cfg(feature = "solve")]
use crate::game::Value;

/// The bytes that the directory has for each frame: where it ends, and its checksum.
pub(super) const DIRECTORY_ENTRY: usize = 16;

/// An open table file whose header has been checked. Each frame is checked when it is read.
#[derive(Debug)]
pub struct Table {
    path: PathBuf,
    header: Header,
    bytes: Box<dyn Bytes>,
}

impl Table {
    /// Opens the file at `path`, whichever table it holds. Gives `None` if there is no such file.
    pub fn open(source: &dyn Source, path: &Path) -> Result<Option<Table>, Error> {
        let bytes = match source.open(path) {
            // A pocket file may stand in the place of the folder.
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
            bytes => bytes.map_err(Error::io("open", path))?,
        };
        let start = 0..bytes.size().min(Header::LEN as u64);
        let header = Header::decode(path, &read(&*bytes, path, start.clone())?, bytes.size());
        let header = header.inspect_err(|_| bytes.doubt(start))?;
        Ok(Some(Table { path: path.to_owned(), header, bytes }))
    }

    #[inline]
    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    #[inline]
    pub fn index(&self) -> &'static Index {
        Index::of(self.header.table)
    }

    /// The number of frames, which is 0 if the file is only a header.
    pub fn frames(&self) -> usize {
        match self.header.storage {
            Storage::Frames { shift, .. } => slots(self.header.table).div_ceil(1 << shift),
            Storage::Deleted | Storage::LeftOut => 0,
        }
    }

    /// Checks every frame against its checksum, without unpacking it.
    pub fn check_frames(&self) -> Result<(), Error> {
        (0..self.frames()).try_for_each(|number| self.packed(number).map(drop))
    }

    /// Checks and unpacks one frame.
    pub fn frame(&self, number: usize) -> Result<Frame, Error> {
        let Storage::Frames { codec, shift } = self.header.storage else {
            return Err(Error::damaged(&self.path, "it holds no values"));
        };
        let packed = self.packed(number)?;
        let slots = (slots(self.header.table) - (number << shift)).min(1 << shift);
        let frame = codec.decode(&packed, self.header.table.measure(), self.header.detail, slots);
        frame
            .ok_or_else(|| Error::damaged(&self.path, format!("frame {number} cannot be unpacked")))
    }

    /// The value at `place` in one frame. In a frame of digits that takes far less than unpacking it.
    #[cfg(feature = "solve")]
    pub fn peek(&self, number: usize, place: usize) -> Result<Value, Error> {
        let measure = self.header.table.measure();
        if self.has_digits()
            && let Some(value) = super::codec::peek_digit(&self.packed(number)?, measure, place)
        {
            return Ok(value);
        }
        Ok(self.frame(number)?.value(place))
    }

    #[cfg(feature = "solve")]
    pub fn has_digits(&self) -> bool {
        let has_codec =
            matches!(self.header.storage, Storage::Frames { codec: super::Codec::Digits, .. });
        has_codec && self.header.detail == super::Detail::Distances
    }

    /// The bytes of a frame, which have passed their checksum.
    fn packed(&self, number: usize) -> Result<Cow<'_, [u8]>, Error> {
        let entry = |number| (Header::LEN + number * DIRECTORY_ENTRY) as u64;
        let entries = entry(number) - DIRECTORY_ENTRY as u64..entry(number + 1);
        let fails = || {
            self.bytes.doubt(entries.clone());
            Error::damaged(&self.path, format!("frame {number} fails its checksum"))
        };
        let read = |range: Range<u64>| {
            let is_within = range.start <= range.end && range.end <= self.header.file_len;
            if is_within { read(&*self.bytes, &self.path, range) } else { Err(fails()) }
        };
        let listed = read(entries.clone())?;
        let [start, _, end, checksum] =
            [0, 1, 2, 3].map(|i| u64::from_le_bytes(listed.as_chunks().0[i]));
        let place = if number == 0 { entry(self.frames()) } else { start }..end;
        let packed = read(place.clone())?;
        if xxh3_64_with_seed(&packed, Header::frame_seed(self.header.table, number)) != checksum {
            self.bytes.doubt(place);
            return Err(fails());
        }
        Ok(packed)
    }
}

fn read<'a>(bytes: &'a dyn Bytes, path: &Path, range: Range<u64>) -> Result<Cow<'a, [u8]>, Error> {
    bytes.read(range).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::damaged(path, "it was cut short while in use"),
        _ => Error::io("read", path)(cause),
    })
}
