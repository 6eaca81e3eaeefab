//! The review of a record.

use std::collections::BTreeMap;

use http::StatusCode;
use serde::Serialize;

use super::{Answer, ApiError, Call, Params};
use crate::play::Review;
use crate::text::record::Record;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    review: Review,
    /// How many games the record holds.
    games: usize,
    /// The parameters of the game that it is reviewed as.
    query: BTreeMap<&'static str, String>,
}

/// Reviews one game of the body or, if there is no body, the turns in the parameters.
pub(super) fn review(call: Call) -> Result<Answer, ApiError> {
    let tables = call.library.tables(call.params.game()?);
    let (referee, notes) = call.params.read_moves(&tables)?;
    let has_turns = !referee.turns().is_empty();
    let records = if call.body.is_empty() && has_turns {
        vec![Record { notes, ..Record::new(referee) }]
    } else if !call.body.is_empty()
        && (has_turns || *referee.start() != tables.game().start().into())
    {
        let advice = "a record has its own start and moves; give no position or moves beside it";
        return Err(ApiError::bad_input(advice));
    } else {
        Review::records(&tables, call.body, call.params.format()?).map_err(ApiError::bad_input)?
    };
    let (games, number) = (records.len(), call.params.get::<usize>("number")?.unwrap_or(1));
    let record = records.get(number.wrapping_sub(1)).ok_or_else(|| {
        ApiError::bad_input(format!("the record has games 1 to {games}, and no game {number}"))
    })?;
    let game = record.referee.game();
    let tables = call.library.tables(game);
    let review = Review::sighted(&tables, record)?;
    let status = if review.error.is_some() { StatusCode::BAD_REQUEST } else { StatusCode::OK };
    Ok(Answer { status, ..Answer::json(&Report { review, games, query: Params::naming(game) }) })
}
