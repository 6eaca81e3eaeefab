//! Building tables.
//!
//! A game's tables fall into [`Unit`]s of work, which a [`Plan`] puts in an order in which each
//! finds its inputs on the disk. An [`Engine`] solves one unit at a time.

mod engine;
mod plain;
mod plan;
mod quiet;
mod stop;
mod unit;
mod wide;

pub use engine::{Engine, Method};
pub use plan::Plan;
pub use stop::Stop;
pub use unit::Unit;
