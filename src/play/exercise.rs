//! Finding positions to practise: wins of a given length, in which few turns win.
//!
//! Perfect play from a win passes through a win of every shorter length. So a position is drawn
//! from the tables at random and, if it is decided in somewhat more plies than wanted, played down
//! to that length. That finds far more than drawing alone, and the men stand as after real play.
//!
//! Where there are only quick tables, the length is a dtz: the task is to force the next removal.

use std::cmp::Reverse;

use rand::prelude::*;

use crate::game::{Catalog, Game, Measure, Outcome, Plies, Position, Side, TableId, Value};
use crate::probe::Tablebase;
use crate::table::Error;
use crate::table::index::Index;

/// How many positions are drawn at most, which bounds the work of one request.
const DRAWS: usize = 4000;
/// How many candidates are compared before the best will do, though many of its turns win.
const CANDIDATES: usize = 100;
/// The most plies that a position is played down.
const LONGEST_DESCENT: u16 = 12;

/// A position in which the side to move wins.
pub struct Exercise {
    pub position: Position,
    pub turns: usize,
    /// The turns that win, however slowly.
    pub winning: usize,
}

/// Why there is no exercise.
#[derive(Debug, thiserror::Error)]
pub enum NoExercise {
    #[error("an exercise is a win of a given depth, and these tables hold no depths")]
    NoDepths,
    #[error("no win in {0} was found in the tables of {1}; try a shorter one")]
    NotFound(Plies, Game),
    #[error(transparent)]
    Table(#[from] Error),
}

impl Exercise {
    /// Whether a guess is unlikely to solve it.
    fn is_hard(&self) -> bool {
        self.winning <= 2 && self.winning * 5 <= self.turns
    }

    /// Orders exercises, the hardest first. A share alone would favour any position with flights.
    fn ease(&self) -> impl Ord + use<> {
        (self.winning * 3 > self.turns, self.winning, Reverse(self.turns))
    }

    /// A win in exactly `plies`, or with that dtz if the folder has no depths.
    pub fn find(
        tables: &Tablebase,
        plies: Plies,
        rng: &mut impl Rng,
    ) -> Result<Exercise, NoExercise> {
        let (measure, sources) = sources(tables, plies)?;
        let mut candidates = Vec::new();
        for _ in 0..DRAWS {
            let Some(&table) = sources.choose(rng) else { break };
            match descend(tables, draw(table, rng), measure, plies) {
                Ok(Some(exercise)) if exercise.is_hard() => return Ok(exercise),
                Ok(Some(exercise)) => candidates.push(exercise),
                // Where only a part of the game is kept, some lines leave it.
                Ok(None) | Err(Error::Missing { .. }) => {}
                Err(error) => return Err(error.into()),
            }
            if candidates.len() == CANDIDATES {
                break;
            }
        }
        candidates
            .into_iter()
            .min_by_key(Exercise::ease)
            .ok_or(NoExercise::NotFound(plies, tables.game()))
    }
}

/// The best measure that there is, and its tables with wins that are long enough: of those the most
/// like a close endgame.
fn sources(tables: &Tablebase, plies: Plies) -> Result<(Measure, Vec<TableId>), NoExercise> {
    let unlikeness = |table: &TableId| {
        let [mover, opponent] = table.material().totals();
        (!table.material().hands_are_empty(), mover.abs_diff(opponent) > 2)
    };
    let held = tables.tables()?;
    if held.is_empty() {
        let first = Catalog::new(tables.game()).tables()[0];
        return Err(Error::missing(tables.game(), tables.folder().root(), first, false).into());
    }
    let is_held = |&measure: &Measure| held.iter().any(|table| table.has_distances(measure));
    let measure = Measure::ALL.into_iter().find(is_held).ok_or(NoExercise::NoDepths)?;
    let measured = held.iter().filter(|table| table.has_distances(measure));
    let deep = measured.filter(|table| table.longest_win() >= Some(plies));
    let mut sources: Vec<_> = deep.map(|table| table.id()).collect();
    let least = sources.iter().map(unlikeness).min();
    sources.retain(|table| Some(unlikeness(table)) == least);
    Ok((measure, sources))
}

/// Any position of `table`, with either colour to move.
fn draw(table: TableId, rng: &mut impl Rng) -> Position {
    let index = Index::of(table);
    let arrangement = index.arrangement(rng.random_range(0..index.len()));
    let (men, [mover, opponent]) = (arrangement, table.material().hands);
    let position = if rng.random() {
        Position::new([men.mover, men.opponent], [mover, opponent], Side::White)
    } else {
        Position::new([men.opponent, men.mover], [opponent, mover], Side::Black)
    };
    position.expect("no two men of an arrangement share a point")
}

/// The win in `plies` that perfect play from `position` soon comes to, if it comes to one.
fn descend(
    tables: &Tablebase,
    mut position: Position,
    measure: Measure,
    plies: Plies,
) -> Result<Option<Exercise>, Error> {
    let distance = tables.probe(&position)?.distance(measure);
    let surplus = distance.and_then(|distance| distance.0.checked_sub(plies.0));
    let Some(surplus) = surplus.filter(|&surplus| surplus <= LONGEST_DESCENT) else {
        return Ok(None);
    };
    for _ in 0..surplus {
        let Some((turn, _)) = tables.best_turn(&position)? else { return Ok(None) };
        position = position.play(turn);
    }
    let turns = tables.turns(&position)?;
    let winning = turns.iter().filter(|(_, value)| value.outcome() == Outcome::Win).count();
    let exact =
        turns.first().is_some_and(|&(_, best)| best == Value::new(Outcome::Win, measure, plies));
    Ok(exact.then_some(Exercise { position, turns: turns.len(), winning }))
}
