//! Offline, a broker places every job before any starts. Its choices then depend on neither the local
//! policy nor the run times, so runs that differ only in those share the slow part.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use gridloom_base::{SiteId, Time};
use gridloom_batch::{Job, Schedule, Setup};
use gridloom_schema::{Broker, LocalPolicy};

const MOST_KEPT: usize = 16;

type Allocation = Arc<[Option<SiteId>]>;

#[derive(Clone, Default)]
pub struct Allocations(Arc<Mutex<VecDeque<(Question, Allocation)>>>);

/// All that the broker's choices depend on.
#[derive(PartialEq)]
pub(super) struct Question {
    brokering: (Broker, LocalPolicy),
    sizes: Vec<u32>,
    requests: Vec<(u32, Time)>,
}

impl Question {
    /// None where the choices depend on more, or are quick to make again.
    pub fn of(jobs: &[Job], setup: &Setup) -> Option<Self> {
        let brokering = (setup.strategy.broker(), setup.strategy.planner());
        let is_slow =
            brokering.0.plans() && brokering.1 != LocalPolicy::Fcfs && setup.sizes.len() > 1;
        let is_at_once = jobs[0].submit == jobs[jobs.len() - 1].submit
            && !setup.outages.can_occur()
            && setup.user_limits.is_none();
        (is_slow
            && is_at_once
            && brokering.0 != Broker::Formula
            && brokering.1 != LocalPolicy::Formula)
            .then(|| Self {
                brokering,
                sizes: setup.sizes.clone(),
                requests: jobs
                    .iter()
                    .map(|job| (job.width, job.estimate.min(setup.wall_limit)))
                    .collect(),
            })
    }
}

impl Allocations {
    pub(super) fn find(&self, question: &Question) -> Option<Allocation> {
        self.0
            .lock()
            .ok()?
            .iter()
            .find(|(asked, _)| asked == question)
            .map(|(_, allocation)| Arc::clone(allocation))
    }

    pub(super) fn keep(&self, question: Question, schedule: &Schedule) {
        let sites = schedule.sites(question.requests.len());
        if let Ok(mut kept) = self.0.lock() {
            kept.retain(|(asked, _)| *asked != question);
            kept.truncate(MOST_KEPT - 1);
            kept.push_front((question, sites.into()));
        }
    }
}
