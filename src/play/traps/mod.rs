//! Choosing among turns of the same result the one after which the opponent is likeliest to err.
//!
//! The tables know which replies give something away, but not which a player would choose. So
//! [`forecast`] gives each reply a chance: more if a short search likes it, and less if it is an
//! error that soon shows. [`plan`] adds those chances up over the next turns of both sides, and takes
//! the best of its own turns each time (expectimax):
//!
//! ```text
//!   our turn  --+-- errors, 8% ------------------------------------- gained
//!               +-- a sound reply, 60% -- our best turn --+-- errors, 30% -- gained
//!               |                                         +-- ...
//!               +-- a sound reply, 32% -- ...             where it stops: a guess
//! ```
//!
//! It looks only at turns that keep the result, so a poor forecast never costs one.

mod forecast;
mod meter;
mod plan;

use rustc_hash::FxHashMap;

use crate::game::{Outcome, Position, Referee, Value};
use crate::probe::{Analysis, Deadline, Replies, Tablebase, ValuedMove};
use crate::table::Error;
use forecast::{Care, Forecast};
use meter::Meter;
pub(super) use plan::Planner;

/// [`Tablebase::analyse`], with the draws [ranked](rank_draws) and the replies to each counted.
///
/// # Errors
///
/// As for that. A table further ahead that cannot be read only leaves out the counts.
pub fn analyse_with_traps(tables: &Tablebase, referee: &Referee) -> Result<Analysis, Error> {
    let mut analysis = tables.analyse(referee)?;
    let drawn = |turn: &ValuedMove| (*turn.value == Value::DRAW).then_some(turn.after);
    let replies = rank_draws(tables, Deadline::NONE, &mut analysis.moves, drawn);
    analysis.moves.iter_mut().for_each(|turn| turn.replies = replies.get(&turn.after).copied());
    Ok(analysis)
}

/// Reorders the draws among `turns` by their danger to the opponent, the greatest first. That is the
/// perfect level's measure, over one reply. Those whose replies cannot be read, or not by the
/// `deadline`, go last.
///
/// `drawn` gives the position after a turn that draws. The result has the replies in each of those.
pub fn rank_draws<T>(
    tables: &Tablebase,
    deadline: Deadline,
    turns: &mut [T],
    drawn: impl Fn(&T) -> Option<Position>,
) -> FxHashMap<Position, Replies> {
    let start = turns.iter().position(|turn| drawn(turn).is_some()).unwrap_or(0);
    let count = turns[start..].iter().map_while(&drawn).count();
    let draws = &mut turns[start..][..count];
    let (mut meter, mut chances, mut counted) =
        (Meter::new(tables), FxHashMap::default(), FxHashMap::default());
    for after in draws.iter().filter_map(&drawn).take_while(|_| !deadline.has_passed()) {
        let Ok(replies) = tables.replies(&after) else { continue };
        counted.insert(after, replies);
        if replies.losing > 0 {
            let forecast = Forecast::new(&mut meter, &after, Outcome::Draw, Care::WHOLE);
            chances.insert(after, forecast.map_or(0.0, |it| it.error));
        }
    }
    let chance = |turn: &T| drawn(turn).and_then(|after| chances.get(&after)).map_or(0.0, |it| *it);
    draws.sort_by(|a, b| chance(b).total_cmp(&chance(a)));
    counted
}
