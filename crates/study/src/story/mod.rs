//! A run in words: one sentence for each event, and why a job waited.

mod explanation;
mod route;

use gridloom_base::text::{counted, exact_duration};
use gridloom_base::{JobId, SiteId, Time};
use gridloom_batch::story::{Event, Happening, Scene, Story};
use gridloom_batch::{Ending, Schedule};
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{Moment, SiteMoment, Token, Tokens};
use gridloom_schema::{LocalPolicy, RunName};

use crate::grid::Ground;

const SITES_SHOWN: usize = 8;
const JOBS_SHOWN: usize = 24;

pub struct Narrator<'a> {
    pub(crate) story: &'a Story,
    pub(crate) ground: &'a Ground,
    pub(crate) schedule: &'a Schedule,
    pub(crate) sites: &'a [Site],
    pub(crate) name: RunName,
    /// Times are told from here, as on the chart's axis.
    pub(crate) origin: Time,
}

impl Narrator<'_> {
    pub fn steps(&self) -> usize {
        self.story.events.len()
    }

    fn id(&self, job: JobId) -> String {
        self.ground.selection.record(job.index()).id.to_string()
    }

    fn width(&self, job: JobId) -> u32 {
        self.ground.jobs[job.index()].width
    }

    fn site(&self, site: SiteId) -> String {
        self.sites[site.index()].label(site.index())
    }

    fn clock(&self, time: Time) -> String {
        exact_duration((time - self.origin).secs())
    }

    fn is_federated(&self) -> bool {
        matches!(self.name, RunName::Federated(_))
    }

    fn has_broker(&self) -> bool {
        matches!(self.name, RunName::Brokered(_) | RunName::WhatIf(_))
    }

    pub fn sentence(&self, step: usize) -> String {
        let Event { time, job, site, what } = self.story.events[step];
        let (size, place) = (
            counted(self.width(job), "processor"),
            site.map(|site| self.site(site)).unwrap_or_default(),
        );
        let deed = match what {
            Happening::Rejected if self.is_federated() => {
                format!("is rejected: no site within reach has {size}")
            }
            Happening::Rejected => format!("is rejected: no site has {size}"),
            Happening::Queued(estimate) => {
                let route = match self.name {
                    RunName::Federated(_) => format!("it joins the queue of {place}'s scheduler"),
                    _ if self.has_broker() && self.sites.len() > 1 => {
                        format!("{} sends it to {place}", self.story.setup.strategy.broker())
                    }
                    _ => format!("it joins the queue of {place}"),
                };
                format!("asks for {size} for {}, and {route}", exact_duration(estimate.secs()))
            }
            Happening::Requeued(_) => format!("goes back to the head of the queue of {place}"),
            Happening::Forwarded { to, hops, has_queued } => {
                let plight = if has_queued {
                    "is first in line but does not fit"
                } else {
                    "is wider than every cluster"
                };
                format!(
                    "{plight} at {place}'s scheduler, and is forwarded to {}'s, {} away",
                    self.site(to),
                    counted(hops, "hop")
                )
            }
            Happening::Landed(_) => format!("reaches the queue of {place}'s scheduler"),
            Happening::Started => format!("starts at {place}: {}", self.reason(step)),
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

    fn before(&self, step: usize) -> Scene {
        let event = self.story.events[step];
        self.story.scene(event.site.expect("only a rejection has no site"), step, event.time)
    }

    /// Why the job of a start was allowed to.
    fn reason(&self, step: usize) -> String {
        let (Event { time, job, .. }, Scene { free, queue, reservation, .. }) =
            (self.story.events[step], self.before(step));
        let end = time
            + queue
                .iter()
                .find(|&&(other, _)| other == job)
                .map_or(Time::ZERO, |&(_, estimate)| estimate);
        let fits = format!("it needs {} of the {free} free", self.width(job));
        match reservation {
            _ if self.is_federated() => {
                format!("it heads its scheduler's queue, and {fits}")
            }
            _ if queue[0].0 == job => format!("it is first in line, and {fits}"),
            Some((shadow, _)) if end <= shadow => format!(
                "it is backfilled, as it should end at {}, and job {}'s shadow time is {}",
                self.clock(end),
                self.id(queue[0].0),
                self.clock(shadow)
            ),
            Some((shadow, extra)) => format!(
                "it is backfilled, as job {} will leave {} at its shadow time of {}",
                self.id(queue[0].0),
                counted(extra, "extra processor"),
                self.clock(shadow)
            ),
            None if self.story.setup.strategy.local() == LocalPolicy::Conservative => {
                "its reservation is due, and it delays no job ahead of it".into()
            }
            None => fits,
        }
    }

    /// A step past the end gives the last.
    pub fn moment(&self, step: usize) -> Option<Moment> {
        let step = step.min(self.steps().checked_sub(1)?);
        let event = self.story.events[step];
        let tokens = |jobs: &[(JobId, Time)], from: Time| Tokens {
            count: jobs.len(),
            first: jobs
                .iter()
                .take(JOBS_SHOWN)
                .map(|&(job, time)| Token {
                    id: self.id(job),
                    width: self.width(job),
                    seconds: (time - from).secs(),
                    is_subject: job == event.job,
                })
                .collect(),
        };
        let site = |site: usize| {
            let Scene { free, running, queue, reservation } =
                self.story.scene(SiteId::new(site), step + 1, event.time);
            let words = |(shadow, extra): (Time, u32)| {
                format!(
                    "Job {} has its reservation at {}, with {}.",
                    self.id(queue[0].0),
                    self.clock(shadow),
                    counted(extra, "extra processor")
                )
            };
            SiteMoment {
                site: site as u32,
                free,
                running: tokens(&running, event.time),
                queue: tokens(&queue, Time::ZERO),
                shadow_time: reservation.map(|(shadow, _)| shadow.secs()),
                reservation: reservation.map(words),
            }
        };
        let first = event.site.map_or(0, SiteId::index) / SITES_SHOWN * SITES_SHOWN;
        Some(Moment {
            step,
            steps: self.steps(),
            time: event.time.secs(),
            sentence: self.sentence(step),
            sites: (first..self.sites.len()).take(SITES_SHOWN).map(site).collect(),
        })
    }
}
