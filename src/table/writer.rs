//! Writing a table file.
//!
//! The threads of the pool each take a section of slots, count it, hash it and pack its frames. One
//! more thread puts the sections into the file in order, so the bytes do not depend on the pool.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::mpsc;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::encoder::Encoder;
use super::reader::DIRECTORY_ENTRY;
use super::{AtomicFile, Cells, Detail, Digest, Folder, Header, Stats, Storage};
use crate::game::{Measure, TableId};
use crate::table::Error;
use crate::table::index::{Slot, slots};
use crate::vector::Vectors;

/// The choices that trade a file's size against the time to write and probe it.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    pub detail: Detail,
    /// A frame holds `1 << shift` slots.
    pub shift: u8,
    /// It changes no byte of the file.
    pub simd: Vectors,
}

impl Encoding {
    /// Frames of about 8 KB before zstd, which a probe unpacks in microseconds.
    pub fn new(table: TableId, detail: Detail, simd: Vectors) -> Encoding {
        let only_places = table.rules().movement(table.material()).is_none();
        let shift = match detail {
            Detail::Results => 16,
            Detail::Distances if table.measure() == Measure::Dtz && only_places => 15,
            Detail::Distances => 14,
        };
        Encoding { detail, shift, simd }
    }
}

/// Writes `table` with the values that a `reader` gives, and returns its header.
///
/// Each thread makes its own reader, which replaces the cells with the values of the given slots.
pub fn write_table<R>(
    folder: &Folder,
    table: TableId,
    encoding: Encoding,
    reader: impl Fn() -> R + Sync,
) -> Result<Header, Error>
where
    R: FnMut(Range<Slot>, &mut Cells) -> Result<(), Error>,
{
    let path = folder.path(table);
    let failed = Error::io("write", &path);
    let file = AtomicFile::create(&path).map_err(&failed)?;
    let sections = Digest::sections(table);
    let (sender, receiver) = mpsc::sync_channel(256);

    let (packed, stored) = std::thread::scope(|scope| {
        let storer = scope.spawn(|| store(file.file(), table, encoding, receiver));
        // Bridging hands the sections out in order, so few wait for an earlier one to be stored.
        let packed = sections.into_iter().enumerate().par_bridge().try_for_each_init(
            || (reader(), Cells { measure: table.measure(), ..Cells::default() }, None),
            |(read, cells, encoder), (number, slots)| {
                read(slots.clone(), cells)?;
                let section = Section::pack(table, encoding, slots.start, cells, encoder);
                let sent = sender.send((number, section.map_err(&failed)?));
                sent.map_err(|_| failed(io::ErrorKind::BrokenPipe.into()))
            },
        );
        drop(sender);
        (packed, storer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    // If storing fails then packing does too, but for that reason only.
    let header = stored.map_err(&failed)?;
    packed?;
    file.commit().map_err(&failed)?;
    Ok(header)
}

/// Writes `table`, all of whose `cells` are at hand.
pub fn write_cells(
    folder: &Folder,
    table: TableId,
    simd: Vectors,
    cells: &Cells,
) -> Result<Header, Error> {
    write_table(folder, table, Encoding::new(table, Detail::Distances, simd), || {
        |slots, section: &mut Cells| {
            section.clear();
            section.extend_from(cells, slots);
            Ok(())
        }
    })
}

/// Writes a file that has the statistics and digest of `original`, but no values.
pub fn write_header_only(
    folder: &Folder,
    original: &Header,
    detail: Detail,
    storage: Storage,
) -> Result<Header, Error> {
    debug_assert!(!matches!(storage, Storage::Frames { .. }));
    let header = Header { detail, storage, file_len: Header::LEN as u64, ..*original };
    let path = folder.path(header.table);
    AtomicFile::write(&path, &header.encode()).map_err(Error::io("write", &path))?;
    Ok(header)
}

/// The frames of one section, and what the header needs to know of it.
struct Section {
    bytes: Vec<u8>,
    /// Where in `bytes` each frame ends, and its checksum.
    frames: Vec<(usize, u64)>,
    stats: Stats,
    hash: u64,
}

impl Section {
    fn pack(
        table: TableId,
        encoding: Encoding,
        start: Slot,
        cells: &Cells,
        encoder: &mut Option<Encoder>,
    ) -> io::Result<Section> {
        let encoder = match encoder {
            Some(encoder) => encoder,
            None => encoder.insert(Encoder::new(encoding.detail, encoding.simd)?),
        };
        let (mut bytes, mut frames) = (Vec::new(), Vec::new());
        for first in (0..cells.codes.len()).step_by(1 << encoding.shift) {
            let places = first..cells.codes.len().min(first + (1 << encoding.shift));
            let frame_start = bytes.len();
            encoder.encode(cells, places, &mut bytes)?;
            let seed = Header::frame_seed(table, (start + first) >> encoding.shift);
            frames.push((bytes.len(), xxh3_64_with_seed(&bytes[frame_start..], seed)));
        }
        let stats = Stats::of_slots(encoding.simd, table, start, cells);
        Ok(Section { bytes, frames, stats, hash: Digest::hash_section(cells) })
    }
}

/// Puts numbered sections into `file` in order, and then the header and directory before them.
fn store(
    mut file: &File,
    table: TableId,
    Encoding { detail, shift, .. }: Encoding,
    sections: mpsc::Receiver<(usize, Section)>,
) -> io::Result<Header> {
    /// Syncing as we go lets the disk work while the pool does, and not after it.
    const SYNC_EVERY: u64 = 32 << 20;
    let frames = slots(table).div_ceil(1 << shift);
    let mut file_len =
        file.seek(SeekFrom::Start((Header::LEN + frames * DIRECTORY_ENTRY) as u64))?;
    let (mut directory, mut stats, mut digest) = (Vec::new(), Stats::default(), Digest::default());
    let (mut early, mut next, mut synced) = (BTreeMap::new(), 0, 0);
    for (number, section) in sections {
        early.insert(number, section);
        while let Some(section) = early.remove(&next) {
            file.write_all(&section.bytes)?;
            for (end, checksum) in section.frames {
                directory.extend((file_len + end as u64).to_le_bytes());
                directory.extend(checksum.to_le_bytes());
            }
            file_len += section.bytes.len() as u64;
            stats.merge(&section.stats, 1);
            digest.push(section.hash);
            next += 1;
        }
        if file_len - synced > SYNC_EVERY {
            file.sync_data()?;
            synced = file_len;
        }
    }
    let storage = Storage::Frames { codec: detail.codec(), shift };
    let header = Header { table, detail, storage, stats, digest: digest.finish(), file_len };
    file.rewind()?;
    file.write_all(&[header.encode(), directory].concat())?;
    Ok(header)
}
