//! The story of a federation's run.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_schedule::Schedule;
use gridloom_schedule::story::{Engine, Event, QueuedJob, Recording, Refusal, Routing, Story};
use gridloom_schema::scenario::{Federation, Forwarding};

use super::EFFORT_BETWEEN_LOOKS;
use super::observers::{Forwards, OneStay};
use super::order::QueueOrder;
use crate::Setup;
use crate::federation::{Entrant, Federating, setup_of_sites};

/// `schedule` is what the other arguments gave.
pub fn of_federation(
    schedule: &Schedule,
    entrants: &Arc<[Entrant]>,
    setup: &Setup,
    settings: &Federation,
    rule: Forwarding,
) -> Story {
    let jobs = Arc::clone(&schedule.jobs);
    let engine = FederationEngine {
        order: QueueOrder { jobs, setup: setup_of_sites(setup, settings, entrants) },
        entrants: Arc::clone(entrants),
        setup: setup.clone(),
        settings: settings.clone(),
        rule,
    };
    let mut recording = Recording::default();
    engine.repeat().advance(u64::MAX, &mut recording);

    let mut homes = Vec::new();
    for sites in settings.groups(setup.sizes.len()) {
        homes.extend(std::iter::repeat_n(SiteId::new(sites.start), sites.len()));
    }
    let routing = Routing::Federated { homes: settings.shares_queues().then_some(homes) };
    Story::new(schedule, recording, routing, Box::new(engine))
}

/// Counts the times that each job of a federation was forwarded. `schedule` is what the other arguments gave.
pub fn forwards(
    schedule: &Schedule,
    entrants: &Arc<[Entrant]>,
    setup: &Setup,
    settings: &Federation,
    rule: Forwarding,
) -> Vec<u32> {
    let mut forwards = Forwards(vec![0; schedule.jobs.len()]);
    Federating::new(Arc::clone(&schedule.jobs), Arc::clone(entrants), setup, settings, rule)
        .advance(u64::MAX, &mut forwards);
    forwards.0
}

struct FederationEngine {
    order: QueueOrder,
    entrants: Arc<[Entrant]>,
    setup: Setup,
    settings: Federation,
    rule: Forwarding,
}

impl FederationEngine {
    fn repeat(&self) -> Federating {
        let jobs = Arc::clone(&self.order.jobs);
        Federating::new(jobs, Arc::clone(&self.entrants), &self.setup, &self.settings, self.rule)
    }
}

impl Engine for FederationEngine {
    fn sort_queue(&self, site: SiteId, queue: &mut Vec<QueuedJob>, past: &[Event], now: Time) {
        if !self.settings.shares_queues() {
            return self.order.sort(site, queue, past, now);
        }
        queue.sort_by_key(|queued| {
            (Reverse(self.entrants[queued.job.index()].priority), queued.job)
        });
    }

    fn refusals(&self, job: JobId, site: SiteId, stay: Range<usize>) -> Vec<Refusal> {
        let mut watcher = OneStay::new(job, site, stay);
        let mut federating = self.repeat();
        while !watcher.is_over() && !federating.advance(EFFORT_BETWEEN_LOOKS, &mut watcher) {}
        watcher.refusals
    }
}
