//! Open tables and their unpacked frames, shared between threads.

use std::sync::{Arc, OnceLock};

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::game::{Material, Measure, TableId, Value};
use crate::table::{Error, Frame, Header, Table, get_or_try};

/// A table in use.
pub(super) struct OpenTable {
    pub file: Table,
    /// Its frames, if the cache keeps all.
    frames: Box<[OnceLock<Frame>]>,
    /// If it is the first layer of a table that has more: the others, each opened on first use.
    layers: Box<[OnceLock<OpenTable>]>,
}

impl OpenTable {
    #[inline]
    pub fn header(&self) -> &Header {
        self.file.header()
    }

    /// Its `layer`, which `open` supplies if it is not open yet.
    pub fn layer(
        &self,
        layer: TableId,
        open: impl FnOnce() -> Result<OpenTable, Error>,
    ) -> Result<&OpenTable, Error> {
        match layer.quiet().checked_sub(1) {
            None => Ok(self),
            Some(place) => get_or_try(&self.layers[usize::from(place)], open),
        }
    }
}

/// A table of the game by its counts, measure and layer, and the number of a frame in it.
type Key = (Material, Measure, u8, usize);

pub(super) enum FrameCache {
    /// Within a limit on the memory.
    Bounded(Box<Cache<Key, Arc<Frame>, ByMemory>>),
    /// Each frame stays with its table, and is found again without a lock.
    #[cfg(feature = "cli")]
    Everything,
    /// For frames that are wanted once, which are better not unpacked at all.
    #[cfg(feature = "solve")]
    Nothing,
}

/// The memory of a usual frame, in bytes.
const TYPICAL_FRAME: usize = 16 << 10;

impl FrameCache {
    pub fn new(bytes: usize) -> FrameCache {
        let entries = (bytes / TYPICAL_FRAME).clamp(1, 1 << 16);
        FrameCache::Bounded(Cache::with_weighter(entries, bytes as u64, ByMemory).into())
    }

    /// Whether it could keep about so many `frames`.
    #[cfg(feature = "solve")]
    pub fn has_room_for(&self, frames: usize) -> bool {
        !matches!(self, FrameCache::Bounded(it) if it.capacity() / (TYPICAL_FRAME as u64) < frames as u64)
    }

    pub fn admit(&self, file: Table) -> OpenTable {
        let table = file.header().table;
        let frames = match self {
            #[cfg(feature = "cli")]
            FrameCache::Everything => file.frames(),
            _ => 0,
        };
        let layers = table.layers().skip(1).filter(|_| table.quiet() == 0);
        let frames = (0..frames).map(|_| OnceLock::new()).collect();
        OpenTable { file, frames, layers: layers.map(|_| OnceLock::new()).collect() }
    }

    /// The value at `place` in the frame of `table` that has this `number`.
    #[inline]
    pub fn value(&self, table: &OpenTable, number: usize, place: usize) -> Result<Value, Error> {
        let unpack = || table.file.frame(number);
        match (self, table.frames.get(number)) {
            (_, Some(frame)) => Ok(get_or_try(frame, unpack)?.value(place)),
            (FrameCache::Bounded(cache), None) => {
                let id = table.header().table;
                let key = (id.material(), id.measure(), id.quiet(), number);
                if let Some(frame) = cache.get(&key) {
                    return Ok(frame.value(place));
                }
                let frame = unpack()?;
                let value = frame.value(place);
                cache.insert(key, Arc::new(frame));
                Ok(value)
            }
            #[cfg(feature = "cli")]
            (FrameCache::Everything, None) => Ok(unpack()?.value(place)),
            #[cfg(feature = "solve")]
            (FrameCache::Nothing, None) => table.file.peek(number, place),
        }
    }
}

#[derive(Clone)]
pub(super) struct ByMemory;

impl Weighter<Key, Arc<Frame>> for ByMemory {
    fn weight(&self, _: &Key, frame: &Arc<Frame>) -> u64 {
        (size_of::<Frame>() + frame.bytes()) as u64
    }
}
