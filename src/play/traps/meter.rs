//! The tables and the search that a plan draws on, and the work that it has had from them.

use crate::game::{Position, Value};
use crate::play::search::{Eye, Search};
use crate::probe::Tablebase;
use crate::table::Error;

/// Work, in about the time that the search takes for a position. It is counted and not timed, so
/// that a seed repeats a game.
pub(super) type Effort = u64;

pub(super) struct Meter<'a> {
    pub tables: &'a Tablebase,
    pub search: Search,
    /// Beside that of the search.
    charged: Effort,
}

impl Meter<'_> {
    /// What a probe costs on average, in tables and in a pocket file.
    const TABLE: Effort = 300;
    const POCKET: Effort = 10_000;
    const STEP: Effort = 10;

    pub fn new(tables: &Tablebase) -> Meter<'_> {
        Meter { tables, search: Search::new(tables.game().rules(), Eye::MenAndRoom), charged: 0 }
    }

    /// Counts a step of a plan, which may need nothing new, and gives all the work so far.
    pub fn step(&mut self) -> Effort {
        self.charged += Meter::STEP;
        self.charged + self.search.visited
    }

    /// The value, or `None` if the folder has none. The result at hand is safe without those ahead.
    pub fn probe(&mut self, position: &Position) -> Result<Option<Value>, Error> {
        let value = self.tables.probe(position);
        self.charged +=
            if self.tables.is_in_pocket(position) { Meter::POCKET } else { Meter::TABLE };
        match value {
            Err(Error::Missing { .. } | Error::NotCovered { .. }) => Ok(None),
            value => value.map(Some),
        }
    }
}
