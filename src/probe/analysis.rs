//! The tables' answers about a [`State`], and their shape in JSON.

use serde::Serialize;

use super::{Appraisal, LimitWarning, Replies, Tablebase};
use crate::game::{Move, Position, Referee, State, Value};
use crate::table::Error;

impl Tablebase {
    /// Perfect play from `state`. A win or loss is played to the end. A draw, or a result with
    /// neither depth nor dtz, is followed until a position comes back or the line has grown long.
    #[doc(hidden)]
    pub fn line(&self, state: &State) -> Result<Line, Error> {
        /// Play without depths to follow can wander for thousands of turns before it repeats.
        const LONGEST_AIMLESS: usize = 100;
        let rules = self.game().rules();
        let (mut state, mut seen, mut moves) = (*state, Vec::new(), Vec::new());
        let end = loop {
            let Some(&(best, value)) = self.moves(&state)?.first() else { break LineEnd::GameOver };
            // A winner may come back to a position on purpose, once a ban in it has lapsed.
            let here = (state, rules.bans(state.position()));
            if seen.contains(&here) {
                break LineEnd::Repetition;
            } else if (value == Value::DRAW || self.is_aimless(&state, value))
                && moves.len() >= LONGEST_AIMLESS
            {
                break LineEnd::CutShort;
            }
            seen.push(here);
            moves.push(ValuedMove::new(self, &state, best, value)?);
            state = state.play(rules, best).expect("the moves listed are legal");
        };
        Ok(Line { moves, end })
    }

    /// All that `query --json` says about a position.
    #[doc(hidden)]
    pub fn analyse(&self, referee: &Referee) -> Result<Analysis, Error> {
        let (rules, state) = (self.game().rules(), referee.state());
        let value = self.appraise(state)?;
        let moves = self.moves(state)?.into_iter();
        Ok(Analysis {
            value,
            position: rules.state_text(state),
            fen: referee.fen(),
            side: state.side().name(),
            removals: state.owed(),
            warning: self.limit_warning(referee)?,
            moves: moves
                .map(|(played, value)| ValuedMove::new(self, state, played, value))
                .collect::<Result<_, _>>()?,
        })
    }
}

/// A position's value, and that of each way to finish its turn.
#[derive(Debug, Serialize)]
pub struct Analysis {
    #[serde(flatten)]
    pub value: Appraisal,
    /// In our notation.
    pub position: String,
    /// `None` on the 16-point board.
    pub fen: Option<String>,
    /// `white` or `black`.
    pub side: &'static str,
    /// The removals that are pending.
    pub removals: u8,
    /// What the referee's move limit does to the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<LimitWarning>,
    /// The best first.
    pub moves: Vec<ValuedMove>,
}

/// A move, and what it is worth to the player who makes it.
#[derive(Debug, Serialize)]
pub struct ValuedMove {
    #[serde(rename = "move")]
    pub name: String,
    #[serde(flatten)]
    pub value: Appraisal,
    #[serde(skip)]
    pub after: Position,
    /// For a turn that draws, where the caller has looked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replies: Option<Replies>,
    /// What it does, in players' words.
    pub notes: Vec<String>,
}

impl ValuedMove {
    fn new(tables: &Tablebase, state: &State, played: Move, value: Value) -> Result<Self, Error> {
        let rules = tables.game().rules();
        Ok(ValuedMove {
            after: *state.play(rules, played).expect("the moves listed are legal").position(),
            replies: None,
            name: rules.board.move_name(played),
            value: tables.appraise_move(state, played, value)?,
            notes: state.explain(rules, played),
        })
    }
}

/// A stretch of perfect play.
#[derive(Debug, Serialize)]
pub struct Line {
    pub moves: Vec<ValuedMove>,
    pub end: LineEnd,
}

/// Why a [`Line`] stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineEnd {
    GameOver,
    Repetition,
    CutShort,
}
