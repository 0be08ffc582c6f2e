//! The crate's errors as Python's exceptions.

use std::io;

use gridloom::{Error, ErrorKind};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(gridloom.errors, InputError);
import_exception!(gridloom.errors, NotFoundError);
import_exception!(gridloom.errors, PolicyError);
import_exception!(gridloom.errors, SettingsError);

/// An exception of the user's own code comes back as it was raised, with its traceback.
pub fn exception(error: Error) -> PyErr {
    let kind = error.kind();
    let io_kind = error.io_kind();
    let message = error.to_string();
    if let Ok(own) = error.into_own_error()
        && let Ok(raised) = own.downcast::<PyErr>()
    {
        return *raised;
    }
    match (kind, io_kind) {
        (_, Some(io_kind)) => io::Error::new(io_kind, message).into(),
        (ErrorKind::Input, _) => InputError::new_err(message),
        (ErrorKind::NotFound, _) => NotFoundError::new_err(message),
        (ErrorKind::Policy, _) => PolicyError::new_err(message),
        _ => SettingsError::new_err(message),
    }
}
