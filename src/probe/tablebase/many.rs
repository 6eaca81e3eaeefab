//! Probing many positions, in the order in which their values lie in the files.

use rayon::prelude::*;

use super::{Tablebase, shelf_number};
use crate::game::{Position, TableId};
use crate::table::index::Index;

impl Tablebase {
    /// What `answer` makes of each of `items` and its place among them, on the current thread pool.
    ///
    /// Items whose `position`s share a frame take their turns together, so that it is unpacked once.
    #[doc(hidden)]
    pub fn map_in_file_order<T: Sync, R: Send>(
        &self,
        items: &[T],
        position: impl Fn(&T) -> Option<&Position> + Sync,
        answer: impl Fn(usize, &T) -> R + Sync,
    ) -> Vec<R> {
        let address = |item| position(item).and_then(|position| self.address(position));
        let mut order: Vec<_> = items.par_iter().map(address).enumerate().collect();
        order.par_sort_unstable_by_key(|&(_, address)| address);
        let answers = order.into_par_iter().map(|(place, _)| (place, answer(place, &items[place])));
        let mut answers: Vec<_> = answers.collect();
        answers.par_sort_unstable_by_key(|&(place, _)| place);
        answers.into_iter().map(|(_, answer)| answer).collect()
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
