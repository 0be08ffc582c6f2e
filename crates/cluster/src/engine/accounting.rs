//! Charging runs to their users, and working priorities out again.

use gridloom_base::Time;

use super::queue::Entry;
use super::{Engine, RunIndex};
use crate::PriorityParts;
use crate::priority::{self, Standing};

impl Engine {
    /// While nothing runs, the periods are not stepped through one by one, as usage only fades in them.
    pub(super) fn catch_up_on_priorities(&mut self, time: Time) {
        if let Some(last_missed) = self.timers.skip_missed_priorities(time) {
            self.recalculate_priorities(last_missed);
        }
    }

    pub fn recalculate_priorities(&mut self, time: Time) {
        let Some(priorities) = &mut self.priorities else { return };
        priorities.fade(seconds_between(self.charged_until, time));
        for &(_, index) in &self.machine.running {
            let run = &self.runs[index as usize];
            let association = self.submissions[run.job.index()].association;
            let seconds = seconds_between(run.start.max(self.charged_until), time);
            priorities.charge(association, run.charge, seconds);
        }
        self.charged_until = time;
        priorities.rank_users();

        self.queue.update_priorities(|entry| {
            let ages_from = entry.ages_from.max(self.arrays.ages_from(entry.array, time));
            entry.age = priorities.age(seconds_between(ages_from, time));
            let fair_share = priorities.fair_share(entry.association);
            entry.priority = priority::total(entry.age, fair_share, entry.fixed_priority);
        });
        if !self.queue.is_empty() && self.machine.is_running_jobs() {
            self.timers.note_change();
        }
    }

    pub(super) fn charge_at_end(&mut self, index: RunIndex) {
        let Some(priorities) = &mut self.priorities else { return };
        let run = &self.runs[index as usize];
        let association = self.submissions[run.job.index()].association;
        let seconds = seconds_between(run.start.max(self.charged_until), self.now);
        priorities.charge(association, run.charge, seconds);
    }

    /// The parts of a priority, as they were when priorities were last worked out.
    pub(super) fn priority_parts(&self, entry: &Entry) -> Option<PriorityParts> {
        let priorities = self.priorities.as_ref()?;
        let job = self.submission(entry.job);
        let asked = &self.machine.shapes[entry.shape].asked;
        let settings = &priorities.settings;
        let mut parts =
            priorities.fixed.parts(&self.cluster, settings, job, entry.partition, asked);
        parts.age = entry.age;
        parts.fair_share = priorities.fair_share(entry.association);
        parts.total = priority::total(parts.age, parts.fair_share, parts.fixed_sum());
        Some(parts)
    }

    /// What each association has used itself. The list is empty under `priority/basic`.
    pub fn own_usage(&self) -> &[f64] {
        self.priorities.as_ref().map_or(&[], |priorities| &priorities.usage)
    }

    /// Each association's place in the tree. The list is empty under `priority/basic`.
    pub fn standings(&self) -> &[Standing] {
        self.priorities.as_ref().map_or(&[], |priorities| priorities.standings())
    }
}

fn seconds_between(earlier: Time, later: Time) -> i64 {
    (later.whole_secs() - earlier.whole_secs()).max(0)
}
