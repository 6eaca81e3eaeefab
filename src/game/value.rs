//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Not;

use serde::ser::SerializeStruct;

use super::{Measure, Turn};

/// The result of a game for one player. A better result is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The player loses.
    Loss,
    /// Neither player can force a win.
    Draw,
    /// The player wins.
    Win,
}

impl Not for Outcome {
    type Output = Outcome;

    /// The same result for the other player.
    #[inline]
    fn not(self) -> Outcome {
        match self {
            Outcome::Loss => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
            Outcome::Win => Outcome::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Loss => "loss",
            Outcome::Draw => "draw",
            Outcome::Win => "win",
        })
    }
}

/// A number of turns, both players' counted.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Plies(pub u16);

impl fmt::Display for Plies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The result with perfect play for the side to move, and how far away it is: a depth from full
/// tables, or a dtz from quick ones.
///
/// A better value is greater: a quick win beats a slow one, and a slow loss a quick one. A dtz
/// counts as slower than any depth, and a win or loss with neither is the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    outcome: Outcome,
    distance: Distance,
}

/// What the tables know of how far away a result is, the nearest first. Every draw has `None` and
/// every lost game a depth of 0, so that [`Value::DRAW`] and [`Value::LOST`] match them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Distance {
    Depth(Plies),
    Dtz(Plies),
    None,
}

impl Value {
    /// A draw.
    pub const DRAW: Value = Value::without_depth(Outcome::Draw);
    /// The value of a player who has lost.
    pub const LOST: Value = Value::decided_in(Plies(0));

    #[inline]
    pub(crate) const fn new(outcome: Outcome, measure: Measure, plies: Plies) -> Value {
        let distance = match (outcome, measure, plies) {
            (Outcome::Draw, ..) => Distance::None,
            (_, Measure::Depth, _) | (_, _, Plies(0)) => Distance::Depth(plies),
            (_, Measure::Dtz, _) => Distance::Dtz(plies),
        };
        Value { outcome, distance }
    }

    /// A win in `plies` if that is odd, and a loss in `plies` if it is even.
    #[inline]
    pub(crate) const fn decided_in(plies: Plies) -> Value {
        let outcome = if plies.0 % 2 == 1 { Outcome::Win } else { Outcome::Loss };
        Value::new(outcome, Measure::Depth, plies)
    }

    /// A result with no distance.
    #[inline]
    pub(crate) const fn without_depth(outcome: Outcome) -> Value {
        Value { outcome, distance: Distance::None }
    }

    /// The result.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        self.outcome
    }

    /// The depth: the plies to the end of the game, when the winner hurries and the loser delays.
    /// It is odd for a win and even for a loss, and `None` for a draw and where the tables hold no
    /// depths.
    #[inline]
    pub const fn plies(self) -> Option<Plies> {
        match self.distance {
            Distance::Depth(plies) => Some(plies),
            Distance::Dtz(_) | Distance::None => None,
        }
    }

    /// The plies up to and including the next placement or removal, or up to a blockade, when the
    /// winner hurries there without giving the win away and the loser delays. It is `None` for a
    /// draw, and for a value that is not from quick tables unless the game is over.
    #[inline]
    pub const fn dtz(self) -> Option<Plies> {
        match self.distance {
            Distance::Dtz(plies) | Distance::Depth(plies @ Plies(0)) => Some(plies),
            Distance::Depth(_) | Distance::None => None,
        }
    }

    #[inline]
    pub(crate) const fn distance(self, measure: Measure) -> Option<Plies> {
        match measure {
            Measure::Depth => self.plies(),
            Measure::Dtz => self.dtz(),
        }
    }

    /// The value, for the player who made it, of a turn that leads to a position of this value.
    ///
    /// It has no dtz, as that depends on the turn.
    #[inline]
    #[must_use]
    pub fn before_turn(self) -> Value {
        self.one_ply_back(Measure::Depth, false)
    }

    /// The value in `measure` of `turn`, which leads to a position of this value.
    #[inline]
    pub(crate) fn before(self, measure: Measure, turn: Turn) -> Value {
        self.one_ply_back(measure, turn.resets())
    }

    /// What is left of it with only so many plies to the move limit: a draw, if the dtz is greater.
    #[inline]
    pub(crate) fn within(self, left: Option<Plies>) -> Value {
        if left.is_some() && self.dtz() > left { Value::DRAW } else { self }
    }

    /// As [`Value::before`], for a turn that `resets` the dtz by placing or removing, or does not.
    #[inline]
    pub(crate) fn one_ply_back(self, measure: Measure, resets: bool) -> Value {
        let rest =
            if resets && measure == Measure::Dtz { Some(Plies(0)) } else { self.distance(measure) };
        match rest {
            Some(Plies(rest)) => Value::new(!self.outcome, measure, Plies(rest.saturating_add(1))),
            None => Value::without_depth(!self.outcome),
        }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Value) -> Ordering {
        self.outcome.cmp(&other.outcome).then_with(|| match self.outcome {
            Outcome::Win => other.distance.cmp(&self.distance),
            _ => self.distance.cmp(&other.distance),
        })
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl serde::Serialize for Value {
    /// Writes `result` and `plies`.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Value", 2)?;
        fields.serialize_field("result", &self.outcome)?;
        fields.serialize_field("plies", &self.plies())?;
        fields.end()
    }
}

impl fmt::Display for Value {
    /// Writes `draw` or `win in 7`, and without a depth `win, dtz 3` or just `win`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.distance {
            Distance::Depth(plies) => f.pad(&format!("{} in {plies}", self.outcome)),
            Distance::Dtz(plies) => f.pad(&format!("{}, dtz {plies}", self.outcome)),
            Distance::None => self.outcome.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dtz(outcome: Outcome, plies: u16) -> Value {
        Value::new(outcome, Measure::Dtz, Plies(plies))
    }

    #[test]
    fn values_rise_from_the_quickest_loss_to_the_quickest_win() {
        let depth = |plies| Value::decided_in(Plies(plies));
        let [loss, win] = [Outcome::Loss, Outcome::Win].map(Value::without_depth);
        let rising = [depth(0), depth(300), loss, Value::DRAW, win, depth(301), depth(1)];
        assert!(rising.is_sorted_by(|a, b| a < b));
        assert!(rising.map(Value::before_turn).is_sorted_by(|a, b| a > b));

        let [losses, wins] = [Outcome::Loss, Outcome::Win].map(|it| [dtz(it, 1), dtz(it, 2)]);
        let rising = [Value::LOST, losses[0], losses[1], loss, Value::DRAW, win, wins[1], wins[0]];
        assert!(rising.is_sorted_by(|a, b| a < b));
        assert!(rising.map(|it| it.one_ply_back(Measure::Dtz, false)).is_sorted_by(|a, b| a > b));
    }

    #[test]
    fn the_constants_match_draws_and_lost_games_from_quick_tables() {
        assert!(matches!(dtz(Outcome::Loss, 0), Value::LOST));
        assert!(matches!(Value::DRAW.one_ply_back(Measure::Dtz, true), Value::DRAW));
    }

    #[test]
    fn a_reset_starts_the_dtz_afresh() {
        let back = |resets| dtz(Outcome::Loss, 5).one_ply_back(Measure::Dtz, resets);
        assert_eq!([back(true), back(false)], [dtz(Outcome::Win, 1), dtz(Outcome::Win, 6)]);
    }
}
