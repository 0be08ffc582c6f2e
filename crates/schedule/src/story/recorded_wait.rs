//! What a log shows of one job's wait. It holds no reasons, so none are given.

use gridloom_base::text::{count, counted, exact_duration};
use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::view::Explanation;

use super::{Happening, Narrator};

impl Narrator<'_> {
    pub(super) fn explain_recorded(
        &self,
        site: SiteId,
        arrival_step: usize,
        start_step: usize,
    ) -> Explanation {
        let arrival = self.story.events[arrival_step];
        let job = arrival.job;
        let ahead = self.story.scene(site, arrival_step + 1, arrival.time).ahead_of(job);

        let mut sentences = Vec::new();
        let held = self.workload.details(job.index()).held;
        if held > Time::ZERO {
            let held = exact_duration(held.secs());
            sentences.push(format!(
                "It became eligible {held} after its submission, and its wait counts from then."
            ));
        }
        sentences.push(self.job_sentence(arrival_step));
        sentences.push(format!(
            "The chart's other jobs then held {} of {}, and {} waited already.",
            count(self.story.in_use(site, arrival_step)),
            counted(self.schedule.sizes[site.index()], "processor"),
            if ahead.is_empty() { "none".into() } else { self.listed(&ahead) }
        ));
        if self.story.events[start_step].time > arrival.time {
            let passers = self.passers(site, arrival_step, start_step);
            if !passers.is_empty() {
                sentences
                    .push(format!("It was passed by {}, which came later.", self.listed(&passers)));
            }
            sentences.push("The log does not say what the scheduler was waiting for.".into());
        }
        sentences.push(self.job_sentence(start_step));
        Explanation {
            job: self.id(job),
            scores: Vec::new(),
            ahead: self.first_ids(&ahead),
            shadow_time: None,
            step: self.story.position_of(start_step),
            sentences,
            reasons: Vec::new(),
            priority: Vec::new(),
        }
    }

    /// Finds the jobs that arrived after the job whose steps these are, and started before it.
    fn passers(&self, site: SiteId, arrival_step: usize, start_step: usize) -> Vec<JobId> {
        let start = self.story.events[start_step];
        let mut passers = Vec::new();
        for event in &self.story.events[arrival_step..start_step] {
            let is_earlier_start =
                matches!(event.what, Happening::Started(_)) && event.time < start.time;
            if is_earlier_start && event.site == Some(site) && event.job > start.job {
                passers.push(event.job);
            }
        }
        passers
    }
}
