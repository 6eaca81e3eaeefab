//! Checking a pocket file against itself.
//!
//! What it leaves out is the best of its turns by construction, so only stored positions are tested.
//! Each must have the result of its best turn, and a win or loss a dtz within its band. The search
//! for that trusts only bands that end sooner, so no value can rest on a cycle.

use rayon::prelude::*;

use super::{Advance, Fault, Passed, Sample, equation};
use crate::game::{Position, TableId, Value};
use crate::probe::Tablebase;
use crate::table::pocket::StoredTable;
use crate::table::{Detail, Error};

/// Checks the checksums of `table`, which is one of the pocket file of `tables`, and a `sample` of
/// its positions, or all for `None`.
pub(crate) fn check(
    tables: &Tablebase,
    table: &StoredTable,
    sample: Option<Sample>,
    advance: Advance,
) -> Result<Passed, Fault> {
    let (layout, id) = (&table.layout, table.layout.table);
    tables.pocket_file().expect("it has the table").check(table)?;
    let check_stored = |positions: Vec<Position>| -> Result<u64, Fault> {
        let stored = positions.iter().filter(|position| layout.stores(position.arrangement()));
        stored.map(|position| check_position(tables, id, position).map(|()| 1)).sum()
    };
    let check_block = |block| {
        let slots = layout.block_slots(block);
        advance(slots.len() as u64);
        check_stored(layout.index().arrangements(slots).map(|men| id.position(men)).collect())
    };
    let positions = match sample {
        _ if !layout.is_stored() => 0,
        Some(sample) => check_stored(sample.of(id))?,
        None => {
            let blocks = (0..layout.pages()).into_par_iter().flat_map(|page| layout.blocks(page));
            blocks.map(check_block).sum::<Result<_, _>>()?
        }
    };
    Ok(Passed { positions, detail: Detail::Distances })
}

fn check_position(tables: &Tablebase, table: TableId, position: &Position) -> Result<(), Fault> {
    let result = |position: &Position| -> Result<Value, Error> {
        Ok(Value::without_depth(tables.probe(position)?.outcome()))
    };
    equation::check(table, position, result(position)?, result)?;
    match tables.is_in_band(position)? {
        true => Ok(()),
        false => Err(Fault::Band { table, position: table.rules().position_text(position) }),
    }
}

/// Checks all checksums of the pocket file of `tables`, and looks in a `sample` of each of its
/// tables for a position whose result is another in the `original`.
pub(crate) fn first_difference(
    tables: &Tablebase,
    original: &Tablebase,
    sample: Sample,
) -> Result<Option<String>, Error> {
    let file = tables.pocket_file().expect("it was made of one");
    let in_table = |table: &StoredTable| {
        file.check(table)?;
        for position in sample.of(table.layout.table) {
            let differs = || {
                Ok::<_, Error>(
                    tables.probe(&position)?.outcome() != original.probe(&position)?.outcome(),
                )
            };
            if table.layout.stores(position.arrangement()) && differs()? {
                return Ok(Some(tables.game().rules().position_text(&position)));
            }
        }
        Ok(None)
    };
    file.tables().par_iter().find_map_first(|table| in_table(table).transpose()).transpose()
}
