//! Numbering the ways to put one player's men on the points that the other leaves free.

use std::array::from_fn;
use std::sync::OnceLock;

use crate::game::PointSet;

/// Some points, numbered from 0 without gaps, so that a subset of them is a short row of bits.
///
/// The middle ring gets the highest bits. Subsets in rising order then keep to one block of a
/// table for long.
#[derive(Clone, Copy, Debug)]
pub struct Free {
    /// For each ring, the points that it has and the first of their bits.
    rings: [(u8, u8); 3],
}

impl Free {
    #[inline]
    pub fn new(points: PointSet) -> Free {
        let [outer, middle, inner] = points.rings();
        let (a, b) = (outer.count_ones() as u8, inner.count_ones() as u8);
        Free { rings: [(outer, 0), (middle, a + b), (inner, a)] }
    }

    /// The bits of those of `men` that stand on these points.
    #[inline(always)]
    pub fn squeeze(self, men: PointSet) -> u32 {
        static SQUEEZED: [[u8; 256]; 256] = for_every_ring(true);
        let ring = |ring: usize| {
            let (points, first) = self.rings[ring];
            u32::from(SQUEEZED[usize::from(points)][usize::from(men.rings()[ring])]) << first
        };
        ring(0) | ring(1) | ring(2)
    }

    /// The inverse of [`Free::squeeze`].
    #[inline]
    pub fn spread(self, bits: u32) -> PointSet {
        static SPREAD: [[u8; 256]; 256] = for_every_ring(false);
        let ring = |(points, first)| SPREAD[usize::from(points)][(bits >> first) as usize & 255];
        PointSet::from_rings(self.rings.map(ring))
    }
}

/// By the free points of a ring and a byte: that byte squeezed, or else spread.
const fn for_every_ring(squeezes: bool) -> [[u8; 256]; 256] {
    let mut table = [[0; 256]; 256];
    let mut entry: usize = 256;
    while entry < 256 * 256 {
        // The lowest point or bit is settled here, and the others by an earlier entry.
        let (points, byte) = (entry / 256, entry % 256);
        let (lowest, rest) = (1 << points.trailing_zeros(), points & (points - 1));
        table[points][byte] = match squeezes {
            true => table[rest][byte] << 1 | (byte & lowest != 0) as u8,
            false => table[rest][byte / 2] | (byte % 2 * lowest) as u8,
        };
        entry += 1;
    }
    table
}

/// The ways to pick `picked` of `all`.
pub const fn choose(all: usize, picked: usize) -> usize {
    let (mut ways, mut i) = (1, 0);
    while i < picked {
        ways = ways * all.saturating_sub(i) / (i + 1);
        i += 1;
    }
    ways
}

/// The rows of `len` bits of which `ones` are set, in rising order.
#[inline]
pub fn subsets(len: u8, ones: u8) -> impl Iterator<Item = u32> {
    let next = |&bits: &u32| {
        let carried = bits + (bits & bits.wrapping_neg());
        ((bits ^ carried) >> 2).checked_shr(bits.trailing_zeros()).map(|low| carried | low)
    };
    std::iter::successors(Some((1 << ones) - 1), next).take_while(move |&bits| bits < 1 << len)
}

/// The places of rows of up to 24 bits among the [`subsets`] with as many ones.
#[derive(Clone, Copy)]
pub struct Ranks {
    /// What each half of the bits adds.
    lower: &'static [u32; 4096],
    upper: &'static [u32; 4096],
}

impl Ranks {
    /// For rows of which `ones` are set, at most 12.
    pub fn new(ones: u8) -> Ranks {
        fn part(half: usize, first_bit: usize, ones_below: usize) -> u32 {
            let places = (0..12).filter(|bit| half >> bit & 1 == 1).map(|bit| first_bit + bit);
            places.zip(ones_below + 1..).map(|(bit, nth)| choose(bit, nth) as u32).sum()
        }
        static LOWER: OnceLock<[u32; 4096]> = OnceLock::new();
        static UPPER: [OnceLock<[u32; 4096]>; 13] = [const { OnceLock::new() }; 13];
        let below = |half: usize| usize::from(ones).saturating_sub(half.count_ones() as usize);
        Ranks {
            lower: LOWER.get_or_init(|| from_fn(|half| part(half, 0, 0))),
            upper: UPPER[usize::from(ones)].get_or_init(|| from_fn(|it| part(it, 12, below(it)))),
        }
    }

    #[inline(always)]
    pub fn of(self, bits: u32) -> usize {
        (self.upper[bits as usize >> 12 & 4095] + self.lower[bits as usize & 4095]) as usize
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::game::random;

    #[test]
    fn subsets_are_listed_in_the_order_of_their_ranks() {
        for (len, ones) in [(5, 0), (3, 4), (12, 12), (24, 3), (17, 9)] {
            let ranks = subsets(len, ones).map(|bits| Ranks::new(ones).of(bits));
            assert!(ranks.eq(0..choose(len.into(), ones.into())), "{ones} of {len}");
        }
    }

    #[test]
    fn spreading_undoes_squeezing() {
        let mut rng = random::seeded(13);
        for _ in 0..1000 {
            let [points, men] = [(); 2].map(|()| PointSet::from_bits(rng.random()));
            let (free, all) = (Free::new(points), (1 << points.len()) - 1);
            assert_eq!((free.spread(free.squeeze(men)), free.squeeze(points)), (men & points, all));
        }
    }
}
