//! What a pocket file adds to values that have no distance: the way to make progress.

use super::Tablebase;
use super::pocket::Search;
use super::words::{IN_POCKET, NO_DEPTHS};
use crate::game::{Outcome, State, Value};
use crate::table::Error;

/// Tells apart the moves that keep a win or a loss. A better move has a greater one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    #[default]
    None,
    /// For a loser: the next placement or removal is about so many plies away.
    Delays(u16),
    /// For a winner: it places or removes a man, or else comes soonest to that.
    Gains,
}

impl Tablebase {
    /// The progress of the moves to `afters`, which are all those that keep the `outcome` of
    /// `before`. Without a pocket file there is none.
    pub(super) fn progress(
        &self,
        before: &State,
        outcome: Outcome,
        afters: &[State],
    ) -> Result<Vec<Progress>, Error> {
        let material = before.position().material();
        let Some(pocket) = self.guide(before.position()) else { return Ok(Vec::new()) };
        let resets =
            |after: &State| after.owed() > 0 || after.position().material() != material.swapped();
        let gain = |gains| if gains { Progress::Gains } else { Progress::None };
        if outcome == Outcome::Loss {
            let delay = |search: &mut Search, it: &State| {
                if resets(it) {
                    Ok(Progress::None)
                } else {
                    search.delay(it.position()).map(Progress::Delays)
                }
            };
            pocket.search(|search| afters.iter().map(|it| delay(search, it)).collect())
        } else if afters.iter().any(resets) {
            Ok(afters.iter().map(resets).map(gain).collect())
        } else {
            let losses = Vec::from_iter(afters.iter().map(|it| *it.position()));
            let nearest = pocket.search(|search| search.nearest(&losses))?;
            Ok((0..afters.len()).map(|place| gain(place == nearest)).collect())
        }
    }

    /// Whether `value`, of `state` or one of its moves, is a win or loss that the first-listed turns
    /// may never bring to an end.
    #[doc(hidden)]
    pub fn is_aimless(&self, state: &State, value: Value) -> bool {
        value.lacks_depth() && self.guide(&self.turns_end(state)).is_none()
    }

    /// What a reader must be told to understand that value, if anything.
    #[doc(hidden)]
    pub fn caveat(&self, state: &State, value: Value) -> Option<&'static str> {
        let lacking = if self.is_aimless(state, value) { NO_DEPTHS } else { IN_POCKET };
        value.lacks_depth().then_some(lacking).or(value.legend())
    }
}
