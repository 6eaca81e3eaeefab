//! The tables that the turns out of a unit lead to.

use rayon::prelude::*;

use crate::game::{Banned, Position, Rules, TableId, Turn, Value};
use crate::table::index::{BanIndex, Index, Row, slots};
use crate::table::{Cells, Error, Table};
use crate::vector::Vectors;

pub(super) struct Inputs(Vec<(TableId, Cells)>);

impl Inputs {
    pub fn read(tables: &[Table]) -> Result<Inputs, Error> {
        let read = |file: &Table| {
            let (table, mut cells) = (file.header().table, Cells::default());
            file.cursor(Vectors::Portable).read(0..slots(table), &mut cells)?;
            Ok((table, cells))
        };
        tables.par_iter().map(read).collect::<Result<_, _>>().map(Inputs)
    }

    /// Calls `visit` with each turn of a `position` of `table` that leaves the unit, and its value.
    #[inline]
    pub fn for_each_exit(
        &self,
        table: TableId,
        position: &Position,
        mut visit: impl FnMut(Turn, Value),
    ) {
        let (rules, limit) = (table.rules_in_play(), table.limit());
        rules.for_each_turn(position, |turn| {
            if let Some(value) = self.value(rules, &position.play(turn)) {
                visit(turn, value.before(table.measure(), turn).within(limit));
            }
        });
    }

    /// The value of `position`, or `None` if it is in the unit itself.
    fn value(&self, rules: Rules, position: &Position) -> Option<Value> {
        let (material, men) = (position.material(), position.arrangement());
        if material.is_lost() {
            return Some(Value::LOST);
        }
        let [own, theirs] = rules.bans(position);
        let banned = theirs.map(|_| Banned::Opponent).or(own.map(|_| Banned::Mover));
        let (table, cells) = self.0.iter().find(|(table, _)| {
            (table.material(), table.banned()) == (material, banned)
                && table.after_quiet(position.quiet_plies()) == *table
        })?;
        let (row, others) = match (own, theirs) {
            (None, None) => return Some(cells.value(Index::of(*table).slot(men))),
            (Some(slide), None) => (Row { men: men.mover, slide }, men.opponent),
            (_, Some(slide)) => (Row { men: men.opponent, slide }, men.mover),
        };
        let index = BanIndex::of(*table);
        let view = index.view(row);
        let slot = index.slot(view, others);
        let loses_its_best = own.zip(theirs).is_some_and(|(own, _)| {
            cells.codes[2 * index.len() + slot] == BanIndex::code(view.in_row(own))
        });
        Some(cells.value(if loses_its_best { index.len() + slot } else { slot }))
    }
}
