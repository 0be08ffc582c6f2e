//! A local policy in Python.
//!
//! Python can keep an object for ever, so it cannot borrow the engine's site. It gets a copy that is kept in step,
//! and what it decides is passed on when its call returns.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use gridloom::BoxError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::errors::PolicyError;
use crate::jobs::{EndedJob, Job, RunningJob, seconds};
use crate::queue::Queue;

/// A site at the instant of a decision. It shows each start at once. Times are seconds.
#[pyclass(module = "gridloom")]
pub struct Site {
    /// Its place among the sites, from 0.
    #[pyo3(get)]
    index: usize,
    #[pyo3(get)]
    name: String,
    /// The run's seed, for a policy that draws at random.
    #[pyo3(get)]
    seed: u64,
    /// The number of its processors.
    #[pyo3(get)]
    size: u32,
    /// The time on the workload's clock.
    #[pyo3(get)]
    now: f64,
    /// The number of processors that no job holds.
    #[pyo3(get)]
    free: u32,
    /// The carbon intensity now, in g/kWh.
    #[pyo3(get)]
    carbon: f64,
    queue: Queue,
    /// Each running job with its start, by its index.
    running: BTreeMap<usize, (Job, f64)>,
    /// Each job that has ended since the last call, with its start and its finish.
    ended: Vec<(Job, f64, f64)>,
    /// There are none between calls.
    decisions: Option<Decisions>,
}

#[derive(Default)]
struct Decisions {
    starts: Vec<usize>,
    wake_times: Vec<Duration>,
}

impl Site {
    fn new(py: Python<'_>, site: &gridloom::Site<'_>) -> Self {
        Self {
            index: site.index(),
            name: site.name().into(),
            seed: site.seed(),
            size: site.size(),
            now: 0.0,
            free: 0,
            carbon: 0.0,
            queue: Queue::empty(py),
            running: BTreeMap::new(),
            ended: Vec::new(),
            decisions: None,
        }
    }

    fn catch_up(&mut self, py: Python<'_>, site: &gridloom::Site<'_>) -> PyResult<()> {
        self.now = seconds(site.now());
        self.free = site.free();
        self.carbon = site.carbon();
        self.ended.clear();
        for ended in site.ended() {
            if let Some((job, start)) = self.running.remove(&ended.job().index()) {
                self.ended.push((job, start, seconds(ended.finish())));
            }
        }
        if site.is_reordered() {
            self.queue = Queue::empty(py);
        }
        for job in site.arrivals() {
            self.queue.push(&Bound::new(py, Job::of(job))?)?;
        }
        self.decisions = Some(Decisions::default());
        Ok(())
    }

    fn decisions(&mut self) -> PyResult<&mut Decisions> {
        let late =
            || PolicyError::new_err("A site takes decisions only while schedule() is running.");
        self.decisions.as_mut().ok_or_else(late)
    }

    fn refusal(&self, job: &Job, cause: &str) -> PyErr {
        PolicyError::new_err(format!("Job {} cannot start at {} s: {cause}.", job.id(), self.now))
    }
}

#[pymethods]
impl Site {
    /// The queued jobs in order of arrival, after any that an outage has put back.
    #[getter]
    fn queue(&self, py: Python<'_>) -> Queue {
        self.queue.share(py)
    }

    /// The running jobs. The one with the earliest planned end comes first.
    #[getter]
    fn running(&self, py: Python<'_>) -> PyResult<Vec<Py<RunningJob>>> {
        let mut running: Vec<_> = self.running.values().collect();
        let planned_end = |(job, start): &(Job, f64)| job.end_from(*start);
        running.sort_by(|one, other| planned_end(one).total_cmp(&planned_end(other)));
        running.into_iter().map(|(job, start)| Py::new(py, job.running_since(*start))).collect()
    }

    /// The jobs that have given their processors back since the last call.
    #[getter]
    fn ended(&self, py: Python<'_>) -> PyResult<Vec<Py<EndedJob>>> {
        self.ended
            .iter()
            .map(|(job, start, finish)| Py::new(py, job.ended(*start, *finish)))
            .collect()
    }

    /// Starts a job now. If it is not queued here or does not fit, this raises PolicyError and changes nothing.
    fn start(&mut self, job: &Bound<'_, Job>) -> PyResult<()> {
        let py = job.py();
        let job = job.get();
        self.decisions()?;
        let Some(position) = self.queue.position(py, job.index)? else {
            return Err(self.refusal(job, &format!("it is not in the queue of {}", self.name)));
        };
        // A job that the policy has kept may have had another estimate before an outage.
        let job = self.queue.job_at(py, position)?;
        if job.width > self.free {
            let cause =
                format!("its width is {}, and {} has {} free", job.width, self.name, self.free);
            return Err(self.refusal(&job, &cause));
        }
        self.queue.remove(py, position)?;
        self.free -= job.width;
        self.decisions()?.starts.push(job.index);
        self.running.insert(job.index, (job, self.now));
        Ok(())
    }

    /// Asks for a call at a later time, even if nothing happens at the site then. It is rounded to a millisecond.
    fn wake_at(&mut self, time: f64) -> PyResult<()> {
        let rounded = Duration::from_millis((time * 1000.0).round() as u64);
        if !time.is_finite() || seconds(rounded) <= self.now {
            return Err(PolicyError::new_err(format!(
                "At {} s the policy asked to be woken at {time} s, which is not a later time.",
                self.now
            )));
        }
        self.decisions()?.wake_times.push(rounded);
        Ok(())
    }

    fn __repr__(&self) -> String {
        let Self { name, now, free, size, .. } = self;
        format!("<{name} at {now} s: {free} of {size} free, {} queued>", self.queue.__len__())
    }
}

/// One site's policy in one run. Its Python object is made at the first call, as only a call can fail.
pub struct PythonPolicy {
    make: Arc<Py<PyAny>>,
    made: Option<(Py<PyAny>, Py<Site>)>,
}

impl PythonPolicy {
    pub fn new(make: &Arc<Py<PyAny>>) -> Self {
        Self { make: Arc::clone(make), made: None }
    }

    fn decide(&mut self, py: Python<'_>, site: &gridloom::Site<'_>) -> PyResult<Decisions> {
        let (schedule, copy) = match &mut self.made {
            Some(made) => made,
            unmade => {
                let schedule = self.make.call0(py)?.getattr(py, intern!(py, "schedule"))?;
                unmade.insert((schedule, Py::new(py, Site::new(py, site))?))
            }
        };
        copy.try_borrow_mut(py)?.catch_up(py, site)?;
        let returned = schedule.call1(py, (&*copy,));
        let decisions = copy.try_borrow_mut(py)?.decisions.take();
        returned.map(|_| decisions.unwrap_or_default())
    }
}

impl gridloom::Policy for PythonPolicy {
    fn schedule(&mut self, site: &mut gridloom::Site<'_>) -> Result<(), BoxError> {
        let Decisions { starts, wake_times } = Python::attach(|py| self.decide(py, site))?;
        for index in starts {
            site.start_by_index(index)?;
        }
        for time in wake_times {
            site.wake_at(time)?;
        }
        Ok(())
    }
}
