//! Numbering the ways to put one player's men on the points that the other leaves free.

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
        let [a, b] = [outer, inner].map(|ring| ring.count_ones() as u8);
        Free { rings: [(outer, 0), (middle, a + b), (inner, a)] }
    }

    /// The bits of those of `men` that stand on these points.
    #[inline]
    pub fn squeeze(self, men: PointSet) -> u32 {
        static SQUEEZED: [[u8; 256]; 256] = for_every_ring(true);
        let ring = |((points, first), men): ((u8, u8), u8)| {
            u32::from(SQUEEZED[usize::from(points)][usize::from(men)]) << first
        };
        self.rings.into_iter().zip(men.rings()).map(ring).sum()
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

/// The place of `bits` among the [`subsets`] that have `ones` set, as it does. It has 24 at most.
#[inline]
pub fn rank(bits: u32, ones: u8) -> usize {
    static RANKS: std::sync::LazyLock<Vec<[u32; 4096]>> = std::sync::LazyLock::new(|| {
        // What the upper half adds for each number of ones, and last what the lower half does.
        let part = |half: usize, first_bit: usize, ones_below: usize| {
            let places = (0..12).filter(|bit| half >> bit & 1 == 1).map(|bit| first_bit + bit);
            places.zip(ones_below + 1..).map(|(bit, nth)| choose(bit, nth) as u32).sum()
        };
        let upper = |ones: usize| {
            std::array::from_fn(|it| part(it, 12, ones.saturating_sub(it.count_ones() as usize)))
        };
        (0..=12).map(upper).chain([std::array::from_fn(|half| part(half, 0, 0))]).collect()
    });
    let (ranks, bits) = (&*RANKS, bits as usize);
    (ranks[usize::from(ones)][bits >> 12 & 4095] + ranks[13][bits & 4095]) as usize
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::game::random;

    #[test]
    fn subsets_are_listed_in_the_order_of_their_ranks() {
        for (len, ones) in [(5, 0), (3, 4), (12, 12), (24, 3), (17, 9)] {
            let ranks = subsets(len, ones).map(|bits| rank(bits, ones));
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
