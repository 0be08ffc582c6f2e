//! Why a job waited in a federation: each queue that it stood in, and each journey between them.

use gridloom_base::JobId;
use gridloom_batch::story::{Event, Happening};
use gridloom_schema::view::Explanation;

use super::Narrator;

fn joins_a_queue(event: &Event) -> bool {
    matches!(event.what, Happening::Queued(_) | Happening::Landed(_))
}

impl Narrator<'_> {
    /// `start` is the event of its start.
    pub(super) fn explain_route(&self, start: usize) -> Explanation {
        let (events, job) = (&self.story.events, self.story.events[start].job);
        let steps: Vec<usize> = (0..=start).filter(|&step| events[step].job == job).collect();
        let (mut sentences, mut first_ahead) = (Vec::new(), None);
        for &[step, next] in steps.array_windows() {
            sentences.push(self.sentence(step));
            let Event { time, site, .. } = events[step];
            let Some(site) = site.filter(|_| joins_a_queue(&events[step])) else { continue };
            let ahead = self.story.scene(site, step + 1, time).ahead_of(job);
            sentences.push(self.line_ahead(&ahead) + ".");
            let newcomers = events[step..next]
                .iter()
                .filter(|event| joins_a_queue(event) && self.story.is_at(event, site));
            let overtakers: Vec<JobId> = newcomers
                .map(|event| event.job)
                .filter(|&other| self.story.rank(other) < self.story.rank(job))
                .collect();
            if !overtakers.is_empty() {
                sentences.push(format!(
                    "Then {} came in ahead of it, by priority or age.",
                    self.listed(&overtakers)
                ));
            }
            if next == start && events[start].time > time {
                sentences.extend(self.trigger(site, start));
            }
            first_ahead.get_or_insert(ahead);
        }
        sentences.push(self.sentence(start));
        Explanation {
            job: self.id(job),
            scores: Vec::new(),
            ahead: self.first_names(&first_ahead.unwrap_or_default()),
            shadow_time: None,
            step: start,
            sentences,
        }
    }
}
