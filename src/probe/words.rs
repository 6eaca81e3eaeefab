//! Values in players' words.

use crate::game::{Arrival, Outcome, Plies, Rules, State, Value};

/// What tables without depths cannot promise.
pub const NO_DEPTHS: &str =
    "These tables hold no depths: a winning turn keeps the win, but may not bring it nearer.";

/// What a pocket file can.
pub(super) const IN_POCKET: &str =
    "A pocket file holds no depths, but the first turn listed always wins a won game in the end.";

/// What the number in a list of turns from quick tables means.
const DTZ_LEGEND: &str =
    "dtz counts the plies to the next placement, removal or blockade, not to the end of the game.";

impl Value {
    /// Whether this is a win or loss from tables that hold results only.
    #[doc(hidden)]
    pub fn lacks_depth(self) -> bool {
        self.outcome() != Outcome::Draw && self.plies().or(self.dtz()).is_none()
    }

    /// Whether this is a win or loss from quick tables, in a game that is not over.
    #[doc(hidden)]
    pub fn has_only_dtz(self) -> bool {
        self.plies().is_none() && self.dtz().is_some()
    }

    /// The same without a dtz, for sentences in which the number would pass for a depth.
    #[doc(hidden)]
    #[must_use]
    pub fn without_dtz(self) -> Value {
        if self.has_only_dtz() { Value::without_depth(self.outcome()) } else { self }
    }

    /// What its number means, unless that is a depth.
    pub(super) fn legend(self) -> Option<&'static str> {
        self.has_only_dtz().then_some(DTZ_LEGEND)
    }

    /// The value of `state` as a clause, such as `Black wins in 7 plies`, or from quick tables
    /// `Black wins; next removal within 7 plies`.
    #[doc(hidden)]
    pub fn in_words(self, rules: Rules, state: &State) -> String {
        let winner = match self.outcome() {
            Outcome::Draw => return "it is a draw".to_owned(),
            Outcome::Win => state.side(),
            Outcome::Loss => !state.side(),
        };
        match (self.plies(), self.dtz().zip(self.milestone(rules, state))) {
            (Some(Plies(0)), _) => format!("{winner} has won"),
            (Some(depth), _) => format!("{winner} wins in {}", counted(depth)),
            (None, Some((dtz, next))) => {
                format!("{winner} wins; next {next} within {}", counted(dtz))
            }
            (None, None) => format!("{winner} wins"),
        }
    }

    /// What the dtz of `state`, which has this value, can be counting up to. It is `None` without
    /// a dtz, and where the number tells nothing because the mover must place or remove at once.
    pub(crate) fn milestone(self, rules: Rules, state: &State) -> Option<&'static str> {
        let material = state.position().material();
        if !self.has_only_dtz() || state.owed() > 0 || rules.movement(material).is_none() {
            return None;
        }
        let for_loser = if self.outcome() == Outcome::Win { material.swapped() } else { material };
        let can_be_blocked = rules.movement(for_loser) == Some(Arrival::Slide);
        Some(match (material.hands_are_empty(), can_be_blocked) {
            (true, false) => "removal",
            (true, true) => "removal or blockade",
            (false, false) => "placement or removal",
            (false, true) => "placement, removal or blockade",
        })
    }
}

fn counted(plies: Plies) -> String {
    format!("{plies} {}", if plies == Plies(1) { "ply" } else { "plies" })
}
