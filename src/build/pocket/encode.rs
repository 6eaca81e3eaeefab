//! Turning one solved table into its part of a pocket file.

use rayon::prelude::*;

use super::sample::Sample;
use super::train::train;
use super::truth::{Truth, Truths};
use crate::game::{Arrangement, Measure, Outcome};
use crate::table::index::Slot;
use crate::table::pocket::{Chance, Encoder, Layout, Model, Part, Question, Witness, walk};
use crate::table::{Cells, Error, Table};
use crate::vector::{Vectors, kernel};

/// The part for `original`.
pub(super) fn encode(layout: &Layout, original: &Table) -> Result<Part, Error> {
    let truths = Truths::new(layout, original.header().table.measure());
    let sample = Sample::draw(&truths, original)?;
    let model = train(layout.features, last_band(layout, original), &sample, Vectors::widest());
    drop(sample);
    let pages = (0..layout.pages()).into_par_iter();
    let pages = pages.map(|page| encode_page(&truths, &model, original, page));
    Ok(Part::new(layout, &model, &pages.collect::<Result<Vec<_>, _>>()?))
}

fn last_band(layout: &Layout, original: &Table) -> u16 {
    let stats = original.header().stats;
    debug_assert!(layout.scale.is_none() || original.header().has_distances(Measure::Dtz));
    let band = |outcome, longest: Option<_>| Some(layout.scale?.band(outcome, longest?));
    band(Outcome::Win, stats.longest_win).max(band(Outcome::Loss, stats.longest_loss)).unwrap_or(0)
}

fn encode_page(
    truths: &Truths,
    model: &Model,
    original: &Table,
    page: usize,
) -> Result<Vec<u8>, Error> {
    let layout = truths.layout;
    let (slots, simd, mut cells) = (layout.page_slots(page), Vectors::widest(), Cells::default());
    original.cursor(simd).read(slots.clone(), &mut cells)?;
    let encode_block = |block| {
        let (cells, first, truth) = (&cells, slots.start, Truth::DRAW);
        let mut writing = Writing { truths, cells, first, truth, encoder: Encoder::start() };
        kernel!(code_block, simd, walk(layout, model, layout.block_slots(block), &mut writing));
        writing.encoder.finish()
    };
    Ok(Part::page(&layout.blocks(page).map(encode_block).collect::<Vec<_>>()))
}

/// Answers from the values of a page, and writes the answers down.
struct Writing<'a> {
    truths: &'a Truths<'a>,
    cells: &'a Cells,
    /// The slot of the first of the cells.
    first: Slot,
    /// Of the position in hand.
    truth: Truth,
    encoder: Encoder,
}

impl Witness for Writing<'_> {
    #[inline(always)]
    fn meet(&mut self, slot: Slot, men: Arrangement) {
        self.truth = self.truths.of(self.cells, slot - self.first, men);
    }

    #[inline(always)]
    fn answer(&mut self, question: Question, chance: Chance) -> bool {
        let answer = self.truth.answer(question, chance);
        self.encoder.put(chance, answer);
        answer
    }
}
