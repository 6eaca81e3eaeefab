//! What a model sees of a position: the men on each line, and a few counts that players look at.
//!
//! It is computed for every entry that is coded, so it works on all points of both players at once.

use crate::game::{Arrangement, Board, PointSet};

/// The mover's points in the lower half of a word, and the opponent's in the upper.
type Both = u64;

const fn both(points: u32) -> Both {
    points as u64 * 0x1_0000_0001
}

const CORNERS: Both = both(0x55_5555);
const SIDES: Both = both(0xAA_AAAA);

/// The features of one board. Each has a state below [`Features::STATES`].
#[derive(Clone, Copy, Debug)]
pub struct Features {
    points: Both,
    /// The points that lie on a spoke.
    spokes: Both,
    /// How far apart in number two neighbours on a spoke are.
    ring_to_ring: u32,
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
        let (points, has_diagonals) = (both(board.points().bits()), board == Board::Diagonal);
        Features {
            points,
            spokes: if has_diagonals { points } else { points & SIDES },
            ring_to_ring: if board == Board::Small { 16 } else { 8 },
            has_diagonals,
        }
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
        let men = joined(men);
        let on_spokes = men & men >> 8 & men >> 16 & self.spokes & both(0xFF);
        counted(men & ahead(men) & behind(men) & SIDES | on_spokes << 24)
    }

    /// Whether the opponent has two points to slide to, so that no one move can blockade him.
    #[cfg(feature = "solve")]
    #[inline(always)]
    pub fn opponent_has_room(self, men: Arrangement) -> bool {
        let men = joined(men);
        counted(self.beside(men) & self.empty(men))[1] >= 2
    }

    /// It has no branch and no look-up, so that a loop over it is turned into vectors.
    #[inline(always)]
    pub fn counts(self, men: Arrangement) -> Counts {
        let men = joined(men);
        let empty = self.empty(men);
        let (gaps, closable) = self.closable(men, men);
        let (gaps, closable) = (gaps & empty, closable & empty);
        let beside = self.beside(men);
        let (reach, their_reach) = (beside & empty, beside.rotate_left(32));
        let nearing = self.closable(men, reach).1 & empty & !closable & !their_reach;
        let in_mills = self.in_mills(men);
        let opens_safely = self.beside(empty) & in_mills & !their_reach;

        let blockable = some(closable & their_reach);
        let pair = |counts: Both| 4 * counts as u32 + (counts >> 32) as u32;
        let closings = 2 * pair(up_to_three(closable)) + (blockable >> 32) as u32;
        let gaps = 2 * pair(up_to_three(gaps)) + blockable as u32;
        let mills = pair(some(in_mills) + some(opens_safely));
        Counts(closings | gaps << 8 | pair(up_to_three(nearing)) << 16 | mills << 24)
    }

    /// The points that would complete a line of `men`, and those of them that have a neighbour in
    /// `comers` off that line.
    #[inline(always)]
    fn closable(self, men: Both, comers: Both) -> (Both, Both) {
        let (after, before) = (ahead(men), behind(men));
        let forward = after & ahead(after) & CORNERS;
        let backward = before & behind(before) & CORNERS;
        let between = after & before & SIDES;
        let on_spoke = self.spoke_gaps(men);
        let (across, after, before) = (self.across(comers), ahead(comers), behind(comers));
        let closable = forward & (before | across) | backward & (after | across) | between & across;
        (forward | backward | between | on_spoke, closable | on_spoke & (after | before))
    }

    #[inline(always)]
    fn in_mills(self, men: Both) -> Both {
        let middles = men & ahead(men) & behind(men) & SIDES;
        middles | ahead(middles) | behind(middles) | self.spoke_gaps(men) & men
    }

    /// The points of whose spoke `men` hold the other two.
    #[inline(always)]
    fn spoke_gaps(self, men: Both) -> Both {
        let turned = |men: Both| men << 8 & both(0xFF_FF00) | men >> 16 & both(0xFF);
        turned(men) & turned(turned(men)) & self.spokes
    }

    /// The points with a neighbour in `men`.
    #[inline(always)]
    fn beside(self, men: Both) -> Both {
        ahead(men) | behind(men) | self.across(men)
    }

    /// The points with such a neighbour on their spoke.
    #[inline(always)]
    fn across(self, men: Both) -> Both {
        let inward = (men & both(0xFF_FFFF >> self.ring_to_ring)) << self.ring_to_ring;
        (inward | men >> self.ring_to_ring & both(0xFF_FFFF >> self.ring_to_ring)) & self.spokes
    }

    #[inline(always)]
    fn empty(self, men: Both) -> Both {
        self.points & !(men | men.rotate_left(32))
    }
}

#[inline(always)]
fn joined(men: Arrangement) -> Both {
    u64::from(men.mover.bits()) | u64::from(men.opponent.bits()) << 32
}

/// The points whose next point on the ring, clockwise, is one of `men`.
#[inline(always)]
fn ahead(men: Both) -> Both {
    men >> 1 & both(0x7F_7F7F) | men << 7 & both(0x80_8080)
}

#[inline(always)]
fn behind(men: Both) -> Both {
    men << 1 & both(0xFE_FEFE) | men >> 7 & both(0x01_0101)
}

#[inline(always)]
fn counted(points: Both) -> [u8; 2] {
    [(points as u32).count_ones() as u8, (points >> 32).count_ones() as u8]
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
    use crate::game::{Position, Rules, random};

    #[test]
    fn mills_and_slides_are_those_of_the_plain_rules() {
        let mut rng = random::seeded(22);
        for _ in 0..3000 {
            let table = random::table(&mut rng);
            let (board, men) =
                (table.rules().board, random::position(&mut rng, table).arrangement());
            let (features, all) = (Features::new(board), joined(men));
            let mills =
                |men: PointSet| board.lines().iter().filter(|&&it| men.contains_all(it)).count();
            assert_eq!(features.mills(men), [men.mover, men.opponent].map(|it| mills(it) as u8));
            assert_eq!(features.in_mills(all) as u32, board.in_mills(men.mover).bits());

            let rules = Rules { flying: false, ..Rules::standard(board) };
            let position = Position::from_arrangement(men, [0, 0]);
            let closing =
                rules.steps(&position).filter(|&it| rules.removals_earned(&position, it) > 0);
            let found = [features.beside(all), features.closable(all, all).1];
            let plain: [PointSet; 2] = [
                rules.steps(&position).map(|step| step.to()).collect(),
                closing.map(|step| step.to()).collect(),
            ];
            assert_eq!(
                found.map(|it| (it & features.empty(all)) as u32),
                plain.map(PointSet::bits)
            );
            assert!(
                Features::inner(men, features.counts(men))
                    .iter()
                    .all(|&state| usize::from(state) < Features::STATES)
            );
        }
    }
}
