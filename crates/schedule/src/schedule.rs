//! When and where each job ran.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Speed, Time};
use gridloom_jobs::Job;

use crate::{Ending, OtherResource, Placements};

/// One stay of a job on processors, over `[start, finish)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub job: JobId,
    pub site: SiteId,
    pub start: Time,
    pub finish: Time,
    /// Jobs of no length give an instant several rounds of starts. This is the attempt's own, from 0.
    pub round: u32,
    pub ending: Ending,
}

impl Attempt {
    pub fn length(&self) -> Time {
        self.finish - self.start
    }

    pub fn length_within(&self, span: &Range<Time>) -> Time {
        (self.finish.min(span.end) - self.start.max(span.start)).max(Time::ZERO)
    }

    /// Whether its job has no later attempt.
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

/// An attempt that was cut short, after which its job ran again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interruption {
    /// An index into the schedule's attempts.
    pub attempt: u32,
    /// The progress that the attempt's checkpoints saved.
    pub saved: Time,
}

/// What failures did to a schedule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setbacks {
    /// The outages are in the order in which they began.
    pub outages: Vec<Outage>,
    pub interruptions: BTreeMap<JobId, Vec<Interruption>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The jobs as the engine got them, in order of submit time.
    pub jobs: Arc<Vec<Job>>,
    /// The processors of each site.
    pub sizes: Vec<u32>,
    /// The speed of each site, or of all. Without any, the sites have a speed of 1.
    pub speeds: Vec<Speed>,
    /// What else the jobs held, such as GPUs.
    pub other_resources: Vec<OtherResource>,
    /// The attempts are in the order in which they started.
    pub attempts: Vec<Attempt>,
    /// The processors of each attempt, if the engine chose them. See [`Schedule::placements`].
    pub chosen_placements: Option<Arc<Placements>>,
    /// The jobs that no site within their reach could ever run.
    pub rejected: Vec<JobId>,
    /// This is `None` unless sites can fail.
    pub setbacks: Option<Setbacks>,
}

impl Schedule {
    /// A schedule in which nothing has happened yet.
    pub fn new(jobs: Arc<Vec<Job>>, sizes: &[u32]) -> Self {
        Self {
            attempts: Vec::with_capacity(jobs.len()),
            jobs,
            sizes: sizes.into(),
            speeds: Vec::new(),
            other_resources: Vec::new(),
            chosen_placements: None,
            rejected: Vec::new(),
            setbacks: None,
        }
    }

    #[inline]
    pub fn job(&self, job: JobId) -> &Job {
        &self.jobs[job.index()]
    }

    pub fn speed(&self, site: SiteId) -> Speed {
        Speed::of_site(&self.speeds, site.index())
    }

    /// The processors of each attempt. An engine that only counts processors leaves the choice open, and
    /// then each job takes the lowest-numbered free ones, which costs O(attempts) to work out.
    pub fn placements(&self) -> Arc<Placements> {
        match &self.chosen_placements {
            Some(chosen) => Arc::clone(chosen),
            None => Arc::new(Placements::lowest_free(self)),
        }
    }

    /// Gives the index of each job's last attempt. A job that never ran has none.
    pub fn last_attempts(&self) -> Vec<Option<u32>> {
        let mut found = vec![None; self.jobs.len()];
        for (index, attempt) in (0..).zip(&self.attempts) {
            found[attempt.job.index()] = Some(index);
        }
        found
    }

    /// Gives the site of each job's last attempt.
    pub fn last_sites(&self) -> Vec<Option<SiteId>> {
        let site_of = |index: u32| self.attempts[index as usize].site;
        self.last_attempts().into_iter().map(|index| index.map(site_of)).collect()
    }

    pub fn count(&self, ending: Ending) -> u32 {
        self.attempts.iter().filter(|attempt| attempt.ending == ending).count() as u32
    }

    pub fn outages(&self) -> &[Outage] {
        self.setbacks.as_ref().map_or(&[], |setbacks| &setbacks.outages)
    }

    /// Gives the job's attempts before this one, each with the progress that it saved.
    pub fn before(&self, attempt: &Attempt) -> impl DoubleEndedIterator<Item = (&Attempt, Time)> {
        let interruptions = match &self.setbacks {
            Some(setbacks) => {
                setbacks.interruptions.get(&attempt.job).map_or(&[][..], Vec::as_slice)
            }
            None => &[],
        };
        let cut_short = |interruption: &Interruption| &self.attempts[interruption.attempt as usize];
        let earlier = interruptions.partition_point(|one| cut_short(one).start < attempt.start);
        interruptions[..earlier].iter().map(move |one| (cut_short(one), one.saved))
    }

    /// All the job's time in queues, up to this attempt.
    pub fn wait(&self, attempt: &Attempt) -> Time {
        let mut wait = attempt.start - self.job(attempt.job).submit;
        for (earlier, _) in self.before(attempt) {
            wait = wait - earlier.length();
        }
        wait
    }
}
