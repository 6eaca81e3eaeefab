//! What players do with tables: opponents, reviews, exercises, puzzles and diagrams.

mod diagram;
mod exercise;
mod player;
mod puzzle;
mod review;
mod search;
mod setup;
mod study;
mod summary;
mod traps;

pub use diagram::{Diagram, Layout};
pub use exercise::{Exercise, NoExercise};
pub use player::{Level, Player, Traps};
pub use puzzle::{NoPuzzles, Puzzle, Recipe, Sheet, Slips};
pub use review::Review;
pub use study::Study;
pub use summary::{GameRow, Grid, Summary};
pub use traps::{analyse_with_traps, rank_draws};
