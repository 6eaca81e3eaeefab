//! The bit-parallel solver, for the boards of 24 points. `docs/solver.md` explains the method.
//!
//! From the bottom up: [`lanes`] orders a row so that symmetries are shuffles, and [`kernel`] joins
//! and transposes rows. [`moves`] and [`removal`] make every move of a block from those two
//! operations. [`exits`] applies them to [`score`] bytes, or to the bits of [`results`], which
//! solves a table without cycles, and [`cycle`] applies them to bits, ply after ply. [`banned`] adds
//! the return ban.

mod ban_tables;
mod banned;
mod buffer;
mod cycle;
mod exits;
mod files;
mod grid;
mod kernel;
mod lanes;
mod layout;
mod memory;
mod mills;
mod moves;
mod order;
mod pairs;
mod removal;
mod results;
mod score;
mod spot;
#[cfg(test)]
mod tests;

use buffer::{Demand, Pools};
use cycle::Cycle;
use exits::{Exits, exit_form};
use files::Solution;
use grid::Grid;
use layout::Form;
pub(super) use memory::Needs;
use score::Window;

use super::{Stop, Unit};
use crate::game::{Grade, Measure, Outcome, Plies, Value};
use crate::table::{Error, Folder, Header, Table, write_cells};
use crate::vector::Vectors;

/// Solves units one after another, and keeps its buffers from one to the next.
pub(super) struct Solver {
    memory: u64,
    stop: Stop,
    pools: Pools,
    /// The tables of the last unit, one of which the next unit is likely to read.
    kept: Vec<(Header, Grid)>,
    /// Neither of these changes the result. Tests vary them to reach every path on small tables.
    window_len: u16,
    slots_per_unmove: usize,
}

impl Solver {
    /// A solver that stays within `memory` bytes, for units whose [`Needs`] do.
    pub fn new(memory: u64, stop: Stop) -> Solver {
        Solver {
            memory,
            stop,
            pools: Pools::default(),
            kept: Vec::new(),
            window_len: Window::WIDEST,
            slots_per_unmove: cycle::SLOTS_PER_UNMOVE,
        }
    }

    /// Solves `unit` from its `inputs`, and writes its tables.
    pub fn solve(
        &mut self,
        simd: Vectors,
        unit: &Unit,
        inputs: &[Table],
        folder: &Folder,
    ) -> Result<Vec<Header>, Error> {
        let kept = self.prepare(unit, inputs);
        let mut exits = Exits { simd, unit, inputs, folder, pools: &self.pools, kept };
        let measure = unit.tables()[0].measure();
        let deepest_exit = deepest_exit(unit, inputs);

        let (mut window, mut cycle) = (Window::first(measure, self.window_len), None::<Cycle>);
        if let Some(banned) = unit.tables()[0].banned() {
            let cells = exits.of_banned(unit.tables()[0], banned, window)?;
            return Ok(vec![write_cells(folder, unit.tables()[0], simd, &cells)?]);
        }
        let mut solutions: Vec<Solution> = Vec::new();
        loop {
            let grids = unit.tables().iter().map(|&table| {
                self.stop.check(folder)?;
                exits.of(table, window)
            });
            let mut grids = grids.collect::<Result<Vec<_>, _>>()?;
            exits.kept = None;
            if unit.has_cycles() && cycle.is_none() {
                let pool = if exit_form(unit) == Form::Bytes {
                    &self.pools.bytes
                } else {
                    &self.pools.bits
                };
                let new = Cycle::new(unit.tables(), pool, self.slots_per_unmove);
                cycle = Some(new.map_err(exits.out_of_memory())?);
            }
            if let Some(cycle) = &mut cycle {
                cycle.run(simd, &mut grids, window, deepest_exit, &self.stop);
            }
            self.stop.check(folder)?;
            if window.is_first() {
                let solution = |(&table, grid)| Solution::new(table, window, grid);
                solutions = unit.tables().iter().zip(grids).map(solution).collect();
            } else {
                for (solution, grid) in solutions.iter_mut().zip(&grids) {
                    solution.add_window(simd, window, grid);
                }
            }
            if deepest_exit.0 < window.grades().end && cycle.as_ref().is_none_or(Cycle::is_at_rest)
            {
                break;
            }
            window = window.next();
        }

        let longest = cycle.as_ref().map_or(deepest_exit, Cycle::longest);
        let highest = measure.grade(Value::new(Outcome::Win, measure, longest)).unwrap_or(Grade(0));
        for (solution, deep) in
            solutions.iter_mut().zip(cycle.into_iter().flat_map(Cycle::into_deep))
        {
            solution.add(deep);
        }
        let mut headers = Vec::new();
        for solution in solutions {
            let header = solution.write(simd, highest, folder)?;
            self.kept.extend(solution.into_grid().map(|grid| (header, grid)));
            headers.push(header);
        }
        Ok(headers)
    }

    /// Makes the pools suit `unit`, and returns an input that is still in memory, if there is one.
    fn prepare(&mut self, unit: &Unit, inputs: &[Table]) -> Option<(Header, Grid)> {
        let (needs, form) = (Needs::of(unit), exit_form(unit));
        let memory = self.memory.saturating_sub(needs.overhead(rayon::current_num_threads()));
        let [for_bytes, for_bits] = needs.shares(memory);
        let (pool, demand, share) = match form {
            Form::Bytes => (&self.pools.bytes, needs.bytes, for_bytes),
            _ => (&self.pools.bits, needs.bits, for_bits),
        };
        // Holding on to an input takes one more buffer until its turn comes.
        let has_room = pool.suits(Demand { count: demand.count + 1, ..demand }, share);
        let is_input = |header: &Header| inputs.iter().any(|input| input.header() == header);
        let is_wanted =
            |(header, grid): &(Header, Grid)| has_room && grid.form() == form && is_input(header);
        let kept = std::mem::take(&mut self.kept).into_iter().find(is_wanted);
        self.pools.bytes.adapt(needs.bytes, for_bytes);
        self.pools.bits.adapt(needs.bits, for_bits);
        if needs.bytes.count > 0 {
            // The spare buffers of the placing phase would only add to the peak.
            self.pools.bits.trim(needs.bits.count);
        }
        kept
    }
}

/// A distance that no exit of `unit` is above.
fn deepest_exit(unit: &Unit, inputs: &[Table]) -> Plies {
    match unit.tables()[0].measure() {
        Measure::Depth => {
            let longest = inputs.iter().filter_map(|input| input.header().stats.longest()).max();
            Plies(longest.map_or(0, |plies| plies.0) + 1)
        }
        // An exit that does not reset is answered by a placement.
        Measure::Dtz => Plies(2),
    }
}
