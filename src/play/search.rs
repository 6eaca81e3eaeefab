//! A plain alpha-beta search that reads no table. The lower levels play by it, and the perfect
//! level guesses by it what an opponent will play.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use crate::game::bitwise::{Bitwise, joined};
use crate::game::{Arrival, Position, Rules, Value};

/// How good a position looks for the side to move. A slide counts for 1.
pub(super) type Score = i16;

/// What a man counts for.
pub(super) const MAN: Score = 5;

/// More than any difference in men and slides.
const WON: Score = 200;

/// All scores lie between these.
pub(super) const ANY: Range<Score> = -Score::MAX..Score::MAX;

/// What a search goes by where it stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Eye {
    Men,
    /// As most engines and players do: the men, their slides, and a mill that is about to close.
    MenAndRoom,
}

pub(super) struct Search {
    rules: Rules,
    board: Bitwise,
    eye: Eye,
    /// How many positions it has looked at.
    pub visited: u64,
}

impl Search {
    pub fn new(rules: Rules, eye: Eye) -> Search {
        Search { rules, board: Bitwise::new(rules.board), eye, visited: 0 }
    }

    /// The score of `position` after `plies` more turns, or the nearer end of `window` if it is
    /// outside.
    pub fn score(&mut self, position: &Position, plies: u8, window: Range<Score>) -> Score {
        let (rules, Range { start: mut floor, end: ceiling }) = (self.rules, window);
        // To look for a blockade everywhere would double the cost of the finer eye, which sees one
        // as a want of slides.
        let may_be_over = plies > 0 || self.eye == Eye::Men || position.material().is_lost();
        match may_be_over.then(|| rules.finished(position)).flatten() {
            Some(Value::DRAW) => return 0,
            Some(_) => return -WON - Score::from(plies),
            None if plies == 0 => return self.glance(position),
            None => {}
        }
        let mut ordered = SmallVec::<[(Reverse<Score>, Position); 24]>::new();
        if plies > 1 {
            rules.for_each_turn(position, |turn| {
                let after = position.play(turn);
                ordered.push((Reverse(-self.glance(&after)), after));
            });
            ordered.sort_by_key(|&(score, _)| score);
        }
        let mut attempt = |after: &Position| {
            floor = floor.max(-self.score(after, plies - 1, -ceiling..-floor));
            if floor < ceiling { Ok(()) } else { Err(()) }
        };
        let _cut_off = match plies {
            1 => rules.try_each_turn(position, |turn| attempt(&position.play(turn))),
            _ => ordered.iter().try_for_each(|(_, after)| attempt(after)),
        };
        floor
    }

    /// The score of `position` as it stands.
    #[inline]
    pub fn glance(&mut self, position: &Position) -> Score {
        self.visited += 1;
        let (material, men) = (position.material(), joined(position.arrangement()));
        let lead = |[own, other]: [u8; 2]| Score::from(own) - Score::from(other);
        if self.eye == Eye::Men {
            return MAN * lead(material.totals());
        }
        let (gaps, by_slides) = self.board.closable(men, men);
        let slides =
            material.hands[0] == 0 && self.rules.movement(material) == Some(Arrival::Slide);
        let closes = (if slides { by_slides } else { gaps } & self.board.empty(men)) as u32 != 0;
        MAN * lead(material.totals())
            + lead(self.board.slides(men))
            + (MAN - 1) * Score::from(closes)
    }
}
