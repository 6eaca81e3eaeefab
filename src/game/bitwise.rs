//! Neighbours and lines for all points of both players at once, with no branch and no look-up.

use super::{Arrangement, Board};

/// The mover's points in the lower half of a word, and the opponent's in the upper.
pub type Both = u64;

pub const fn both(points: u32) -> Both {
    points as u64 * 0x1_0000_0001
}

const CORNERS: Both = both(0x55_5555);
const SIDES: Both = both(0xAA_AAAA);

/// A board as the masks and shifts that lead from points to their neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Bitwise {
    points: Both,
    /// The points that lie on a spoke.
    spokes: Both,
    /// How far apart in number two neighbours on a spoke are.
    ring_to_ring: u32,
}

impl Bitwise {
    #[inline]
    pub fn new(board: Board) -> Bitwise {
        let points = both(board.points().bits());
        Bitwise {
            points,
            spokes: if board == Board::Diagonal { points } else { points & SIDES },
            ring_to_ring: if board == Board::Small { 16 } else { 8 },
        }
    }

    /// How many mills each player has, the mover first.
    #[inline(always)]
    pub fn mills(self, men: Both) -> [u8; 2] {
        let on_spokes = men & men >> 8 & men >> 16 & self.spokes & both(0xFF);
        counted(men & ahead(men) & behind(men) & SIDES | on_spokes << 24)
    }

    /// How many slides each player has, the mover first.
    #[cfg(feature = "play")]
    #[inline(always)]
    pub fn slides(self, men: Both) -> [u8; 2] {
        let ([inward, outward], empty) = (self.along_spokes(men), self.empty(men));
        let ways = [ahead(men), behind(men), inward, outward].map(|way| counted(way & empty));
        [0, 1].map(|player| ways.iter().map(|way| way[player]).sum())
    }

    /// The points that would complete a line of `men`, and those of them that have a neighbour in
    /// `comers` off that line.
    #[inline(always)]
    pub fn closable(self, men: Both, comers: Both) -> (Both, Both) {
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
    pub fn in_mills(self, men: Both) -> Both {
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
    pub fn beside(self, men: Both) -> Both {
        ahead(men) | behind(men) | self.across(men)
    }

    /// The points with such a neighbour on their spoke.
    #[inline(always)]
    fn across(self, men: Both) -> Both {
        let [inward, outward] = self.along_spokes(men);
        inward | outward
    }

    /// The points next to `men` on a spoke: further in, and further out.
    #[inline(always)]
    fn along_spokes(self, men: Both) -> [Both; 2] {
        let (shift, outside) = (self.ring_to_ring, both(0xFF_FFFF >> self.ring_to_ring));
        [(men & outside) << shift & self.spokes, men >> shift & outside & self.spokes]
    }

    #[inline(always)]
    pub fn empty(self, men: Both) -> Both {
        self.points & !(men | men.rotate_left(32))
    }
}

#[inline(always)]
pub fn joined(men: Arrangement) -> Both {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{PointSet, Position, Rules, random};

    #[test]
    fn mills_and_slides_are_those_of_the_plain_rules() {
        let mut rng = random::seeded(22);
        for _ in 0..3000 {
            let table = random::table(&mut rng);
            let (board, men) =
                (table.rules().board, random::position(&mut rng, table).arrangement());
            let (bitwise, all) = (Bitwise::new(board), joined(men));
            let mills =
                |men: PointSet| board.lines().iter().filter(|&&it| men.contains_all(it)).count();
            assert_eq!(bitwise.mills(all), [men.mover, men.opponent].map(|it| mills(it) as u8));
            assert_eq!(bitwise.in_mills(all) as u32, board.in_mills(men.mover).bits());

            let rules = Rules { flying: false, ..Rules::standard(board) };
            let position = Position::from_arrangement(men, [0, 0]);
            #[cfg(feature = "play")]
            assert_eq!(
                bitwise.slides(all),
                [position, position.passed()].map(|it| rules.steps(&it).count() as u8)
            );
            let closing =
                rules.steps(&position).filter(|&it| rules.removals_earned(&position, it) > 0);
            let found = [bitwise.beside(all), bitwise.closable(all, all).1];
            let plain: [PointSet; 2] = [
                rules.steps(&position).map(|step| step.to()).collect(),
                closing.map(|step| step.to()).collect(),
            ];
            assert_eq!(found.map(|it| (it & bitwise.empty(all)) as u32), plain.map(PointSet::bits));
        }
    }
}
