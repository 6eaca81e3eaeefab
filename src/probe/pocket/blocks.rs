//! The entries of a pocket file, with a cache of the blocks that have been decoded.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::game::{Arrangement, Material, Position};
use crate::table::Error;
use crate::table::pocket::{Entries, Entry, PocketFile, StoredTable};

/// A pocket file in use.
pub struct Pocket {
    file: PocketFile,
    blocks: Cache<(Material, u32), Arc<Entries>, ByMemory>,
}

/// The work of a search, in about the time that it takes to visit one position.
pub(super) type Effort = usize;

impl Pocket {
    pub fn new(file: PocketFile, cache_bytes: usize) -> Pocket {
        /// Only a first guess at the number of blocks depends on it.
        const TYPICAL_BLOCK: usize = 2 << 10;
        let blocks = (cache_bytes / TYPICAL_BLOCK).clamp(1, 1 << 16);
        Pocket { file, blocks: Cache::with_weighter(blocks, cache_bytes as u64, ByMemory) }
    }

    pub fn file(&self) -> &PocketFile {
        &self.file
    }

    pub fn covers(&self, position: &Position) -> bool {
        self.table_of(position).is_ok()
    }

    /// The table of `position`, unless the position is not covered.
    #[inline]
    pub fn table_of(&self, position: &Position) -> Result<&StoredTable, Error> {
        let table = self.file.table(position.material());
        let table = table.filter(|table| table.layout.covers(position.arrangement()));
        table.ok_or_else(|| Error::NotCovered { path: self.file.path().to_owned() })
    }

    /// The entry of `men`, which `table` stores.
    ///
    /// Most blocks are asked only once, so the first time one is decoded no further than needed.
    #[inline]
    pub(super) fn entry(
        &self,
        table: &StoredTable,
        men: Arrangement,
    ) -> Result<(Entry, Effort), Error> {
        let (slot, shift) = (table.layout.index().slot(men), table.layout.block_shift());
        let (block, place) = (slot >> shift, slot & ((1 << shift) - 1));
        let key = (table.layout.table.material(), block as u32);
        let end = match self.blocks.get(&key).map(|entries| entries.get(place)) {
            Some(Some(entry)) => return Ok((entry, 0)),
            Some(None) => usize::MAX,
            None => slot + 1,
        };
        let entries = self.file.entries(table, block, end)?;
        let entry = entries.get(place).expect("it was decoded that far");
        let effort = entries.questions() / 3;
        self.blocks.insert(key, Arc::new(entries));
        Ok((entry, effort))
    }
}

#[derive(Clone)]
struct ByMemory;

impl Weighter<(Material, u32), Arc<Entries>> for ByMemory {
    fn weight(&self, _: &(Material, u32), entries: &Arc<Entries>) -> u64 {
        /// What the cache and the allocator add to each block.
        const OVERHEAD: usize = 128;
        (entries.bytes() + OVERHEAD) as u64
    }
}
