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
mod key;
mod pocket;
mod ranking;
mod replies;
mod search;
mod tablebase;
mod words;

pub use analysis::{Analysis, Line, LineEnd, ValuedMove};
pub use appraisal::{Appraisal, Dtz};
pub use clock::{Deadline, LimitWarning, TableChoice, Timed};
pub use held::HeldTable;
pub(crate) use key::Key;
pub use ranking::Ranking;
pub use replies::Replies;
pub use tablebase::Tablebase;
pub use words::NO_DEPTHS;
