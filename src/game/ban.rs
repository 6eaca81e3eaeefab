//! The return ban.
//!
//! A position notes the way back of each man that has just moved and removed another. Whether that
//! way is barred follows from the men as they stand: if going back closes a mill, the man came out
//! of it, for his owner has not moved since. A ban never blocks a player, as another man of that
//! mill stands next to the same point.

use super::{Position, Rules, Side, Slide, Turn};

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
