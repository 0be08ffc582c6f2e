//! Charging runs to their users, and working priorities out again.

use gridloom_base::{JobId, Time};

use super::queue::{Aging, Entry, Terms};
use super::{Engine, RunIndex};
use crate::priority::{Priorities, Standing};
use crate::selection::ShapeIndex;
use crate::{PartitionIndex, PriorityParts};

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
        for &index in &self.machine.running {
            let run = &self.runs[index as usize];
            let association = self.submissions[run.job.index()].association;
            let seconds = seconds_between(run.start.max(self.charged_until), time);
            priorities.charge(association, run.charge, seconds);
        }
        self.charged_until = time;
        priorities.rank_users();

        let mut queue = std::mem::take(&mut self.queue);
        queue.update_priorities(|terms| self.aging_of(terms));
        self.queue = queue;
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

    pub(super) fn aging_of(&self, terms: &Terms) -> Aging {
        let Some(priorities) = &self.priorities else { return Aging::default() };
        Aging {
            fair_share: priorities.fair_share(terms.association),
            from: self.arrays.ages_from(terms.array, self.charged_until),
            until: self.charged_until,
            weight: priorities.settings.weight_age.into(),
            full_after: priorities.settings.max_age.secs(),
        }
    }

    pub(super) fn fixed_priority_parts(
        &self,
        job: JobId,
        partition: PartitionIndex,
        shape: ShapeIndex,
    ) -> Option<PriorityParts> {
        let Priorities { fixed, settings, .. } = self.priorities.as_ref()?;
        let asked = &self.machine.shapes[shape].asked;
        Some(fixed.parts(&self.cluster, settings, self.submission(job), partition, asked))
    }

    /// The parts of a priority, as they were when priorities were last worked out.
    pub(super) fn priority_parts(&self, entry: &Entry) -> Option<PriorityParts> {
        let terms = &entry.terms;
        Some(PriorityParts {
            total: entry.priority,
            age: entry.age,
            fair_share: self.priorities.as_ref()?.fair_share(terms.association),
            ..self.fixed_priority_parts(entry.job, terms.partition, terms.shape)?
        })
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
