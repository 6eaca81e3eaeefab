//! What a tablebase tells of the tables that it has.

use crate::game::{Measure, Plies, TableId};
use crate::table::Header;

/// A table that a folder can answer from.
#[derive(Clone, Copy, Debug)]
pub struct HeldTable {
    id: TableId,
    /// What its wins and losses come with, and the greatest such distance of a win.
    distances: Option<(Measure, Option<Plies>)>,
}

impl HeldTable {
    pub(super) fn of(header: Header) -> HeldTable {
        let (id, longest) = (header.table, header.stats.longest_win);
        HeldTable {
            id,
            distances: header.has_distances(id.measure()).then_some((id.measure(), longest)),
        }
    }

    pub(super) fn in_pocket(id: TableId) -> HeldTable {
        HeldTable { id, distances: None }
    }

    pub(crate) fn has_distances(&self, measure: Measure) -> bool {
        self.distances.is_some_and(|(held, _)| held == measure)
    }

    /// The greatest distance that it gives a win.
    #[cfg(feature = "play")]
    pub(crate) fn longest_win(&self) -> Option<Plies> {
        self.distances?.1
    }

    /// Which table it is.
    pub fn id(&self) -> TableId {
        self.id
    }

    /// Whether its wins and losses come with [`Value::plies`](crate::Value::plies).
    pub fn has_depths(&self) -> bool {
        self.has_distances(Measure::Depth)
    }

    /// Whether its wins and losses come with [`Value::dtz`](crate::Value::dtz).
    pub fn has_dtz(&self) -> bool {
        self.has_distances(Measure::Dtz)
    }
}
