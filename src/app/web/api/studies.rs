//! Games with their variations as data: read from a record, and handed back to be reviewed.

use std::collections::BTreeMap;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{ApiError, Call, Params};
use crate::play::{GameRow, Review, Study, Summary};
use crate::text::harmless_json;
use crate::text::record::Record;

/// A study, and the parameters of its game.
#[derive(Serialize, Deserialize)]
struct Entry {
    game: BTreeMap<String, String>,
    #[serde(flatten)]
    study: Study,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    csv: BTreeMap<&'static str, String>,
}

/// A study that has been played through.
pub(super) struct Reviewed {
    pub record: Record,
    pub review: Review,
}

pub(super) fn read(call: Call) -> Result<impl IntoResponse, ApiError> {
    let tables = call.library.tables(call.params.game()?);
    let records = Review::records(&tables, &call.body, call.params.format()?);
    let entry = |record: Record| {
        let game = record.referee.game();
        let names = Params::naming(game).into_iter().map(|(name, word)| (name.to_owned(), word));
        Entry { game: names.collect(), study: Study::of(&call.library.tables(game), &record) }
    };
    Ok(json(&Vec::from_iter(records.map_err(ApiError::bad_input)?.into_iter().map(entry))))
}

pub(super) fn review(call: Call) -> Result<impl IntoResponse, ApiError> {
    Ok(json(&call.review(&call.json()?)?.review))
}

pub(super) fn pgn(call: Call) -> Result<impl IntoResponse, ApiError> {
    let games = call.review_each(|_, it| it.review.pgn(&it.record) + "\n")?;
    Ok(([(CONTENT_TYPE, "text/plain; charset=utf-8")], games.concat()))
}

pub(super) fn summary(call: Call) -> Result<impl IntoResponse, ApiError> {
    let rows = call.review_each(|number, it| GameRow::new(None, number, &it.record, &it.review));
    let summary = Summary::new(rows?);
    let tables = [("games", summary.games_table()), ("players", summary.players_table())];
    Ok(json(&Report { summary, csv: tables.map(|(name, table)| (name, table.csv())).into() }))
}

impl Call {
    fn json<T: DeserializeOwned>(&self) -> Result<T, ApiError> {
        let refusal = |cause| ApiError::bad_input(format!("the body is not as expected: {cause}"));
        serde_json::from_slice(&self.body).map_err(refusal)
    }

    fn review(&self, entry: &Entry) -> Result<Reviewed, ApiError> {
        let game = Params::new(entry.game.clone().into_iter().collect())?.game()?;
        let tables = self.library.tables(game);
        let record = entry.study.record(&tables)?;
        Ok(Reviewed { review: Review::new(&tables, &record)?, record })
    }

    /// What `digest` makes of each study in the body, and of its number.
    pub(super) fn review_each<T: Send>(
        &self,
        digest: impl Fn(usize, Reviewed) -> T + Sync,
    ) -> Result<Vec<T>, ApiError> {
        let entries: Vec<Entry> = self.json()?;
        let one = |(place, entry)| {
            let reviewed = self.review(entry).map_err(|error| error.in_game(place + 1))?;
            Ok(digest(place + 1, reviewed))
        };
        entries.par_iter().enumerate().map(one).collect()
    }
}

fn json<T: Serialize>(answer: &T) -> impl IntoResponse + use<T> {
    let json = serde_json::to_string(answer).expect("every key is a string");
    ([(CONTENT_TYPE, "application/json")], harmless_json(json))
}
