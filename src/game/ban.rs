//! The return ban.
//!
//! A position notes the way back of each man that has just moved and removed another. Whether that
//! way is barred follows from the men as they stand: if going back closes a mill, the man came out
//! of it, for his owner has not moved since. A ban never blocks a player, as another man of that
//! mill stands next to the same point.

use super::{Board, Point, PointSet, Position, Rules, Side, Symmetry, Turn};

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

impl Rules {
    /// The fewest men with which a player can leave one mill and close another.
    pub(crate) const FEWEST_FOR_BAN: u8 = 5;

    /// The slide that the return ban forbids `side` on his next turn, as a turn without removals.
    pub fn banned_turn(self, position: &Position, side: Side) -> Option<Turn> {
        self.ban(position, side).map(Slide::step)
    }

    #[inline]
    pub(crate) fn ban(self, position: &Position, side: Side) -> Option<Slide> {
        let way_back = position.way_back(side).filter(|_| self.return_ban)?;
        // The mover's man may yet make room for the opponent's.
        let is_in_the_way = side == position.side() && position.occupied().contains(way_back.to);
        (!is_in_the_way && way_back.closes_mill(self.board, position.men(side))).then_some(way_back)
    }

    /// The mover's ban, and the opponent's.
    #[inline]
    pub(crate) fn bans(self, position: &Position) -> [Option<Slide>; 2] {
        [position.side(), !position.side()].map(|side| self.ban(position, side))
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Game, Illegal, Limits, Referee, Side};

    /// White's man on d7 goes between two mills, and Black has room to move about.
    const DOUBLE_MILL: &str = "a7,d7,g7,b6,f6 a1,d1,b2,c3,e4,g4 0 0 w";

    fn after(position: &str, moves: &str) -> Result<Referee, Illegal> {
        let game: Game = "nine --return-ban".parse().unwrap();
        let mut referee =
            Referee::new(game, game.parse_setup(position).unwrap(), Limits::default());
        for text in moves.split(' ') {
            referee.play(game.rules().board.parse_move(text).unwrap())?;
        }
        Ok(referee)
    }

    #[test]
    fn a_man_may_not_go_straight_back_but_may_a_turn_later() {
        for first in ["d7-d6xa1", "d7-d6 xa1"] {
            let back = after(DOUBLE_MILL, &format!("{first} c3-c4 d6-d7"));
            assert!(matches!(back, Err(Illegal::Banned(_))));
        }
        assert!(after(DOUBLE_MILL, "d7-d6xa1 c3-c4 b6-b4 c4-c3 d6-d7xd1").is_ok());
    }

    #[test]
    fn there_is_no_ban_once_the_old_mill_is_broken() {
        let position = "a7,d7,g7,b6,f6 a1,d1,g4,c3,e4,b2 0 0 w";
        let referee = after(position, "d7-d6xb2 g4-g1xa7").unwrap();
        assert_eq!(referee.game().rules().ban(referee.state().position(), Side::White), None);
    }

    #[test]
    fn both_players_can_be_banned_and_a_ban_ends_with_its_man() {
        let position = "a7,d7,g7,b6,f6,c5 a1,d1,g1,b2,f2,c3 0 0 w";
        let banned = |moves| {
            let referee = after(position, moves).unwrap();
            referee.game().rules().bans(referee.state().position()).map(|ban| ban.is_some())
        };
        assert_eq!(banned("d7-d6xc3 d1-d2xc5"), [true, true]);
        assert_eq!(banned("d7-d6xc3 d1-d2xc5 b6-b4"), [true, false]);

        let lone = after("a7,d6,g7,c5 a1,d1,g4,c3 0 0 b ban=d6-d7", "g4-g1xd6").unwrap();
        assert_eq!(lone.game().rules().ban(lone.state().position(), Side::White), None);
    }
}
