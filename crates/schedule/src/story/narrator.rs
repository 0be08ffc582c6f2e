//! One sentence for each event.

use gridloom_base::calendar::Calendar;
use gridloom_base::text::{self, counted, exact_duration};
use gridloom_base::{JobId, SiteId, Time};
use gridloom_jobs::Workload;
use gridloom_schema::scenario::Site;

use super::position::Occurrence;
use super::{Event, Happening, Reason, Routing, SiteChange, Story};
use crate::{Ending, Schedule};

/// A longer list of jobs is cut short.
const JOBS_NAMED: usize = 10;

/// Tells a story in words, with the names that the workload and the scenario give.
pub struct Narrator<'a> {
    pub story: &'a Story,
    pub workload: &'a Workload,
    pub schedule: &'a Schedule,
    pub sites: &'a [Site],
    /// Times are told from here, as on the chart's axis.
    pub origin: Time,
    /// With a calendar, they are told as dates instead.
    pub calendar: Option<&'a Calendar>,
}

impl Narrator<'_> {
    /// The number of things that happened, to jobs and to sites.
    pub fn steps(&self) -> usize {
        self.story.positions()
    }

    /// Tells one of those things.
    pub fn sentence(&self, position: usize) -> String {
        match self.story.occurrence(position) {
            Occurrence::Job(step) => self.job_sentence(step),
            Occurrence::Site(SiteChange { time, site, is_up }) => {
                let deed = if is_up {
                    "is repaired"
                } else {
                    "fails, and can run no job until its repair"
                };
                format!("At {}, {} {deed}.", self.clock(time), self.site(site))
            }
        }
    }

    pub(super) fn job_sentence(&self, step: usize) -> String {
        let Event { time, job, site, what } = self.story.events[step];
        let size = counted(self.width(job), "processor");
        let place = site.map(|site| self.site(site)).unwrap_or_default();
        let deed = match what {
            Happening::Rejected if self.story.is_federated() => {
                format!("is rejected: no site within reach has {size}")
            }
            Happening::Rejected => format!("is rejected: no site has {size}"),
            Happening::Queued { estimate, limit } => {
                let mut length = exact_duration(limit.secs());
                if estimate < limit {
                    length +=
                        &format!(", is predicted to take {}", exact_duration(estimate.secs()));
                }
                format!("asks for {size} for {length}, and {}", self.way_to_queue(&place))
            }
            Happening::Requeued { .. } if self.story.shares_queues() => {
                format!("goes back to the queue of {place}'s scheduler")
            }
            Happening::Requeued { .. } => format!("goes back to the head of the queue of {place}"),
            Happening::Held { until } => {
                format!("is held back until {}, when {place} has cleaner power", self.clock(until))
            }
            Happening::Released { .. } => format!("is released, and joins the queue of {place}"),
            Happening::Forwarded { to, hops, has_queued } => {
                let is_down = |site| self.story.is_down(site, self.story.position_of(step));
                let cause = if has_queued && site.is_some_and(is_down) {
                    "is first in line during an outage"
                } else if has_queued {
                    "is first in line but does not fit"
                } else {
                    "is wider than every cluster"
                };
                let target = self.site(to);
                let distance = counted(hops, "hop");
                format!(
                    "{cause} at {place}'s scheduler, and is forwarded to {target}'s, {distance} away"
                )
            }
            Happening::Landed { .. } => format!("reaches the queue of {place}'s scheduler"),
            Happening::Started(reason) => {
                format!("starts at {place}: {}", self.reason(step, reason))
            }
            Happening::Corrected { ran, prediction } => format!(
                "outlasts its prediction of {}, which is corrected to {}: it should now end at {}",
                exact_duration(ran.secs()),
                exact_duration(prediction.secs()),
                self.clock(time + prediction - ran)
            ),
            Happening::Ended(Ending::Completed) => format!("ends, and frees {size} at {place}"),
            Happening::Ended(Ending::Killed) => {
                format!("is killed at its limit, and frees {size} at {place}")
            }
            Happening::Ended(Ending::Interrupted) => format!("is cut short, as {place} fails"),
            Happening::Ended(Ending::Failed) => {
                format!("fails with {place}, and has no retry left")
            }
        };
        format!("At {}, job {} {deed}.", self.clock(time), self.id(job))
    }

    fn way_to_queue(&self, place: &str) -> String {
        match &self.story.routing {
            Routing::Direct => format!("it joins the queue of {place}"),
            Routing::Broker { name, .. } => format!("{name} sends it to {place}"),
            Routing::Federated { .. } => format!("it joins the queue of {place}'s scheduler"),
        }
    }

    /// Words the reason of the start that is event `step`.
    fn reason(&self, step: usize, reason: Reason) -> String {
        let Event { time, job, site, .. } = self.story.events[step];
        let site = site.expect("a start has a site");
        let fits =
            format!("it needs {} of the {} free", self.width(job), self.story.free(site, step));
        match (reason, self.story.reservation(site, step)) {
            (Reason::FirstInLine, _) if self.story.shares_queues() => {
                format!("it heads its scheduler's queue, and {fits}")
            }
            (Reason::FirstInLine, _) => format!("it is first in line, and {fits}"),
            (Reason::EndsBeforeShadow, Some(reservation)) => format!(
                "it is backfilled, as it should end at {}, and job {}'s shadow time is {}",
                self.clock(time + self.story.estimate_at_start(site, step)),
                self.id(reservation.job),
                self.clock(reservation.shadow_time)
            ),
            (Reason::UsesExtraProcessors, Some(reservation)) => format!(
                "it is backfilled, as job {} will leave {} at its shadow time of {}",
                self.id(reservation.job),
                counted(reservation.extra, "extra processor"),
                self.clock(reservation.shadow_time)
            ),
            // A user's policy may backfill without telling of its reservation.
            (Reason::EndsBeforeShadow | Reason::UsesExtraProcessors, None) => {
                format!("it is backfilled, and {fits}")
            }
            (Reason::DelaysNoReservation, _) => format!(
                "it is backfilled, as it should end at {}, and delays no job that holds a reservation",
                self.clock(time + self.story.estimate_at_start(site, step))
            ),
            (Reason::ReservationDue, _) => {
                "its reservation is due, and it delays no job ahead of it".into()
            }
            (Reason::Fits, _) => fits,
            (Reason::Recorded, _) => {
                let wait = time - self.schedule.job(job).submit;
                format!("the log records a wait of {}", exact_duration(wait.secs()))
            }
        }
    }

    pub(super) fn id(&self, job: JobId) -> String {
        self.workload.record(job.index()).id.to_string()
    }

    pub(super) fn width(&self, job: JobId) -> u32 {
        self.schedule.job(job).width
    }

    pub(super) fn site(&self, site: SiteId) -> String {
        self.sites[site.index()].label(site.index())
    }

    pub(super) fn clock(&self, time: Time) -> String {
        match self.calendar {
            Some(calendar) => calendar.show(time.secs()),
            None => exact_duration((time - self.origin).secs()),
        }
    }

    pub(super) fn first_ids(&self, jobs: &[JobId]) -> Vec<String> {
        jobs.iter().take(JOBS_NAMED).map(|&job| self.id(job)).collect()
    }

    /// Gives, for example, "jobs 3, 4".
    pub(super) fn listed(&self, jobs: &[JobId]) -> String {
        let noun = if jobs.len() == 1 { "job" } else { "jobs" };
        let mut list = format!("{noun} {}", self.first_ids(jobs).join(", "));
        if jobs.len() > JOBS_NAMED {
            list += &format!(" and {} more", text::count((jobs.len() - JOBS_NAMED) as u64));
        }
        list
    }

    pub(super) fn line_ahead(&self, ahead: &[JobId]) -> String {
        if ahead.is_empty() {
            "No job stood ahead of it".into()
        } else {
            format!("Ahead of it stood {}", self.listed(ahead))
        }
    }
}
