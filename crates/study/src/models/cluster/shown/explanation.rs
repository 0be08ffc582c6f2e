//! Why one job waited: Slurm's reasons over time, and the parts of its priority.

use std::sync::Arc;

use gridloom_base::text::exact_duration;
use gridloom_base::{JobId, Time};
use gridloom_cluster::{PriorityParts, Unstarted, WaitHistory, explain};
use gridloom_schema::view::{Explanation, PriorityPart, WaitSpan};

use super::ShownReplay;
use super::playback::Event;

impl ShownReplay {
    pub(super) fn explanation(&self, job: JobId) -> Explanation {
        let schedule = self.schedule();
        let cluster = Arc::clone(&self.site.cluster);
        let history = explain(cluster, Arc::clone(&self.repeat.jobs), self.repeat.options, job);
        let is_own = |&attempt: &usize| schedule.attempts[attempt].job == job;
        let attempts: Vec<usize> = (0..schedule.attempts.len()).filter(is_own).collect();
        let reasons = self.spans(job, &history, &attempts);

        let mut last_event = Event::submit(schedule, job);
        let mut sentences = vec![self.sentence(last_event)];
        sentences.extend(time_by_reason(&reasons));
        for &attempt in &attempts {
            last_event = Event::start(schedule, attempt);
            sentences.push(self.sentence(last_event));
            if self.attempt(attempt).1.preempted_by.is_some() {
                sentences.push(self.sentence(Event::end(schedule, attempt)));
            }
        }
        let unstarted = self.repeat.replayed.unstarted.iter().find(|one| one.job == job);
        sentences.extend(unstarted.map(|unstarted| self.unstarted_sentence(unstarted)));
        sentences.extend(self.waits_sentence(job, attempts.first().copied()));
        Explanation {
            job: self.id(job).into(),
            scores: Vec::new(),
            ahead: Vec::new(),
            shadow_time: None,
            step: self.events().step_of(last_event),
            sentences,
            reasons,
            priority: priority_parts(&history),
        }
    }

    /// Each reason holds until the next, or until one of the job's `attempts` starts.
    fn spans(&self, job: JobId, history: &WaitHistory, attempts: &[usize]) -> Vec<WaitSpan> {
        let starts = attempts.iter().map(|&attempt| self.schedule().attempts[attempt].start);
        let mut ends: Vec<Time> = starts.collect();
        ends.extend(self.repeat.jobs[job.index()].cancelled_at);
        ends.push(self.end());
        let mut spans = Vec::new();
        for (place, &(from, reason)) in history.reasons.iter().enumerate() {
            let next_reason = history.reasons.get(place + 1).map(|&(time, _)| time);
            let later_ends = ends.iter().copied().chain(next_reason).filter(|&end| end > from);
            let Some(to) = later_ends.min() else { continue };
            spans.push(WaitSpan {
                from: from.secs(),
                to: to.secs(),
                reason: reason.name().into(),
                meaning: reason.meaning().into(),
            });
        }
        spans
    }

    pub(super) fn unstarted_sentence(&self, unstarted: &Unstarted) -> String {
        let id = self.id(unstarted.job);
        if unstarted.was_cancelled {
            return format!("Job {id} is cancelled before it starts.");
        }
        let reason = unstarted.reason;
        format!("Job {id} can never run ({reason}): {}.", reason.meaning())
    }

    /// Sets the wait until its first attempt beside the recorded one.
    fn waits_sentence(&self, job: JobId, first_attempt: Option<usize>) -> Option<String> {
        let show = |wait: Time| exact_duration(wait.secs());
        let submit = self.schedule().job(job).submit;
        let simulated = first_attempt.map(|attempt| self.attempt(attempt).0.start - submit);
        let recorded = self.site.trace.workload.recorded_wait(job.index());
        Some(match (simulated.map(show), recorded.map(show)) {
            (Some(simulated), Some(recorded)) => {
                format!("It waits {simulated} in this replay, and waited {recorded} in the dump.")
            }
            (Some(simulated), None) => format!("It waits {simulated} in this replay."),
            (None, Some(recorded)) => format!("In the dump it started, after {recorded}."),
            (None, None) => return None,
        })
    }
}

/// A sentence for each reason, with the one that held longest first.
fn time_by_reason(spans: &[WaitSpan]) -> Vec<String> {
    let mut totals: Vec<(&WaitSpan, f64)> = Vec::new();
    for span in spans {
        match totals.iter_mut().find(|(first, _)| first.reason == span.reason) {
            Some((_, total)) => *total += span.to - span.from,
            None => totals.push((span, span.to - span.from)),
        }
    }
    totals.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let sentence = |(span, total): (&WaitSpan, f64)| {
        format!(
            "For {} it waited because {} ({}).",
            exact_duration(total),
            span.meaning,
            span.reason
        )
    };
    totals.into_iter().map(sentence).collect()
}

/// Leaves out the parts that are 0 throughout.
fn priority_parts(history: &WaitHistory) -> Vec<PriorityPart> {
    let Some((first, last)) = history.first_priority.zip(history.last_priority) else {
        return Vec::new();
    };
    let mut parts = Vec::new();
    for ((name, at_submit), (_, at_start)) in named_parts(first).into_iter().zip(named_parts(last))
    {
        if at_submit != 0.0 || at_start != 0.0 {
            parts.push(PriorityPart { name: name.into(), at_submit, at_start });
        }
    }
    parts
}

fn named_parts(parts: PriorityParts) -> [(&'static str, f64); 8] {
    [
        ("Age", parts.age),
        ("Association", parts.association),
        ("Fair share", parts.fair_share),
        ("Job size", parts.job_size),
        ("Partition", parts.partition),
        ("QOS", parts.qos),
        ("TRES", parts.tres),
        ("Nice", -f64::from(parts.nice)),
    ]
}
