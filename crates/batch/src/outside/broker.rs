//! A broker from outside, and all that it may see.

use gridloom_base::{SiteId, Speed, Time, Work};

use crate::site::Site;
use crate::{Running, Waiting};

pub trait Broker {
    /// Picks a site that is wide enough for the job. It is asked only if there is one.
    fn choose(&mut self, job: Waiting, now: Time, sites: &[SiteState<'_>]) -> SiteId;

    /// What a choice costs, in simple events, so that the engine pauses in time.
    fn effort(&self) -> u64 {
        1
    }
}

impl dyn Broker {
    /// There is no site for a job that is wider than all.
    #[cold]
    pub(crate) fn site_for(&mut self, job: Waiting, now: Time, sites: &[Site]) -> Option<SiteId> {
        if sites.iter().all(|site| site.size < job.width) {
            return None;
        }
        let states: Vec<SiteState<'_>> = sites.iter().map(SiteState).collect();
        let chosen = self.choose(job, now, &states);
        assert!(
            job.width <= sites[chosen.index()].size,
            "a broker picks a site that is wide enough"
        );
        Some(chosen)
    }
}

#[derive(Clone, Copy)]
pub struct SiteState<'a>(pub(crate) &'a Site);

impl<'a> SiteState<'a> {
    pub fn size(self) -> u32 {
        self.0.size
    }

    pub fn speed(self) -> Speed {
        self.0.speed
    }

    pub fn free(self) -> u32 {
        self.0.machine.free()
    }

    pub fn is_up(self) -> bool {
        self.0.is_up
    }

    /// The number of jobs that are queued or running.
    pub fn held_jobs(self) -> usize {
        self.0.held_jobs as usize
    }

    /// A copy, in order of arrival.
    pub fn queue(self) -> Vec<Waiting> {
        self.0.queue()
    }

    /// The job with the earliest planned end comes first.
    pub fn running(self) -> impl Iterator<Item = &'a Running> {
        self.0.machine.running()
    }

    pub fn remaining_work(self, now: Time) -> Work {
        self.0.remaining_work(now)
    }
}
