//! The part of `merels.Tablebase` that needs no NumPy.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use merels::unstable::{Level, Limits, Player, Referee, Review, State, Traps};
use merels::{Error, Material, Measure};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};

use crate::arrays::{self, Columns, Rows};
use crate::errors::{self, InvalidInputError, InvalidPositionError, raise};
use crate::game::Game;
use crate::position::Position;
use crate::threads::briefly;
use crate::value::Value;

#[pyclass(module = "merels._native", frozen, subclass)]
pub struct Tablebase {
    /// The game that the tables are for.
    #[pyo3(get)]
    game: Game,
    /// It is `None` once it is closed.
    readers: Mutex<Option<Readers>>,
}

struct Readers {
    all: Arc<merels::Tablebase>,
    /// For arrays of the dtz, in which a depth or a bare result must not take its place.
    quick: Arc<merels::Tablebase>,
}

impl Tablebase {
    fn open(&self) -> PyResult<Arc<merels::Tablebase>> {
        self.open_for(Measure::Depth)
    }

    fn open_for(&self, measure: Measure) -> PyResult<Arc<merels::Tablebase>> {
        match &*self.readers.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(readers) if measure == Measure::Dtz => Ok(readers.quick.clone()),
            Some(readers) => Ok(readers.all.clone()),
            None => Err(raise::<InvalidInputError>("the tablebase is closed")),
        }
    }

    /// The game so far, if `given` is a `Position` and not the text of one.
    fn referee_of<'a>(&self, given: &'a Bound<'_, PyAny>) -> PyResult<Option<&'a Referee>> {
        match given.cast::<Position>().map(|position| &position.get().0) {
            Ok(referee) if referee.game() != self.game.0 => {
                Err(raise::<InvalidPositionError>(format_args!(
                    "the position is one of {}, and the tables are those of {}",
                    referee.game(),
                    self.game.0
                )))
            }
            referee => Ok(referee.ok()),
        }
    }

    fn state_of(&self, given: &Bound<'_, PyAny>) -> PyResult<State> {
        if let Some(referee) = self.referee_of(given)? {
            return Ok(*referee.state());
        }
        let setup = self.game.0.parse_setup(&given.cast::<PyString>()?.to_cow()?);
        Ok(setup.map_err(raise::<InvalidPositionError>)?.state)
    }

    /// Does `work` for the position that is `given`, without the interpreter's lock.
    fn ask<T: Send>(
        &self,
        given: &Bound<'_, PyAny>,
        work: impl FnOnce(&merels::Tablebase, &State) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (tables, state) = (self.open()?, self.state_of(given)?);
        briefly(given.py(), || work(&tables, &state)).map_err(errors::of_tables)
    }
}

#[pymethods]
impl Tablebase {
    #[new]
    #[pyo3(signature = (folder, game, cache = None))]
    fn new(folder: PathBuf, game: Game, cache: Option<usize>) -> Tablebase {
        let open = || match cache {
            Some(bytes) => merels::Tablebase::with_cache(&folder, game.0, bytes),
            None => merels::Tablebase::open(&folder, game.0),
        };
        let readers = Readers { all: open().into(), quick: open().limited_to(Measure::Dtz).into() };
        Tablebase { game, readers: Mutex::new(Some(readers)) }
    }

    /// The value of `position` for the side to act. It is a Position, or text in any notation.
    fn probe(&self, position: &Bound<'_, PyAny>) -> PyResult<Value> {
        self.ask(position, |tables, state| tables.appraise(state).map(Value::from))
    }

    /// Every way to finish the turn, with its value for the player who makes it, the best first.
    fn turns(&self, position: &Bound<'_, PyAny>) -> PyResult<Vec<(String, Value)>> {
        self.ask(position, |tables, state| {
            let board = tables.game().rules().board;
            let valued = |(played, value)| {
                Ok((board.move_name(played), tables.appraise_move(state, played, value)?.into()))
            };
            tables.moves(state)?.into_iter().map(valued).collect()
        })
    }

    /// Perfect play, each turn with its value: to the end of a win or loss, and in a draw until a
    /// position comes back or 100 plies have passed.
    fn line(&self, position: &Bound<'_, PyAny>) -> PyResult<Vec<(String, Value)>> {
        let line = self.ask(position, merels::Tablebase::line)?;
        Ok(line.moves.into_iter().map(|turn| (turn.name, turn.value.into())).collect())
    }

    /// The turn of a player of this `level`, or None if the game is over.
    ///
    /// The levels are random, easy, medium, hard, expert and perfect. The same `seed` gives the same
    /// turn. With `traps`, perfect takes the draw in which an opponent is likeliest to err. With
    /// `referee`, it minds that a third repetition or 100 quiet plies draw the game.
    #[pyo3(signature = (position, level = "perfect", *, seed = None, traps = true, referee = true))]
    fn choose(
        &self,
        position: &Bound<'_, PyAny>,
        level: &str,
        seed: Option<u64>,
        traps: bool,
        referee: bool,
    ) -> PyResult<Option<String>> {
        let level: Level = level.parse().map_err(raise::<InvalidInputError>)?;
        // A generator of our own would give forked workers the same turns.
        let drawn = || {
            let bytes = position.py().import("os")?.call_method1("urandom", (8,))?;
            bytes.extract().map(u64::from_le_bytes)
        };
        let mut player = Player::new(level, seed.map_or_else(drawn, Ok)?);
        player.traps = Traps::new(traps, false);
        let (game, so_far) = (self.game.0, self.referee_of(position)?.filter(|_| referee));
        let unlimited = Limits { repetition: false, quiet: None, endgame_quiet: None };
        let limits = if referee { Limits::usual(game.rules()) } else { unlimited };
        self.ask(position, |tables, &state| {
            let fresh = Referee::new(game, state.into(), limits);
            let chosen = player.choose(tables, so_far.unwrap_or(&fresh))?;
            Ok(chosen.map(|played| game.rules().board.move_name(played)))
        })
    }

    /// The counts of each table that there is: the men of the mover and his opponent, and their hands.
    fn tables(&self, py: Python<'_>) -> PyResult<Vec<(u8, u8, u8, u8)>> {
        let tables = self.open()?;
        let held = briefly(py, || tables.tables()).map_err(errors::of_tables)?;
        let mut counts = Vec::from_iter(held.iter().map(|table| table.id().material()));
        counts.dedup();
        Ok(counts.into_iter().map(|Material { men: [a, b], hands: [c, d] }| (a, b, c, d)).collect())
    }

    /// Closes its files. Calls that are running go on to their end.
    fn close(&self, py: Python<'_>) {
        let readers = self.readers.lock().unwrap_or_else(PoisonError::into_inner).take();
        briefly(py, || drop(readers));
    }

    /// The JSON of `merels review` for each game in `record`.
    fn _review(
        &self,
        py: Python<'_>,
        record: &[u8],
        format: Option<&str>,
    ) -> PyResult<Vec<String>> {
        let (tables, format) = (self.open()?, format.map(str::parse).transpose());
        let format = format.map_err(raise::<InvalidInputError>)?.unwrap_or_default();
        let records = briefly(py, || Review::records(&tables, record, format));
        let mut reviews = Vec::new();
        for record in records.map_err(raise::<InvalidInputError>)? {
            py.check_signals()?;
            let review = briefly(py, || {
                let game = record.referee.game();
                let other = (game != tables.game())
                    .then(|| merels::Tablebase::open(tables.folder().root(), game));
                Review::sighted(other.as_ref().unwrap_or(&tables), &record)
            });
            reviews.push(
                serde_json::to_string(&review.map_err(errors::of_tables)?)
                    .expect("every key is a string"),
            );
        }
        Ok(reviews)
    }

    fn _check(&self, py: Python<'_>, columns: Columns<'_>) -> PyResult<()> {
        arrays::check(py, &*self.open()?, &Rows::new(&columns))
    }

    fn _values<'py>(
        &self,
        py: Python<'py>,
        columns: Columns<'py>,
        dtz: bool,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
        let (measure, rows) = (measure(dtz), Rows::new(&columns));
        arrays::values(py, &*self.open_for(measure)?, &rows, measure, threads)
    }

    fn _actions<'py>(
        &self,
        py: Python<'py>,
        columns: Columns<'py>,
        dtz: bool,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
        let (measure, rows) = (measure(dtz), Rows::new(&columns));
        arrays::actions(py, &*self.open_for(measure)?, &rows, measure, threads)
    }

    fn _sample<'py>(
        &self,
        py: Python<'py>,
        counts: [u8; 4],
        count: usize,
        seed: u64,
        symmetries: bool,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let ([a, b, c, d], tables) = (counts, self.open()?);
        crate::sample::sample(
            py,
            &tables,
            Material { men: [a, b], hands: [c, d] },
            count,
            seed,
            symmetries,
        )
    }
}

fn measure(dtz: bool) -> Measure {
    if dtz { Measure::Dtz } else { Measure::Depth }
}
