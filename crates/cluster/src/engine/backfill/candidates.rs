//! The lines that may still have a job started by this pass.
//!
//! Within a pass, room only shrinks and promises only grow, unless a job is preempted. So a line that cannot start
//! now is not looked at again.

use super::BackfillPass;
use crate::engine::Engine;
use crate::engine::queue::{LineIndex, Queue, Terms};

pub(super) struct Candidates {
    /// The next line to ask is the last.
    lines: Vec<LineIndex>,
    is_passed: Vec<bool>,
    /// The line that was last found to be within its quotas.
    within_quota: Option<LineIndex>,
}

impl Candidates {
    pub fn new(queue: &Queue) -> Self {
        let mut candidates = Self {
            lines: Vec::new(),
            is_passed: vec![false; queue.line_capacity()],
            within_quota: None,
        };
        candidates.reconsider_all(queue);
        candidates
    }

    pub fn reconsider_all(&mut self, queue: &Queue) {
        self.lines = queue.lines().map(|(index, _)| index).collect();
    }

    pub fn note_passed(&mut self, line: LineIndex) {
        self.is_passed[line] = true;
    }
}

impl Engine {
    pub(super) fn has_candidate(
        &mut self,
        candidates: &mut Candidates,
        pass: &mut BackfillPass<'_>,
    ) -> bool {
        while let Some(&line) = candidates.lines.last() {
            let terms = self.queue.line(line).terms;
            let is_candidate = !candidates.is_passed[line]
                && self.may_start_now(&terms, pass)
                && (candidates.within_quota == Some(line) || !self.is_beyond_quota(line));
            if is_candidate {
                candidates.within_quota = Some(line);
                return true;
            }
            candidates.lines.pop();
        }
        false
    }

    /// Whether so many of its owner's jobs are ahead of the line that a `bf_max_job_…` quota must end before it.
    /// A job counts only if nothing can pass it over that would not pass the line over too.
    fn is_beyond_quota(&self, line: LineIndex) -> bool {
        let settings = &self.cluster.scheduler;
        let quotas = [
            settings.bf_max_job_user,
            settings.bf_max_job_user_part,
            settings.bf_max_job_assoc,
            settings.bf_max_job_part,
        ];
        let Some(quota) = quotas.into_iter().flatten().min() else { return false };
        let owner = self.queue.line(line).terms.owner;
        let counts = |other: &Terms| {
            other.owner == owner && other.array.is_none() && !other.has_other_partitions
        };
        !self.ranks.has_preemptors() && self.queue.count_ahead(line, counts) >= quota as usize
    }

    fn may_start_now(&mut self, terms: &Terms, pass: &mut BackfillPass<'_>) -> bool {
        let is_barred =
            self.arrays.is_throttled(terms.array) || self.barring_limit(terms).is_some();
        if is_barred || self.reservations.first_start(terms, pass.now) != Some(pass.now) {
            return false;
        }
        self.machine.find_usable(terms.shape, &mut pass.usable);
        self.reservations.restrict(terms, pass.now, &mut pass.usable);
        pass.plan.restrict(pass.now, pass.now + terms.limit, &mut pass.usable);
        self.machine.fits(terms.shape, &pass.usable)
            || !self.preemptable_runs(terms, &pass.usable).is_empty()
    }
}
