//! Between grids of scores in memory and tables of values on the disk.

use std::ops::Range;

use rayon::prelude::*;

use super::grid::{Grid, Slab};
use super::kernel::Byte;
use super::order::{expand, gather};
use super::results::{PlacingResult, ScoreCell, change_sides};
use super::score::{Score, Window};
use crate::game::{Grade, Plies, TableId, Value};
use crate::table::index::{Index, Slot};
use crate::table::{
    Cells, Code, Detail, Digest, Encoding, Error, Folder, Header, Table, write_table,
};
use crate::vector::{Translation, Vectors};

/// How the values of a table become its *gains*: the scores of the turns that lead to them.
#[derive(Clone, Copy)]
pub(super) struct Gain {
    pub window: Window,
    /// Whether those turns place or remove.
    pub resets: bool,
    /// The move limit in the table that they are made from.
    pub limit: Option<Plies>,
}

impl Gain {
    pub fn of(self, value: Value) -> u8 {
        self.window.score(value.one_ply_back(self.window.measure, self.resets).within(self.limit))
    }

    /// The gain of a `grade` or draw. Leaving out those that `table` lacks makes translating quicker.
    pub fn of_grade(self, table: &Header, grade: Option<Grade>) -> u8 {
        let value = self.window.measure.value(grade);
        let occurs = value.distance(self.window.measure) <= table.stats.longest();
        if occurs { self.of(value) } else { Score::NO_MOVE }
    }

    /// Fills `grid` with the gains of `table`.
    pub fn load<C: ScoreCell>(
        self,
        simd: Vectors,
        table: &Table,
        grid: &mut Grid,
    ) -> Result<(), Error> {
        let gain = |grade| self.of_grade(table.header(), grade);
        let translation = Translation::new(|code| gain(Code::grade(code)));
        let (layout, slabs) = grid.slabs();
        slabs.into_par_iter().try_for_each_init(
            || (table.cursor(simd), Cells::default()),
            |(cursor, cells), (middle, bytes)| {
                let mut slab = Slab { layout, middle, bytes };
                for block in slab.blocks() {
                    cursor.read(table.index().slots(block), cells)?;
                    translation.apply(simd, &mut cells.codes);
                    for &(place, grade) in &cells.deep {
                        cells.codes[place] = gain(Some(grade));
                    }
                    expand::<C>(simd, block, &mut cells.codes, &mut slab.rows(block));
                }
                Ok(())
            },
        )
    }

    /// Turns the scores of `table`, which lie all within the first window, into its gains.
    pub fn convert(self, simd: Vectors, table: &Header, grid: &mut Grid) {
        if grid.holds::<PlacingResult>() {
            return grid.for_each_slab(|slab| change_sides(simd, slab.bytes));
        }
        let translation = Translation::new(|score| match self.window.grade(score) {
            None if score != Score::DRAW => Score::NO_MOVE,
            grade => self.of_grade(table, grade),
        });
        grid.for_each_slab(|slab| translation.apply(simd, slab.bytes));
    }
}

/// A solved table.
pub(super) struct Solution {
    table: TableId,
    window: Window,
    /// The scores of the first window.
    grid: Grid,
    /// The wins and losses beyond it, by slot.
    deep: Vec<(Slot, Grade)>,
}

impl Solution {
    pub fn new(table: TableId, window: Window, grid: Grid) -> Solution {
        Solution { table, window, grid, deep: Vec::new() }
    }

    /// Adds the wins and losses that lie within a later `window`.
    pub fn add_window(&mut self, simd: Vectors, window: Window, grid: &Grid) {
        let index = Index::of(self.table);
        let grades: Vec<_> = (0..=u8::MAX).map(|score| window.grade(score)).collect();
        let found =
            Digest::sections(self.table).into_par_iter().map_init(Vec::new, |scores, slots| {
                gather::<Byte>(simd, grid, index, slots.clone(), scores);
                let grade = |(slot, &score): (Slot, &u8)| Some((slot, grades[usize::from(score)]?));
                slots.zip(scores.iter()).filter_map(grade).collect::<Vec<_>>()
            });
        self.add(found.flatten_iter());
    }

    /// Adds wins and losses that lie beyond the first window.
    pub fn add(&mut self, deep: impl IntoParallelIterator<Item = (Slot, Grade)>) {
        self.deep.par_extend(deep);
        self.deep.par_sort_unstable();
        self.deep.dedup();
    }

    /// Writes the table, none of whose grades is above `highest`.
    pub fn write(&self, simd: Vectors, highest: Grade, folder: &Folder) -> Result<Header, Error> {
        let grade = |score| self.window.grade(score).filter(|&grade| grade <= highest);
        let translation = Translation::new(|score| grade(score).map_or(Code::DRAW, Code::of));
        let gather =
            if self.grid.holds::<Byte>() { gather::<Byte> } else { gather::<PlacingResult> };
        let read = |slots: Range<Slot>, cells: &mut Cells| {
            cells.deep.clear();
            gather(simd, &self.grid, Index::of(self.table), slots.clone(), &mut cells.codes);
            translation.apply(simd, &mut cells.codes);
            let below = |limit| self.deep.partition_point(|&(slot, _)| slot < limit);
            for &(slot, grade) in &self.deep[below(slots.start)..below(slots.end)] {
                cells.codes[slot - slots.start] = Code::of(grade);
                if Code::of(grade) == Code::DEEP {
                    cells.deep.push((slot - slots.start, grade));
                }
            }
            Ok(())
        };
        write_table(folder, self.table, Encoding::new(self.table, Detail::Distances, simd), || read)
    }

    /// The scores, if they say all there is to say.
    pub fn into_grid(self) -> Option<Grid> {
        self.deep.is_empty().then_some(self.grid)
    }
}
