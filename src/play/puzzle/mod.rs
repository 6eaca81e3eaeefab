//! Positions in which just one turn wins or saves the game, and sheets of them to print.

mod search;
mod sheet;
mod slips;
mod task;

pub use self::search::Recipe;
pub use self::sheet::Sheet;
pub use self::slips::Slips;
pub use self::task::{NoPuzzles, Puzzle};
