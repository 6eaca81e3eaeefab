//! What players do with tables: opponents, reviews, exercises and diagrams.

mod diagram;
mod exercise;
mod player;
mod review;
mod search;
mod traps;

pub use diagram::{Diagram, Layout};
pub use exercise::{Exercise, NoExercise};
pub use player::{Level, Player, Traps};
pub use review::Review;
pub use traps::{analyse_with_traps, rank_draws};
