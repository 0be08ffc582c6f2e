use gridloom_base::{JobId, SiteId, Time};

/// One stay of a job on processors, over `[start, finish)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub job: JobId,
    pub site: SiteId,
    pub start: Time,
    pub finish: Time,
    /// The round of its instant in which it started, from 0.
    pub round: u32,
    pub outcome: Outcome,
}

impl Attempt {
    pub fn length(&self) -> Time {
        self.finish - self.start
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Completed,
    /// Stopped at its estimate.
    Killed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    /// In the order in which they started.
    pub attempts: Vec<Attempt>,
    /// Wider than every site.
    pub rejected: Vec<JobId>,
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

    pub fn count(&self, outcome: Outcome) -> u32 {
        self.attempts.iter().filter(|attempt| attempt.outcome == outcome).count() as u32
    }
}
