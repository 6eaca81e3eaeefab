//! A solver and endgame database for the mill games: Five, Six, Nine, Eleven and Twelve Men's
//! Morris, Lasker Morris and Morabaraba.
//!
//! Build the tables of a game once, with `merels solve five` or the `solve` function. A
//! [`Tablebase`] then gives the [`Value`] of any [`Position`], and the best [`Turn`] in it:
//!
//! ```
//! use merels::{Game, Outcome, Tablebase};
//!
//! # #[cfg(feature = "solve")] {
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! # merels::solve(folder, Game::new(Game::FIVE.rules(), [3, 3])?)?;
//! let game = Game::FIVE;
//! let tables = Tablebase::open(folder, game);
//! let position = game.parse_position("a5,c5,b2 e1,d4,a3 0 0 w")?;
//! let (turn, value) = tables.best_turn(&position)?.expect("the game is not over");
//! assert_eq!(value.outcome(), Outcome::Win);
//! assert!(game.rules().board.turn_name(turn).starts_with("b2-e5x"));
//! assert!(game.rules().finished(&position.play(turn)).is_some());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Probing from an engine
//!
//! Threads share one tablebase, and with it one cache of a size that you choose. A position needs
//! no text: see [`Point`] for the numbers of the bits. A table that the folder lacks is an
//! [`Error::Missing`] and never a draw, so a search can go on without it.
//!
//! ```
//! use merels::{Error, Game, PointSet, Position, Side, Tablebase};
//!
//! # #[cfg(feature = "solve")] {
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! # merels::solve(folder, Game::new(Game::FIVE.rules(), [3, 3])?)?;
//! // This folder has the endgame of three men against three, and not the opening.
//! let tables = Tablebase::with_cache(folder, Game::FIVE, 16 << 20);
//! let men = [0b0001_0011, 0b0110_1000].map(PointSet::from_bits);
//! let endgame = Position::new(men, [0, 0], Side::White)?;
//! std::thread::scope(|scope| {
//!     scope.spawn(|| assert_eq!(tables.probe(&endgame).unwrap().to_string(), "win in 1"));
//!     scope.spawn(|| {
//!         assert!(matches!(tables.probe(&Game::FIVE.start()), Err(Error::Missing { .. })));
//!     });
//! });
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Move limits and the return ban
//!
//! [`Position::play`] keeps what these rules ask about the turns before, and moves, values and text
//! all go by it. Equality does not, so it is no key for a cache of values under such rules.
//!
//! ```
//! use merels::{Game, Side};
//!
//! let rules = Game::MORABARABA.rules();
//! let before = Game::MORABARABA.parse_position("a7,d7,g7,b6,f6 a1,d1,b2,e4 0 0 w")?;
//! let after = before.play(rules.parse_turn(&before, "d7-d6xd1")?);
//! assert!(rules.banned_turn(&after, Side::White).is_some());
//! let later = after.play(rules.parse_turn(&after, "e4-f4")?);
//! assert_eq!(rules.position_text(&later), "a7,b6,d6,f6,g7 a1,b2,f4 0 0 w quiet=1 ban=d6-d7");
//! assert!(rules.parse_turn(&later, "d6-d7xa1").is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none (`default-features = false`) | rules, notation and probing |
//! | `play` | searches, opponents, reviews, exercises and diagrams, for the project's own bindings |
//! | `solve` | the functions `solve` and `solve_quick`, which build tables |
//! | `cli` (the default) | both, and the `merels` program with its server |

#[cfg(feature = "play")]
#[doc(hidden)]
mod api;
#[cfg(feature = "cli")]
mod app;
#[cfg(feature = "solve")]
#[doc(hidden)]
mod build;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "play")]
#[doc(hidden)]
mod find;
mod game;
#[cfg(feature = "play")]
#[doc(hidden)]
mod play;
mod probe;
#[doc(hidden)]
mod table;
mod text;
#[cfg(feature = "solve")]
mod vector;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::cli;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub use app::fuzz;
#[cfg(feature = "solve")]
#[doc(inline)]
pub use build::{SolveError, solve, solve_quick};
pub use game::{
    Board, Capture, DoubleMill, FullBoard, Game, InvalidGame, InvalidPosition, Material, Measure,
    Outcome, Plies, Point, PointSet, Position, Rules, Side, TableId, Turn, Value,
};
pub use probe::{HeldTable, Tablebase};
#[doc(inline)]
pub use table::Error;
pub use text::ParseError;

/// What the project's own bindings build on. Any release may change it.
#[doc(hidden)]
pub mod unstable {
    #[cfg(feature = "play")]
    pub use crate::api::{Answer, ApiError, Call, Library, Params, Route, StatusCode};
    #[cfg(feature = "solve")]
    pub use crate::build::{pack, pocket::Packer, solve::Stop, store};
    #[cfg(feature = "play")]
    pub use crate::find::*;
    pub use crate::game::*;
    #[cfg(feature = "play")]
    pub use crate::play::*;
    pub use crate::probe::*;
    pub use crate::table::*;
    #[cfg(feature = "play")]
    pub use crate::text::record;
}
