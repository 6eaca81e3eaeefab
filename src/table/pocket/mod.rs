//! Pocket files: a whole game in one small file. `docs/format.md` specifies them.
//!
//! ```text
//! +---------+------+------+------+------+------+-----
//! | opening | head | page | page | head | page | ...
//! +---------+------+------+------+------+------+-----
//!           '----- one table ----'
//! ```
//!
//! A [`Layout`] says which positions of a table have an [`Entry`]. An entry is a row of answers to
//! yes-or-no questions, which the table's [`Model`] predicts and a range coder writes. A *block* of
//! entries is coded on its own, and a *page* of blocks is read and checked as one.

mod block;
mod coder;
mod entry;
mod features;
mod file;
mod layout;
mod model;
mod opening;
mod part;

pub use block::Entries;
#[cfg(feature = "solve")]
pub use block::{Witness, walk};
#[cfg(feature = "solve")]
pub use coder::{Chance, Encoder};
pub use entry::Entry;
#[cfg(feature = "solve")]
pub use entry::Question;
#[cfg(feature = "solve")]
pub use features::Features;
pub use file::{PocketFile, StoredTable};
pub use layout::{Layout, Scale};
#[cfg(feature = "solve")]
pub use model::{LANES, Model, Network};
pub use opening::Extent;
#[cfg(feature = "solve")]
pub use opening::Opening;
#[cfg(feature = "solve")]
pub use part::Part;
