//! `merels serve` and `merels diagram`, as real processes. `scripts/check-page` tests the page.
#![cfg(feature = "cli")]

mod answers;
#[path = "../common/mod.rs"]
mod common;
mod connections;
mod diagram;
mod folders;
mod guards;
mod limits;
mod server;
mod site;
mod studies;
