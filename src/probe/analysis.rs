//! The tables' answers about a [`State`], and their shape in JSON.

use serde::Serialize;

use super::{Appraisal, Tablebase};
use crate::game::{Ending, Move, Referee, Setup, State, Value};
use crate::table::Error;

impl Tablebase {
    /// Whether the position is won for one side, but the quickest win against the longest defence
    /// runs into the move limit. Each removal on the way starts the count afresh. Quick tables tell
    /// this as far as the next placement or removal.
    #[doc(hidden)]
    pub fn win_outlasts_limit(&self, referee: &Referee) -> Result<bool, Error> {
        let value = self.value(referee.state())?;
        if let (Some(dtz), Some(left)) = (value.dtz(), referee.quiet_plies_left()) {
            return Ok(u32::from(dtz.0) > left);
        }
        let plies = value.plies().map_or(0, |plies| plies.0);
        if plies == 0 || referee.has_time_for(plies.into()) {
            return Ok(false);
        }
        let mut future = referee.afresh();
        for _ in 0..plies {
            match (future.ending(), self.moves(future.state())?.first()) {
                (None, Some(&(best, _))) => future.play(best).expect("the moves listed are legal"),
                _ => break,
            }
        }
        Ok(future.ending() == Some(Ending::MoveLimit))
    }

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
            if seen.contains(&state) {
                break LineEnd::Repetition;
            } else if (value == Value::DRAW || value.lacks_depth())
                && moves.len() >= LONGEST_AIMLESS
            {
                break LineEnd::CutShort;
            }
            seen.push(state);
            moves.push(ValuedMove::new(self, &state, best, value)?);
            state = state.play(rules, best).expect("the moves listed are legal");
        };
        Ok(Line { moves, end })
    }

    /// All that `query --json` says about a position.
    #[doc(hidden)]
    pub fn analyse(&self, setup: &Setup) -> Result<Analysis, Error> {
        let (rules, state) = (self.game().rules(), &setup.state);
        let value = self.appraise(state)?;
        let moves = self.moves(state)?.into_iter();
        Ok(Analysis {
            value,
            position: rules.state_text(state),
            fen: setup.fen(rules),
            side: state.side().name(),
            removals: state.owed(),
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
    /// What it does, in players' words.
    pub notes: Vec<String>,
}

impl ValuedMove {
    fn new(tables: &Tablebase, state: &State, played: Move, value: Value) -> Result<Self, Error> {
        let rules = tables.game().rules();
        Ok(ValuedMove {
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
