//! `merels._native`: the library's types as Python classes. `python/merels` adds NumPy and the docs.

mod arrays;
mod errors;
mod game;
mod position;
mod sample;
mod solve;
mod tablebase;
mod threads;
mod value;

use pyo3::prelude::*;

#[pymodule(name = "_native", gil_used = true)]
mod native {
    use std::ffi::OsString;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        game::Game,
        position::Position,
        solve::solve,
        tablebase::Tablebase,
        threads::{after_fork, before_fork},
        value::Value,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LONGEST_RECORD: usize = merels::unstable::record::LARGEST_FILE;

    /// Runs the `merels` command, and tells whether it succeeded.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> bool {
        py.detach(|| merels::cli::run(arguments)) == ExitCode::SUCCESS
    }
}
