//! Turns, such as `d6`, `d6-d5` and `g7-e3xa1`, and their parts, such as `xa1`.

use super::{ParseError, excerpt, malformed, plain};
use crate::game::{Board, Illegal, Move, Point, Position, Referee, Rules, Slide, State, Turn};

impl Board {
    /// Writes `turn`, such as `d6`, `d6-d5` or `g7-e3xa1`.
    pub fn turn_name(self, turn: Turn) -> String {
        self.move_name(turn.into())
    }

    /// Writes a turn or a part of one.
    #[doc(hidden)]
    pub fn move_name(self, played: Move) -> String {
        let from = played.step().and_then(Turn::from).map(|from| self.point_name(from) + "-");
        let to = played.step().map(|step| self.point_name(step.to()));
        let removals = played.removals().map(|point| format!("x{}", self.point_name(point)));
        from.into_iter().chain(to).chain(removals).collect()
    }

    /// Reads a turn or a part of one, legal or not. Spaces in it are ignored.
    #[doc(hidden)]
    pub fn parse_move(self, text: &str) -> Result<Move, ParseError> {
        let text: String = plain(text).split_whitespace().collect();
        Move::parse_with(&text, |name| self.parse_point(name))
    }
}

impl Move {
    /// Reads `FROM-TOxREMOVED` or any stretch of it, with the names of points that `point` knows.
    pub fn parse_with(
        text: &str,
        point: impl Fn(&str) -> Result<Point, ParseError>,
    ) -> Result<Move, ParseError> {
        let point = |name: &str| match name.len() {
            1 | 2 => point(name),
            _ => malformed!("{:?} is not a turn such as d6, d6-d5 or g7xf4", excerpt(text)),
        };
        let (step, removals) = text.split_at(text.find(['x', 'X']).unwrap_or(text.len()));
        let mut played = match step.split_once('-') {
            None if step.is_empty() && !removals.is_empty() => Move::default(),
            None => Turn::new(None, point(step)?).into(),
            Some((from, to)) => {
                Turn::new(Some(point(from)?), point(to.strip_prefix('>').unwrap_or(to))?).into()
            }
        };
        for name in removals.split(['x', 'X']).skip(1) {
            played = match played.then(Move::removal(point(name)?)) {
                Some(longer) => longer,
                None => malformed!("{:?} removes more men than any turn can", excerpt(text)),
            };
        }
        Ok(played)
    }
}

impl Rules {
    /// Reads a whole turn, such as `d6`, `d6-d5` or `g7-e3xa1`, that is legal in `position`.
    ///
    /// # Errors
    ///
    /// If the text is not a turn, or the turn breaks a rule or leaves out a removal.
    pub fn parse_turn(self, position: &Position, text: &str) -> Result<Turn, ParseError> {
        let played = self.board.parse_move(text)?;
        let after = State::from(*position).try_move(self, played)?;
        let whole = played.turn().filter(|_| after.owed() == 0);
        whole.ok_or_else(|| self.board.illegal(played, Illegal::RemovalOwed(position.side())))
    }
}

impl Referee {
    /// Like [`Referee::play`], with the refusal in words.
    pub fn try_move(&mut self, played: Move) -> Result<(), ParseError> {
        self.play(played).map_err(|why| self.game().rules().board.illegal(played, why))
    }
}

impl State {
    /// Like [`State::play`], with the refusal in words.
    pub fn try_move(&self, rules: Rules, played: Move) -> Result<State, ParseError> {
        self.play(rules, played).map_err(|why| rules.board.illegal(played, why))
    }
}

impl Board {
    /// Why the return ban forbids a slide, as a clause.
    pub(crate) fn why_banned(self, Slide { from, to }: Slide) -> String {
        let [from, to] = [from, to].map(|point| self.point_name(point));
        format!(
            "the man on {from} has just left the mill on {to} to close another, and may not go \
             straight back"
        )
    }

    fn illegal(self, played: Move, why: Illegal) -> ParseError {
        let name = |point| self.point_name(point);
        let reason = match why {
            Illegal::GameOver => "the game is over".to_owned(),
            Illegal::LimitReached => "the game is over, drawn by the move limit".to_owned(),
            Illegal::RemovalOwed(side) => format!("{side} has closed a mill and must remove a man"),
            Illegal::NoRemovalOwed => "no mill has earned that removal".to_owned(),
            Illegal::HandEmpty(side) => format!("{side} has no man left to place"),
            Illegal::StillPlacing(side) => format!("{side} still has men to place"),
            Illegal::Occupied(point) => format!("{} is occupied", name(point)),
            Illegal::NoMan(side, point) => format!("{side} has no man on {}", name(point)),
            Illegal::NotAdjacent(from, to) => {
                format!("{} is not adjacent to {}, and the man cannot fly", name(to), name(from))
            }
            Illegal::Protected(point) => format!("the man on {} stands in a mill", name(point)),
            Illegal::Banned(slide) => self.why_banned(slide),
        };
        ParseError::Illegal { turn: self.move_name(played), reason }
    }
}
