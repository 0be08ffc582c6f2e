//! A job as a scheduler accounts for it, with the rules that turn its instants into a wait and a run time.

use gridloom_base::Time;
use gridloom_jobs::{Details, Labels};
use gridloom_schema::report::{Repair, SkipReason};
use gridloom_schema::scenario::Status;

use super::collector::{Collector, Entry, UNKNOWN, time, width};
use crate::Cause;

/// A submit after this many seconds, which is in 1985, is taken for a Unix time.
pub(super) const EARLIEST_UNIX_TIME: f64 = 5e8;
/// The Unix time 0 is within this many seconds of 0 in any zone.
const ZERO_IN_ANY_ZONE: f64 = 86_400.0;

/// Times are in seconds. `None` is a value that the log does not give.
#[derive(Clone, Copy, Default)]
pub(crate) struct Accounted<'a> {
    pub id: &'a str,
    pub submit: Option<f64>,
    pub eligible: Option<f64>,
    pub start: Option<f64>,
    pub end: Option<f64>,
    /// The time from the submit to the start, where the log states it.
    pub wait: Option<f64>,
    pub elapsed: Option<f64>,
    pub suspended: f64,
    pub limit: Option<f64>,
    pub width: Option<f64>,
    pub priority: i32,
    pub labels: Labels<&'a str>,
    /// Its `held` is worked out from the instants above.
    pub details: Details<'a>,
    /// Whether the log gives a start to every job that ran.
    pub lists_all_starts: bool,
}

impl Accounted<'_> {
    /// Schedulers write a time of 0 for what has not happened.
    pub fn if_it_happened(&self, instant: Option<f64>) -> Option<f64> {
        let submit = self.submit.unwrap_or(0.0);
        let zero = if submit > EARLIEST_UNIX_TIME { ZERO_IN_ANY_ZONE } else { 0.0 };
        instant.filter(|&instant| instant > zero || instant >= submit)
    }

    fn run_time(&self) -> Result<Option<f64>, SkipReason> {
        let start = self.if_it_happened(self.start);
        if start.is_none() && (self.lists_all_starts || self.elapsed.is_none()) {
            return Ok((self.labels.status == Status::Cancelled).then_some(0.0));
        }
        match (self.elapsed, start, self.if_it_happened(self.end)) {
            (Some(elapsed), _, _) => Ok(Some(elapsed)),
            (None, Some(start), Some(end)) if end < start => Err(SkipReason::EndsBeforeStart),
            (None, Some(start), Some(end)) => Ok(Some(end - start - self.suspended)),
            (None, _, _) => Ok(None),
        }
    }

    /// It is negative if the job starts before its submit.
    fn wait_from_submit(&self) -> Option<f64> {
        let instants = self.if_it_happened(self.start).zip(self.submit);
        self.wait.or(instants.map(|(start, submit)| start - submit))
    }

    /// Gives the job as it arrives when it is eligible, and how long it was held until then.
    fn entry(&self) -> Result<(Entry, Time), SkipReason> {
        let checked = |seconds: Option<f64>| time(seconds.unwrap_or(UNKNOWN));
        let submit = checked(self.submit)?;
        let wait = checked(self.wait_from_submit())?;
        let mut held = Time::ZERO;
        if let (Some(submit), Some(eligible)) = (submit, checked(self.eligible)?)
            && eligible > submit
            // A job that is requeued can have the eligible time of a later run.
            && wait.is_none_or(|wait| eligible - submit <= wait)
        {
            held = eligible - submit;
        }
        let entry = Entry {
            submit: submit.map(|submit| submit + held),
            wait: wait.map(|wait| wait - held),
            run: checked(self.run_time()?)?,
            width: width(self.width.unwrap_or(UNKNOWN))?,
            estimate: checked(self.limit)?,
            priority: self.priority,
        };
        Ok((entry, held))
    }

    pub fn hand_in(&self, line: u32, jobs: &mut Collector) -> Result<(), Cause> {
        let (entry, held) = match self.entry() {
            Ok(parsed) => parsed,
            Err(reason) => return jobs.refuse(reason.into(), line),
        };
        let starts_early = || self.wait_from_submit().is_some_and(|wait| wait < 0.0);
        if entry.wait.is_none() && self.wait.is_none() && starts_early() {
            jobs.ledger.repair(Repair::StartBeforeSubmit, line);
        }
        jobs.add(entry, self.id, self.labels, Details { held, ..self.details }, line)
    }
}
