//! Retrograde analysis one position at a time.
//!
//! It solves the 16-point games, which are small. On 24 points it is the oracle that the
//! bit-parallel solver is tested against, and the baseline that it is timed against.

mod banned;
mod inputs;

use std::collections::BTreeMap;

use bitvec::vec::BitVec;
use rayon::prelude::*;

use self::inputs::Inputs;
use super::Unit;
use super::quiet::QuietMoves;
use crate::game::{Arrangement, Outcome, Plies, TableId, Value};
use crate::table::index::{Index, Slot, slots};
use crate::table::{
    Cells, Detail, Digest, Encoding, Error, Folder, Header, Table, write_cells, write_table,
};
use crate::vector::Vectors;

/// Solves `unit` from its `inputs`, and writes its tables.
pub(super) fn solve(unit: &Unit, inputs: &[Table], folder: &Folder) -> Result<Vec<Header>, Error> {
    let inputs = Inputs::read(inputs)?;
    let table = unit.tables()[0];
    if let Some(banned) = table.banned() {
        let cells = banned::cells(table, banned, &inputs);
        return Ok(vec![write_cells(folder, table, Vectors::Portable, &cells)?]);
    }
    let mut sheets: Vec<_> = unit.tables().iter().map(|&t| Sheet::of_exits(t, &inputs)).collect();
    if unit.has_cycles() {
        resolve_cycles(&mut sheets);
    }
    sheets.iter().map(|sheet| sheet.write(folder)).collect()
}

/// The memory that solving `unit` takes, in bytes.
pub(super) fn memory(unit: &Unit) -> u64 {
    /// A value, and room for the slot in the lists of exits, candidates and decided positions.
    const BYTES_PER_SLOT: u64 = 48;
    let slots = |tables: &[TableId]| tables.iter().map(|&t| slots(t) as u64).sum::<u64>();
    slots(unit.tables()) * BYTES_PER_SLOT + slots(&unit.inputs())
}

/// A table being solved. Spare slots are skipped, and filled in on writing.
struct Sheet {
    table: TableId,
    index: &'static Index,
    /// The value of each decided slot. An open one has that of its best *exit*, a turn out of the
    /// unit, or if it has none, that of having no turn at all.
    values: Vec<Option<Value>>,
    open: BitVec,
}

impl Sheet {
    fn of_exits(table: TableId, inputs: &Inputs) -> Sheet {
        let (rules, material, index) = (table.rules(), table.material(), Index::of(table));
        let best_exit = |(slot, men): (Slot, Arrangement)| {
            (index.slot(men) == slot).then(|| {
                let position = table.position(men);
                let mut best = if table.is_at_limit() { rules.finished(&position) } else { None };
                inputs.for_each_exit(table, &position, |_, value| best = best.max(Some(value)));
                best.unwrap_or_else(|| rules.value_without_turns(material))
            })
        };
        let mut values = vec![None; index.len()];
        let chunk = Digest::SECTION / 64;
        values.par_chunks_mut(chunk).enumerate().for_each(|(number, values)| {
            let slots = number * chunk..number * chunk + values.len();
            let exits = slots.clone().zip(index.arrangements(slots)).map(best_exit);
            values.iter_mut().zip(exits).for_each(|(value, exit)| *value = exit);
        });
        Sheet { table, index, values, open: BitVec::repeat(false, index.len()) }
    }

    /// The open slots that have `value`, among those `due` by their exit and those with a quiet
    /// move to the `fresh` slots of `other`, which got the opposite result one ply earlier.
    fn decided_as(&self, value: Value, due: Vec<Slot>, other: &Sheet, fresh: &[Slot]) -> Vec<Slot> {
        let quiet = QuietMoves::of(self.table).expect("both players of a cycle can move");
        let undo = |mut slots: Vec<Slot>, &slot: &Slot| {
            let previous = |men| slots.extend(Some(self.index.slot(men)).filter(|&s| self.open[s]));
            quiet.for_each_predecessor(other.index.arrangement(slot), previous);
            slots
        };
        let mut candidates = due;
        candidates.par_extend(fresh.par_iter().fold(Vec::new, undo).flatten_iter());
        candidates.par_sort_unstable();
        candidates.dedup();

        let opponent_has_won = |men| {
            let slot = other.index.slot(men);
            !other.open[slot] && other.values[slot] > Some(Value::DRAW)
        };
        let has_nothing_better = |slot: Slot| {
            self.values[slot] <= Some(value)
                && quiet.all_successors(self.index.arrangement(slot), opponent_has_won)
        };
        let is_decided = |&slot: &Slot| {
            self.open[slot] && (value.outcome() == Outcome::Win || has_nothing_better(slot))
        };
        candidates.into_par_iter().filter(is_decided).collect()
    }

    /// Opens every slot, and lists those whose exit wins or loses, by its value.
    fn open_all(&mut self) -> BTreeMap<Value, Vec<Slot>> {
        self.open.fill(true);
        let mut due = BTreeMap::<_, Vec<_>>::new();
        for (slot, exit) in self.values.iter().enumerate() {
            if let Some(value) = exit.filter(|&value| value != Value::DRAW) {
                due.entry(value).or_default().push(slot);
            }
        }
        due
    }

    fn write(&self, folder: &Folder) -> Result<Header, Error> {
        let encoding = Encoding::new(self.table, Detail::Distances, Vectors::Portable);
        write_table(folder, self.table, encoding, || {
            |slots, cells: &mut Cells| {
                cells.clear();
                for slot in self.index.arrangements(slots).map(|men| self.index.slot(men)) {
                    let decided = self.values[slot].filter(|_| !self.open[slot]);
                    cells.push(decided.unwrap_or(Value::DRAW));
                }
                Ok(())
            }
        })
    }
}

/// Decides positions ply by ply, up to the move limit. Those that stay open are drawn.
///
/// A ply decides wins and losses from what was known before it. With depths one of the two is
/// always empty, as wins take an odd number of plies.
fn resolve_cycles(sheets: &mut [Sheet]) {
    const OUTCOMES: [Outcome; 2] = [Outcome::Loss, Outcome::Win];
    let measure = sheets[0].table.measure();
    let mut due: Vec<_> = sheets.iter_mut().map(Sheet::open_all).collect();
    let mut fresh = vec![[Vec::new(), Vec::new()]; sheets.len()];
    let mut ply = Plies(0);
    while fresh.iter().flatten().any(|slots| !slots.is_empty())
        || due.iter().any(|due| !due.is_empty())
    {
        let values = OUTCOMES.map(|outcome| Value::new(outcome, measure, ply));
        let decide = |side: usize| {
            let other = sheets.len() - 1 - side;
            let [lost, won] = &fresh[other];
            [(values[0], won), (values[1], lost)].map(|(value, fresh)| {
                let due = due[side].remove(&value).unwrap_or_default();
                sheets[side].decided_as(value, due, &sheets[other], fresh)
            })
        };
        fresh = (0..sheets.len()).map(decide).collect();
        for (sheet, fresh) in sheets.iter_mut().zip(&fresh) {
            for (slots, value) in fresh.iter().zip(values) {
                for &slot in slots {
                    sheet.values[slot] = Some(value);
                    sheet.open.set(slot, false);
                }
            }
        }
        if Some(ply) == sheets[0].table.limit() {
            break;
        }
        ply.0 += 1;
    }
}
