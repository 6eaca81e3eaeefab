//! One game in a line.

use serde::Serialize;

use super::tally::{Standing, Tally};
use crate::game::{Score, Side};
use crate::play::review::{Phase, Review, SlipKind};
use crate::text::record::Record;

/// What a summary says of one game.
#[derive(Debug, Serialize)]
pub struct GameRow {
    /// Where there are several files, the game's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Its place in its file, from 1.
    pub number: usize,
    pub white: Standing,
    pub black: Standing,
    /// `white`, `black` or `draw`; `None` if the game is not over and the record states no result.
    pub winner: Option<&'static str>,
    pub turns: usize,
    pub decisive: Option<Decisive>,
    /// How the record was read, and how many turns have no value.
    pub notes: Vec<String>,
    /// Why the review stops before the record does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// The last turn that changed the result.
#[derive(Debug, Serialize)]
pub struct Decisive {
    /// With its number, such as `5... d4`.
    pub turn: String,
    pub side: &'static str,
    pub phase: Phase,
    pub kind: Option<SlipKind>,
}

impl GameRow {
    /// The row of `record`, which has this `review`.
    pub fn new(file: Option<String>, number: usize, record: &Record, review: &Review) -> GameRow {
        let standing =
            |side| Standing { name: record.player_or_side(side), tally: Tally::of(review, side) };
        let decisive = review.decisive.and_then(|place| {
            let (turn, label) =
                (&review.turns[place], record.referee.turns()[place].before.label());
            let (slip, name) = (turn.mistake.as_ref()?, format!("{label} {}", turn.name));
            Some(Decisive { turn: name, side: turn.side, phase: slip.phase, kind: slip.kind })
        });
        let turns = review.turns.len();
        let unvalued = review.turns.iter().filter(|turn| turn.value.is_none()).count();
        let gap = (unvalued > 0).then(|| format!("No value for {unvalued} of {turns} turns."));
        GameRow {
            file,
            number,
            white: standing(Side::White),
            black: standing(Side::Black),
            winner: review.score.map(|score| match score {
                Score::Won(side) => side.name(),
                Score::Drawn => "draw",
            }),
            turns,
            decisive,
            notes: record.notes.iter().map(|note| note.text().to_owned()).chain(gap).collect(),
            error: review.error.clone(),
        }
    }
}
