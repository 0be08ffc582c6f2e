//! The lines that may still have a job started by this pass.
//!
//! Within a pass, room only shrinks and promises only grow, unless a job is preempted. So a line that cannot start
//! now is not looked at again.

use super::BackfillPass;
use crate::engine::Engine;
use crate::engine::queue::{LineIndex, Queue, Terms};

pub(super) struct Hopes {
    /// The next line to ask is the last.
    lines: Vec<LineIndex>,
    is_passed: Vec<bool>,
}

impl Hopes {
    pub fn new(queue: &Queue) -> Self {
        let mut hopes = Self { lines: Vec::new(), is_passed: vec![false; queue.line_capacity()] };
        hopes.revive(queue);
        hopes
    }

    pub fn revive(&mut self, queue: &Queue) {
        self.lines = queue.lines().map(|(index, _)| index).collect();
    }

    pub fn note_passed(&mut self, line: LineIndex) {
        self.is_passed[line] = true;
    }
}

impl Engine {
    pub(super) fn has_hope(&mut self, hopes: &mut Hopes, pass: &mut BackfillPass<'_>) -> bool {
        while let Some(&line) = hopes.lines.last() {
            let terms = self.queue.line(line).terms;
            if !hopes.is_passed[line] && self.may_start_now(&terms, pass) {
                return true;
            }
            hopes.lines.pop();
        }
        false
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
