use gridloom_base::{JobId, SiteId, Time};

use super::{Event, Happening, Story};
use crate::job::Waiting;
use crate::local::Policy;
use crate::machine::Machine;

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

impl Scene {
    pub fn ahead_of(&self, job: JobId) -> Vec<JobId> {
        self.queue.iter().map(|&(other, _)| other).take_while(|&other| other != job).collect()
    }
}

impl Story {
    /// After the first `steps` events, at `now`. O(steps).
    pub fn scene(&self, site: SiteId, steps: usize, now: Time) -> Scene {
        // By job, the events that queued and that started it, while it is here.
        let mut stays: Vec<[Option<u32>; 2]> = vec![[None; 2]; self.jobs.len()];
        for (step, event) in
            (0..).zip(&self.events[..steps]).filter(|(_, event)| self.is_at(event, site))
        {
            let stay = &mut stays[event.job.index()];
            *stay = match event.what {
                Happening::Started if event.site == Some(site) => [stay[0], Some(step)],
                Happening::Started | Happening::Ended(_) | Happening::Forwarded { .. } => [None; 2],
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
                what:
                    what @ (Happening::Queued(estimate)
                    | Happening::Requeued(estimate)
                    | Happening::Landed(estimate)),
                ..
            } = self.events[step as usize]
            else {
                continue;
            };
            let waiting = Waiting { job, width: self.jobs[job.index()].width, estimate };
            match started {
                Some(started) => machine.start(waiting, self.events[started as usize].time),
                None => queued.push((
                    self.rank(job),
                    if what == Happening::Requeued(estimate) {
                        -i64::from(step)
                    } else {
                        i64::from(step)
                    },
                    waiting,
                )),
            }
        }
        queued.sort_unstable();
        let (queued, policy): (Vec<Waiting>, _) = (
            queued.into_iter().map(|(.., job)| job).collect(),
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
