//! Retrograde analysis of the tables between which play can go round in cycles.
//!
//! Scores start as the best exits, and positions are then decided ply by ply:
//!
//! - In an odd ply a position is won if a quiet move reaches a lost one, or its exit wins just then.
//! - In an even ply a position is doomed if all its quiet moves reach won ones and its exit loses.
//!   It is lost at once, or when the depth of that exit comes.
//!
//! With dtz the exits all come at once, and a win can take an even number of plies. So each ply
//! also plays the [contrary](Chain::Contrary) chain, from what was known before the ply.
//!
//! While many positions change in a ply, a [`sweep`] makes every quiet move on planes of bits.
//! While few do, [`sparse`] takes moves back from just those. Either way [`settle`] records the
//! result, so the choice is made anew for each table and ply. What stays open is drawn, and
//! so is what has not been decided when a move limit stops the plies.
//!
//! ```text
//!                  frontier of the other table
//!                    many |            | few
//!   planes, shield --> sweep         sparse <-- move_set       find what the ply decides
//!         ^               '--- hits ---'                       (ply: the words they share)
//!         |                     |
//!         '------- cells <-- settle --> the next frontier      record it, slab by slab
//! ```

mod cells;
mod move_set;
mod planes;
mod ply;
mod settle;
mod shield;
mod sparse;
mod sweep;

use std::io;

use move_set::Mover;
use planes::Planes;
use ply::{Chain, Finder, Frontier, Ply};
use rayon::prelude::*;
use sweep::{Sweep, Swept};

use super::buffer::Pool;
use super::grid::Grid;
use super::moves::Moves;
use super::score::Window;
use crate::build::solve::Stop;
use crate::game::{Grade, Measure, Plies, TableId};
use crate::table::index::{Index, Slot};
use crate::vector::Vectors;

/// A sweep costs about as much as taking back the moves from one lost slot in this many.
pub(super) const SLOTS_PER_UNMOVE: usize = 250;
/// Taking them back from a won slot costs so much more, as each candidate must try all its moves.
const COST_OF_WON: usize = 3;
/// The most positions that are listed for this, which bounds the memory of the lists.
const LARGEST_FRONTIER: usize = 800_000;

/// The bytes that the planes of `table` take.
pub(super) fn plane_bytes(table: TableId) -> usize {
    Planes::bytes(table)
}

/// The state of the analysis, which goes on from one window to the next.
pub(super) struct Cycle {
    sides: Vec<Side>,
    planes: Vec<Planes>,
    /// The last ply in which anything was decided.
    longest: Plies,
    /// The last ply that the move limit allows.
    limit: Option<Plies>,
}

/// One table of the cycle.
struct Side {
    moves: Moves,
    mover: Mover,
    /// The most lost positions that are worth taking moves back from.
    frontier_limit: usize,
    /// The positions decided in the last ply, by [`Chain`].
    frontiers: [Frontier; 2],
    index: &'static Index,
    /// With dtz, the wins and losses that are too far away for a score.
    deep: Vec<(Slot, Grade)>,
}

impl Cycle {
    pub fn new(tables: &[TableId], pool: &Pool, slots_per_unmove: usize) -> io::Result<Cycle> {
        let side = |&table: &TableId| {
            let movement = table.rules().movement(table.material());
            let movement = movement.expect("both players of a cycle can move");
            Side {
                moves: Moves::new(table.rules(), movement),
                mover: Mover::new(table, movement),
                frontier_limit: Index::of(table).len() / slots_per_unmove,
                // The first ply has to look at every position, to find those without quiet moves.
                frontiers: [Frontier::Many, Frontier::Few(Vec::new())],
                index: Index::of(table),
                deep: Vec::new(),
            }
        };
        let planes = tables.iter().map(|&table| Planes::new(pool, table));
        Ok(Cycle {
            sides: tables.iter().map(side).collect(),
            planes: planes.collect::<io::Result<_>>()?,
            longest: Plies(0),
            limit: tables[0].limit(),
        })
    }

    /// Turns the exits in `grids` into scores, which are final if they lie within `window`. With
    /// dtz it goes on to the end, and lists the rest. No exit is deeper than `deepest_exit`. After a
    /// `stop` the scores mean nothing.
    pub fn run(
        &mut self,
        simd: Vectors,
        grids: &mut [Grid],
        window: Window,
        deepest_exit: Plies,
        stop: &Stop,
    ) {
        for (planes, grid) in self.planes.iter_mut().zip(&mut *grids) {
            planes.begin(simd, window, grid);
        }
        let is_dtz = window.measure == Measure::Dtz;
        for plies in if is_dtz { 0..u16::MAX } else { window.grades() }.map(Plies) {
            if stop.is_requested() || (self.is_at_rest() && plies > deepest_exit) {
                break;
            }
            let [usual, contrary] =
                [Chain::Usual, Chain::Contrary].map(|it| Ply::new(window, it, plies));
            let sides = if is_dtz && plies > Plies(0) { 0..grids.len() } else { 0..0 };
            let waiting: Vec<_> = sides.map(|side| self.find_ahead(simd, contrary, side)).collect();

            let decide = |(side, grid)| self.decide(simd, window, usual, side, grid, None);
            let frontiers: Vec<_> = grids.iter_mut().enumerate().map(decide).collect();
            self.sides.iter_mut().zip(frontiers).for_each(|(side, new)| side.frontiers[0] = new);
            for (side, (found, grid)) in waiting.iter().zip(&mut *grids).enumerate() {
                self.sides[side].frontiers[1] =
                    self.decide(simd, window, contrary, side, grid, Some(&**found));
            }
            if !self.is_at_rest() {
                self.longest = plies;
            }
            if Some(plies) == self.limit {
                let frontiers = self.sides.iter_mut().flat_map(|side| &mut side.frontiers);
                frontiers.for_each(|frontier| *frontier = Frontier::Few(Vec::new()));
                break;
            }
        }
        for (planes, grid) in self.planes.iter().zip(grids) {
            planes.draw_open(simd, grid);
        }
    }

    /// Whether the last ply decided nothing, so that only an exit can decide more.
    pub fn is_at_rest(&self) -> bool {
        self.sides.iter().flat_map(|side| &side.frontiers).all(Frontier::is_empty)
    }

    pub fn longest(&self) -> Plies {
        self.longest
    }

    /// For each table, the wins and losses that have no score.
    pub fn into_deep(self) -> impl Iterator<Item = Vec<(Slot, Grade)>> {
        self.sides.into_iter().map(|side| side.deep)
    }

    /// What `ply` of the contrary chain will decide in one table, found before the planes change.
    fn find_ahead(&mut self, simd: Vectors, ply: Ply, side: usize) -> Box<dyn Finder> {
        let (this, other) = (&self.sides[side], &self.sides[self.sides.len() - 1 - side]);
        let (target, source) = Planes::for_ply(&mut self.planes, side, ply);
        match &other.frontiers[Chain::Contrary as usize] {
            Frontier::Many => {
                Box::new(Swept::new(&Sweep { simd, moves: &this.moves, source }, ply, &target))
            }
            Frontier::Few(decided) => {
                Box::new(sparse::Found::new(simd, ply, this.mover, decided, &target, source))
            }
        }
    }

    /// Plays one ply in one table: of the usual chain, unless its hits have been `found` already.
    fn decide(
        &mut self,
        simd: Vectors,
        window: Window,
        ply: Ply,
        side: usize,
        grid: &mut Grid,
        found: Option<&dyn Finder>,
    ) -> Frontier {
        let (this, other) = (&self.sides[side], &self.sides[self.sides.len() - 1 - side]);
        let (target, source) = Planes::for_ply(&mut self.planes, side, ply);
        let finder = match (found, &other.frontiers[Chain::Usual as usize]) {
            (Some(found), _) => found,
            (None, Frontier::Many) => &Sweep { simd, moves: &this.moves, source },
            (None, Frontier::Few(decided)) => {
                &sparse::Found::new(simd, ply, this.mover, decided, &target, source)
            }
        };
        let unscored =
            window.measure.grade(ply.value).filter(|_| window.grade(ply.score).is_none());
        let worthwhile = this.frontier_limit / if ply.wins { COST_OF_WON } else { 1 };
        let limit = if unscored.is_some() { usize::MAX } else { worthwhile.min(LARGEST_FRONTIER) };
        let frontier = settle::settle(simd, ply, grid, target, finder, limit);
        if let (Some(grade), Frontier::Few(decided)) = (unscored, &frontier) {
            let Side { index, deep, .. } = &mut self.sides[side];
            let slots = decided.par_iter().flat_map_iter(|&men| index.all_slots(men));
            deep.par_extend(slots.map(|slot| (slot, grade)));
        }
        frontier
    }
}
