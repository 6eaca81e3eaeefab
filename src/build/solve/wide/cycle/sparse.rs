//! Finding the positions that a ply decides by taking moves back from the few that the last ply
//! decided.
//!
//! Nearly every look at a plane misses the cache, and what it shows cannot be predicted. So
//! positions go through each stage in batches: first all their places are worked out and
//! prefetched, then all are read, and those that go on are picked without a branch.

use std::sync::Mutex;

use rayon::prelude::*;

use super::super::kernel::Rows;
use super::super::lanes::Lanes;
use super::super::spot::{Locator, Spot, Starts};
use super::move_set::{MoveSet, Mover};
use super::planes::{Plane, Target};
use super::ply::{Finder, Hit, Ply};
use crate::game::Arrangement;
use crate::table::index::{Block, Middle};
use crate::vector::{Vectors, kernel, prefetch};

/// The decided positions that go through the stages together.
const BATCH: usize = 64;

/// One spot, in a stored block, of each position that a ply decides. They are listed by
/// middle, and sorted by outer class.
pub(super) struct Found(Vec<Vec<Spot>>);

impl Found {
    pub fn new(
        simd: Vectors,
        ply: Ply,
        mover: Mover,
        decided: &[Arrangement],
        target: &Target<'_>,
        source: Plane<'_>,
    ) -> Found {
        let (layout, bytes) = target.open(ply);
        let open = &Bits { starts: Starts::new(layout), bytes };
        let unwon =
            (!ply.wins).then(|| Bits { starts: Starts::new(source.layout), bytes: source.wanted });
        let lists: Vec<Mutex<Vec<Spot>>> = Middle::all().map(|_| Mutex::default()).collect();
        decided.par_chunks(16 * BATCH).for_each(|decided| {
            let mut search = Search::default();
            kernel!(take_back_moves, simd, {
                for batch in decided.chunks(BATCH) {
                    search.take_back(mover, batch, open);
                    match &unwon {
                        Some(unwon) => search.try_moves(mover, unwon),
                        None => search.accept_all(),
                    }
                }
            });
            search.found.sort_unstable_by_key(|spot| spot.middle);
            for spots in search.found.chunk_by(|a, b| a.middle == b.middle) {
                let list = &lists[usize::from(spots[0].middle)];
                list.lock().expect("no thread has panicked").extend_from_slice(spots);
            }
        });
        let sorted = |list: Mutex<Vec<Spot>>| {
            let mut spots = list.into_inner().expect("no thread has panicked");
            spots.sort_unstable_by_key(|spot| spot.outer);
            spots
        };
        Found(
            lists
                .into_par_iter()
                .with_min_len(Middle::COUNT / (1 + decided.len() / BATCH))
                .map(sorted)
                .collect(),
        )
    }
}

impl Finder for Found {
    fn has_any(&self, middle: Middle) -> bool {
        !self.0[middle.number()].is_empty()
    }

    /// Lists every repeat in memory of each position found.
    fn find(&self, _: Ply, block: Block, _: Rows<'_>, hits: &mut Vec<Hit>) {
        let spots = &self.0[block.middle.number()];
        let below = |class: usize| spots.partition_point(|spot| usize::from(spot.outer) < class);
        let spots = &spots[below(block.outer.number())..below(block.outer.number() + 1)];
        let (lanes, symmetries) = (Lanes::of(block.inner), &block.middle.stabiliser().symmetries);
        let (outer_images, inner_images) = (block.outer.images(), block.inner.images());
        let mut hit = |row, rank| {
            let (word, lanes) = lanes.repeats(rank);
            hits.push(Hit { row, word, lanes });
        };
        if symmetries.len() == 1 && block.outer != block.inner {
            return spots
                .iter()
                .for_each(|spot| hit(spot.row, lanes.ranks()[usize::from(spot.lane)]));
        }
        for spot in spots {
            let outer = &outer_images[usize::from(spot.row)];
            let inner = &inner_images[usize::from(lanes.ranks()[usize::from(spot.lane)])];
            for symmetry in symmetries {
                hit(outer[symmetry.number()], inner[symmetry.number()]);
                if block.outer == block.inner {
                    hit(inner[symmetry.number()], outer[symmetry.number()]);
                }
            }
        }
    }
}

/// A plane.
struct Bits<'a> {
    starts: Starts,
    bytes: &'a [u8],
}

impl Bits<'_> {
    /// Replaces `bits` with the numbers of the bits of `positions`, and asks for their bytes.
    #[inline(always)]
    fn locate<const STORED: bool>(&self, positions: &[Arrangement], bits: &mut Vec<u32>) {
        self.starts.locate::<STORED>(positions, bits, |bit| prefetch(self.bytes, bit as usize / 8));
    }

    #[inline(always)]
    fn get(&self, bit: u32) -> bool {
        self.bytes[bit as usize / 8] >> (bit % 8) & 1 == 1
    }
}

/// A position that a losing ply may decide.
#[derive(Clone, Copy)]
struct Candidate {
    men: Arrangement,
    untried: MoveSet,
    /// Whether the move that it is trying is quiet, so that it can be an escape.
    is_quiet: bool,
}

#[derive(Default)]
struct Search {
    /// The positions that are being looked up, and the numbers of their bits.
    positions: Vec<Arrangement>,
    bits: Vec<u32>,
    candidates: Vec<Candidate>,
    found: Vec<Spot>,
}

impl Search {
    /// Sets the positions to the `open` ones with a quiet move to one of the `decided`.
    #[inline(always)]
    fn take_back(&mut self, mover: Mover, decided: &[Arrangement], open: &Bits<'_>) {
        self.positions.clear();
        for &men in decided {
            let mut moves = mover.unmoves(men);
            while !moves.is_empty() {
                self.positions.push(mover.take_back(men, &mut moves));
            }
        }
        open.locate::<true>(&self.positions, &mut self.bits);
        keep(&mut self.positions, |i, _| open.get(self.bits[i]));
    }

    /// In a winning ply, that one move decides.
    #[inline(always)]
    fn accept_all(&mut self) {
        let locator = Locator::get();
        self.found.extend(self.positions.iter().map(|&men| locator.stored_spot(men)));
    }

    /// In a losing ply, accepts the positions with no quiet move to an `unwon` one.
    #[inline(always)]
    fn try_moves(&mut self, mover: Mover, unwon: &Bits<'_>) {
        let Search { positions, bits, candidates, found } = self;
        for &men in &*positions {
            candidates.push(Candidate { men, untried: mover.moves(men), is_quiet: false });
        }
        // Each round tries one more move of each candidate that has found no escape yet.
        while !candidates.is_empty() {
            positions.truncate(candidates.len());
            for (candidate, next) in candidates.iter_mut().zip(&mut *positions) {
                (*next, candidate.is_quiet) = mover.make(candidate.men, &mut candidate.untried);
            }
            unwon.locate::<false>(positions, bits);
            keep(candidates, |i, candidate| !(candidate.is_quiet & unwon.get(bits[i])));
            for candidate in candidates.iter().filter(|candidate| candidate.untried.is_empty()) {
                found.push(Locator::get().stored_spot(candidate.men));
            }
            keep(candidates, |_, candidate| !candidate.untried.is_empty());
        }
    }
}

/// Like [`Vec::retain`], without a branch on the outcome of `test`, which also gets the index.
#[inline(always)]
fn keep<T: Copy>(items: &mut Vec<T>, test: impl Fn(usize, &T) -> bool) {
    let (slice, mut kept) = (items.as_mut_slice(), 0);
    for i in 0..slice.len() {
        let item = slice[i];
        slice[kept] = item;
        kept += usize::from(test(i, &item));
    }
    items.truncate(kept);
}
