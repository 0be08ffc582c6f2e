//! Jobs that are given in memory.

use std::collections::BTreeSet;

use gridloom_base::Time;
use gridloom_base::text::{count, number};
use gridloom_formats::{Ledger, Trace, guess_machine};
use gridloom_jobs::{Numbers, Record, WorkloadBuilder};
use gridloom_schema::limits::{MAX_OTHER_COLUMNS, MAX_PROCESSORS, MAX_RECORDS, MAX_SECONDS};
use gridloom_schema::report::Repair;

use super::{Error, ErrorKind};

/// A scenario names its jobs in memory by this, as if they were a file.
const TRACE_NAME: &str = "Jobs in memory";

/// A rigid job, for [`Scenario::with_jobs`](crate::Scenario::with_jobs). Times are in seconds, and are rounded to
/// the millisecond.
///
/// ```
/// use gridloom::{Job, Scenario};
///
/// let jobs = [
///     Job::new(5.0, 30.0, 4).id("late").estimate(60.0).user("ann").column("deadline", 200.0),
///     Job::new(0.0, 100.0, 2).id("early"),
/// ];
/// let report = Scenario::new().with_jobs(jobs)?.with_sites([4]).run()?;
/// let waits: Vec<_> = report.run("EASY")?.jobs().map(|job| (job.id(), job.wait())).collect();
/// assert_eq!(waits, [("early".into(), Some(0.0)), ("late".into(), Some(95.0))]);
///
/// let error = Scenario::new().with_jobs([Job::new(0.0, -1.0, 1).id("odd")]).unwrap_err();
/// assert!(error.to_string().starts_with("Job odd has a run time of -1"));
/// # Ok::<(), gridloom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Job {
    submit: f64,
    run_time: f64,
    width: u32,
    id: Option<String>,
    estimate: Option<f64>,
    user: String,
    priority: i32,
    columns: Vec<(String, f64)>,
}

impl Job {
    /// A job that needs `width` processors for `run_time`.
    pub fn new(submit: f64, run_time: f64, width: u32) -> Self {
        Self {
            submit,
            run_time,
            width,
            id: None,
            estimate: None,
            user: String::new(),
            priority: 0,
            columns: Vec::new(),
        }
    }

    /// What results and errors call it. Without one, that is its place in the list, from 1.
    pub fn id(mut self, id: impl ToString) -> Self {
        self.id = Some(id.to_string());
        self
    }

    /// How long schedulers are told that it takes. Without one, they are told the truth.
    pub fn estimate(mut self, seconds: f64) -> Self {
        self.estimate = Some(seconds);
        self
    }

    /// Whose job it is.
    pub fn user(mut self, user: impl Into<String>) -> Self {
        self.user = user.into();
        self
    }

    /// It is 0 at first. A federation starts the highest first, and formulas and policies can read it.
    pub fn priority(mut self, priority: i32) -> Self {
        self.priority = priority;
        self
    }

    /// A number of your own, which formulas, predictions and policies can read by its name. NaN is no value.
    pub fn column(mut self, name: impl Into<String>, value: f64) -> Self {
        self.columns.push((name.into(), value));
        self
    }

    /// The error completes "Job 7 has".
    fn figures(&self) -> Result<gridloom_jobs::Job, String> {
        if !(1..=MAX_PROCESSORS).contains(&self.width) {
            let limit = count(MAX_PROCESSORS);
            return Err(format!("a width of {}, which must be from 1 to {limit}", self.width));
        }
        if let Some((name, value)) = self.columns.iter().find(|(_, value)| value.is_infinite()) {
            return Err(format!("{value} in the column {name}, which must be finite"));
        }
        Ok(gridloom_jobs::Job {
            submit: time("a submit time", self.submit)?,
            run: time("a run time", self.run_time)?,
            estimate: time("an estimate", self.estimate.unwrap_or(self.run_time))?,
            width: self.width,
        })
    }

    fn value_in(&self, heading: &str) -> f64 {
        let latest = self.columns.iter().rfind(|(name, _)| name == heading);
        latest.map_or(f64::NAN, |&(_, value)| value)
    }
}

fn time(what: &str, seconds: f64) -> Result<Time, String> {
    if (0.0..=MAX_SECONDS).contains(&seconds) {
        return Ok(Time::from_secs_f64(seconds));
    }
    Err(format!("{what} of {seconds}, which must be from 0 to {} seconds", number(MAX_SECONDS)))
}

fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

/// Jobs that are submitted at the same time stay in the order in which they were given.
pub(super) fn trace_of(jobs: impl IntoIterator<Item = Job>) -> Result<Trace, Error> {
    let jobs: Vec<Job> = jobs.into_iter().take(MAX_RECORDS as usize + 1).collect();
    if jobs.is_empty() {
        return Err(refusal("The list of jobs is empty."));
    }
    if jobs.len() > MAX_RECORDS as usize {
        return Err(refusal(format!(
            "There are more than the limit of {} jobs.",
            count(MAX_RECORDS)
        )));
    }
    let headings = headings_of(&jobs)?;
    let mut ledger = Ledger { read: jobs.len() as u32, ..Ledger::default() };
    let mut builder = WorkloadBuilder::default();
    for (place, job) in (1_u32..).zip(&jobs) {
        let id = job.id.clone().unwrap_or_else(|| place.to_string());
        let figures = job.figures().map_err(|fault| refusal(format!("Job {id} has {fault}.")))?;
        let values: Vec<f64> = headings.iter().map(|heading| job.value_in(heading)).collect();
        let mut record = Record::new(id.as_str(), figures);
        record.labels.user = &job.user;
        record.labels.estimate_missing = job.estimate.is_none();
        record.priority = job.priority;
        record.details.numbers = Numbers { headings: &headings, values: &values };
        builder.push(record);
        if job.estimate.is_none() {
            ledger.repair(Repair::NoEstimate, record.line);
        }
        if builder.has_too_many_labels() {
            return Err(refusal(format!("At job {id}, the ids or the users pass their limit.")));
        }
    }
    let workload = builder.finish();
    let machine = guess_machine(&workload);
    Ok(Trace { name: TRACE_NAME.into(), format: "memory", workload, machine, ledger, clock: None })
}

/// The names of the columns that any job has.
fn headings_of(jobs: &[Job]) -> Result<Vec<String>, Error> {
    let mut names = BTreeSet::new();
    for (name, _) in jobs.iter().flat_map(|job| &job.columns) {
        names.insert(name);
    }
    if names.len() > MAX_OTHER_COLUMNS {
        return Err(refusal(format!(
            "The jobs have more than the limit of {MAX_OTHER_COLUMNS} columns."
        )));
    }
    Ok(names.into_iter().cloned().collect())
}
