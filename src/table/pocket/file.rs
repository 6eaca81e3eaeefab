//! Reading a pocket file.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::block::Entries;
use super::opening::{Opening, Place};
use super::part::{Head, code_in, page_checksum};
use super::{Extent, Layout};
use crate::game::Material;
use crate::table::index::Slot;
use crate::table::{Bytes, Error, Source, get_or_try};

/// An open pocket file whose opening has been checked. All else is checked when it is read.
#[derive(Debug)]
pub struct PocketFile {
    path: PathBuf,
    bytes: Box<dyn Bytes>,
    extent: Extent,
    /// In the order of their counts.
    tables: Vec<StoredTable>,
    numbers: FxHashMap<Material, usize>,
}

/// A table of a pocket file.
#[derive(Debug)]
pub struct StoredTable {
    pub layout: Layout,
    place: Option<Place>,
    head: OnceLock<Head>,
}

impl PocketFile {
    pub fn open(source: &dyn Source, path: &Path) -> Result<PocketFile, Error> {
        let bytes = source.open(path).map_err(Error::io("open", path))?;
        let Opening { extent, places, .. } = read_opening(&*bytes, path)?;
        let layouts = extent.layouts();
        if layouts.iter().filter(|layout| layout.is_stored()).count() != places.len() {
            return Err(Error::damaged_pocket(path, "its tables are not those of its game"));
        }
        let mut places = places.into_iter();
        let table = |layout: Layout| {
            let place = if layout.is_stored() { places.next() } else { None };
            StoredTable { layout, place, head: OnceLock::new() }
        };
        let tables: Vec<_> = layouts.into_iter().map(table).collect();
        let numbers = tables.iter().map(|it| it.layout.table.material()).zip(0..).collect();
        Ok(PocketFile { path: path.to_owned(), bytes, extent, tables, numbers })
    }

    /// Whether the file at `path` is meant for a pocket file, however damaged: by its name or its start.
    #[cfg(feature = "cli")]
    pub fn is_meant(path: &Path) -> bool {
        let mut start = [0; _];
        let read =
            std::fs::File::open(path).and_then(|mut it| io::Read::read_exact(&mut it, &mut start));
        Extent::is_named(path) || (read.is_ok() && start == *super::opening::MAGIC)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// The length of the file in bytes.
    pub fn size(&self) -> u64 {
        self.bytes.size()
    }

    pub fn tables(&self) -> &[StoredTable] {
        &self.tables
    }

    #[inline]
    pub fn table(&self, material: Material) -> Option<&StoredTable> {
        self.numbers.get(&material).map(|&number| &self.tables[number])
    }

    /// Checks the head and all pages of `table` against their checksums, and decodes nothing.
    pub fn check(&self, table: &StoredTable) -> Result<(), Error> {
        let pages = if table.layout.is_stored() { table.layout.pages() } else { 0 };
        (0..pages).try_for_each(|page| self.with_page(table, page, |_, _| Some(())))
    }

    /// Decodes a `block` of a stored `table`, as far as the slot before `end`.
    pub fn entries(&self, table: &StoredTable, block: usize, end: Slot) -> Result<Entries, Error> {
        let (layout, slots) = (&table.layout, table.layout.block_slots(block));
        let page = slots.start >> Layout::PAGE_SHIFT;
        self.with_page(table, page, |head, bytes| {
            let blocks = layout.blocks(page);
            let code = code_in(bytes, blocks.len(), block - blocks.start)?;
            Some(Entries::decode(layout, &head.model, slots.start..end.min(slots.end), code))
        })
    }

    /// Hands a page that has passed its checksum to `work`, which gives `None` if it makes no sense.
    fn with_page<T>(
        &self,
        table: &StoredTable,
        page: usize,
        work: impl FnOnce(&Head, &[u8]) -> Option<T>,
    ) -> Result<T, Error> {
        let place = table.place.as_ref().expect("only a stored table is read");
        let head = self.head(table, place)?;
        let Range { start, end } = head.page(page);
        let range = place.head.end + start..place.head.end + end;
        let bytes = read(&*self.bytes, &self.path, range.clone())?;
        let checked = bytes.split_first_chunk();
        let checked = checked.filter(|it| *it.0 == page_checksum(place.checksum, page, it.1));
        let damaged = |fault| self.damaged(table, &format!("page {page}"), fault);
        let Some((_, bytes)) = checked else {
            self.bytes.doubt(range);
            return Err(damaged("fails its checksum"));
        };
        work(head, bytes).ok_or_else(|| damaged("cannot be unpacked"))
    }

    fn head<'a>(&self, table: &'a StoredTable, place: &Place) -> Result<&'a Head, Error> {
        get_or_try(&table.head, || {
            let bytes = read(&*self.bytes, &self.path, place.head.clone())?;
            if xxh3_64(&bytes) != place.checksum {
                self.bytes.doubt(place.head.clone());
                return Err(self.damaged(table, "the head", "fails its checksum"));
            }
            let head = Head::read(&table.layout, &bytes);
            head.ok_or_else(|| self.damaged(table, "the head", "cannot be unpacked"))
        })
    }

    fn damaged(&self, table: &StoredTable, part: &str, fault: &str) -> Error {
        let material = table.layout.table.material();
        Error::damaged_pocket(&self.path, format!("{part} of table {material} {fault}"))
    }
}

fn read_opening(bytes: &dyn Bytes, path: &Path) -> Result<Opening, Error> {
    let mut ranges = Vec::new();
    let mut first = |len| read(bytes, path, 0..len).inspect(|_| ranges.push(0..len));
    let opening = first(Opening::START.min(bytes.size()))
        .and_then(|start| first(Opening::len(path, &start)?))
        .and_then(|whole| Opening::decode(path, &whole, bytes.size()));
    if let Err(Error::Damaged { .. }) = opening {
        ranges.into_iter().for_each(|range| bytes.doubt(range));
    }
    opening
}

fn read<'a>(bytes: &'a dyn Bytes, path: &Path, range: Range<u64>) -> Result<Cow<'a, [u8]>, Error> {
    let len = range.end.checked_sub(range.start);
    if range.end > bytes.size() || len.is_none_or(|len| len > Head::LONGEST) {
        return Err(Error::damaged_pocket(path, "it is shorter than it says"));
    }
    bytes.read(range).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::damaged_pocket(path, "it was changed while in use"),
        _ => Error::io("read", path)(cause),
    })
}
