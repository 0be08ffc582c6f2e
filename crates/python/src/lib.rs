//! `gridloom._native`: what the Python package needs of the `gridloom` crate. Users see only the package.
//!
//! `python/gridloom/_native.pyi` gives the types of this module, and a test holds the two together.

#![cfg(feature = "extension")]

mod broker;
mod episodes;
mod errors;
mod jobs;
mod policy;
mod queue;
mod report;
mod running;
mod scenario;

use std::ffi::OsString;

use gridloom::Value;
use pyo3::prelude::*;

/// Runs the command line, and returns its exit code. `launcher` is the words that start it from a shell.
#[pyfunction]
fn command_line(py: Python<'_>, launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| gridloom::hosted_command_line(launcher, arguments))
}

/// Reads a table of carbon intensities or of prices, and gives the setting's value as JSON.
#[pyfunction]
fn read_rates(name: &str, bytes: Vec<u8>, are_prices: bool) -> PyResult<String> {
    let read = if are_prices { Value::price_table } else { Value::carbon_table };
    Ok(read(name, bytes).map_err(errors::exception)?.to_json())
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("FEATURES", gridloom::learning::FEATURES)?;
    module.add_function(wrap_pyfunction!(command_line, module)?)?;
    module.add_function(wrap_pyfunction!(read_rates, module)?)?;
    module.add_class::<broker::SiteState>()?;
    module.add_class::<episodes::Episode>()?;
    module.add_class::<episodes::Episodes>()?;
    module.add_class::<jobs::EndedJob>()?;
    module.add_class::<jobs::Job>()?;
    module.add_class::<jobs::RunningJob>()?;
    module.add_class::<policy::Site>()?;
    module.add_class::<queue::Queue>()?;
    module.add_class::<report::Report>()?;
    module.add_class::<scenario::Scenario>()
}
