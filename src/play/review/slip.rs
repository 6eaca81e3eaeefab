//! Telling one slip from another: how hard it was to see, and when in the game it came.

use serde::Serialize;

use crate::game::{Arrival, Outcome, Plies, Rules, State, Value};

/// How far ahead a club player is taken to see the end of a game: five turns of each side.
const HORIZON: Plies = Plies(10);

/// Who could have seen that a turn gives a result away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SlipKind {
    /// The loss that it brings, or the win that it misses, is within the horizon.
    Short,
    /// Both lie beyond.
    Deep,
}

impl SlipKind {
    /// The kind of a turn that is worth `now` where `was` could be had. It takes depths to tell.
    pub(super) fn of(was: Value, now: Value) -> Option<SlipKind> {
        let decided = [was, now].into_iter().filter(|value| value.outcome() != Outcome::Draw);
        let mut depths = decided.map(Value::plies);
        match depths.clone().flatten().any(|depth| depth <= HORIZON) {
            true => Some(SlipKind::Short),
            false => depths.all(|depth| depth.is_some()).then_some(SlipKind::Deep),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            SlipKind::Short => "short",
            SlipKind::Deep => "deep",
        }
    }

    pub(super) fn in_words(self) -> &'static str {
        match self {
            SlipKind::Short => "a club player could see it",
            SlipKind::Deep => "only tables could see it",
        }
    }
}

/// The part of the game in which a turn is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Its player has men in hand.
    Placing,
    Moving,
    /// Either player's men fly.
    Flying,
}

impl Phase {
    pub(super) fn of(rules: Rules, state: &State) -> Phase {
        let material = state.position().material();
        let movements = [material, material.swapped()].map(|it| rules.movement(it));
        match state.position().hand(state.side()) {
            1.. => Phase::Placing,
            0 if movements.contains(&Some(Arrival::Fly)) => Phase::Flying,
            0 => Phase::Moving,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Phase::Placing => "placing",
            Phase::Moving => "moving",
            Phase::Flying => "flying",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Measure};

    #[test]
    fn a_slip_is_short_if_its_loss_or_the_missed_win_is() {
        let depth = |plies| Value::decided_in(Plies(plies));
        let (short, deep) = (Some(SlipKind::Short), Some(SlipKind::Deep));
        for (was, now, kind) in [
            (Value::DRAW, depth(10), short),
            (Value::DRAW, depth(12), deep),
            (depth(9), Value::DRAW, short),
            (depth(11), Value::DRAW, deep),
            (depth(41), depth(2), short),
            (Value::DRAW, Value::new(Outcome::Loss, Measure::Dtz, Plies(2)), None),
            (Value::without_depth(Outcome::Win), depth(30), None),
        ] {
            assert_eq!(SlipKind::of(was, now), kind, "{was} to {now}");
        }
    }

    #[test]
    fn the_phase_goes_by_the_hand_and_by_either_sides_flights() {
        let phase = |game: &str, position| {
            let game: Game = game.parse().unwrap();
            Phase::of(game.rules(), &game.parse_setup(position).unwrap().state).name()
        };
        assert_eq!(phase("nine", "a1 b2 8 8 w"), "placing");
        assert_eq!(phase("nine", "a1,a4,d7,g4 b2,d2,f4,e5 0 0 w"), "moving");
        assert_eq!(phase("nine", "a1,a4,d7,g4 b2,d2,f4 0 0 w"), "flying");
        assert_eq!(phase("nine --no-flying", "a1,a4,d7,g4 b2,d2,f4 0 0 w"), "moving");
    }
}
