use std::collections::BTreeMap;
use std::ops::Range;

use gridloom_base::{JobId, SiteId, Time};
pub use gridloom_schema::view::Ending;

use crate::Job;

/// One stay of a job on processors, over `[start, finish)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub job: JobId,
    pub site: SiteId,
    pub start: Time,
    pub finish: Time,
    /// The round of its instant in which it started, from 0.
    pub round: u32,
    pub ending: Ending,
}

impl Attempt {
    pub fn length(&self) -> Time {
        self.finish - self.start
    }

    pub(crate) fn length_within(&self, span: &Range<Time>) -> Time {
        (self.finish.min(span.end) - self.start.max(span.start)).max(Time::ZERO)
    }

    pub fn is_last(&self) -> bool {
        self.ending != Ending::Interrupted
    }
}

/// A site is down over `[from, to)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outage {
    pub site: SiteId,
    pub from: Time,
    pub to: Time,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    /// In the order in which they started.
    pub attempts: Vec<Attempt>,
    /// Wider than every site that they can reach.
    pub rejected: Vec<JobId>,
    /// None unless sites can fail.
    pub setbacks: Option<Setbacks>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setbacks {
    /// In the order in which they began.
    pub outages: Vec<Outage>,
    /// Each job's interrupted attempts, with the progress that each saved.
    pub interruptions: BTreeMap<JobId, Vec<(u32, Time)>>,
}

impl Schedule {
    /// For each job, the index of its last attempt.
    pub fn attempt_of_each_job(&self, job_count: usize) -> Vec<Option<u32>> {
        let mut found = vec![None; job_count];
        for (index, attempt) in (0..).zip(&self.attempts) {
            found[attempt.job.index()] = Some(index);
        }
        found
    }

    /// For each job, the site of its last attempt.
    pub fn sites(&self, job_count: usize) -> Vec<Option<SiteId>> {
        self.attempt_of_each_job(job_count)
            .into_iter()
            .map(|index| Some(self.attempts[index? as usize].site))
            .collect()
    }

    pub fn count(&self, ending: Ending) -> u32 {
        self.attempts.iter().filter(|attempt| attempt.ending == ending).count() as u32
    }

    pub fn outages(&self) -> &[Outage] {
        self.setbacks.as_ref().map_or(&[], |setbacks| &setbacks.outages)
    }

    /// The job's attempts before this one, with the progress that each saved.
    pub fn before(&self, attempt: &Attempt) -> impl Iterator<Item = (&Attempt, Time)> {
        let all =
            self.setbacks.as_ref().and_then(|setbacks| setbacks.interruptions.get(&attempt.job));
        let start = attempt.start;
        all.map_or(&[][..], Vec::as_slice)
            .iter()
            .map(|&(index, saved)| (&self.attempts[index as usize], saved))
            .take_while(move |(earlier, _)| earlier.start < start)
    }

    /// All the job's time in queues, up to this attempt.
    pub fn wait(&self, job: &Job, attempt: &Attempt) -> Time {
        self.before(attempt)
            .fold(attempt.start - job.submit, |wait, (earlier, _)| wait - earlier.length())
    }
}
