//! What to tell of a win that a move limit may spoil.

use std::fmt;

use super::Deadline;
use crate::game::{Ending, Material, Outcome, Referee, Value};
use crate::probe::Tablebase;
use crate::table::Error;

/// How a limit that the tables do not know bears on a win, whoever's it is. It is written as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitWarning {
    /// No way to win is in time.
    Drawn,
    /// The quickest win against the longest defence is not. Another may be.
    QuickestTooLong,
    /// The next placement or removal is, and quick tables see no further.
    LaterStretch,
}

impl fmt::Display for LimitWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TOO_LONG: &str = "the quickest win is longer than the move limit allows";
        match self {
            LimitWarning::Drawn => write!(f, "{TOO_LONG}, and the best defence draws"),
            LimitWarning::QuickestTooLong => f.write_str(TOO_LONG),
            LimitWarning::LaterStretch => {
                f.write_str("a later stretch without a removal may be too long for the move limit")
            }
        }
    }
}

impl serde::Serialize for LimitWarning {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Tablebase {
    /// What the limits of `referee` do to the value of its position, as far as the tables show it.
    #[doc(hidden)]
    pub fn limit_warning(&self, referee: &Referee) -> Result<Option<LimitWarning>, Error> {
        self.limit_warning_by(referee, Deadline::NONE)
    }

    /// The same, as far as it can be seen by the `deadline`.
    pub(crate) fn limit_warning_by(
        &self,
        referee: &Referee,
        deadline: Deadline,
    ) -> Result<Option<LimitWarning>, Error> {
        match self.warning(referee, deadline) {
            // The value stands even if the folder lacks tables that its line leads to.
            Err(Error::Missing { .. }) => Ok(None),
            warning => warning,
        }
    }

    fn warning(
        &self,
        referee: &Referee,
        deadline: Deadline,
    ) -> Result<Option<LimitWarning>, Error> {
        let (state, endgame) = (referee.state(), Material { men: [3, 3], hands: [0, 0] });
        let limits = [state.position().material(), endgame];
        let lowest = limits.into_iter().filter_map(|it| self.unknown_limit(referee, it)).min();
        let Some(lowest) = lowest else { return Ok(None) };
        let (value, quiet) = (self.value(state)?, state.position().quiet_plies());
        let ends_in_time =
            value.plies().is_some_and(|it| quiet.saturating_add(it.0.into()) <= lowest);
        if value.outcome() == Outcome::Draw || value.lacks_depth() || ends_in_time {
            return Ok(None);
        }
        let Some(&best) = self.timed_moves_by(referee, deadline)?.first() else { return Ok(None) };
        Ok(if best.is_drawn_by_limit() {
            Some(LimitWarning::Drawn)
        } else if value.has_only_dtz() {
            (best.next.0 != Value::LOST).then_some(LimitWarning::LaterStretch)
        } else {
            self.line_meets_limit(referee, deadline)?.then_some(LimitWarning::QuickestTooLong)
        })
    }

    /// Whether the first-listed turns of a won position run into a limit.
    fn line_meets_limit(&self, referee: &Referee, deadline: Deadline) -> Result<bool, Error> {
        let mut future = referee.afresh();
        while future.ending().is_none() && !deadline.has_passed() {
            match self.moves(future.state())?.first() {
                Some(&(best, value)) if value != Value::DRAW && !value.lacks_depth() => {
                    future.play(best).expect("the moves listed are legal");
                }
                _ => break,
            }
        }
        Ok(future.ending() == Some(Ending::MoveLimit))
    }
}
