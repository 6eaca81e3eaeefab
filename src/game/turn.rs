//! Turns.

use super::{Point, PointSet};

/// One ply: a man is placed or moved, and the men that its mills win are removed.
///
/// Two turns are equal if they remove the same men, in whatever order.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Turn {
    from: Option<Point>,
    to: Point,
    /// No point lies on more than three lines.
    removals: [Option<Point>; 3],
}

impl Turn {
    /// The turn that brings a man to `to`, from the hand if `from` is `None`, and removes nothing.
    #[inline]
    pub(crate) const fn new(from: Option<Point>, to: Point) -> Turn {
        Turn { from, to, removals: [None; 3] }
    }

    /// This turn with one more removal, or `None` if it has three already.
    #[inline]
    pub(crate) fn removing(mut self, point: Point) -> Option<Turn> {
        *self.removals.iter_mut().find(|removal| removal.is_none())? = Some(point);
        Some(self)
    }

    /// The point that the man leaves, or `None` if it comes from the hand.
    #[inline]
    pub const fn from(self) -> Option<Point> {
        self.from
    }

    /// The point at which the man arrives.
    #[inline]
    pub const fn to(self) -> Point {
        self.to
    }

    /// The points of the men removed, in the order of removal.
    #[inline]
    pub fn removals(self) -> impl Iterator<Item = Point> {
        self.removals.into_iter().map_while(|removal| removal)
    }

    /// Whether it places or removes a man, and so starts the count of quiet plies afresh.
    #[inline]
    pub(crate) fn resets(self) -> bool {
        self.from().is_none() || self.removals().next().is_some()
    }

    fn effect(self) -> (Option<Point>, Point, PointSet) {
        (self.from, self.to, self.removals().collect())
    }
}

impl PartialEq for Turn {
    fn eq(&self, other: &Turn) -> bool {
        self.effect() == other.effect()
    }
}

impl std::hash::Hash for Turn {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.effect().hash(state);
    }
}
