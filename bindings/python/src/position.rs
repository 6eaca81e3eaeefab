//! `merels.Position`.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use merels::Side;
use merels::unstable::{Catalog, Diagram, Limits, Referee, State};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::errors::{self, IllegalTurnError, InvalidPositionError, raise};
use crate::game::{Action, Game};
use crate::value::Value;

/// A position of a game, with the turns that led to it. It never changes.
///
/// It is read from `text` in any notation, or is the start, and then `moves` are played. Between a mill
/// and its removal the same side is still to act.
#[pyclass(module = "merels", frozen, eq, hash)]
pub struct Position(pub Referee);

impl Position {
    fn rules(&self) -> merels::Rules {
        self.0.game().rules()
    }

    fn state(&self) -> &State {
        self.0.state()
    }

    fn both<T>(&self, of: impl Fn(&merels::Position, Side) -> T) -> (T, T) {
        [self.state().side(), !self.state().side()]
            .map(|side| of(self.state().position(), side))
            .into()
    }
}

/// Two are equal if they are written alike, however they arose.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.0.game() == other.0.game() && self.__str__() == other.__str__()
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state().hash(hasher);
    }
}

/// Checks that `state` is one of `game`. Listing a game's counts takes far longer than all else here.
fn check(game: merels::Game, state: &State) -> PyResult<()> {
    thread_local! {
        static LAST: RefCell<Option<Catalog>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| {
        last.take_if(|catalog| catalog.game() != game);
        last.get_or_insert_with(|| Catalog::new(game))
            .check_state(state)
            .map_err(raise::<InvalidPositionError>)
    })
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (game, text = None, moves = ""))]
    fn new(game: Game, text: Option<&str>, moves: &str) -> PyResult<Position> {
        let Game(game) = game;
        let start = text.map_or(Ok(game.start().into()), |text| game.parse_setup(text));
        let start = start.map_err(raise::<InvalidPositionError>)?;
        check(game, &start.state)?;
        let mut referee = Referee::new(game, start, Limits::usual(game.rules()));
        if !moves.is_empty() {
            referee.play_list(moves).map_err(errors::of_turn)?;
            check(game, &referee.start().state)?;
        }
        Ok(Position(referee))
    }

    #[getter]
    fn game(&self) -> Game {
        Game(self.0.game())
    }

    /// "white" or "black": the side that acts next.
    #[getter]
    fn side(&self) -> &'static str {
        self.state().side().name()
    }

    /// The men on the board as sets of bits, the mover's first.
    #[getter]
    fn men(&self) -> (u32, u32) {
        self.both(|position, side| position.men(side).bits())
    }

    /// The men that are yet to be placed, the mover's first.
    #[getter]
    fn hands(&self) -> (u8, u8) {
        self.both(merels::Position::hand)
    }

    /// The men that the mover has yet to remove. It is 0 between turns.
    #[getter]
    fn removals(&self) -> u8 {
        self.state().owed()
    }

    /// The plies just played that neither placed a man nor removed one.
    #[getter]
    fn quiet_plies(&self) -> u32 {
        self.state().position().quiet_plies()
    }

    /// The turns that have been played since the position was read.
    #[getter]
    fn history(&self) -> Vec<String> {
        self.0.turns().iter().map(|played| self.rules().board.move_name(played.turn)).collect()
    }

    /// The value for the mover if the rules have ended the game, and otherwise None.
    fn outcome(&self) -> Option<Value> {
        self.state().finished(self.rules()).map(|value| Value { dtz: None, ..value.into() })
    }

    /// How the game has ended, in words, or None. This counts a third repetition and 100 quiet plies,
    /// as a referee would.
    fn ending(&self) -> Option<String> {
        self.0.ending().map(|ending| ending.to_string())
    }

    /// Every way to finish the turn, such as "d6", "d6-d5" or "g7xf4".
    fn legal_turns(&self) -> Vec<String> {
        let moves = self.state().moves(self.rules()).into_iter();
        moves.map(|(played, _)| self.rules().board.move_name(played)).collect()
    }

    /// The number of every legal action, in ascending order. A mill's removal is an action of its own.
    fn legal_actions(&self) -> Vec<u16> {
        let mut actions =
            Vec::from_iter(self.state().acts(self.rules()).iter().map(|it| Action::of(it.0).0));
        actions.sort_unstable();
        actions
    }

    /// The action that `turn` begins with.
    fn action(&self, turn: &str) -> PyResult<u16> {
        let played = self.rules().board.parse_move(turn).map_err(errors::of_turn)?;
        self.state().try_move(self.rules(), played).map_err(errors::of_turn)?;
        Ok(Action::of(played.first_part()).0)
    }

    /// The position after `turns`. Each is the text of a turn or of a part of one, or an action.
    #[pyo3(signature = (*turns))]
    fn play(&self, turns: Vec<Bound<'_, PyAny>>) -> PyResult<Position> {
        let mut referee = self.0.clone();
        for turn in turns {
            let played = match turn.cast::<PyString>() {
                Ok(text) => {
                    self.rules().board.parse_move(&text.to_cow()?).map_err(errors::of_turn)?
                }
                Err(_) if turn.is_instance_of::<PyBool>() => {
                    return Err(PyTypeError::new_err("a turn is text or a number, not a bool"));
                }
                Err(_) => {
                    let number: i64 = turn.extract()?;
                    let mut acts =
                        referee.state().acts(self.rules()).into_iter().map(|(act, _)| act);
                    let position = || self.rules().state_text(referee.state());
                    let refusal = || {
                        raise::<IllegalTurnError>(format_args!(
                            "the action {number} is illegal in {}",
                            position()
                        ))
                    };
                    acts.find(|&act| i64::from(Action::of(act).0) == number).ok_or_else(refusal)?
                }
            };
            referee.try_move(played).map_err(errors::of_turn)?;
        }
        Ok(Position(referee))
    }

    /// Sanmill's FEN, or None on the board of 16 points.
    fn fen(&self) -> Option<String> {
        self.0.fen()
    }

    /// The board with its men, as SVG.
    fn svg(&self) -> String {
        Diagram::new(self.rules(), Some(*self.state())).to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    /// The text of the start has all that is known of it, where ours leaves out what does not matter.
    fn __getnewargs__(&self) -> (Game, String, String) {
        let start = self.0.start();
        let text = start.fen(self.rules()).filter(|_| start.number != 1).unwrap_or_else(|| {
            let (text, quiet) =
                (self.rules().state_text(&start.state), start.state.position().quiet_plies());
            if text.contains("quiet=") { text } else { format!("{text} quiet={quiet}") }
        });
        (self.game(), text, self.history().join(" "))
    }

    fn __str__(&self) -> String {
        self.rules().state_text(self.state())
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', '{}')", self.0.game(), self.__str__())
    }
}
