//! Games with their variations as data: read from a record, and handed back to be reviewed.

use std::collections::BTreeMap;

#[cfg(feature = "solve")]
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Answer, ApiError, Call, Form, Params};
use crate::play::{GameRow, Review, Study, Summary};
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

pub(super) fn read(call: Call) -> Result<Answer, ApiError> {
    let tables = call.library.tables(call.params.game()?);
    let records = Review::records(&tables, call.body, call.params.format()?);
    let entry = |record: Record| {
        let game = record.referee.game();
        let names = Params::naming(game).into_iter().map(|(name, word)| (name.to_owned(), word));
        Entry { game: names.collect(), study: Study::of(&call.library.tables(game), &record) }
    };
    Ok(Answer::json(&Vec::from_iter(records.map_err(ApiError::bad_input)?.into_iter().map(entry))))
}

pub(super) fn review(call: Call) -> Result<Answer, ApiError> {
    Ok(Answer::json(&call.review(&call.json()?)?.review))
}

pub(super) fn pgn(call: Call) -> Result<Answer, ApiError> {
    let games = call.review_each(|_, it| it.review.pgn(&it.record) + "\n")?;
    Ok(Answer::new(Form::Plain, games.concat()))
}

pub(super) fn summary(call: Call) -> Result<Answer, ApiError> {
    let rows = call.review_each(|number, it| GameRow::new(None, number, &it.record, &it.review));
    let summary = Summary::new(rows?);
    let tables = [("games", summary.games_table()), ("players", summary.players_table())];
    Ok(Answer::json(&Report {
        summary,
        csv: tables.map(|(name, table)| (name, table.csv())).into(),
    }))
}

impl Call<'_> {
    fn json<T: DeserializeOwned>(&self) -> Result<T, ApiError> {
        let refusal = |cause| ApiError::bad_input(format!("the body is not as expected: {cause}"));
        serde_json::from_slice(self.body).map_err(refusal)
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
        #[cfg(feature = "solve")]
        let digests = entries.par_iter().enumerate().map(one);
        // All games are tried, so that the bytes that any of them lacks are asked for at once.
        #[cfg(not(feature = "solve"))]
        let digests = Vec::from_iter(entries.iter().enumerate().map(one)).into_iter();
        digests.collect()
    }
}
