//! A run as a list of events, from which any site can be seen as it was. Ordinary runs record none.

use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};

use crate::job::Waiting;
use crate::local::Policy;
use crate::machine::Machine;
use crate::{Attempt, Ending, Job, Observer, Schedule, Score, Setup, Simulation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// With the estimate that the site sees.
    Queued(Time),
    /// At the head of the queue, after an outage.
    Requeued(Time),
    Rejected,
    Started,
    Ended(Ending),
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub time: Time,
    pub job: JobId,
    pub site: Option<SiteId>,
    pub what: Happening,
}

/// A site between two events.
pub struct Scene {
    pub free: u32,
    /// Each with its believed end, the earliest first.
    pub running: Vec<(JobId, Time)>,
    /// Each with its estimate, the first in line first.
    pub queue: Vec<(JobId, Time)>,
    /// A blocked head's shadow time and extra processors, under a policy that has them.
    pub reservation: Option<(Time, u32)>,
}

pub struct Story {
    pub events: Vec<Event>,
    pub setup: Setup,
    jobs: Arc<Vec<Job>>,
}

impl Observer for Vec<Event> {
    fn arrived(&mut self, time: Time, job: JobId, estimate: Time, site: Option<SiteId>) {
        self.push(Event {
            time,
            job,
            site,
            what: site.map_or(Happening::Rejected, |_| Happening::Queued(estimate)),
        });
    }

    fn requeued(&mut self, time: Time, job: JobId, estimate: Time, site: SiteId) {
        self.push(Event { time, job, site: Some(site), what: Happening::Requeued(estimate) });
    }

    fn started(&mut self, attempt: &Attempt) {
        self.push(Event {
            time: attempt.start,
            job: attempt.job,
            site: Some(attempt.site),
            what: Happening::Started,
        });
    }

    fn finished(&mut self, attempt: &Attempt) {
        self.push(Event {
            time: attempt.finish,
            job: attempt.job,
            site: Some(attempt.site),
            what: Happening::Ended(attempt.ending),
        });
    }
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
        Self { events, setup, jobs: Arc::clone(jobs) }
    }

    /// For a schedule that no broker made. Each job joins, when it is submitted, the queue of the site where it ran.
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

    /// After the first `steps` events, at `now`. O(steps).
    pub fn scene(&self, site: SiteId, steps: usize, now: Time) -> Scene {
        // By job, the events that queued and that started it, while it is here.
        let mut stays: Vec<[Option<u32>; 2]> = vec![[None; 2]; self.jobs.len()];
        for (step, event) in
            (0..).zip(&self.events[..steps]).filter(|(_, event)| event.site == Some(site))
        {
            let stay = &mut stays[event.job.index()];
            *stay = match event.what {
                Happening::Started => [stay[0], Some(step)],
                Happening::Ended(_) => [None; 2],
                _ => [Some(step), None],
            };
        }
        let size = self.setup.sizes[site.index()];
        let (mut machine, mut queued) = (Machine::new(size), Vec::new());
        for (step, started) in
            stays.into_iter().filter_map(|[queued, started]| Some((queued?, started)))
        {
            let Event {
                job,
                what: what @ (Happening::Queued(estimate) | Happening::Requeued(estimate)),
                ..
            } = self.events[step as usize]
            else {
                continue;
            };
            let waiting = Waiting { job, width: self.jobs[job.index()].width, estimate };
            match started {
                Some(started) => machine.start(waiting, self.events[started as usize].time),
                None => queued.push((
                    if what == Happening::Queued(estimate) {
                        i64::from(step)
                    } else {
                        -i64::from(step)
                    },
                    waiting,
                )),
            }
        }
        queued.sort_unstable();
        let (queued, policy): (Vec<Waiting>, _) = (
            queued.into_iter().map(|(_, job)| job).collect(),
            Policy::new(self.setup.strategy.local(), &self.setup.formulas, &self.jobs),
        );
        let queue: Vec<Waiting> =
            policy.order(&queued, now, size).map(|place| queued[place]).collect();
        Scene {
            free: machine.free(),
            running: machine
                .running()
                .map(|running| (running.job, running.believed_end(now)))
                .collect(),
            reservation: queue
                .first()
                .filter(|head| policy.reserves() && head.width > machine.free())
                .map(|head| machine.reservation(head.width, now)),
            queue: queue.iter().map(|job| (job.job, job.estimate)).collect(),
        }
    }
}
