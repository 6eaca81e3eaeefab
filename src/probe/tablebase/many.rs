//! Probing many positions, in the order in which their values lie in the files.

use rayon::prelude::*;

use super::{Tablebase, shelf_number};
use crate::game::{Catalog, Position, TableId};
use crate::probe::cache::FrameCache;
use crate::table::index::Index;

/// The usual size of a frame. Only the speed depends on it.
const SLOTS_IN_FRAME: u64 = 1 << 14;
/// More peeks into one frame take longer than unpacking it.
const MOST_PEEKS: usize = 2;

impl Tablebase {
    /// What `answer` makes of each of `items` and its place among them, on the current thread pool.
    /// It is given the tablebase to ask.
    ///
    /// Items whose `position`s share a frame take their turns together, so that it is unpacked once.
    /// If they are too many for the cache, a frame that few of them want is only peeked into.
    #[doc(hidden)]
    pub fn map_in_file_order<T: Sync, R: Send>(
        &self,
        items: &[T],
        position: impl Fn(&T) -> Option<&Position> + Sync,
        answer: impl Fn(&Tablebase, usize, &T) -> R + Sync,
    ) -> Vec<R> {
        let address = |item| position(item).and_then(|position| self.address(position));
        let mut order: Vec<_> = items.par_iter().map(address).enumerate().collect();
        order.par_sort_unstable_by_key(|&(_, address)| address);

        let peeking = (!self.cache.has_room_for(items.len())).then(|| self.peeking());
        let frame = |rank: usize| Some(order.get(rank)?.1? / SLOTS_IN_FRAME);
        let is_crowded = |rank: usize| {
            (rank.saturating_sub(MOST_PEEKS)..=rank).any(|it| frame(it) == frame(it + MOST_PEEKS))
        };
        let answers = order.par_iter().enumerate().map(|(rank, &(place, _))| {
            let item = &items[place];
            let pays =
                || !is_crowded(rank) && position(item).is_some_and(|it| self.takes_one_digit(it));
            (place, answer(peeking.as_ref().filter(|_| pays()).unwrap_or(self), place, item))
        });
        let mut answers: Vec<_> = answers.collect();
        answers.par_sort_unstable_by_key(|&(place, _)| place);
        answers.into_iter().map(|(_, answer)| answer).collect()
    }

    /// The same open tables, with no cache.
    fn peeking(&self) -> Tablebase {
        Tablebase {
            catalog: Catalog::new(self.game()),
            folder: self.folder.clone(),
            measures: self.measures.clone(),
            shelves: self.shelves.clone(),
            cache: FrameCache::Nothing,
            pocket: self.pocket.clone(),
        }
    }

    /// Whether an open table of digits has the value of `position`, so that there is no search.
    fn takes_one_digit(&self, position: &Position) -> bool {
        let shelf = shelf_number(position.material()).and_then(|it| self.shelves[it].get());
        shelf.is_some_and(|tables| {
            !tables.is_empty() && tables.iter().all(|it| it.file.has_digits())
        }) && self.game().rules().bans(position) == [None; 2]
    }

    /// The table and the slot of `position` as one number, if it has any.
    fn address(&self, position: &Position) -> Option<u64> {
        let material = Some(position.material()).filter(|it| !it.is_lost())?;
        self.check(position).ok()?;
        let slot =
            Index::of(TableId::new(self.game().rules(), material)).slot(position.arrangement());
        Some((shelf_number(material)? as u64) << u32::BITS | slot as u64)
    }
}
