//! A scenario, which Python builds step by step and then runs.

use std::path::PathBuf;
use std::sync::Arc;

use gridloom::{Error, Value};
use pyo3::prelude::*;

use crate::broker::PythonBroker;
use crate::errors::exception;
use crate::policy::PythonPolicy;
use crate::report::Report;
use crate::running::Watch;

#[pyclass(frozen, module = "gridloom._native")]
pub struct Scenario {
    pub inner: gridloom::Scenario,
    /// Whether a policy or a broker of it is in Python.
    pub calls_python: bool,
}

impl Scenario {
    fn of(made: Result<gridloom::Scenario, Error>) -> PyResult<Self> {
        Ok(Self { inner: made.map_err(exception)?, calls_python: false })
    }

    fn changed(
        &self,
        change: impl FnOnce(gridloom::Scenario) -> Result<gridloom::Scenario, Error>,
    ) -> PyResult<Self> {
        Ok(Self { calls_python: self.calls_python, ..Self::of(change(self.inner.clone()))? })
    }
}

#[pymethods]
impl Scenario {
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        Self::of(gridloom::Scenario::from_toml(text))
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        Self::of(gridloom::Scenario::from_json(text))
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        Self::of(gridloom::Scenario::open(path))
    }

    #[staticmethod]
    fn example(name: &str) -> PyResult<Self> {
        Self::of(gridloom::Scenario::example(name))
    }

    fn with_trace(&self, path: PathBuf) -> PyResult<Self> {
        self.changed(|scenario| Ok(scenario.with_trace(path)))
    }

    fn with_file(&self, name: String, content: &[u8]) -> PyResult<Self> {
        self.changed(|scenario| Ok(scenario.with_file(name, content)))
    }

    fn with_setting(&self, key: &str, json: &str) -> PyResult<Self> {
        self.changed(|scenario| scenario.with_setting(key, Value::from_json(json)?))
    }

    fn with_strategies(&self, names: Vec<String>) -> PyResult<Self> {
        self.changed(|scenario| scenario.with_strategies(names))
    }

    fn with_policy(&self, name: &str, make: Py<PyAny>) -> PyResult<Self> {
        let make = Arc::new(make);
        let changed =
            self.changed(|scenario| scenario.with_policy(name, move || PythonPolicy::new(&make)))?;
        Ok(Self { calls_python: true, ..changed })
    }

    fn with_broker(&self, name: &str, make: Py<PyAny>) -> PyResult<Self> {
        let make = Arc::new(make);
        let changed =
            self.changed(|scenario| scenario.with_broker(name, move || PythonBroker::new(&make)))?;
        Ok(Self { calls_python: true, ..changed })
    }

    fn to_toml(&self) -> PyResult<String> {
        self.inner.to_toml().map_err(exception)
    }

    fn run(&self, py: Python<'_>, threads: usize, progress: Option<Py<PyAny>>) -> PyResult<Report> {
        let watch = Watch::new(progress);
        let report = if self.calls_python {
            watch.in_foreground(py, |options| self.inner.run_with(options))
        } else {
            watch.in_background(py, threads, |options| self.inner.run_with(options))
        };
        report.map(Report)
    }
}
