//! One puzzle.

use std::ops::RangeInclusive;

use crate::find::FindError;
use crate::game::{Move, Outcome, Plies, State, Value};
use crate::probe::Tablebase;
use crate::table::Error;

/// The most turns that are given of a win.
const LONGEST_SOLUTION: usize = 11;

/// A position with several turns, of which all but one give its result away.
pub struct Puzzle {
    pub(super) state: State,
    pub(super) value: Value,
    /// What the second best turn is worth.
    pub(super) otherwise: Value,
    /// The one turn, and for a win the best play after it.
    pub(super) solution: Vec<Move>,
    /// The game that it is taken from. It is safe to print, but not as HTML.
    pub(super) source: Option<String>,
}

/// Why there is no sheet.
#[derive(Debug, thiserror::Error)]
pub enum NoPuzzles {
    #[error("no such position with just one good turn was found; try another depth, or more men")]
    NotFound,
    #[error("no slip in these games had just one better turn{}", if *.0 { " at that depth" } else { "" })]
    NoSlips(bool),
    #[error("nobody in these games is called {0:?}")]
    NoPlayer(String),
    #[error(transparent)]
    Search(#[from] FindError),
}

impl From<Error> for NoPuzzles {
    fn from(error: Error) -> NoPuzzles {
        NoPuzzles::Search(error.into())
    }
}

impl Puzzle {
    /// `state` as a puzzle, if it is one, and the tables have every turn of it.
    pub(super) fn new(tables: &Tablebase, state: State) -> Result<Option<Puzzle>, Error> {
        let Some(moves) = ranked(tables, &state)? else { return Ok(None) };
        let [(turn, value), (_, otherwise), ..] = moves[..] else { return Ok(None) };
        if value.outcome() == otherwise.outcome() {
            return Ok(None);
        }
        let (mut solution, mut now) = (vec![turn], state);
        while value.plies().is_some() && solution.len() < LONGEST_SOLUTION {
            let last = solution[solution.len() - 1];
            now = now.play(tables.game().rules(), last).expect("ranked moves are legal");
            let Some(&(best, _)) = ranked(tables, &now)?.unwrap_or_default().first() else { break };
            solution.push(best);
        }
        Ok(Some(Puzzle { state, value, otherwise, solution, source: None }))
    }

    /// How far ahead one has to see: to the win, or to the slowest of the losses that are avoided.
    /// It is a dtz from quick tables, and `None` from those of results only.
    pub(super) fn length(&self) -> Option<Plies> {
        let decided =
            if self.value.outcome() == Outcome::Win { self.value } else { self.otherwise };
        decided.plies().or(decided.dtz())
    }

    pub(super) fn is_within(&self, plies: &RangeInclusive<Plies>) -> bool {
        self.length().is_some_and(|length| plies.contains(&length))
    }
}

/// Every turn with its value, the best first, unless the folder lacks one.
fn ranked(tables: &Tablebase, state: &State) -> Result<Option<Vec<(Move, Value)>>, Error> {
    match tables.moves(state) {
        Err(Error::Missing { .. } | Error::NotCovered { .. }) => Ok(None),
        moves => moves.map(Some),
    }
}
