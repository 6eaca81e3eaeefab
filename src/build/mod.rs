//! Making tables: the solvers, packing, and looking after a folder.

pub mod pack;
pub mod pocket;
pub mod solve;
pub mod store;

pub use store::{SolveError, solve, solve_quick};
