//! The schedule that a log records. No engine makes it, so it may hold more than its machine has.

pub mod hostlist;
mod layout;

use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_jobs::Workload;
pub(crate) use layout::Layout;

use crate::story::{Engine, Event, Happening, QueuedJob, Reason, Recording, Routing, Story};
use crate::{Attempt, Ending, Schedule};

/// Starts each job when its log says that it did. A job without a recorded start has no attempt.
pub fn schedule(workload: &Workload, sizes: &[u32], site_of: impl Fn(usize) -> usize) -> Schedule {
    let mut schedule = Schedule::new(Arc::clone(&workload.jobs), sizes);
    for (index, job) in workload.jobs.iter().enumerate() {
        let Some(wait) = workload.recorded_wait(index) else { continue };
        let start = job.submit + wait;
        schedule.attempts.push(Attempt {
            job: JobId::new(index),
            site: SiteId::new(site_of(index)),
            start,
            finish: start + job.run,
            round: 0,
            ending: Ending::Completed,
        });
    }
    // Jobs of no length go first in their instant, as they leave their processors to the others.
    schedule.attempts.sort_unstable_by_key(|attempt| {
        (attempt.start, attempt.finish > attempt.start, attempt.job)
    });
    schedule
}

/// The order of the things that happen in one instant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    End,
    Arrival,
    Start,
}

/// Tells a recorded schedule as arrivals, starts and ends.
pub fn story(schedule: &Schedule) -> Story {
    let mut events = Vec::with_capacity(3 * schedule.attempts.len());
    for attempt in &schedule.attempts {
        let job = schedule.job(attempt.job);
        let event = |time, what| Event { time, job: attempt.job, site: Some(attempt.site), what };
        let end_phase = if job.run == Time::ZERO { Phase::Start } else { Phase::End };
        events.push((
            Phase::Arrival,
            event(job.submit, Happening::Queued { estimate: job.estimate, limit: job.estimate }),
        ));
        events.push((Phase::Start, event(attempt.start, Happening::Started(Reason::Recorded))));
        events.push((end_phase, event(attempt.finish, Happening::Ended(attempt.ending))));
    }
    // The sort is stable, so starts keep the schedule's order, and a job of no length ends right after its start.
    events.sort_by_key(|&(phase, event)| {
        (event.time, phase, (phase == Phase::Arrival).then_some(event.job))
    });

    let mut recording = Recording::default();
    recording.events = events.into_iter().map(|(_, event)| event).collect();
    Story::new(schedule, recording, Routing::Direct, Box::new(UnknownScheduler))
}

/// A log does not say how its queue was ordered, so the queue is shown in order of arrival.
struct UnknownScheduler;

impl Engine for UnknownScheduler {
    fn sort_queue(&self, _site: SiteId, _queue: &mut Vec<QueuedJob>, _past: &[Event], _now: Time) {}
}
