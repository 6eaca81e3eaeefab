//! Positions.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Not;

use super::{Game, Material, Point, PointSet, Slide, Turn};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The player who usually starts.
    White,
    /// The other player.
    Black,
}

impl Side {
    /// The name in JSON.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        if self == Side::White { "white" } else { "black" }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::White => "White",
            Side::Black => "Black",
        })
    }
}

/// The men on the board as a table sees them: without colours, from the side of the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct Arrangement {
    pub mover: PointSet,
    pub opponent: PointSet,
}

impl Arrangement {
    #[inline]
    pub(crate) fn occupied(self) -> PointSet {
        self.mover | self.opponent
    }
}

/// The men on the board and in hand, and the side to move, between two complete turns.
///
/// [`Position::play`] also notes what the move limits and the return ban ask about the turns before.
/// That plays no part in equality: two positions are equal if they repeat each other.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Position {
    men: Arrangement,
    /// The mover's first.
    hands: [u8; 2],
    side: Side,
    quiet: u32,
    /// For each player whose last turn moved a man and removed one, the mover first.
    ways_back: [Option<Slide>; 2],
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Position) -> bool {
        (self.men, self.hands, self.side) == (other.men, other.hands, other.side)
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.men, self.hands, self.side).hash(state);
    }
}

/// Why something is not a position of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidPosition {
    /// Both colours have a man on one point.
    #[error("two men share a point")]
    SharedPoint,
    /// A man stands on a point that the game's board does not have.
    #[error("a man stands on a point that is not on this board")]
    OffBoard,
    /// No way of playing leads to these numbers of men.
    #[error(
        "these counts cannot arise in {game}: {side} has the next turn, with {} on the board and {} \
         in hand, and {} has {} and {}",
        material.men[0], material.hands[0], !*side, material.men[1], material.hands[1]
    )]
    #[non_exhaustive]
    Counts {
        /// The game that was asked about.
        game: Game,
        /// The counts of the position.
        material: Material,
        /// Whose counts come first in `material`.
        side: Side,
    },
}

impl Game {
    /// The empty board, with White to move.
    pub fn start(self) -> Position {
        Position::from_arrangement(Arrangement::default(), self.men())
    }
}

impl Position {
    /// The position with these men on the board and in hand, White's first, and `side` to move.
    ///
    /// # Errors
    ///
    /// If two men share a point. Whether the position belongs to a game is checked on probing.
    pub fn new(
        men: [PointSet; 2],
        hands: [u8; 2],
        side: Side,
    ) -> Result<Position, InvalidPosition> {
        if !(men[0] & men[1]).is_empty() {
            return Err(InvalidPosition::SharedPoint);
        }
        let (mover, opponent) = (side as usize, !side as usize);
        let men = Arrangement { mover: men[mover], opponent: men[opponent] };
        Ok(Position { side, ..Position::from_arrangement(men, [hands[mover], hands[opponent]]) })
    }

    /// The position in which White is the mover of `men`, and has `hands[0]` in hand.
    #[inline]
    pub(crate) fn from_arrangement(men: Arrangement, hands: [u8; 2]) -> Position {
        Position { men, hands, side: Side::White, quiet: 0, ways_back: [None; 2] }
    }

    #[inline]
    pub(crate) fn arrangement(&self) -> Arrangement {
        self.men
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    /// The points on which `side` has a man.
    #[inline]
    pub fn men(&self, side: Side) -> PointSet {
        if side == self.side { self.men.mover } else { self.men.opponent }
    }

    /// The number of men that `side` has yet to place.
    #[inline]
    pub fn hand(&self, side: Side) -> u8 {
        self.hands[usize::from(side != self.side)]
    }

    /// The points on which either side has a man.
    #[inline]
    pub fn occupied(&self) -> PointSet {
        self.men.occupied()
    }

    /// The counts of men, the mover's first.
    #[inline]
    pub fn material(&self) -> Material {
        Material { men: [self.men.mover.len(), self.men.opponent.len()], hands: self.hands }
    }

    /// The plies just played that neither placed a man nor removed one.
    #[inline]
    pub fn quiet_plies(&self) -> u32 {
        self.quiet
    }

    /// The same position after so many plies that neither placed a man nor removed one.
    #[inline]
    #[must_use]
    pub fn with_quiet_plies(self, quiet: u32) -> Position {
        Position { quiet, ..self }
    }

    /// The way back of the man that `side` has just moved, if that removed a man.
    #[inline]
    pub(crate) fn way_back(&self, side: Side) -> Option<Slide> {
        self.ways_back[usize::from(side != self.side)]
    }

    #[inline]
    pub(crate) fn with_way_back(mut self, side: Side, way_back: Option<Slide>) -> Position {
        self.ways_back[usize::from(side != self.side)] = way_back;
        self
    }

    /// The same position with nobody under the return ban.
    #[inline]
    pub(crate) fn without_bans(self) -> Position {
        Position { ways_back: [None; 2], ..self }
    }

    /// The same men with the other side to move.
    pub(crate) fn passed(&self) -> Position {
        Position {
            men: Arrangement { mover: self.men.opponent, opponent: self.men.mover },
            hands: [self.hands[1], self.hands[0]],
            side: !self.side,
            quiet: self.quiet,
            ways_back: [self.ways_back[1], self.ways_back[0]],
        }
    }

    /// The same without the opponent's man on `point`.
    pub(crate) fn without_victim(mut self, point: Point) -> Position {
        self.men.opponent = self.men.opponent.without(point);
        self
    }

    /// The position after `turn`, which should be one of [`Rules::turns`](super::Rules::turns).
    #[inline]
    #[must_use]
    pub fn play(&self, turn: Turn) -> Position {
        let (stayed, hand) = match turn.from() {
            Some(from) => (self.men.mover.without(from), self.hands[0]),
            None => (self.men.mover, self.hands[0].saturating_sub(1)),
        };
        let survivors = turn.removals().fold(self.men.opponent, PointSet::without);
        let (slide, removes) = (Slide::of(turn), turn.removals().next().is_some());
        Position {
            men: Arrangement {
                mover: survivors.without(turn.to()),
                opponent: stayed.with(turn.to()),
            },
            hands: [self.hands[1], hand],
            side: !self.side,
            quiet: if slide.is_none() || removes { 0 } else { self.quiet.saturating_add(1) },
            ways_back: [self.ways_back[1], slide.filter(|_| removes).map(Slide::back)],
        }
    }
}
