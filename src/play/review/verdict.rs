//! The sentence that a review leads with.

use super::{Alternative, Review};
use crate::game::{Outcome, Side, Value};
use crate::text::record::Record;
use crate::text::{excerpt, printable};

/// The most turns that it names as better.
const MOST_NAMED: usize = 3;

/// Tells the last change of result. There is no sentence if the review knows of none, and may have
/// missed one.
pub(super) fn of(review: &Review, record: &Record) -> Option<String> {
    let Some(place) = review.decisive else {
        let is_known = review.is_whole() && !review.turns.is_empty();
        return is_known.then(|| "No turn changed the result.".to_owned());
    };
    let (turn, before) = (&review.turns[place], record.referee.turns()[place].before);
    let (mistake, now) = (turn.mistake.as_ref()?, turn.value?);
    let is_last = review.error.is_none() && review.turns[place..].iter().all(|t| t.value.is_some());
    Some(format!(
        "{} was decided by {} {}: {} turned {} into {}{}{}.",
        if is_last { "The game" } else { "As far as it could be valued, the game" },
        before.label(),
        turn.name,
        player(record, before.state.side()),
        result(*mistake.was),
        result(*now),
        remedy(&mistake.better, mistake.was.outcome()).unwrap_or_default(),
        mistake.kind.map(|kind| format!("; {}", kind.in_words())).unwrap_or_default(),
    ))
}

fn player(record: &Record, side: Side) -> String {
    match record.player(side) {
        Some(name) => format!("{} ({side})", printable(&excerpt(&name))),
        None => side.to_string(),
    }
}

fn result(value: Value) -> String {
    format!("a {}", value.without_dtz())
}

fn remedy(better: &[Alternative], outcome: Outcome) -> Option<String> {
    let names: Vec<&str> = better.iter().map(|turn| turn.name.as_str()).collect();
    let turns = match names[..] {
        [] => return None,
        [only] => format!("only {only}"),
        _ if names.len() <= MOST_NAMED => names.join(" or "),
        [best, ref others @ ..] => format!("{best} or {} other turns", others.len()),
    };
    let verb = if outcome == Outcome::Win { "won" } else { "held" };
    Some(format!(", where {turns} would have {verb}"))
}
