//! Jobs as a Python policy sees them. They are copies, so a policy may keep them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use gridloom::QueuedJob;
use pyo3::prelude::*;

/// This rounds once, so it gives the float that Python reads from the same decimal.
pub fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// A job as schedulers know it: without its run time. Times are seconds.
#[pyclass(frozen, subclass, module = "gridloom")]
#[derive(Clone)]
pub struct Job {
    /// Its place among the run's jobs, from 0, in order of submit time.
    #[pyo3(get)]
    pub index: usize,
    /// When it first arrived.
    #[pyo3(get)]
    submit: f64,
    /// How long it is said to take.
    #[pyo3(get)]
    estimate: f64,
    /// The number of processors that it needs.
    #[pyo3(get)]
    pub width: u32,
    /// It is 0 if the workload does not say.
    #[pyo3(get)]
    priority: i32,
    labels: Arc<Labels>,
}

struct Labels {
    id: String,
    user: String,
    columns: BTreeMap<String, f64>,
}

impl Job {
    pub fn of(job: QueuedJob<'_>) -> Self {
        let columns = job.columns().map(|(name, value)| (name.into(), value)).collect();
        Self {
            index: job.index(),
            submit: seconds(job.submit()),
            estimate: seconds(job.estimate()),
            width: job.width(),
            priority: job.priority(),
            labels: Arc::new(Labels { id: job.id(), user: job.user().into(), columns }),
        }
    }

    /// It is the very sum that a policy makes of `now + job.estimate`, so equal plans compare as equal.
    pub fn end_from(&self, start: f64) -> f64 {
        start + self.estimate
    }

    pub fn running_since(&self, start: f64) -> PyClassInitializer<RunningJob> {
        let running = RunningJob { start, planned_end: self.end_from(start) };
        PyClassInitializer::from(self.clone()).add_subclass(running)
    }

    pub fn ended(&self, start: f64, finish: f64) -> PyClassInitializer<EndedJob> {
        PyClassInitializer::from(self.clone()).add_subclass(EndedJob { start, finish })
    }
}

#[pymethods]
impl Job {
    /// The id that the workload gives it.
    #[getter]
    pub fn id(&self) -> &str {
        &self.labels.id
    }

    /// It is empty if the workload does not say.
    #[getter]
    fn user(&self) -> &str {
        &self.labels.user
    }

    /// Its values in the workload's own numeric columns, by their headings.
    #[getter]
    fn columns(&self) -> &BTreeMap<String, f64> {
        &self.labels.columns
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.index == other.index
    }

    fn __hash__(&self) -> usize {
        self.index
    }

    fn __repr__(&self) -> String {
        let Self { submit, estimate, width, .. } = self;
        format!("<Job {}: submit={submit}, width={width}, estimate={estimate}>", self.id())
    }
}

/// A job that holds processors.
#[pyclass(frozen, extends = Job, get_all, module = "gridloom")]
pub struct RunningJob {
    start: f64,
    /// Its start plus its estimate. That has passed for a job that outlasts its estimate.
    planned_end: f64,
}

/// A job that has ended, been killed, or been cut short by an outage.
#[pyclass(frozen, extends = Job, get_all, module = "gridloom")]
pub struct EndedJob {
    start: f64,
    finish: f64,
}
