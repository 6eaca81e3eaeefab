//! What a model sees of a position: the men on each line, and a few counts that players look at.
//!
//! It is computed for every entry that is coded, so it works on all points of both players at once.

use crate::game::bitwise::{Bitwise, Both, both, joined};
use crate::game::{Arrangement, Board, PointSet};

/// The features of one board. Each has a state below [`Features::STATES`].
#[derive(Clone, Copy, Debug)]
pub struct Features {
    board: Bitwise,
    has_diagonals: bool,
}

/// The features that depend on the inner ring. The last four count only with diagonals.
pub type Inner = [u8; Features::COUNT - Features::OUTER];

/// The states of four features, a byte each, which count for both players: the mills that a slide
/// closes, the pairs with an empty third point, the mills that two slides close out of the
/// opponent's reach, and whether there is a mill, and one that can be opened safely.
#[derive(Clone, Copy, Default)]
pub struct Counts(u32);

impl Features {
    pub const COUNT: usize = 24;
    /// The first so many features are the same along a row of the index.
    pub const OUTER: usize = 8;
    pub const STATES: usize = 32;

    pub fn new(board: Board) -> Features {
        Features { board: Bitwise::new(board), has_diagonals: board == Board::Diagonal }
    }

    /// How many features this board has.
    #[inline(always)]
    pub fn count(self) -> usize {
        Features::COUNT - if self.has_diagonals { 0 } else { 4 }
    }

    /// The sides of the outer ring and of the middle one.
    #[inline(always)]
    pub fn outer(men: Arrangement) -> [u8; Features::OUTER] {
        let ([a, b, c, d], [e, f, g, h]) = (sides(digits(men, 0)), sides(digits(men, 1)));
        [a, b, c, d, e, f, g, h]
    }

    /// The sides of the inner ring, the counts, the spokes and the diagonals.
    #[inline(always)]
    pub fn inner(men: Arrangement, counts: Counts) -> Inner {
        let spokes = (digits(men, 0) + 3 * digits(men, 1) + 9 * digits(men, 2)).to_le_bytes();
        let mut states = [0; _];
        states[..4].copy_from_slice(&sides(digits(men, 2)));
        states[4..8].copy_from_slice(&counts.0.to_le_bytes());
        states[8..12].copy_from_slice(&[spokes[1], spokes[3], spokes[5], spokes[7]]);
        states[12..].copy_from_slice(&[spokes[0], spokes[2], spokes[4], spokes[6]]);
        states
    }

    /// How many mills each player has, the mover first.
    #[inline(always)]
    pub fn mills(self, men: Arrangement) -> [u8; 2] {
        self.board.mills(joined(men))
    }

    /// Whether the opponent has two points to slide to, so that no one move can blockade him.
    #[cfg(feature = "solve")]
    #[inline(always)]
    pub fn opponent_has_room(self, men: Arrangement) -> bool {
        let men = joined(men);
        ((self.board.beside(men) & self.board.empty(men)) >> 32).count_ones() >= 2
    }

    /// It has no branch and no look-up, so that a loop over it is turned into vectors.
    #[inline(always)]
    pub fn counts(self, men: Arrangement) -> Counts {
        let men = joined(men);
        let empty = self.board.empty(men);
        let (gaps, closable) = self.board.closable(men, men);
        let (gaps, closable) = (gaps & empty, closable & empty);
        let beside = self.board.beside(men);
        let (reach, their_reach) = (beside & empty, beside.rotate_left(32));
        let nearing = self.board.closable(men, reach).1 & empty & !closable & !their_reach;
        let in_mills = self.board.in_mills(men);
        let opens_safely = self.board.beside(empty) & in_mills & !their_reach;

        let blockable = some(closable & their_reach);
        let pair = |counts: Both| 4 * counts as u32 + (counts >> 32) as u32;
        let closings = 2 * pair(up_to_three(closable)) + (blockable >> 32) as u32;
        let gaps = 2 * pair(up_to_three(gaps)) + blockable as u32;
        let mills = pair(some(in_mills) + some(opens_safely));
        Counts(closings | gaps << 8 | pair(up_to_three(nearing)) << 16 | mills << 24)
    }
}

/// For each player, 1 if he has any of `points`.
#[inline(always)]
fn some(points: Both) -> Both {
    (points + both(0xFF_FFFF)) >> 24 & both(1)
}

/// For each player, how many of `points` he has, or 3 if that is less.
#[inline(always)]
fn up_to_three(points: Both) -> Both {
    // A bit above each player's points keeps a borrow within his half.
    let but_one = |points: Both| points & ((points | both(1 << 24)) - both(1));
    some(points) + some(but_one(points)) + some(but_one(but_one(points)))
}

/// A byte for each point of a ring: 0 if it is empty, 1 for the mover and 2 for the opponent.
#[inline(always)]
fn digits(men: Arrangement, ring: usize) -> u64 {
    static SPREAD: [u64; 256] = {
        let (mut spread, mut bits) = ([0; 256], 1);
        while bits < 256 {
            spread[bits] = spread[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        spread
    };
    let spread = |men: PointSet| SPREAD[usize::from(men.rings()[ring])];
    spread(men.mover) + 2 * spread(men.opponent)
}

/// The three `digits` of each side of a ring as one number.
#[inline(always)]
fn sides(digits: u64) -> [u8; 4] {
    let lines = (digits + 3 * digits.rotate_right(8) + 9 * digits.rotate_right(16)).to_le_bytes();
    [lines[0], lines[2], lines[4], lines[6]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::random;

    #[test]
    fn every_state_is_within_the_bound() {
        let mut rng = random::seeded(22);
        for _ in 0..3000 {
            let table = random::table(&mut rng);
            let men = random::position(&mut rng, table).arrangement();
            let states = Features::inner(men, Features::new(table.rules().board).counts(men));
            assert!(states.iter().all(|&state| usize::from(state) < Features::STATES));
        }
    }
}
