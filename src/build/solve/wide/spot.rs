//! Finding single positions in memory, for the work that is too rare to do by whole rows.
//!
//! Every table here has entries of 32 bits and a length that no index can pass. So a loop over
//! positions has no branch, and the compiler turns it into gathers where the processor has them.

use std::sync::LazyLock;

use super::grid::Grid;
use super::lanes::{Lane, Lanes, Twist, WORD};
use super::layout::{Form, Layout};
use crate::game::Arrangement;
use crate::table::index::{Class, Middle, Pattern, Rank};
use crate::vector::{Vectors, kernel, prefetch};

/// A lane in a row of the block whose middle and outer class have these numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub middle: u16,
    pub outer: u16,
    pub row: Rank,
    pub lane: Lane,
}

/// Some bits of an entry: the lowest, and how many.
#[derive(Clone, Copy)]
struct Field(u32, u32);

impl Field {
    fn with(self, value: usize) -> u32 {
        debug_assert!(value < 1 << self.1);
        (value as u32) << self.0
    }

    #[inline(always)]
    fn of(self, entry: u32) -> u32 {
        entry >> self.0 & ((1 << self.1) - 1)
    }
}

/// The class of a pattern, in both kinds of entry.
const CLASS: Field = Field(10, 6);
/// For the middle ring: the number of the [`Middle`], and the symmetry that leads to it.
const MIDDLE: Field = Field(0, 10);
const SYMMETRY: Field = Field(16, 3);
/// For the other rings: the first lane, the words in a row, and the place of the class in the order
/// that decides which of two mirrors is stored.
const LANE: Field = Field(0, 10);
const WORDS: Field = Field(16, 5);
const PRECEDENCE: Field = Field(21, 6);

type Entries<const N: usize> = Box<[u32; N]>;

fn zeros<const N: usize>() -> Entries<N> {
    vec![0; N].try_into().expect("it has that length")
}

/// The look-up tables from patterns to spots.
pub(super) struct Locator {
    /// By the two bytes of a pattern.
    middles: Entries<{ 1 << 16 }>,
    rings: Entries<{ 1 << 16 }>,
    /// By class and lane.
    ranks: Entries<{ 1 << 16 }>,
    /// By symmetry, four bits for where each lane of a group of eight goes.
    turns: [u32; 8],
}

/// The entries of a position's rings, and its row and lane once the board is turned.
struct Located {
    middle: u32,
    outer: u32,
    inner: u32,
    row: u32,
    lane: u32,
}

impl Locator {
    pub fn get() -> &'static Locator {
        static LOCATOR: LazyLock<Locator> = LazyLock::new(Locator::new);
        &LOCATOR
    }

    fn new() -> Locator {
        let turn = |g, lane| (Twist::from_number(g).source_lane(lane) as u32) << (4 * lane);
        let turns = std::array::from_fn(|g| (0..8).map(|lane| turn(g, lane)).sum());
        let mut locator = Locator { middles: zeros(), rings: zeros(), ranks: zeros(), turns };
        for class in Class::all() {
            let (lanes, number) = (Lanes::of(class), CLASS.with(class.number()));
            let precedence = Class::all().filter(|other| other.is_stored_outside(class)).count();
            let ring = number | WORDS.with(lanes.len() / WORD) | PRECEDENCE.with(precedence);
            for (&pattern, &lane) in class.patterns().iter().zip(lanes.first_lanes()) {
                let (Pattern { mover, opponent }, (middle, symmetry)) =
                    (pattern, Middle::of(pattern));
                let key = usize::from(u16::from_le_bytes([mover, opponent]));
                locator.middles[key] =
                    number | MIDDLE.with(middle.number()) | SYMMETRY.with(symmetry.number());
                locator.rings[key] = ring | LANE.with(lane.into());
            }
            for (lane, &rank) in lanes.ranks().iter().enumerate() {
                locator.ranks[(number | LANE.with(lane)) as usize] = rank.into();
            }
        }
        locator
    }

    /// A spot of `men` in a stored block.
    #[inline(always)]
    pub fn stored_spot(&self, men: Arrangement) -> Spot {
        let Located { middle, outer, row, lane, .. } = self.locate::<true>(men);
        let (middle, outer) = (MIDDLE.of(middle) as u16, CLASS.of(outer) as u16);
        Spot { middle, outer, row: row as Rank, lane: lane as Lane }
    }

    /// The number of a cell for `men`, in a stored block if `STORED`, or else perhaps in a mirror.
    #[inline(always)]
    fn cell<const STORED: bool>(&self, starts: &Starts, men: Arrangement) -> u32 {
        let Located { middle, outer, inner, row, lane } = self.locate::<STORED>(men);
        let block = starts.blocks[(CLASS.of(middle) << CLASS.1 | CLASS.of(outer)) as usize];
        starts.slabs[MIDDLE.of(middle) as usize]
            + block
            + row * WORDS.of(inner) * WORD as u32
            + lane
    }

    #[inline(always)]
    fn locate<const STORED: bool>(&self, men: Arrangement) -> Located {
        let (mover, opponent) = (men.mover.bits(), men.opponent.bits());
        let key = |ring: u32| {
            ((mover >> (8 * ring) & 255) | (opponent >> (8 * ring) & 255) << 8) as usize
        };
        let (a, middle, b) = (self.rings[key(0)], self.middles[key(1)], self.rings[key(2)]);
        // The precedence is the highest field.
        let (outer, inner) = if STORED { (a.min(b), a.max(b)) } else { (a, b) };
        let turns = self.turns[SYMMETRY.of(middle) as usize];
        let turned = |ring: u32| ring & !7 | turns >> (ring % 8 * 4) & 7;
        let row = self.ranks[(turned(outer) & 0xffff) as usize];
        Located { middle, outer, inner, row, lane: LANE.of(turned(inner)) }
    }
}

/// The first cell of each block, in a plane of bits or a grid of bytes.
pub(super) struct Starts {
    /// By middle.
    slabs: Entries<{ 1 << MIDDLE.1 }>,
    /// Within the slab, by the class of the middle and the outer class.
    blocks: Entries<{ 1 << (2 * CLASS.1) }>,
}

impl Starts {
    pub fn new(layout: &Layout) -> Starts {
        let in_byte = if layout.form() == Form::Bytes { 1 } else { 8 };
        let cell = |byte: usize| u32::try_from(in_byte * byte).expect("no table is so large");
        let mut starts = Starts { slabs: zeros(), blocks: zeros() };
        for middle in Middle::all() {
            starts.slabs[middle.number()] = cell(layout.slab_start(middle));
        }
        for class in Class::all() {
            for block in layout.blocks(Middle::of(class.patterns()[0]).0) {
                let number = class.number() << CLASS.1 | block.outer.number();
                starts.blocks[number] = cell(layout.within_slab(block).start);
            }
        }
        starts
    }

    /// Replaces `cells` with the numbers of the cells of `positions`, and tells `ask_for` of each.
    #[inline(always)]
    pub fn locate<const STORED: bool>(
        &self,
        positions: &[Arrangement],
        cells: &mut Vec<u32>,
        ask_for: impl Fn(u32),
    ) {
        let locator = Locator::get();
        cells.resize(positions.len(), 0);
        // Results on the stack cannot overlap the tables, which the compiler must know to use vectors.
        let mut part = [0; 64];
        for (positions, cells) in positions.chunks(part.len()).zip(cells.chunks_mut(part.len())) {
            for (cell, &men) in part.iter_mut().zip(positions) {
                *cell = locator.cell::<STORED>(self, men);
            }
            for (out, &cell) in cells.iter_mut().zip(&part) {
                ask_for(cell);
                *out = cell;
            }
        }
    }
}

/// A grid of bytes, for reading single positions.
pub(super) struct Scores<'a> {
    starts: Starts,
    bytes: &'a [u8],
}

impl Scores<'_> {
    pub fn of(grid: &Grid) -> Scores<'_> {
        let (layout, bytes) = grid.parts();
        Scores { starts: Starts::new(layout), bytes }
    }

    /// Replaces `scores` with those of `positions`.
    pub fn read(&self, simd: Vectors, positions: &[Arrangement], scores: &mut Vec<u8>) {
        /// So many are asked for before any is read, which the nearest caches have room for.
        const BATCH: usize = 256;
        let mut cells = Vec::with_capacity(BATCH);
        scores.clear();
        kernel!(read_scores, simd, {
            for batch in positions.chunks(BATCH) {
                self.starts
                    .locate::<true>(batch, &mut cells, |it| prefetch(self.bytes, it as usize));
                scores.extend(cells.iter().map(|&cell| self.bytes[cell as usize]));
            }
        });
    }
}
