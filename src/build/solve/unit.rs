//! The smallest sets of tables that can be solved on their own.

use std::fmt;

use crate::game::{Banned, Game, TableId};
use crate::table::{Content, Error, Folder, Table};

/// One table, or two between which play can go back and forth.
///
/// It is written as its first table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    tables: Vec<TableId>,
}

impl Unit {
    /// The unit that `table` belongs to.
    pub fn of(table: TableId) -> Unit {
        let mut unit = Unit { tables: vec![table] };
        if unit.has_cycles() {
            unit.tables.push(table.with_material(table.material().swapped()));
            unit.tables.sort();
            unit.tables.dedup();
        }
        unit
    }

    /// The tables that the unit produces.
    pub fn tables(&self) -> &[TableId] {
        &self.tables
    }

    /// Whether both players can move without changing the counts, so that positions can recur.
    pub fn has_cycles(&self) -> bool {
        let table = self.tables[0];
        let moves = |material| table.rules().movement(material).is_some();
        // A quiet move leads to the next layer, and a ban lapses.
        let stays = !table.is_layered() && table.banned().is_none();
        stays && moves(table.material()) && moves(table.material().swapped())
    }

    /// The tables of other units that this one reads, each once.
    pub fn inputs(&self) -> Vec<TableId> {
        let mut inputs = Vec::new();
        let under_bans = |table: TableId| {
            table.kinds_of_turn().flat_map(move |(arrival, removed)| {
                let each = [Banned::Opponent, Banned::Mover].into_iter();
                each.filter_map(move |banned| table.after_ban(arrival, removed, banned))
            })
        };
        for next in self.tables.iter().flat_map(|&it| under_bans(it).chain(it.successors())) {
            if !self.tables.contains(&next) && !inputs.contains(&next) {
                inputs.push(next);
            }
        }
        inputs
    }

    /// Opens the inputs, which must all be complete. `game` is for the message if one is not.
    pub(super) fn open_inputs(&self, folder: &Folder, game: Game) -> Result<Vec<Table>, Error> {
        self.inputs()
            .into_iter()
            .map(|input| folder.require(game, input, Content::Complete))
            .collect()
    }

    /// The number of positions, up to symmetry.
    pub fn positions(&self) -> u64 {
        self.tables.iter().map(|table| table.positions()).sum()
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tables[0].fmt(f)
    }
}
