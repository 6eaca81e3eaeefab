//! Values and ranked turns, from a folder of tables.

#[doc(hidden)]
mod analysis;
mod appraisal;
mod cache;
#[doc(hidden)]
mod clock;
#[doc(hidden)]
mod guidance;
mod held;
mod pocket;
mod ranking;
mod search;
mod tablebase;
mod words;

pub use analysis::{Analysis, Line, LineEnd};
pub use appraisal::{Appraisal, Dtz};
pub use clock::{LimitWarning, TableChoice, Timed};
pub use held::HeldTable;
pub use ranking::{Ranking, Replies};
pub use tablebase::Tablebase;
pub use words::NO_DEPTHS;
