//! A site as it was between two events.

use gridloom_base::{JobId, SiteId, Time};

use super::{Happening, Reason, Reservation, Story};
use crate::Schedule;

/// A stay that no event ends lasts until this step.
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueuedJob {
    pub job: JobId,
    /// The length that is believed.
    pub estimate: Time,
    /// The time that it asks for.
    pub limit: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningJob {
    pub job: JobId,
    /// Its start plus its estimate, which may have passed.
    pub planned_end: Time,
}

pub struct Scene {
    pub free: u32,
    /// The job with the earliest planned end comes first.
    pub running: Vec<RunningJob>,
    /// The first in line comes first.
    pub queue: Vec<QueuedJob>,
    /// The reservation that the policy has made for a first in line that does not fit.
    pub reservation: Option<Reservation>,
}

impl Scene {
    pub fn ahead_of(&self, job: JobId) -> Vec<JobId> {
        self.queue.iter().map(|queued| queued.job).take_while(|&other| other != job).collect()
    }
}

/// A job's time in one queue, or on one site's processors under one belief about its length.
struct Stay {
    /// The step that began it.
    began: u32,
    /// The step that ended it.
    ended: u32,
    /// The latest end among this stay and all that began before it, which lets a search skip those.
    latest_end: u32,
    /// For how long the job is believed to run, from its start or from a correction that began the stay.
    estimate: Time,
}

/// The stays are in the order in which they began.
#[derive(Default)]
struct Stays(Vec<Stay>);

impl Stays {
    /// Gives the new stay's index.
    fn begin(&mut self, step: u32, estimate: Time) -> usize {
        self.0.push(Stay { began: step, ended: NEVER, latest_end: NEVER, estimate });
        self.0.len() - 1
    }

    fn note_latest_ends(&mut self) {
        let mut latest = 0;
        for stay in &mut self.0 {
            latest = latest.max(stay.ended);
            stay.latest_end = latest;
        }
    }

    /// Gives those that have begun and not ended within the first `steps` events.
    fn open_after(&self, steps: usize) -> impl Iterator<Item = &Stay> {
        let first = self.0.partition_point(|stay| (stay.latest_end as usize) < steps);
        let end = self.0.partition_point(|stay| (stay.began as usize) < steps);
        self.0[first..end].iter().filter(move |stay| stay.ended as usize >= steps)
    }
}

pub(super) struct SiteHistory {
    pub size: u32,
    queued: Stays,
    running: Stays,
    /// Each is listed with the number of events that came before it.
    pub reservations: Vec<(usize, Reservation)>,
}

impl SiteHistory {
    pub fn new(size: u32) -> Self {
        Self { size, queued: Stays::default(), running: Stays::default(), reservations: Vec::new() }
    }
}

/// Where to find the stay that a job is in.
#[derive(Clone, Copy)]
enum OpenStay {
    Queued { site: SiteId, index: usize },
    Running { site: SiteId, index: usize },
}

impl Story {
    /// Each event ends the stay that its job was in, and most begin another.
    pub(super) fn index_stays(&mut self, schedule: &Schedule) {
        let mut open: Vec<Option<OpenStay>> = vec![None; self.jobs.len()];
        for step in 0..self.events.len() as u32 {
            let event = self.events[step as usize];
            let Some(site) = event.site else { continue };
            let mut last_estimate = self.jobs[event.job.index()].estimate;
            if let Some(left) = open[event.job.index()] {
                let stay = self.stay_mut(left);
                stay.ended = step;
                last_estimate = stay.estimate;
            }
            open[event.job.index()] = match event.what {
                Happening::Queued { estimate, .. }
                | Happening::Requeued { estimate, .. }
                | Happening::Released { estimate, .. }
                | Happening::Landed { estimate, .. } => {
                    let site = self.queue_of(site);
                    let index = self.sites[site.index()].queued.begin(step, estimate);
                    Some(OpenStay::Queued { site, index })
                }
                Happening::Started(_) => {
                    // A queue that several sites share cannot know at which speed its jobs will run.
                    if self.shares_queues() {
                        last_estimate = schedule.speed(site).time_for(last_estimate);
                    }
                    let index = self.sites[site.index()].running.begin(step, last_estimate);
                    Some(OpenStay::Running { site, index })
                }
                Happening::Corrected { ran, prediction } => {
                    let index = self.sites[site.index()].running.begin(step, prediction - ran);
                    Some(OpenStay::Running { site, index })
                }
                Happening::Held { .. }
                | Happening::Forwarded { .. }
                | Happening::Rejected
                | Happening::Ended(_) => None,
            };
        }
        for site in &mut self.sites {
            site.queued.note_latest_ends();
            site.running.note_latest_ends();
        }
    }

    fn stay_mut(&mut self, open: OpenStay) -> &mut Stay {
        match open {
            OpenStay::Queued { site, index } => &mut self.sites[site.index()].queued.0[index],
            OpenStay::Running { site, index } => &mut self.sites[site.index()].running.0[index],
        }
    }

    /// The site after the first `steps` events, at `now`. It costs as much as the jobs that came to the
    /// site since the oldest one that is still there.
    pub fn scene(&self, site: SiteId, steps: usize, now: Time) -> Scene {
        let mut running = Vec::new();
        for stay in self.sites[site.index()].running.open_after(steps) {
            let start = self.events[stay.began as usize];
            running.push(RunningJob { job: start.job, planned_end: start.time + stay.estimate });
        }
        running.sort_unstable_by_key(|job| (job.planned_end, job.job));

        let free = self.free(site, steps);
        let queue = self.queue(site, steps, now);
        let blocked_head = queue.first().filter(|head| self.jobs[head.job.index()].width > free);
        let reservation = blocked_head.and_then(|head| {
            self.reservation(site, steps).filter(|reservation| reservation.job == head.job)
        });
        Scene { free, running, queue, reservation }
    }

    /// The free processors of a site after the first `steps` events.
    pub(super) fn free(&self, site: SiteId, steps: usize) -> u32 {
        self.sites[site.index()].size.saturating_sub(self.in_use(site, steps))
    }

    /// A log can record more in use than its site has.
    pub(super) fn in_use(&self, site: SiteId, steps: usize) -> u32 {
        let running = self.sites[site.index()].running.open_after(steps);
        running.map(|stay| self.width_at(stay.began as usize)).fold(0, u32::saturating_add)
    }

    fn width_at(&self, step: usize) -> u32 {
        self.jobs[self.events[step].job.index()].width
    }

    /// The estimate of the job whose start is event `step`.
    pub(super) fn estimate_at_start(&self, site: SiteId, step: usize) -> Time {
        let Stays(stays) = &self.sites[site.index()].running;
        stays[stays.partition_point(|stay| (stay.began as usize) < step)].estimate
    }

    fn queue(&self, site: SiteId, steps: usize, now: Time) -> Vec<QueuedJob> {
        let mut requeued = Vec::new();
        let mut arrived = Vec::new();
        for stay in self.sites[self.queue_of(site).index()].queued.open_after(steps) {
            let event = self.events[stay.began as usize];
            let limit = match event.what {
                Happening::Queued { limit, .. }
                | Happening::Requeued { limit, .. }
                | Happening::Released { limit, .. }
                | Happening::Landed { limit, .. } => limit,
                _ => stay.estimate,
            };
            let job = QueuedJob { job: event.job, estimate: stay.estimate, limit };
            if matches!(event.what, Happening::Requeued { .. }) {
                requeued.push(job);
            } else {
                arrived.push(job);
            }
        }
        // Each requeued job went to the head, so the last of them is first.
        let mut queue: Vec<QueuedJob> = requeued.into_iter().rev().chain(arrived).collect();
        self.engine.sort_queue(site, &mut queue, &self.events[..steps], now);
        queue
    }

    /// The site's latest reservation, less the extra processors that jobs have taken since.
    pub(super) fn reservation(&self, site: SiteId, steps: usize) -> Option<Reservation> {
        let SiteHistory { reservations, running: Stays(starts), .. } = &self.sites[site.index()];
        let made = reservations.partition_point(|&(steps_before, _)| steps_before <= steps);
        let (steps_before, mut reservation) = *reservations[..made].last()?;
        let first = starts.partition_point(|stay| (stay.began as usize) < steps_before);
        for step in starts[first..].iter().map(|stay| stay.began as usize) {
            if step >= steps {
                break;
            }
            if self.events[step].what == Happening::Started(Reason::UsesExtraProcessors) {
                reservation.extra = reservation.extra.saturating_sub(self.width_at(step));
            }
        }
        Some(reservation)
    }
}
