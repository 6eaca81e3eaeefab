//! Solving one unit after another, by whichever method suits the board.

use super::{Stop, Unit, plain, wide};
use crate::game::{Board, Game};
use crate::table::{Error, Folder, Header};
use crate::vector::Vectors;

/// How to solve. All methods write the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Hundreds of positions at a time, with the widest vectors that this processor has.
    #[default]
    Auto,
    /// The same, but with nothing beyond AVX2.
    Avx2,
    /// The same, with the instructions that every processor has.
    Portable,
    /// One position at a time.
    Plain,
}

impl Method {
    /// The most memory that solving `unit` on `threads` threads takes, in bytes.
    pub fn memory(self, unit: &Unit, threads: usize) -> u64 {
        match self.for_unit(unit) {
            Method::Plain => plain::memory(unit),
            _ => wide::Needs::of(unit).bytes(threads),
        }
    }

    /// The bit-parallel solver needs a middle ring. Games without one are small enough not to need it.
    fn for_unit(self, unit: &Unit) -> Method {
        if unit.tables()[0].rules().board == Board::Small { Method::Plain } else { self }
    }
}

/// Solves units on the current thread pool, and keeps its buffers from one to the next.
pub struct Engine {
    game: Game,
    folder: Folder,
    method: Method,
    wide: wide::Solver,
}

impl Engine {
    /// An engine that stays within `memory` bytes, for units that [`Method::memory`] says fit.
    pub fn new(game: Game, folder: Folder, method: Method, memory: u64, stop: Stop) -> Engine {
        Engine { game, folder, method, wide: wide::Solver::new(memory, stop) }
    }

    /// Solves `unit`, whose inputs must be in the folder, and writes its tables there.
    pub fn solve(&mut self, unit: &Unit) -> Result<Vec<Header>, Error> {
        let inputs = unit.open_inputs(&self.folder, self.game)?;
        let simd = match self.method.for_unit(unit) {
            Method::Auto => Vectors::widest(),
            Method::Avx2 => Vectors::up_to_avx2(),
            Method::Portable => Vectors::Portable,
            Method::Plain => return plain::solve(unit, &inputs, &self.folder),
        };
        self.wide.solve(simd, unit, &inputs, &self.folder)
    }
}
