//! Results and progress from a pocket file: its entries, and the searches that supply the rest.

mod blocks;
mod progress;
mod search;
mod slot;

pub(super) use blocks::Pocket;
pub(super) use search::Search;
pub(super) use slot::PocketSlot;
