//! `merels.Game`, and the numbers of actions.

use std::collections::BTreeMap;

use merels::Point;
use merels::unstable::{Diagram, Move};
use pyo3::prelude::*;

use crate::errors::{InvalidInputError, raise};

/// A game and its rules, written as on the command line: Game("nine --no-flying").
#[pyclass(module = "merels", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Game(pub merels::Game);

/// A `Game`, or the text of one.
impl FromPyObject<'_, '_> for Game {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Game> {
        match given.cast::<Game>() {
            Ok(game) => Ok(*game.get()),
            Err(_) => {
                given.extract::<String>()?.parse().map(Game).map_err(raise::<InvalidInputError>)
            }
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(game: Game) -> Game {
        game
    }

    /// The men that the first player and the second start with.
    #[getter]
    fn men(&self) -> (u8, u8) {
        self.0.men().into()
    }

    /// The name of each point of the board, by its number. That is its bit in a set of men.
    #[getter]
    fn points(&self) -> BTreeMap<u8, String> {
        let board = self.0.rules().board;
        board.points().iter().map(|point| (point.number(), board.point_name(point))).collect()
    }

    /// The empty board, as SVG.
    fn svg(&self) -> String {
        Diagram::new(self.0.rules(), None).to_string()
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.__str__(),)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}')", self.0)
    }
}

/// One act of the hand: a point, to place on or to remove from, or `24 + 24 * from + to`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Action(pub u16);

impl Action {
    const POINTS: u16 = 24;
    pub const COUNT: usize = 600;

    pub fn of(act: Move) -> Action {
        let number = |point: Point| u16::from(point.number());
        Action(match act.step() {
            Some(step) => {
                step.from().map_or(0, |from| Action::POINTS * (1 + number(from)))
                    + number(step.to())
            }
            None => act.removals().next().map_or(0, number),
        })
    }
}
