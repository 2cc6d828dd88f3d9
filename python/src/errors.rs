//! The library's errors as Python's exceptions.

use std::io;

use noughts::Error;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pub fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Usage(_) | Error::File { .. } => PyValueError::new_err(message),
        Error::Io { source, .. } => io::Error::new(source.kind(), message).into(),
        Error::Foreign(foreign) => {
            foreign.downcast().map_or_else(|_| PyRuntimeError::new_err(message), |own| *own)
        }
        _ => PyRuntimeError::new_err(message),
    }
}

/// Carries an exception through the library, to be [`raised`] again as it was.
pub fn carried(exception: PyErr) -> Error {
    Error::Foreign(Box::new(exception))
}
