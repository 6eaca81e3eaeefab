//! Counting the values of a table as it is written.

use std::ops::Range;

use super::index::{Index, Slot};
use super::{Cells, Code, Stats};
use crate::game::{Measure, TableId};
use crate::vector::{Simd, VECTOR, Vectors, kernel};

impl Stats {
    /// The figures of `cells`, which are the values of the slots from `start` on.
    pub(super) fn of_slots(simd: Vectors, table: TableId, start: Slot, cells: &Cells) -> Stats {
        if table.banned().is_some() {
            return Stats::unweighted(simd, cells, 0..cells.codes.len());
        }
        let mut stats = Stats::default();
        // Most neighbouring rows have the same weight, and are counted in one go.
        let (mut places, mut weight) = (0..0, 0);
        for run in Index::of(table).runs(start..start + cells.codes.len()) {
            if run.weight() != weight {
                stats.merge(&Stats::unweighted(simd, cells, places.clone()), weight);
                (places.start, weight) = (places.end, run.weight());
            }
            places.end += run.inner.len();
        }
        stats.merge(&Stats::unweighted(simd, cells, places), weight);
        stats
    }

    fn unweighted(simd: Vectors, cells: &Cells, places: Range<usize>) -> Stats {
        let of_codes = |places| Stats::of_codes(simd, cells.measure, &cells.codes[places]);
        let mut stats = Stats::default();
        let mut start = places.start;
        for &(place, grade) in cells.deep_within(places.clone()) {
            stats.merge(&of_codes(start..place), 1);
            stats.add(cells.measure.value(Some(grade)), 1);
            start = place + 1;
        }
        stats.merge(&of_codes(start..places.end), 1);
        stats
    }

    /// The figures of codes none of which is deep.
    fn of_codes(simd: Vectors, measure: Measure, codes: &[u8]) -> Stats {
        let ([decided, losses, sum], [longest_win, longest_loss]) =
            kernel!(count_codes, simd, count(simd, codes));
        let distance = |code| measure.value(Code::grade(code)).distance(measure);
        let (wins, total_grade) = (decided - losses, sum - decided);
        Stats {
            wins,
            draws: codes.len() as u64 - decided,
            losses,
            longest_win: distance(longest_win),
            longest_loss: distance(longest_loss),
            total_plies: match measure {
                Measure::Depth => total_grade,
                Measure::Dtz => (total_grade - wins) / 2,
            },
        }
    }
}

/// The numbers of decided and of lost positions and the sum of the codes; and the greatest codes of
/// a win and of a loss.
#[inline(always)]
fn count<S: Simd>(simd: S, codes: &[u8]) -> ([u64; 3], [u8; 2]) {
    let (vectors, rest) = codes.as_chunks::<VECTOR>();
    let mut last = [Code::DRAW; VECTOR];
    last[..rest.len()].copy_from_slice(rest);
    let (zero, one) = (simd.splat(0), simd.splat(1));
    let ([mut decided, mut losses, mut sum], [mut win, mut loss]) = ([zero; 3], [zero; 2]);
    for vectors in [vectors, &[last]] {
        for codes in vectors {
            let codes = simd.load(codes);
            let odd = simd.and(codes, one);
            decided = simd.add_to_sums(decided, simd.and_not(one, simd.equal(codes, zero)));
            losses = simd.add_to_sums(losses, odd);
            sum = simd.add_to_sums(sum, codes);
            let is_even = simd.equal(odd, zero);
            win = simd.max(win, simd.and(codes, is_even));
            loss = simd.max(loss, simd.and_not(codes, is_even));
        }
    }
    let totals = [simd.total(decided), simd.total(losses), simd.total(sum)];
    (totals, [simd.greatest(win), simd.greatest(loss)])
}
