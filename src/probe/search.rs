//! The values that no file holds: those of a table that was left out, and those under the return ban.
//!
//! Each is the best of its turns. A ban lapses within two plies, but one of those may start another,
//! and so on for as long as there are men to remove. Two things keep that search small. A ban only
//! ever harms its player, so the tables bound the value of a turn that starts one, and of a position
//! whose mover is under one. And what has been searched once is remembered.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::game::{Measure, Position, Rules, Slide, Value};
use crate::table::Error;

/// Whether a look-up may come to a table that was left out. Directly after one, it is a fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LeftOut {
    Searched,
    Refused,
}

/// One search, which has the value of any position without a ban from `unbanned`.
pub(super) struct Search<'a> {
    rules: Rules,
    measure: Measure,
    unbanned: &'a dyn Fn(&Position, LeftOut) -> Result<Value, Error>,
    known: HashMap<(Position, [Option<Slide>; 2], u32), Value>,
}

impl<'a> Search<'a> {
    pub fn new(
        rules: Rules,
        measure: Measure,
        unbanned: &'a dyn Fn(&Position, LeftOut) -> Result<Value, Error>,
    ) -> Search<'a> {
        Search { rules, measure, unbanned, known: HashMap::new() }
    }

    /// The value of a position without a ban, in a table that was left out.
    pub fn left_out(&mut self, position: &Position) -> Result<Value, Error> {
        self.best_turn(position, None, LeftOut::Refused)
    }

    /// The value of a position in which either player is under a ban.
    pub fn banned(&mut self, position: &Position) -> Result<Value, Error> {
        let key @ (_, [_, opponents_ban], _) =
            (*position, self.rules.bans(position), position.quiet_plies());
        if let Some(&value) = self.known.get(&key) {
            return Ok(value);
        }
        let at_best = || (self.unbanned)(&position.without_bans(), LeftOut::Searched);
        let ceiling = opponents_ban.is_none().then(at_best).transpose()?;
        let value = self.best_turn(position, ceiling, LeftOut::Searched)?;
        self.known.insert(key, value);
        Ok(value)
    }

    /// The value of the best turn, which is known to be no better than `ceiling`. It has no
    /// distance if it rests on a value that has none.
    fn best_turn(
        &mut self,
        position: &Position,
        ceiling: Option<Value>,
        left_out: LeftOut,
    ) -> Result<Value, Error> {
        let measure = self.measure;
        let mut is_exact = true;
        let mut noted = |value: Value| {
            is_exact &= value == Value::DRAW || value.distance(measure).is_some();
            value
        };
        let ceiling = ceiling.map(&mut noted);
        let reaches = |best: Option<Value>, bound: Option<Value>| bound.is_some() && best >= bound;
        let (mut best, mut banning) = (None, Vec::new());
        for turn in self.rules.turns(position) {
            let next = position.play(turn);
            let [opponents_ban, own_ban] = self.rules.bans(&next);
            let at_best = || (self.unbanned)(&next.without_bans(), left_out);
            let bound = opponents_ban.is_none().then(at_best).transpose()?;
            let bound = bound.map(|value| noted(value.before(measure, turn)));
            if opponents_ban.or(own_ban).is_some() {
                banning.push((bound, turn));
            } else {
                best = best.max(bound);
            }
            if reaches(best, ceiling) {
                break;
            }
        }
        banning.sort_by_key(|&(bound, _)| bound.map(Reverse));
        for (bound, turn) in banning {
            if !reaches(best, bound) && !reaches(best, ceiling) {
                let value = self.banned(&position.play(turn))?;
                best = best.max(Some(noted(value.before(measure, turn))));
            }
        }
        let best = best.or_else(|| self.rules.finished(position)).expect("it has no turn");
        Ok(if is_exact { best } else { Value::without_depth(best.outcome()) })
    }
}
