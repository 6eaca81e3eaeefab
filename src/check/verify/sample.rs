//! The short check: every checksum, and the equation at random positions, by the public probe.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Fault, Passed, Verifier, equation};
use crate::game::{Position, TableId};
use crate::table::index::Index;

/// Which positions of each table to check.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub size: usize,
    pub seed: u64,
}

impl Verifier<'_> {
    /// Checks the checksums of `table`, and a sample of its positions, or all if they are fewer.
    pub fn check_sample(&self, table: TableId, sample: Sample) -> Result<Passed, Fault> {
        self.open(table)?.check_frames()?;
        let detail = self.detail(table)?;
        let positions = sample.of(table);
        let probe = |position: &Position| self.tablebase(table).probe(position);
        for position in &positions {
            equation::check(table, position, probe(position)?, probe)?;
        }
        Ok(Passed { positions: positions.len() as u64, detail })
    }
}

impl Sample {
    /// The positions for `table`, which depend on nothing but the table and the sample.
    pub(super) fn of(self, table: TableId) -> Vec<Position> {
        let (board, material, index) = (table.rules().board, table.material(), Index::of(table));
        if index.len() <= self.size {
            let all = index.arrangements(0..index.len());
            return all.map(|men| table.position(men)).collect();
        }
        let seed = xxh3_64_with_seed(table.to_string().as_bytes(), self.seed);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let random = |_| table.position(Position::random(&mut rng, board, material).arrangement());
        (0..self.size).map(random).collect()
    }
}
