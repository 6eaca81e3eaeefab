//! The command line, the engine protocol, the server and the static site. They only translate.

pub mod cli;
mod engine;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod site;
mod web;
