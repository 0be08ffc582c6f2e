//! Why one job waited.

use gridloom_base::text::{counted, exact_duration};
use gridloom_base::{JobId, SiteId, Time, text};
use gridloom_batch::story::{Event, Happening};
use gridloom_batch::{Attempt, Score};
use gridloom_schema::view::{Explanation, SiteScore};
use gridloom_schema::{Broker, Named};

use super::Narrator;

const JOBS_NAMED: usize = 10;

impl Narrator<'_> {
    pub fn explain(&self, attempt: usize) -> Option<Explanation> {
        let (&Attempt { job, site, start, .. }, events) =
            (self.schedule.attempts.get(attempt)?, &self.story.events);
        let step = events.iter().position(|event| {
            (event.job, event.time, event.what) == (job, start, Happening::Started)
        })?;
        if self.is_federated() {
            return Some(self.explain_route(step));
        }
        let arrival = events[..step].iter().rposition(|event| event.job == job)?;
        let (came, submit) = (events[arrival].time, self.ground.jobs[job.index()].submit);
        let scene = self.story.scene(site, arrival + 1, came);
        let ahead = scene.ahead_of(job);
        let is_chosen = self.has_broker() && matches!(events[arrival].what, Happening::Queued(_));
        let scores =
            if is_chosen && self.sites.len() > 1 { self.story.scores(arrival) } else { Vec::new() };

        let mut sentences = Vec::new();
        match self.schedule.before(&self.schedule.attempts[attempt]).count() {
            0 if came > submit => sentences.push(format!(
                "The limit on its user's jobs held it back for {}.",
                exact_duration((came - submit).secs())
            )),
            0 => {}
            lost => sentences
                .push(format!("Outages had cut it short {}.", counted(lost as u64, "time"))),
        }
        sentences.push(self.sentence(arrival));
        sentences.extend((is_chosen && self.sites.len() > 1).then(|| match scores.is_empty() {
            true => "No other site could take it.".into(),
            false => format!(
                "That broker picks {}",
                self.story.setup.strategy.broker().summary().to_lowercase()
            ),
        }));
        sentences.push(format!(
            "{}, and {} of {} were free.",
            self.line_ahead(&ahead),
            scene.free,
            counted(self.story.setup.sizes[site.index()], "processor")
        ));
        let shadow = self.own_shadow_time(site, arrival, step, &ahead);
        sentences.extend(shadow.map(|(since, shadow)| format!("At {} it was first in line, but did not fit. Going by the running jobs' estimates, its shadow time was {}.", self.clock(since), self.clock(shadow))));
        sentences.extend((start > came).then(|| self.trigger(site, step)).flatten());
        sentences.push(self.sentence(step));
        Some(Explanation {
            job: self.id(job),
            scores: scores.into_iter().map(|(site, score)| self.score(site, score)).collect(),
            ahead: self.first_names(&ahead),
            shadow_time: shadow.map(|(_, shadow)| shadow.secs()),
            step,
            sentences,
        })
    }

    pub(super) fn line_ahead(&self, ahead: &[JobId]) -> String {
        if ahead.is_empty() {
            "No job stood ahead of it".into()
        } else {
            format!("Ahead of it stood {}", self.listed(ahead))
        }
    }

    pub(super) fn first_names(&self, jobs: &[JobId]) -> Vec<String> {
        jobs.iter().take(JOBS_NAMED).map(|&job| self.id(job)).collect()
    }

    pub(super) fn listed(&self, jobs: &[JobId]) -> String {
        let more = if jobs.len() > JOBS_NAMED {
            format!(" and {} more", text::count((jobs.len() - JOBS_NAMED) as u64))
        } else {
            String::new()
        };
        format!(
            "job{} {}{more}",
            if jobs.len() == 1 { "" } else { "s" },
            self.first_names(jobs).join(", ")
        )
    }

    /// When it was left at the head of the queue, and the reservation that it then had.
    fn own_shadow_time(
        &self,
        site: SiteId,
        arrival: usize,
        start: usize,
        ahead: &[JobId],
    ) -> Option<(Time, Time)> {
        let (events, ahead) =
            (&self.story.events, ahead.iter().collect::<std::collections::BTreeSet<_>>());
        let cleared = (arrival..start)
            .rfind(|&step| {
                events[step].what == Happening::Started && ahead.contains(&events[step].job)
            })
            .unwrap_or(arrival);
        let scene = self.story.scene(site, cleared + 1, events[cleared].time);
        let (shadow, _) = scene.reservation.filter(|_| scene.queue[0].0 == events[start].job)?;
        Some((events[cleared].time, shadow))
    }

    /// What happened at its site in the instant of a start.
    pub(super) fn trigger(&self, site: SiteId, step: usize) -> Option<String> {
        let now = self.story.events[step].time;
        let instant = || {
            self.story.events[..step]
                .iter()
                .rev()
                .take_while(|event| event.time == now)
                .filter(|event| self.story.is_at(event, site))
        };
        let ended: Vec<JobId> = instant()
            .filter(|event| matches!(event.what, Happening::Ended(_)))
            .map(|event| event.job)
            .collect();
        let cause = match instant().find(|event| event.what != Happening::Started) {
            _ if self
                .schedule
                .outages()
                .iter()
                .any(|outage| (outage.site, outage.to) == (site, now)) =>
            {
                format!("the repair of {}", self.site(site))
            }
            Some(&Event { job, what: Happening::Forwarded { has_queued: true, .. }, .. }) => {
                format!("the forwarding of job {}, which had blocked the queue", self.id(job))
            }
            _ if !ended.is_empty() => format!(
                "the end of {}, which freed {}",
                self.listed(&ended),
                counted(ended.iter().map(|&job| self.width(job)).sum::<u32>(), "processor")
            ),
            Some(&Event { job, .. }) => format!(
                "the arrival of job {}, which made the site look at its queue again",
                self.id(job)
            ),
            None => return None,
        };
        Some(format!("What let it start was {cause}."))
    }

    fn score(&self, site: SiteId, score: Score) -> SiteScore {
        let raw = score.value();
        let (value, show): (f64, fn(f64) -> String) = match self.story.setup.strategy.broker() {
            Broker::MinCt | Broker::MinSt => (raw / 1e3 - self.origin.secs(), exact_duration),
            Broker::MinLb | Broker::MinWt | Broker::MinTa => (raw / 1e3, exact_duration),
            Broker::MinSwct | Broker::MinSwwt => (raw / 1e6, text::number),
            Broker::MinU => (raw, text::percent),
            Broker::Random | Broker::MinLp | Broker::MinPl | Broker::Formula => (raw, text::number),
        };
        SiteScore {
            site: self.site(site),
            value,
            text: if value.is_finite() { show(value) } else { value.to_string() },
        }
    }
}
