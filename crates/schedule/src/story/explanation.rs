//! Why one job waited.

use std::collections::BTreeSet;

use gridloom_base::text::{counted, exact_duration};
use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::view::{Explanation, SiteScore};

use super::{Event, Happening, Narrator, Reason, Routing};
use crate::{Attempt, Outage};

/// The first reservation that a job was given.
struct OwnReservation {
    made: Time,
    shadow_time: Time,
}

impl Narrator<'_> {
    /// `index` names one of the schedule's attempts.
    pub fn explain(&self, index: usize) -> Option<Explanation> {
        let attempt = self.schedule.attempts.get(index)?;
        let Attempt { job, site, .. } = *attempt;
        let events = &self.story.events;
        let start_step = events
            .iter()
            .position(|event| event.job == job && event.time == attempt.start && is_start(event))?;
        if self.story.is_federated() {
            return Some(self.explain_route(start_step));
        }
        let arrival_step = events[..start_step].iter().rposition(|event| event.job == job)?;
        if events[start_step].what == Happening::Started(Reason::Recorded) {
            return Some(self.explain_recorded(site, arrival_step, start_step));
        }
        let arrival = events[arrival_step];
        // Jobs that one outage cut short go back to the queue together, so the line stands only after the last.
        let goes_back_too = |event: &&Event| {
            event.time == arrival.time && matches!(event.what, Happening::Requeued { .. })
        };
        let companions = events[arrival_step + 1..].iter().take_while(goes_back_too).count();
        let scene = self.story.scene(site, arrival_step + 1 + companions, arrival.time);
        let ahead = scene.ahead_of(job);

        // A hold is told right after the event that sent its job to the site.
        let is_own_hold =
            |event: &Event| event.job == job && matches!(event.what, Happening::Held { .. });
        let hold_step = match arrival.what {
            Happening::Released { .. } => events[..arrival_step].iter().rposition(is_own_hold),
            _ => None,
        };
        let sent_step = hold_step.map_or(arrival_step, |step| step - 1);

        let mut sentences =
            Vec::from_iter(self.delay_before_queue(attempt, events[sent_step].time));
        sentences.push(self.job_sentence(sent_step));
        let mut scores = Vec::new();
        if let Routing::Broker { rule, .. } = &self.story.routing
            && is_from_broker(&events[sent_step])
        {
            scores = self.scores(sent_step);
            sentences.push(if scores.is_empty() {
                "No other site could take it.".into()
            } else {
                format!("That broker picks {rule}")
            });
        }
        if let Some(hold_step) = hold_step {
            sentences.extend([hold_step, arrival_step].map(|step| self.job_sentence(step)));
        }
        let line = self.line_ahead(&ahead);
        if self.story.is_down(site, self.story.position_of(arrival_step)) {
            sentences.push(format!("{line}, and {} was down.", self.site(site)));
        } else {
            let size = counted(self.schedule.sizes[site.index()], "processor");
            sentences.push(format!("{line}, and {} of {size} were free.", scene.free));
            sentences.extend(self.room_taken(site, arrival_step));
        }
        sentences.extend(self.refusals(site, arrival_step..start_step));
        let reservation = self.own_reservation(site, arrival_step, start_step, &ahead);
        if let Some(reservation) = &reservation {
            sentences.push(format!(
                "At {} it was first in line, but did not fit. \
                 Going by the running jobs' estimates, its shadow time was {}.",
                self.clock(reservation.made),
                self.clock(reservation.shadow_time)
            ));
        }
        if attempt.start > arrival.time {
            sentences.extend(self.down_time(site, arrival.time..attempt.start));
            sentences.extend(self.trigger(site, start_step));
        }
        sentences.push(self.job_sentence(start_step));
        Some(Explanation {
            job: self.id(job),
            scores,
            ahead: self.first_ids(&ahead),
            shadow_time: reservation.map(|reservation| reservation.shadow_time.secs()),
            step: self.story.position_of(start_step),
            sentences,
            reasons: Vec::new(),
            priority: Vec::new(),
        })
    }

    /// Says why an attempt joined its queue only at `queued`, if that is later than the job's submit.
    fn delay_before_queue(&self, attempt: &Attempt, queued: Time) -> Option<String> {
        let interruptions = self.schedule.before(attempt).count();
        let delay = queued - self.schedule.job(attempt.job).submit;
        if interruptions > 0 {
            Some(format!("Outages had cut it short {}.", counted(interruptions as u64, "time")))
        } else if delay > Time::ZERO {
            let delay = exact_duration(delay.secs());
            Some(format!("The limit on its user's jobs held it back for {delay}."))
        } else {
            None
        }
    }

    fn scores(&self, arrival_step: usize) -> Vec<SiteScore> {
        let job = self.story.events[arrival_step].job;
        let earlier = self.story.events[..arrival_step].iter();
        let nth = earlier.filter(|event| event.job == job && is_from_broker(event)).count();
        let scores = self.story.engine.scores(job, nth, self.origin);
        scores
            .into_iter()
            .map(|(site, score)| SiteScore { site: self.site(site), ..score })
            .collect()
    }

    /// The reservation that the job had once the last of the jobs `ahead` of it had started.
    fn own_reservation(
        &self,
        site: SiteId,
        arrival_step: usize,
        start_step: usize,
        ahead: &[JobId],
    ) -> Option<OwnReservation> {
        let events = &self.story.events;
        let ahead: BTreeSet<JobId> = ahead.iter().copied().collect();
        let clears_the_way =
            |&step: &usize| is_start(&events[step]) && ahead.contains(&events[step].job);
        let cleared = (arrival_step..start_step).rfind(clears_the_way).unwrap_or(arrival_step);
        let made = events[cleared].time;

        // The policy makes its reservations in its pass, which follows all the arrivals of the instant.
        let is_before_pass = |event: &&Event| {
            event.time == made && (is_arrival(event) || !self.story.is_at(event, site))
        };
        let until_pass = events[cleared + 1..].iter().take_while(is_before_pass).count();
        let reservation = self.story.scene(site, cleared + 1 + until_pass, made).reservation?;
        let is_own = reservation.job == events[start_step].job;
        is_own.then_some(OwnReservation { made, shadow_time: reservation.shadow_time })
    }

    /// Says what happened at a site, in the instant of the start that is event `step`, to allow it.
    pub(super) fn trigger(&self, site: SiteId, step: usize) -> Option<String> {
        let now = self.story.events[step].time;
        let latest_first = self.story.events[..step].iter().rev();
        let instant: Vec<&Event> = latest_first
            .take_while(|event| event.time == now)
            .filter(|event| self.story.is_at(event, site))
            .filter(|event| !matches!(event.what, Happening::Corrected { .. }))
            .collect();
        let ends = instant.iter().filter(|event| matches!(event.what, Happening::Ended(_)));
        let ended: Vec<JobId> = ends.map(|event| event.job).collect();
        let is_repair_now = |outage: &Outage| outage.site == site && outage.to == now;

        let cause = if self.schedule.outages().iter().any(is_repair_now) {
            format!("the repair of {}", self.site(site))
        } else {
            let latest = instant.iter().find(|event| !is_start(event))?;
            let id = self.id(latest.job);
            if matches!(latest.what, Happening::Forwarded { has_queued: true, .. }) {
                format!("the forwarding of job {id}, which had blocked the queue")
            } else if ended.is_empty() {
                format!("the arrival of job {id}, which made the site look at its queue again")
            } else {
                let freed: u32 = ended.iter().map(|&job| self.width(job)).sum();
                let freed = counted(freed, "processor");
                format!("the end of {}, which freed {freed}", self.listed(&ended))
            }
        };
        Some(format!("What let it start was {cause}."))
    }
}

fn is_start(event: &Event) -> bool {
    matches!(event.what, Happening::Started(_))
}

/// A job that is requeued stays at its site, so no broker has a say.
fn is_from_broker(event: &Event) -> bool {
    matches!(event.what, Happening::Queued { .. })
}

fn is_arrival(event: &Event) -> bool {
    matches!(
        event.what,
        Happening::Queued { .. } | Happening::Requeued { .. } | Happening::Released { .. }
    )
}
