//! Values and ranked turns, from a folder of tables.

#[doc(hidden)]
mod analysis;
mod appraisal;
mod cache;
#[doc(hidden)]
mod clock;
mod ranking;
mod search;
mod tablebase;
mod words;

pub use analysis::{Analysis, Line, LineEnd};
pub use appraisal::{Appraisal, Dtz};
pub use clock::{LimitWarning, TableChoice, Timed};
pub use ranking::{Ranking, Replies};
pub use tablebase::{HeldTable, Tablebase};
pub use words::NO_DEPTHS;
