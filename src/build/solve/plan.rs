//! The order in which a game's units are solved.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Unit;
use crate::game::TableId;

/// Units, each after all those that it reads.
pub struct Plan {
    units: Vec<Unit>,
}

impl Plan {
    /// The units of the `wanted` tables, and of all that those need.
    pub fn new(mut wanted: Vec<TableId>) -> Plan {
        wanted.sort_by_key(|table| Reverse(table.material().hands.iter().sum::<u8>()));
        let (mut plan, mut seen) = (Plan { units: Vec::new() }, HashSet::new());
        wanted.into_iter().for_each(|table| plan.add(table, &mut seen));
        plan
    }

    /// Going depth first, and last to the input that a quiet turn leads to, puts most units right
    /// after that input, while the engine still has it in memory.
    fn add(&mut self, table: TableId, seen: &mut HashSet<Unit>) {
        let unit = Unit::of(table);
        if seen.insert(unit.clone()) {
            unit.inputs().into_iter().for_each(|input| self.add(input, seen));
            self.units.push(unit);
        }
    }

    /// The tables of all its units.
    pub fn tables(&self) -> Vec<TableId> {
        self.units.iter().flat_map(Unit::tables).copied().collect()
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }
}
