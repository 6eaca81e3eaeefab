//! A man's move from one point to another, and the mills that it leaves and closes.

use super::{Board, Point, PointSet, Symmetry, Turn};

/// A man's move between two points, without the removals that it may earn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slide {
    pub from: Point,
    pub to: Point,
}

impl Slide {
    /// The move that `turn` makes, unless it places a man.
    #[inline]
    pub fn of(turn: Turn) -> Option<Slide> {
        Some(Slide { from: turn.from()?, to: turn.to() })
    }

    /// The same as a turn that has no removals yet.
    #[inline]
    pub fn step(self) -> Turn {
        Turn::new(Some(self.from), self.to)
    }

    #[inline]
    pub fn back(self) -> Slide {
        Slide { from: self.to, to: self.from }
    }

    /// Where one player's `men` stand after it.
    #[inline]
    pub fn made_by(self, men: PointSet) -> PointSet {
        men.without(self.from).with(self.to)
    }

    /// Whether one of `men` can make it, other men aside, and would close a mill.
    #[inline]
    pub fn closes_mill(self, board: Board, men: PointSet) -> bool {
        men.contains(self.from)
            && !men.contains(self.to)
            && board.mills_through(self.to, self.made_by(men)) > 0
    }

    /// Whether it also takes the man out of a mill, so that a removal brings on the ban.
    #[inline]
    pub fn changes_mills(self, board: Board, men: PointSet) -> bool {
        self.closes_mill(board, men) && board.mills_through(self.from, men) > 0
    }

    /// The image under `symmetry`, with the outer and inner rings exchanged if `flip` is set.
    #[inline]
    pub fn transformed(self, symmetry: Symmetry, flip: bool) -> Slide {
        let [from, to] = [self.from, self.to].map(|point| point.transformed(symmetry, flip));
        Slide { from, to }
    }
}
