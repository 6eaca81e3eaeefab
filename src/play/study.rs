//! A record as a front end keeps it: plain data, which it can edit and hand back.

use serde::{Deserialize, Serialize};

use super::review::Review;
use crate::game::{Limits, Referee, Score, Side};
use crate::probe::Tablebase;
use crate::text::record::{Fault, Note, Record, Tree};
use crate::text::{ParseError, excerpt, malformed, printable};

/// All of a [`Record`] that a review goes by.
#[derive(Debug, Serialize, Deserialize)]
pub struct Study {
    /// Where it starts; empty for the start of the game.
    #[serde(default)]
    position: String,
    tree: Tree,
    #[serde(default)]
    tags: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    /// The result that the record states, such as `1-0`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    /// How the record was read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    /// Why it has fewer turns than the record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Study {
    /// No table is read. A record of some other game is left with no turns, and with the reason.
    pub fn of(tables: &Tablebase, record: &Record) -> Study {
        let (game, objection) = (tables.game(), Review::objection(tables, record));
        let blank = Record::new(record.referee.starting_at(game.start().into()));
        let kept = if objection.is_some() { &blank } else { record };
        let start = kept.referee.start();
        // Of our notations only FEN has the number of the move.
        let position = start.fen(game.rules()).filter(|_| start.number != 1).or_else(|| {
            (*start != game.start().into()).then(|| game.rules().state_text(&start.state))
        });
        Study {
            position: position.unwrap_or_default(),
            tree: Tree::of(kept),
            tags: record.tags.clone(),
            title: record.title.clone(),
            result: record.stated.last().map(Score::to_string),
            notes: record.notes.iter().map(|note| note.text().to_owned()).collect(),
            error: objection.or(record.fault.as_ref().map(Fault::to_string)),
        }
    }

    /// Plays it through, as a game of that of `tables`.
    ///
    /// # Errors
    ///
    /// If its position, one of its turns or its result is not one of the game's.
    pub fn record(&self, tables: &Tablebase) -> Result<Record, ParseError> {
        let game = tables.game();
        let start = match self.position.as_str() {
            "" => game.start().into(),
            text => game.parse_setup(text)?,
        };
        tables.check_state(&start.state)?;
        let fault = |problem: &String| Fault { line: None, problem: printable(problem) };
        Ok(Record {
            title: self.title.clone(),
            tags: self.tags.clone(),
            stated: self.result.iter().map(|text| score(text)).collect::<Result<_, _>>()?,
            notes: self.notes.iter().map(|note| Note::Omission(printable(note))).collect(),
            fault: self.error.as_ref().map(fault),
            ..self.tree.record(Referee::new(game, start, Limits::usual(game.rules())))?
        })
    }
}

fn score(text: &str) -> Result<Score, ParseError> {
    let all = [Score::Won(Side::White), Score::Won(Side::Black), Score::Drawn];
    match all.into_iter().find(|score| score.to_string() == text) {
        Some(score) => Ok(score),
        None => malformed!("a result is 1-0, 0-1 or 1/2-1/2, not {:?}", excerpt(text)),
    }
}
