//! How easily a player can go wrong.

use serde::Serialize;

use super::Tablebase;
use crate::game::{Outcome, Plies, Position};
use crate::table::{Error, all_of};

/// The turns of the side to move in a drawn position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Replies {
    /// How many it has.
    pub all: usize,
    /// How many of them lose.
    pub losing: usize,
    /// The depth of the quickest of those losses, which counts the turn, if the tables hold it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Plies>,
}

impl Replies {
    /// Such as `9 of 14 replies lose, the nearest in 31`, if any does.
    pub fn in_words(self) -> Option<String> {
        let Replies { all, losing, nearest } = self;
        let (verb, which) = if losing == 1 { ("loses", "") } else { ("lose", " the nearest") };
        let depth = nearest.map(|plies| format!(",{which} in {plies}")).unwrap_or_default();
        (losing > 0).then(|| format!("{losing} of {all} replies {verb}{depth}"))
    }
}

impl Tablebase {
    /// Which of the turns in `position` lose.
    #[doc(hidden)]
    pub fn replies(&self, position: &Position) -> Result<Replies, Error> {
        self.check(position)?;
        let turns = self.game().rules().turns(position).into_iter();
        let values = turns.map(|turn| self.probe(&position.play(turn)));
        let values = all_of(values)?;
        let won = || values.iter().filter(|value| value.outcome() == Outcome::Win);
        let nearest = won().filter_map(|value| value.before_turn().plies()).min();
        Ok(Replies { all: values.len(), losing: won().count(), nearest })
    }
}
