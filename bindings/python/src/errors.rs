//! The library's errors as the exceptions of `merels.errors`.

use std::fmt::Display;

use merels::{Error, ParseError, SolveError};
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception};

import_exception!(merels.errors, MerelsError);
import_exception!(merels.errors, InvalidInputError);
import_exception!(merels.errors, InvalidPositionError);
import_exception!(merels.errors, IllegalTurnError);
import_exception!(merels.errors, MissingTableError);
import_exception!(merels.errors, NotCoveredError);
import_exception!(merels.errors, DamagedTableError);
import_exception!(merels.errors, FileError);
import_exception!(merels.errors, ResourceError);

/// A function for `map_err` that makes an exception of the class `E`.
pub fn raise<E: PyTypeInfo>(cause: impl Display) -> PyErr {
    PyErr::new::<E, _>(cause.to_string())
}

pub fn of_tables(error: Error) -> PyErr {
    exception(&error, error.to_string())
}

/// The same for one `row` of some arrays.
pub fn of_row(row: usize, error: &Error) -> PyErr {
    exception(error, format!("row {row}: {error}"))
}

fn exception(error: &Error, message: String) -> PyErr {
    match error {
        Error::InvalidPosition(_) => raise::<InvalidPositionError>(message),
        Error::Missing { .. } => raise::<MissingTableError>(message),
        Error::NotCovered { .. } => raise::<NotCoveredError>(message),
        Error::Damaged { .. } | Error::Unsupported { .. } => raise::<DamagedTableError>(message),
        Error::Io { .. } => raise::<FileError>(message),
        _ => raise::<MerelsError>(message),
    }
}

pub fn of_solve(error: SolveError) -> PyErr {
    match error {
        SolveError::Table(error) => of_tables(error),
        _ => raise::<ResourceError>(error),
    }
}

pub fn of_turn(error: ParseError) -> PyErr {
    raise::<IllegalTurnError>(error)
}

/// An empty vector with room for `count` items. Without the memory, `Vec` would end the interpreter.
pub fn room_for<T>(count: usize) -> PyResult<Vec<T>> {
    let (mut items, megabytes) = (Vec::new(), count / 1_000_000 * size_of::<T>());
    items.try_reserve_exact(count).map_err(|_| {
        raise::<ResourceError>(format_args!(
            "there is no memory for {megabytes} MB; take fewer rows at once"
        ))
    })?;
    Ok(items)
}
