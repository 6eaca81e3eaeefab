//! What a search may remember a value by.

use crate::game::{Plies, Position, Rules, Slide};

/// A position, with all of its past that the tables go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(Position, [Option<Slide>; 2], Option<Plies>);

impl Key {
    pub fn of(rules: Rules, position: &Position) -> Key {
        Key(*position, rules.bans(position), rules.quiet_plies_left(position))
    }
}
