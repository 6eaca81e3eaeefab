//! What each turn of a recorded game was worth, and which turns changed its result.

mod notes;
mod pgn;
mod slip;
mod variant;
mod verdict;

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

pub use self::slip::{Phase, SlipKind};
use crate::game::{Move, Outcome, Played, Score, Value};
use crate::probe::{Appraisal, Ranking, Tablebase};
use crate::table::Error;
use crate::text::record::Record;

/// The review of one game. As JSON it is what `review --json` writes.
#[derive(Debug, Serialize)]
pub struct Review {
    /// The game that the values are for.
    pub game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub tags: BTreeMap<String, String>,
    /// A sentence on the turn that decided the game, or that none did, if that is known.
    pub verdict: Option<String>,
    /// The place in `turns` of the last that changed the result.
    pub decisive: Option<usize>,
    /// The first position, in our notation.
    pub start: String,
    /// The complete turns.
    pub turns: Vec<ReviewedTurn>,
    /// The last position, which may have a removal pending.
    pub end: String,
    /// Sentences on how the game ends, and on what could not be valued or believed.
    pub notes: Vec<String>,
    /// Why the review stops before the record does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The result on the board if the game is over, and otherwise the one stated.
    #[serde(skip)]
    pub score: Option<Score>,
}

#[derive(Debug, Serialize)]
pub struct ReviewedTurn {
    #[serde(rename = "move")]
    pub name: String,
    /// For its player, or `None` if the table is missing.
    #[serde(flatten, serialize_with = "value_or_nulls")]
    pub value: Option<Appraisal>,
    /// The number of the move, which both sides' turns share.
    pub number: u32,
    pub side: &'static str,
    /// The position after the turn.
    pub position: String,
    /// What it does, and the quiet plies and bans after it, in players' words.
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<Mistake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}

/// What a turn that changed the result gave away.
#[derive(Debug, Serialize)]
pub struct Mistake {
    /// The value that its player had.
    #[serde(flatten)]
    pub was: Appraisal,
    /// The turns that would have kept the result, the best first.
    pub better: Vec<Alternative>,
    /// Who could have seen it, if the tables have depths.
    pub kind: Option<SlipKind>,
    pub phase: Phase,
}

#[derive(Debug, Serialize)]
pub struct Alternative {
    #[serde(rename = "move")]
    pub name: String,
    #[serde(flatten)]
    pub value: Appraisal,
    #[serde(skip)]
    turn: Move,
}

impl Review {
    /// Values all that the tables cover of `record`.
    ///
    /// # Errors
    ///
    /// If a table is damaged or cannot be read. One that is missing only gets a note.
    pub fn new(tables: &Tablebase, record: &Record) -> Result<Review, Error> {
        let (referee, rules) = (&record.referee, tables.game().rules());
        let mut review = Review {
            game: tables.game().to_string(),
            title: record.title.clone(),
            tags: record.tags.iter().cloned().collect(),
            verdict: None,
            decisive: None,
            start: rules.state_text(&referee.start().state),
            turns: Vec::new(),
            end: rules.state_text(referee.state()),
            notes: Vec::new(),
            error: record.fault.as_ref().map(ToString::to_string),
            score: notes::score(record),
        };
        if let Some(error) = Review::objection(tables, record) {
            review.error = Some(error);
            return Ok(review);
        }
        let mut judge = Judge { tables, missing: None, pending: None };
        let complete = referee.turns().iter().filter(|played| played.after.state.owed() == 0);
        for (count, played) in (1..).zip(complete) {
            let comment = record.comment(count).map(str::to_owned);
            review.turns.push(ReviewedTurn { comment, ..judge.turn(played)? });
        }
        review.notes = notes::all(&mut judge, record, &review.turns)?;
        review.decisive = review.turns.iter().rposition(|turn| turn.mistake.is_some());
        review.verdict = verdict::of(&review, record);
        judge.pending.map_or(Ok(review), Err)
    }

    /// The same, but without one value there is no review.
    ///
    /// # Errors
    ///
    /// As for that, and for the table that it needs first if it has none.
    pub fn sighted(tables: &Tablebase, record: &Record) -> Result<Review, Error> {
        let review = Review::new(tables, record)?;
        if review.is_blind() {
            tables.value(&record.referee.turns()[0].after.state)?;
        }
        Ok(review)
    }

    /// Why no turn of `record` is one of the game of `tables`, if that is so.
    pub fn objection(tables: &Tablebase, record: &Record) -> Option<String> {
        let start = tables.check_state(&record.referee.start().state);
        record.objection.clone().or(start.err().map(|error| error.to_string()))
    }

    /// Whether it goes to the end of the record, and has a value for each turn.
    pub fn is_whole(&self) -> bool {
        self.error.is_none() && self.turns.iter().all(|turn| turn.value.is_some())
    }

    /// A sentence on the fault, if there is one.
    pub fn last_words(&self) -> Option<String> {
        self.error.as_ref().map(|error| format!("The review stops here: {error}."))
    }

    /// Whether there are turns, and the tables hold none of them.
    fn is_blind(&self) -> bool {
        !self.turns.is_empty() && self.turns.iter().all(|turn| turn.value.is_none())
    }
}

impl Mistake {
    /// Such as `gives away the draw, which a4-a7 would keep; only tables could see it`.
    pub fn in_words(&self) -> String {
        let lost = match self.was.outcome() {
            Outcome::Draw => "the draw".to_owned(),
            _ => format!("a {}", self.was.without_dtz()),
        };
        let names: Vec<&str> = self.better.iter().map(|turn| turn.name.as_str()).collect();
        let kind = self.kind.map(|kind| format!("; {}", kind.in_words())).unwrap_or_default();
        match names[..] {
            [] => format!("gives away {lost}{kind}"),
            _ => format!("gives away {lost}, which {} would keep{kind}", names.join(" or ")),
        }
    }
}

/// Probes tables of which some may be missing.
struct Judge<'a> {
    tables: &'a Tablebase,
    /// The error for the first table that was.
    missing: Option<Error>,
    /// For bytes that are yet to come. The later turns are still tried, which asks for theirs.
    pending: Option<Error>,
}

impl Judge<'_> {
    fn turn(&mut self, played: &Played) -> Result<ReviewedTurn, Error> {
        let (rules, before) = (self.tables.game().rules(), &played.before.state);
        let value = self.tables.worth(before, &played.after.state);
        let value =
            self.known(value.and_then(|it| self.tables.appraise_move(before, played.turn, it)))?;
        Ok(ReviewedTurn {
            name: rules.board.move_name(played.turn),
            value,
            number: played.before.number,
            side: before.side().name(),
            position: rules.state_text(&played.after.state),
            notes: [
                before.explain(rules, played.turn),
                rules.past_in_words(played.after.state.position()),
            ]
            .concat(),
            mistake: value.map(|value| self.mistake(played, *value)).transpose()?.flatten(),
            comment: None,
        })
    }

    /// What `played`, which is worth `value`, gave away.
    fn mistake(&mut self, played: &Played, value: Value) -> Result<Option<Mistake>, Error> {
        let (rules, before) = (self.tables.game().rules(), &played.before.state);
        let was = self.known(self.tables.appraise(before))?;
        let is_early = was.is_none() && self.pending.is_some();
        if is_early || was.is_some_and(|was| was.outcome() == value.outcome()) {
            return Ok(None);
        }
        let Ranking { known, unknown, unguided } = self.tables.rank_turns(before);
        let mut errors = unknown.into_iter().map(|(_, error)| error).chain(unguided);
        errors.try_for_each(|error| self.known::<()>(Err(error)).map(drop))?;
        let mut better = Vec::new();
        for (turn, value) in known {
            let value = self.tables.appraise_move(before, turn, value)?;
            better.push(Alternative { name: rules.board.move_name(turn), value, turn });
        }
        // Without the position's own table, a better turn is proof enough.
        let Some(was) = was.or(better.first().map(|best| best.value)) else { return Ok(None) };
        better.retain(|turn| turn.value.outcome() == was.outcome());
        let (kind, phase) = (SlipKind::of(*was, value), Phase::of(rules, before));
        Ok((was.outcome() > value.outcome()).then_some(Mistake { was, better, kind, phase }))
    }

    fn known<T>(&mut self, answer: Result<T, Error>) -> Result<Option<T>, Error> {
        match answer {
            Err(missing @ (Error::Missing { .. } | Error::NotCovered { .. })) => {
                self.missing.get_or_insert(missing);
                Ok(None)
            }
            Err(error) if error.is_pending() => {
                self.pending = Some(error);
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }
}

fn value_or_nulls<S: Serializer>(
    value: &Option<Appraisal>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => value.serialize(serializer),
        None => serializer.collect_map([("result", ()), ("plies", ())]),
    }
}
