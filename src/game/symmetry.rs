//! The symmetries of the square, acting on one ring.
//!
//! Each board has 16 symmetries: these 8 applied to all rings at once, with or without the *flip*
//! that exchanges the outer ring and the inner.

use super::{Point, PointSet};

/// One of the 8 symmetries of the square. Numbers 0 to 3 make that many quarter turns clockwise;
/// 4 to 7 first reflect in the diagonal through the top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry(0);

    #[inline]
    pub const fn new(number: usize) -> Symmetry {
        Symmetry(number as u8 % 8)
    }

    pub fn all() -> impl Iterator<Item = Symmetry> + Clone {
        (0..8).map(Symmetry)
    }

    #[inline]
    pub const fn number(self) -> usize {
        self.0 as usize % 8
    }

    /// The image of a ring's points, given as eight bits.
    #[inline]
    pub const fn apply(self, ring: u8) -> u8 {
        let reflected = if self.0 < 4 { ring } else { ring.reverse_bits().rotate_left(1) };
        reflected.rotate_left(self.0 as u32 % 4 * 2)
    }

    /// The symmetry that undoes this one.
    #[cfg(feature = "solve")]
    pub const fn inverse(self) -> Symmetry {
        if self.0 < 4 { Symmetry((4 - self.0) % 4) } else { self }
    }

    /// The symmetry that applies `first` and then `self`.
    #[cfg(feature = "solve")]
    #[inline]
    pub const fn after(self, first: Symmetry) -> Symmetry {
        let quarters = if self.0 < 4 { self.0 + first.0 } else { self.0.wrapping_sub(first.0) };
        Symmetry((self.0 ^ first.0) & 4 | quarters & 3)
    }
}

impl Point {
    /// As [`PointSet::transformed`].
    #[inline]
    pub(crate) fn transformed(self, symmetry: Symmetry, flip: bool) -> Point {
        let ring = if flip { 2 - self.ring() } else { self.ring() };
        Point::on_ring(ring, symmetry.apply(1 << self.step()).trailing_zeros() as u8)
    }
}

impl PointSet {
    /// The image under `symmetry`, with the outer and inner rings exchanged if `flip` is set.
    #[doc(hidden)]
    #[inline(always)]
    pub fn transformed(self, symmetry: Symmetry, flip: bool) -> PointSet {
        static IMAGES: [[u8; 256]; 8] = {
            let (mut images, mut entry) = ([[0; 256]; 8], 0);
            while entry < 8 * 256 {
                images[entry / 256][entry % 256] = Symmetry::new(entry / 256).apply(entry as u8);
                entry += 1;
            }
            images
        };
        let images = &IMAGES[symmetry.number()];
        let [outer, middle, inner] = self.rings().map(|ring| images[usize::from(ring)]);
        PointSet::from_rings(if flip { [inner, middle, outer] } else { [outer, middle, inner] })
    }
}

#[cfg(all(test, feature = "solve"))]
mod tests {
    use super::*;

    #[test]
    fn composition_matches_application() {
        for (g, h) in Symmetry::all().flat_map(|g| Symmetry::all().map(move |h| (g, h))) {
            for ring in 0..=u8::MAX {
                assert_eq!(g.after(h).apply(ring), g.apply(h.apply(ring)));
                assert_eq!(g.inverse().apply(g.apply(ring)), ring);
            }
        }
    }
}
