//! Checking finished tables with the plain rules. Nothing here uses the solver.
//!
//! One equation defines all values: a position is worth the best of its turns, and one without
//! turns is worth what the rules say. With depths, the equation has only one solution, since a
//! depth must fall along a won game and so cannot rest on a cycle. Tables that satisfy it
//! everywhere are therefore right, whatever program wrote them. The same goes for a dtz, which
//! falls until a man is placed or removed, and no turn undoes that.
//!
//! Each kind of table is checked against its own kind, so neither can hide a fault of the other.

mod equation;
mod fault;
mod full;
mod journal;
pub(crate) mod malom;
pub(crate) mod pocket;
mod sample;

pub(crate) use fault::Fault;
pub(crate) use full::{FullCheck, Saved, order};
pub(crate) use journal::Journal;
pub(crate) use sample::Sample;

use crate::game::{Game, Measure, TableId};
use crate::probe::Tablebase;
use crate::table::{Content, Detail, Error, Folder, Table};

/// Is told of each further amount of work done, from any thread.
pub(crate) type Advance<'a> = &'a (dyn Fn(u64) + Sync);

/// The checks, for the tables of one game in one folder.
pub(crate) struct Verifier<'a> {
    folder: &'a Folder,
    full: Tablebase,
    quick: Tablebase,
}

/// What a check of one table covered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passed {
    pub positions: u64,
    /// Whether distances were compared too. They are not if a table that they rest on has none.
    pub detail: Detail,
}

impl<'a> Verifier<'a> {
    pub fn new(folder: &'a Folder, game: Game) -> Verifier<'a> {
        let only = |measure| Tablebase::open(folder.root(), game).limited_to(measure);
        Verifier { folder, full: only(Measure::Depth), quick: only(Measure::Dtz) }
    }

    fn game(&self) -> Game {
        self.full.game()
    }

    /// The tables of the same kind as `table`.
    fn tablebase(&self, table: TableId) -> &Tablebase {
        match table.measure() {
            Measure::Depth => &self.full,
            Measure::Dtz => &self.quick,
        }
    }

    /// Opens `table`, unless it is missing or deleted.
    fn open(&self, table: TableId) -> Result<Table, Error> {
        self.folder.require(self.game(), table, Content::Results)
    }

    /// How much can be checked of `table`. The tables that its turns lead to must all be there.
    fn detail(&self, table: TableId) -> Result<Detail, Error> {
        let mut least = Detail::Distances;
        for read in with_successors(table) {
            // A dtz starts afresh where the counts change, and needs only the results there.
            let is_reset =
                ![table.material(), table.material().swapped()].contains(&read.material());
            let counts = !is_reset || table.measure() == Measure::Depth;
            if self.open(read)?.header().detail == Detail::Results && counts {
                least = Detail::Results;
            }
        }
        Ok(least)
    }
}

/// `table`, and then those that a check of it reads.
fn with_successors(table: TableId) -> impl Iterator<Item = TableId> {
    std::iter::once(table).chain(table.successors())
}
