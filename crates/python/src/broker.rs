//! A broker in Python.

use std::sync::Arc;

use gridloom::{Arrival, BoxError, SiteView};
use pyo3::intern;
use pyo3::prelude::*;

use crate::errors::PolicyError;
use crate::jobs::{Job, seconds};

/// A site as a broker sees it, when a job arrives.
#[pyclass(frozen, get_all, module = "gridloom")]
pub struct SiteState {
    /// Its place among all the sites, from 0.
    index: usize,
    name: String,
    /// The run's seed, for a broker that draws at random.
    seed: u64,
    /// The time on the workload's clock, in seconds.
    now: f64,
    /// The number of its processors.
    size: u32,
    /// The number of processors that no job holds.
    free: u32,
    /// The number of queued jobs.
    queued: usize,
    /// The number of running jobs.
    running: usize,
    /// The processor-seconds that those jobs have left, by their estimates.
    work: f64,
    /// It divides the estimate of the job, if that comes here.
    speed: f64,
    /// The carbon intensity now, in g/kWh.
    carbon: f64,
}

impl SiteState {
    fn of(site: SiteView<'_>, arrival: &Arrival<'_>) -> Self {
        Self {
            index: site.index(),
            name: site.name().into(),
            seed: arrival.seed(),
            now: seconds(arrival.now()),
            size: site.size(),
            free: site.free(),
            queued: site.queue_length(),
            running: site.running_count(),
            work: site.remaining_work(),
            speed: site.speed(),
            carbon: site.carbon(),
        }
    }
}

#[pymethods]
impl SiteState {
    fn __repr__(&self) -> String {
        let Self { name, now, free, size, queued, .. } = self;
        format!("<{name} at {now} s: {free} of {size} free, {queued} queued>")
    }
}

/// The broker of one run. Its Python object is made at the first call, as only a call can fail.
pub struct PythonBroker {
    make: Arc<Py<PyAny>>,
    choose: Option<Py<PyAny>>,
}

impl PythonBroker {
    pub fn new(make: &Arc<Py<PyAny>>) -> Self {
        Self { make: Arc::clone(make), choose: None }
    }

    fn ask(&mut self, py: Python<'_>, arrival: &Arrival<'_>) -> PyResult<usize> {
        let choose = match &mut self.choose {
            Some(choose) => choose,
            unmade => unmade.insert(self.make.call0(py)?.getattr(py, intern!(py, "choose"))?),
        };
        let sites: Vec<_> = arrival.candidates().map(|site| SiteState::of(site, arrival)).collect();
        let chosen = choose.bind(py).call1((Job::of(arrival.job()), sites))?;
        // A number could mean a place in the list or in the grid, and those differ when a site is left out.
        match chosen.cast::<SiteState>() {
            Ok(site) => Ok(site.get().index),
            Err(_) => Err(PolicyError::new_err(format!(
                "For job {}, choose() returned {}. It must return one of the sites that it was given.",
                arrival.job().id(),
                chosen.repr()?
            ))),
        }
    }
}

impl gridloom::Broker for PythonBroker {
    fn choose(&mut self, arrival: &Arrival<'_>) -> Result<usize, BoxError> {
        Ok(Python::attach(|py| self.ask(py, arrival))?)
    }
}
