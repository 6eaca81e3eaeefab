//! Puzzles drawn from the tables.

use std::ops::RangeInclusive;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::task::{NoPuzzles, Puzzle};
use crate::find::{Finder, Query, Selection, Span};
use crate::game::{Material, Outcome, Plies};
use crate::probe::Tablebase;
use crate::table::Error;

/// How many parts of tables are searched at most, which bounds the work where puzzles are rare.
const PARTS: usize = 4000;
/// How many matches of one part are looked at. It gives one puzzle at most, as they are all alike.
const TRIES: usize = 16;

/// Which puzzles are wanted.
pub struct Recipe {
    /// A win, or a draw that is to be saved.
    pub outcome: Outcome,
    /// The depth of the win, or of the slowest loss that threatens. From quick tables it is a dtz.
    pub plies: RangeInclusive<Plies>,
    /// For the whole game, those of the folder's endgames in which the sides are about even.
    pub selection: Selection,
    pub count: usize,
    pub seed: u64,
}

impl Default for Recipe {
    /// One page of short wins.
    fn default() -> Recipe {
        let (plies, selection) = (Plies(3)..=Plies(10), Selection::Game);
        Recipe { outcome: Outcome::Win, plies, selection, count: 12, seed: 0 }
    }
}

impl Recipe {
    /// Different puzzles with White to move: as many as are wanted, unless they are too rare.
    pub fn puzzles(&self, tables: &Tablebase) -> Result<Vec<Puzzle>, NoPuzzles> {
        let selection = match &self.selection {
            Selection::Game => even_endgames(tables)?,
            chosen => chosen.clone(),
        };
        let span = Span { measure: selection.measure(tables)?, plies: self.plies.clone() };
        let distance = (self.outcome == Outcome::Win).then_some(span);
        let outcome = Some(self.outcome);
        let query = Query { selection, outcome, distance, only_turn: true, ..Query::default() };
        let (finder, mut rng) = (Finder::new(tables, query)?, ChaCha8Rng::seed_from_u64(self.seed));
        let mut puzzles: Vec<Puzzle> = Vec::new();
        for part in std::iter::from_fn(|| finder.anywhere(&mut rng)).take(PARTS) {
            for found in finder.matches(&part).take(TRIES) {
                let puzzle = Puzzle::new(tables, found?.position.into())?;
                let is_new = |new: &Puzzle| puzzles.iter().all(|known| known.state != new.state);
                if let Some(puzzle) = puzzle.filter(|it| it.is_within(&self.plies) && is_new(it)) {
                    puzzles.push(puzzle);
                    break;
                }
            }
            if puzzles.len() >= self.count {
                break;
            }
        }
        if puzzles.is_empty() { Err(NoPuzzles::NotFound) } else { Ok(puzzles) }
    }
}

/// If the folder has none it is the whole game, so that the search says what is missing.
fn even_endgames(tables: &Tablebase) -> Result<Selection, Error> {
    let mut held = Vec::from_iter(tables.tables()?.iter().map(|table| table.id().material()));
    held.retain(|it: &Material| it.hands_are_empty() && it.men[0].abs_diff(it.men[1]) <= 2);
    Ok(if held.is_empty() { Selection::Game } else { Selection::Tables(held) })
}
