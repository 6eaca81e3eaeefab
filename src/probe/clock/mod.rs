//! Play under a move limit that the referee keeps and the tables do not know.
//!
//! Such a limit can only turn a win into a draw. A dtz tells exactly whether the next placement or
//! removal comes in time, and a search among depths often does. Neither sees the stretches after it.

mod choice;
mod deadline;
mod sight;
mod warning;

use std::cmp::Reverse;

pub use choice::TableChoice;
pub use deadline::Deadline;
use sight::{Sight, Way};
pub use warning::LimitWarning;

use super::Tablebase;
use super::ranking::Merit;
use crate::game::{Material, Measure, Move, Outcome, Position, Referee, Value};
use crate::table::Error;

/// A way to finish the turn, judged with an eye on the move limit.
#[derive(Clone, Copy, Debug)]
pub struct Timed {
    pub played: Move,
    pub after: Position,
    merit: Merit,
    pace: Pace,
    /// The value of `after`, and the plies that a limit which the tables lack leaves there.
    next: (Value, Option<u32>),
}

/// How the win after a move, whoever's it is, stands to the limit. Its winner prefers a greater one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Pace {
    TooLate,
    Unknown,
    /// The next placement or removal can be forced in time, so many plies after the move.
    Within(Reverse<u32>),
    /// No limit is in the way of the quickest win, or there is no win.
    Unhindered,
}

impl Timed {
    /// What the tables say that it is worth to its player.
    pub fn value(&self) -> Value {
        self.merit.value
    }

    /// Whether the limit is sure to make a draw of that.
    pub fn is_drawn_by_limit(&self) -> bool {
        self.pace == Pace::TooLate
    }

    /// The value, or a draw if the limit is sure to make one of it.
    pub fn value_in_time(&self) -> Value {
        if self.is_drawn_by_limit() { Value::DRAW } else { self.value() }
    }

    /// A better move has a greater rank. A win that comes too late still ranks above a plain draw,
    /// as the opponent may err, and most of all if the move at least starts the count afresh.
    pub(crate) fn rank(&self) -> impl Ord + Copy + use<> {
        let plays_on = self.is_drawn_by_limit() && self.resets();
        let pace = (self.value().outcome() == Outcome::Win).then_some((self.pace, plays_on));
        (self.value_in_time().outcome(), pace, self.merit)
    }

    fn resets(&self) -> bool {
        self.after.quiet_plies() == 0
    }

    /// Notes that the next placement or removal comes `plies` after the move, which may be one itself.
    fn is_within(&mut self, plies: u32) {
        self.pace = Pace::Within(Reverse(if self.resets() { 0 } else { plies }));
    }
}

impl Tablebase {
    /// Every way to finish the turn, the best first under the limits that `referee` keeps.
    ///
    /// A winner takes the quickest way if that is sure to be in time, and otherwise the nearest
    /// placement or removal that keeps the win. A loser holds out for the limit if he can.
    #[doc(hidden)]
    pub fn timed_moves(&self, referee: &Referee) -> Result<Vec<Timed>, Error> {
        self.timed_moves_by(referee, Deadline::NONE)
    }

    /// The same, but what the searches have not seen by the `deadline` is out of their sight.
    pub(crate) fn timed_moves_by(
        &self,
        referee: &Referee,
        deadline: Deadline,
    ) -> Result<Vec<Timed>, Error> {
        let state = referee.state();
        self.check_state(state)?;
        let moves = state.moves(self.game().rules()).into_iter();
        let merits = self.merits(state, moves.map(|it| (it, it.1.into())).collect());
        merits.unguided.map_or(Ok(()), Err)?;
        let moves = merits
            .moves
            .into_iter()
            .map(|((played, after), merit)| self.timed(referee, played, after, merit?));
        let mut moves = moves.collect::<Result<Vec<_>, _>>()?;
        moves.sort_by_key(|it| Reverse(it.merit));
        let best = moves.first().map(|it| it.value().outcome());
        let rivals = moves.partition_point(|it| Some(it.value().outcome()) == best);
        self.try_quickest(&mut moves[..rivals], deadline)?;
        self.try_nearest(&mut moves[..rivals], deadline)?;
        moves.sort_by_key(|it| Reverse(it.rank()));
        Ok(moves)
    }

    /// The limit of `referee` for these counts, if it is lower than any that the tables know.
    fn unknown_limit(&self, referee: &Referee, material: Material) -> Option<u32> {
        let known = self.game().rules().quiet_limit(material);
        referee.quiet_limit(material).filter(|&limit| known.is_none_or(|it| limit < it.0.into()))
    }

    /// A move with all that can be told of its pace without a search.
    fn timed(
        &self,
        referee: &Referee,
        played: Move,
        after: Position,
        merit: Merit,
    ) -> Result<Timed, Error> {
        let limit = self.unknown_limit(referee, after.material());
        let left = limit.map(|limit| limit.saturating_sub(after.quiet_plies()));
        let next = self.probe(&after)?;
        let mut timed = Timed { played, after, merit, pace: Pace::Unhindered, next: (next, left) };
        let Some(left) = left.filter(|_| next != Value::DRAW && !next.lacks_depth()) else {
            return Ok(timed);
        };
        if next.plies().is_none_or(|depth| u32::from(depth.0) > left) {
            match self.probe_for(Measure::Dtz, &after)?.dtz().map(|dtz| dtz.0.into()) {
                Some(dtz) if dtz <= left => timed.is_within(dtz),
                Some(_) => timed.pace = Pace::TooLate,
                None => timed.pace = Pace::Unknown,
            }
        }
        Ok(timed)
    }

    /// Finds the first of `moves`, which all win or all lose, after which the quickest win is in
    /// time. Only a winner needs to know.
    fn try_quickest(&self, moves: &mut [Timed], deadline: Deadline) -> Result<(), Error> {
        let (mut sight, mut found) = (Sight::new(self, Way::Quickest, deadline), None);
        for timed in moves.iter_mut().filter(|it| it.value().outcome() == Outcome::Win) {
            if found.is_some_and(|merit| timed.merit < merit) {
                break;
            } else if let ((next, Some(left)), Pace::Unknown | Pace::Within(_)) =
                (timed.next, timed.pace)
                && next.plies().is_some()
                && sight.is_in_time(&timed.after, next, left)? == Some(true)
            {
                timed.pace = Pace::Unhindered;
            }
            found = found.or((timed.pace == Pace::Unhindered).then_some(timed.merit));
        }
        Ok(())
    }

    /// Settles the pace of those `moves` that lack a dtz, by looking one ply further at a time,
    /// until the best of them is known or the rest are out of sight. Right before the limit it
    /// settles all, which costs little.
    fn try_nearest(&self, moves: &mut [Timed], deadline: Deadline) -> Result<(), Error> {
        const NEAR: u32 = 6;
        let mut sight = Sight::new(self, Way::Any, deadline);
        let wins = |it: &Timed| it.value().outcome() == Outcome::Win;
        let settles = |it: &Timed| match it.pace {
            Pace::Unhindered | Pace::Within(_) => wins(it),
            Pace::TooLate => !wins(it),
            Pace::Unknown => false,
        };
        'deeper: for horizon in 0.. {
            let is_settled = moves.iter().any(settles);
            let is_open =
                |it: &Timed| it.pace == Pace::Unknown && (!is_settled || it.next.1 <= Some(NEAR));
            if !moves.iter().any(is_open) {
                break;
            }
            for timed in moves.iter_mut().filter(|it| is_open(it)) {
                let (next, left) = timed.next;
                match sight.is_in_time(&timed.after, next, horizon)? {
                    Some(true) => timed.is_within(horizon),
                    Some(false) if Some(horizon) == left => timed.pace = Pace::TooLate,
                    Some(false) => {}
                    None => break 'deeper,
                }
            }
        }
        // A placement or removal is in time itself, whatever may follow it.
        let unsettled = moves.iter_mut().filter(|it| it.pace == Pace::Unknown && it.resets());
        unsettled.for_each(|timed| timed.is_within(0));
        Ok(())
    }
}
