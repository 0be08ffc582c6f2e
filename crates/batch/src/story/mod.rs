//! A run as a list of events, from which any site can be seen as it was. Ordinary runs record none.

mod event;
mod scene;

use std::cmp::Reverse;
use std::sync::Arc;

pub use event::{Event, Happening};
use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::scenario::{Federation, Forwarding};
pub use scene::Scene;

use crate::federation::{Entrant, Federating};
use crate::{Attempt, Job, Observer, Schedule, Score, Setup, Simulation};

pub struct Story {
    pub events: Vec<Event>,
    pub setup: Setup,
    jobs: Arc<Vec<Job>>,
    federated: Option<Federated>,
}

struct Federated {
    /// For each site, the first site of its scheduler, which stands for that scheduler's queue.
    homes: Vec<SiteId>,
    entrants: Arc<[Entrant]>,
}

/// Hears the scores of one choice.
struct Scores {
    job: JobId,
    arrivals_left: usize,
    heard: Vec<(SiteId, Score)>,
}

impl Observer for Scores {
    fn scored(&mut self, job: JobId, site: SiteId, score: Score) {
        self.heard.extend((job == self.job && self.arrivals_left == 1).then_some((site, score)));
    }

    fn arrived(&mut self, _: Time, job: JobId, _: Time, _: Option<SiteId>) {
        self.arrivals_left -= usize::from(job == self.job);
    }
}

impl Story {
    /// Runs `setup` again. `schedule` is what it gave, and spares the broker its work.
    pub fn replayed(jobs: &Arc<Vec<Job>>, setup: Setup, schedule: &Schedule) -> Self {
        let (mut events, allocation) =
            (Vec::new(), schedule.setbacks.is_none().then(|| schedule.sites(jobs.len()).into()));
        Simulation::new(Arc::clone(jobs), &setup)
            .with_allocation(allocation)
            .advance(u64::MAX, &mut events);
        Self { events, setup, jobs: Arc::clone(jobs), federated: None }
    }

    /// Runs a federation again.
    pub fn federated(
        jobs: &Arc<Vec<Job>>,
        entrants: &Arc<[Entrant]>,
        setup: Setup,
        settings: &Federation,
        rule: Forwarding,
    ) -> Self {
        let events =
            Federating::new(Arc::clone(jobs), Arc::clone(entrants), &setup, settings, rule)
                .into_events();
        let groups = settings.groups(setup.sizes.len());
        let homes = groups
            .into_iter()
            .flat_map(|sites| std::iter::repeat_n(SiteId::new(sites.start), sites.len()))
            .collect();
        Self {
            events,
            setup,
            jobs: Arc::clone(jobs),
            federated: Some(Federated { homes, entrants: Arc::clone(entrants) }),
        }
    }

    /// For an optimiser's schedule. Each job joins, when it is submitted, the queue of the site where it ran.
    pub fn inferred(
        jobs: &Arc<Vec<Job>>,
        setup: Setup,
        schedule: &Schedule,
        place_in_queue: impl Fn(JobId) -> usize,
    ) -> Self {
        let mut keyed = Vec::new();
        for (index, &Attempt { job, site, start, finish, round, ending }) in
            schedule.attempts.iter().enumerate()
        {
            let (event, Job { submit, estimate, .. }) =
                (|time, what| Event { time, job, site: Some(site), what }, jobs[job.index()]);
            keyed.extend([
                ((0, 1, place_in_queue(job)), event(submit, Happening::Queued(estimate))),
                ((round, 2, index), event(start, Happening::Started)),
                (
                    (if finish == start { round + 1 } else { 0 }, 0, index),
                    event(finish, Happening::Ended(ending)),
                ),
            ]);
        }
        keyed.sort_unstable_by_key(|&(key, event)| (event.time, key));
        Self {
            events: keyed.into_iter().map(|(_, event)| event).collect(),
            setup,
            jobs: Arc::clone(jobs),
            federated: None,
        }
    }

    /// Those behind the arrival that is event `step`. It simulates up to there.
    pub fn scores(&self, step: usize) -> Vec<(SiteId, Score)> {
        let job = self.events[step].job;
        let arrivals_left = self.events[..=step]
            .iter()
            .filter(|event| event.job == job && matches!(event.what, Happening::Queued(_)))
            .count();
        let (mut scores, mut simulation) = (
            Scores { job, arrivals_left, heard: Vec::new() },
            Simulation::new(Arc::clone(&self.jobs), &self.setup),
        );
        while scores.arrivals_left > 0 && !simulation.advance(1, &mut scores) {}
        scores.heard
    }

    /// Whether an event happened at `site`, or at another cluster of its scheduler.
    pub fn is_at(&self, event: &Event, site: SiteId) -> bool {
        let queue_of = |site: SiteId| {
            self.federated.as_ref().map_or(site, |federated| federated.homes[site.index()])
        };
        event.site.map(queue_of) == Some(queue_of(site))
    }

    /// In a federation's queues, the least comes first.
    pub fn rank(&self, job: JobId) -> Option<(Reverse<i32>, JobId)> {
        Some((Reverse(self.federated.as_ref()?.entrants[job.index()].priority), job))
    }
}
