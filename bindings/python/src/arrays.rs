//! Labelling arrays. They come and go as bytes, which `python/merels/_tablebase.py` converts.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use merels::unstable::{State, Stop};
use merels::{Error, Measure, PointSet, Position, Side, Tablebase};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use rayon::prelude::*;

use crate::errors::{self, InvalidPositionError, raise};
use crate::game::Action;
use crate::threads::{on_pool, pool};
use crate::value::Value;

/// The name of each column, and the most that it may hold.
const COLUMNS: [(&str, u32); 6] = [
    ("mover", (1 << 24) - 1),
    ("opponent", (1 << 24) - 1),
    ("mover_hand", 12),
    ("opponent_hand", 12),
    ("removals", 3),
    ("quiet", u32::MAX),
];

/// Each has an `i64` for every row.
pub type Columns<'py> = [Bound<'py, PyBytes>; COLUMNS.len()];

pub struct Rows<'a>([&'a [[u8; 8]]; COLUMNS.len()]);

impl<'a> Rows<'a> {
    pub fn new(columns: &'a Columns<'_>) -> Rows<'a> {
        Rows(columns.each_ref().map(|column| column.as_bytes().as_chunks().0))
    }

    fn len(&self) -> usize {
        self.0[0].len()
    }

    /// All rows, or the exception for the first that is not a position of the game.
    fn states(&self, tables: &Tablebase) -> PyResult<Vec<State>> {
        let rows = (0..self.len()).into_par_iter();
        if let Some(states) = rows.clone().map(|row| self.state(tables, row).ok()).collect() {
            return Ok(states);
        }
        let fault = rows
            .find_map_first(|row| Some(format!("row {row}: {}", self.state(tables, row).err()?)));
        Err(raise::<InvalidPositionError>(fault.unwrap_or_default()))
    }

    fn state(&self, tables: &Tablebase, row: usize) -> Result<State, String> {
        let mut cells = [0; COLUMNS.len()];
        for ((cell, column), (name, most)) in cells.iter_mut().zip(self.0).zip(COLUMNS) {
            let number =
                u32::try_from(i64::from_ne_bytes(column[row])).ok().filter(|&it| it <= most);
            *cell = number.ok_or_else(|| format!("{name} is not from 0 to {most}"))?;
        }
        let [mover, opponent, mover_hand, opponent_hand, removals, quiet] = cells;
        let (men, hands) =
            ([mover, opponent].map(PointSet::from_bits), [mover_hand as u8, opponent_hand as u8]);
        let position = Position::new(men, hands, Side::White).map_err(|it| it.to_string())?;
        let state = State::owing(tables.game().rules(), position, removals as u8)
            .map_err(|it| it.to_string())?;
        tables.check_state(&state).map_err(|it| format!("{it}; the mover is White here"))?;
        Ok(state.with_quiet_plies(quiet))
    }
}

/// A result as `i8` and a distance as `i16`.
#[derive(Clone, Copy)]
struct Label(i8, i16);

impl Label {
    /// For an action that is not legal. No caller can take it for a draw.
    const NONE: Label = Label(-2, -1);

    fn of(value: merels::Value, measure: Measure) -> Label {
        let Value { wdl, plies, dtz } = value.into();
        Label(wdl, if measure == Measure::Dtz { dtz } else { plies }.map_or(-1, |it| it as i16))
    }

    fn arrays<'py>(py: Python<'py>, labels: &[Label]) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
        let results = PyByteArray::new_with(py, labels.len(), |bytes| {
            bytes.iter_mut().zip(labels).for_each(|(byte, label)| *byte = label.0.cast_unsigned());
            Ok(())
        });
        let distances = PyByteArray::new_with(py, 2 * labels.len(), |bytes| {
            let pairs = bytes.as_chunks_mut().0.iter_mut();
            pairs.zip(labels).for_each(|(pair, label)| *pair = label.1.to_ne_bytes());
            Ok(())
        });
        Ok([results?, distances?])
    }
}

/// Raises the exception for the first row that is no position, if there is one.
pub fn check(py: Python<'_>, tables: &Tablebase, rows: &Rows) -> PyResult<()> {
    on_pool(py, pool(None, 1)?, |_| rows.states(tables).map(drop))?
}

/// The value of each row.
pub fn values<'py>(
    py: Python<'py>,
    tables: &Tablebase,
    rows: &Rows,
    measure: Measure,
    threads: Option<NonZeroUsize>,
) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
    let labels = on_pool(py, pool(threads, rows.len() / 64)?, |stop| {
        let states = rows.states(tables)?;
        let value = |tables: &Tablebase, state: &State| {
            tables.value_in(measure, state).map(|it| Label::of(it, measure))
        };
        try_all(tables, &states, stop, |place, state| (place, state.position()), value)
    })??;
    Label::arrays(py, &labels)
}

/// The value of each action in each row, which is that of the best turn that it begins.
pub fn actions<'py>(
    py: Python<'py>,
    tables: &Tablebase,
    rows: &Rows,
    measure: Measure,
    threads: Option<NonZeroUsize>,
) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
    /// Their turns take some hundred megabytes at most.
    const ROWS_AT_ONCE: usize = 1 << 15;
    let rules = tables.game().rules();
    let labels = on_pool(py, pool(threads, rows.len() / 4)?, |stop| {
        let states = rows.states(tables)?;
        let mut labels = errors::room_for(states.len() * Action::COUNT)?;
        labels.resize(states.len() * Action::COUNT, Label::NONE);
        for first in (0..states.len()).step_by(ROWS_AT_ONCE).take_while(|_| !stop.is_requested()) {
            let ends = |row: usize| {
                let ends = move |(act, after): (_, State)| {
                    let ends = if after.owed() == 0 {
                        vec![after]
                    } else {
                        Vec::from_iter(after.moves(rules).iter().map(|it| it.1.into()))
                    };
                    ends.into_iter().map(move |end| (row, Action::of(act), end))
                };
                states[row].acts(rules).into_iter().flat_map(ends)
            };
            let batch = first..states.len().min(first + ROWS_AT_ONCE);
            let ends: Vec<(usize, Action, State)> =
                batch.into_par_iter().flat_map_iter(ends).collect();
            let worth = |tables: &Tablebase, (row, _, end): &(usize, Action, State)| {
                tables.worth_in(measure, &states[*row], end)
            };
            let values =
                try_all(tables, &ends, stop, |_, (row, _, end)| (*row, end.position()), worth)?;
            let valued = Vec::from_iter(
                ends.iter()
                    .map(|&(row, action, _)| row * Action::COUNT + usize::from(action.0))
                    .zip(values),
            );
            for turns in valued.chunk_by(|a, b| a.0 == b.0) {
                let best = turns.iter().map(|it| it.1).max().expect("no chunk is empty");
                labels[turns[0].0] = Label::of(best, measure);
            }
        }
        PyResult::Ok(labels)
    })??;
    Label::arrays(py, &labels)
}

/// The answer for each of `items`, or the exception for the first row that has none. `locate` gives
/// the row of an item and the position that is probed for it. After a `stop` the answers mean nothing.
fn try_all<T: Sync, R: Send>(
    tables: &Tablebase,
    items: &[T],
    stop: &Stop,
    locate: impl for<'a> Fn(usize, &'a T) -> (usize, &'a Position) + Sync,
    answer: impl Fn(&Tablebase, &T) -> Result<R, Error> + Sync,
) -> PyResult<Vec<R>> {
    let (first_bad, faults) = (AtomicUsize::new(usize::MAX), Mutex::new(Vec::new()));
    let try_one = |tables: &Tablebase, place, item: &T| {
        let row = locate(place, item).0;
        if row >= first_bad.load(Relaxed) || stop.is_requested() {
            return None;
        }
        let note = |error| {
            first_bad.fetch_min(row, Relaxed);
            faults.lock().expect("no holder panics").push((row, error));
        };
        answer(tables, item).map_err(note).ok()
    };
    let answers = tables.map_in_file_order(items, |item| Some(locate(0, item).1), try_one);
    match faults.into_inner().expect("no holder panics").into_iter().min_by_key(|fault| fault.0) {
        Some((row, error)) => Err(errors::of_row(row, &error)),
        None => Ok(answers.into_iter().flatten().collect()),
    }
}
