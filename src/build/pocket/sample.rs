//! The positions of a table that its model learns from.

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::truth::{Truth, Truths};
use crate::game::Arrangement;
use crate::table::pocket::{Features, Layout};
use crate::table::{Cells, Error, Table};
use crate::vector::Vectors;

/// One stored position.
#[derive(Clone, Copy)]
pub struct Example {
    pub states: [u8; Features::COUNT],
    pub truth: Truth,
}

pub struct Sample {
    /// In no order.
    pub examples: Vec<Example>,
    /// About how many positions the table stores.
    pub stored: usize,
}

impl Sample {
    /// Draws from all over the `original` of a table. The same table always gives the same sample.
    pub fn draw(truths: &Truths, original: &Table) -> Result<Sample, Error> {
        let (layout, index, simd) = (truths.layout, truths.layout.index(), Vectors::widest());
        let draws = (index.len() / 400).max(200_000);
        let one_in = index.len().div_ceil(draws);
        let from_page = |page| {
            let (slots, mut cells) = (layout.page_slots(page), Cells::default());
            original.cursor(simd).read(slots.clone(), &mut cells)?;
            let mut examples = Vec::new();
            for first in slots.clone().step_by(one_in) {
                let slot = (first + noise(first, 0) % one_in).min(slots.end - 1);
                let men = index.arrangement(slot);
                if layout.stores(men) {
                    let truth = truths.of(&cells, slot - slots.start, men);
                    examples.push(Example { states: states(layout, men), truth });
                }
            }
            Ok(examples)
        };
        let pages: Result<Vec<_>, Error> =
            (0..layout.pages()).into_par_iter().map(from_page).collect();
        let mut examples = pages?.concat();
        for last in 1..examples.len() {
            examples.swap(last, noise(last, 1) % (last + 1));
        }
        Ok(Sample { stored: examples.len() * one_in, examples })
    }
}

fn states(layout: &Layout, men: Arrangement) -> [u8; Features::COUNT] {
    let mut states = [0; _];
    states[..Features::OUTER].copy_from_slice(&Features::outer(men));
    states[Features::OUTER..].copy_from_slice(&Features::inner(men, layout.features.counts(men)));
    states
}

/// The `number`th of a row of random 32-bit numbers, of which each `stream` has its own.
pub(super) fn noise(number: usize, stream: u64) -> usize {
    xxh3_64_with_seed(&(number as u64).to_le_bytes(), stream) as u32 as usize
}
