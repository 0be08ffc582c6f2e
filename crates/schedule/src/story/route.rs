//! Why a job waited in a federation: each queue that it stood in, and each journey between them.

use gridloom_base::{JobId, SiteId};
use gridloom_schema::view::Explanation;

use super::{Event, Happening, Narrator, QueuedJob};

impl Narrator<'_> {
    /// `start_step` is the event of the job's start.
    pub(super) fn explain_route(&self, start_step: usize) -> Explanation {
        let events = &self.story.events;
        let job = events[start_step].job;
        let own_steps: Vec<usize> =
            (0..=start_step).filter(|&step| events[step].job == job).collect();
        let mut sentences = Vec::new();
        let mut ahead_in_first_queue = None;
        for &[step, next_step] in own_steps.array_windows() {
            sentences.push(self.job_sentence(step));
            let Some((site, queued)) = joined_queue(&events[step]) else { continue };
            if matches!(events[next_step].what, Happening::Held { .. }) {
                continue;
            }
            let ahead = self.story.scene(site, step + 1, events[step].time).ahead_of(job);
            sentences.push(self.line_ahead(&ahead) + ".");
            let waits = events[next_step].time > events[step].time;
            if !self.story.shares_queues() {
                if next_step == start_step {
                    sentences.extend(self.refusals(site, step..start_step));
                }
            } else if waits && !ahead.is_empty() {
                sentences.push("A scheduler does not backfill, so it had to wait its turn.".into());
            }
            let overtakers = self.overtakers(queued, site, &events[step + 1..next_step]);
            if !overtakers.is_empty() {
                let jobs = self.listed(&overtakers);
                sentences.push(format!("Then {jobs} came in ahead of it, by priority or age."));
            }
            sentences.extend(self.down_time(site, events[step].time..events[next_step].time));
            if waits && next_step == start_step {
                sentences.extend(self.trigger(site, start_step));
            }
            ahead_in_first_queue.get_or_insert(ahead);
        }
        sentences.push(self.job_sentence(start_step));
        Explanation {
            job: self.id(job),
            scores: Vec::new(),
            ahead: self.first_ids(&ahead_in_first_queue.unwrap_or_default()),
            shadow_time: None,
            step: self.story.position_of(start_step),
            sentences,
            reasons: Vec::new(),
            priority: Vec::new(),
        }
    }

    /// Finds the jobs that joined the queue of `site` in `events`, and went ahead of `waiting` by priority or age.
    fn overtakers(&self, waiting: QueuedJob, site: SiteId, events: &[Event]) -> Vec<JobId> {
        if !self.story.shares_queues() {
            return Vec::new();
        }
        let mut overtakers = Vec::new();
        for event in events.iter().filter(|event| self.story.is_at(event, site)) {
            let Some((_, newcomer)) = joined_queue(event) else { continue };
            let mut pair = vec![waiting, newcomer];
            self.story.engine.sort_queue(site, &mut pair, &[], event.time);
            if pair[0] == newcomer {
                overtakers.push(newcomer.job);
            }
        }
        overtakers
    }
}

fn joined_queue(event: &Event) -> Option<(SiteId, QueuedJob)> {
    let (Happening::Queued { estimate, limit }
    | Happening::Requeued { estimate, limit }
    | Happening::Released { estimate, limit }
    | Happening::Landed { estimate, limit }) = event.what
    else {
        return None;
    };
    Some((event.site?, QueuedJob { job: event.job, estimate, limit }))
}
