//! What a review says about a game as a whole.

use super::{Judge, ReviewedTurn};
use crate::game::{Score, Value};
use crate::table::Error;
use crate::text::record::Record;

/// The result on the board if the game is over there, and otherwise the one stated.
pub(super) fn score(record: &Record) -> Option<Score> {
    let ending = record.referee.ending().filter(|_| record.referee.is_finished());
    let stated = record.stated.last().copied().filter(|_| record.fault.is_none());
    ending.map(|ending| ending.score()).or(stated)
}

pub(super) fn all(
    judge: &mut Judge<'_>,
    record: &Record,
    turns: &[ReviewedTurn],
) -> Result<Vec<String>, Error> {
    let mut notes = Vec::from_iter(record.notes.iter().map(|note| note.text().to_owned()));
    let last_value = judge.known(judge.tables.value(record.referee.state()))?;
    if record.fault.is_none() {
        notes.push(ending(record, last_value));
        notes.extend(pending(judge, record)?);
        notes.extend(doubtful_results(record, last_value));
    }
    let values = turns.iter().filter_map(|turn| turn.value.as_deref().copied());
    let caveat = |value| judge.tables.caveat(&record.referee.start().state, value);
    notes.extend(values.chain(last_value).find_map(caveat).map(str::to_owned));
    if let Some(missing) = &judge.missing {
        notes.push(match turns.iter().filter(|turn| turn.value.is_none()).count() {
            0 => format!("Some positions could not be valued: {missing}."),
            unvalued => format!("No value for {unvalued} of {} turns: {missing}.", turns.len()),
        });
    }
    Ok(notes)
}

fn ending(record: &Record, value: Option<Value>) -> String {
    match (record.referee.ending(), value) {
        (Some(ending), _) if !record.referee.is_finished() => {
            format!("At the end {ending} if claimed.")
        }
        (Some(ending), _) => format!("The game is over: {ending}."),
        (None, Some(value)) => {
            let verdict = value.in_words(record.referee.game().rules(), record.referee.state());
            format!("The game is not over on the board. With perfect play {verdict}.")
        }
        (None, None) => "The game is not over on the board.".to_owned(),
    }
}

/// The removals that a record which stops after a mill could go on with.
fn pending(judge: &mut Judge<'_>, record: &Record) -> Result<Option<String>, Error> {
    let (rules, state) = (record.referee.game().rules(), record.referee.state());
    if state.owed() == 0 {
        return Ok(None);
    }
    let mut choices = Vec::new();
    for (removal, after) in state.moves(rules) {
        let name = rules.board.move_name(removal);
        choices.push(match judge.known(judge.tables.worth(state, &after.into()))? {
            Some(value) => format!("{name} ({value})"),
            None => name,
        });
    }
    let mut note = format!("{} has yet to remove a man: {}.", state.side(), choices.join(" or "));
    if let Some(last) = record.referee.turns().last()
        && let Some(value) = judge.known(judge.tables.value(state))?
        && let Some(mistake) = judge.mistake(last, value)?
    {
        note += &format!(" Closing this mill {}.", mistake.in_words());
    }
    Ok(Some(note))
}

fn doubtful_results(record: &Record, value: Option<Value>) -> Vec<String> {
    let ending = record.referee.ending();
    let foreseen = value.map(|value| Score::new(record.referee.state().side(), value.outcome()));
    let is_borne_out = |&stated: &Score| {
        ending.is_some_and(|ending| ending.score() == stated) || foreseen == Some(stated)
    };
    let mut stated = record.stated.clone();
    stated.dedup();
    let doubtful = stated.into_iter().filter(|stated| !is_borne_out(stated));
    doubtful.map(|s| format!("The record states {s}, which the board does not bear out.")).collect()
}
