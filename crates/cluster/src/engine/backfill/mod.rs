//! Backfill, which plans a start for each job in order, from nothing on each pass. A job starts now if that takes no
//! node which is promised to an earlier one.

mod candidates;
mod future;
mod outlook;
mod plan;
mod quotas;
mod trial;

use std::sync::Arc;

use candidates::Candidates;
pub(super) use outlook::Outlook;
use plan::Plan;
use quotas::Quotas;

use super::queue::{Terms, Walk};
use super::{Engine, Phase};
use crate::selection::NodeSet;
use crate::{Amounts, PlannedStart};

/// Times are in whole seconds.
struct BackfillPass<'a> {
    now: i64,
    window_end: i64,
    plan: Plan,
    usable: NodeSet,
    /// Where the plans are to be written down, if anywhere.
    plans: Option<&'a mut Vec<PlannedStart>>,
}

#[derive(Clone, Copy)]
enum Tested {
    Started,
    Planned,
    Refused,
    /// At no time did the plans leave it enough nodes even to look for room on.
    CrowdedOut,
}

impl Engine {
    /// The plans matter only to the jobs that could start now, so the pass ends when none of those is left.
    pub fn backfill_pass(&mut self) {
        self.backfill(None);
    }

    /// Goes through the whole queue, and gives the plans.
    pub fn backfill_pass_with_plans(&mut self) -> Vec<PlannedStart> {
        let mut plans = Vec::new();
        self.backfill(Some(&mut plans));
        plans
    }

    fn backfill(&mut self, plans: Option<&mut Vec<PlannedStart>>) {
        let cluster = Arc::clone(&self.cluster);
        let now = self.now.whole_secs();
        let window_end = now + cluster.scheduler.bf_window.whole_secs();
        let mut pass = BackfillPass {
            now,
            window_end,
            plan: Plan::new(now, window_end, cluster.nodes.len()),
            usable: NodeSet::new(),
            plans,
        };
        let mut quotas = Quotas::new(&cluster);
        let mut candidates = Candidates::new(&self.queue);
        let mut walk = Walk::default();
        while !quotas.is_used_up() && !pass.plan.is_full(&cluster.scheduler) {
            if pass.plans.is_none() && !self.has_candidate(&mut candidates, &mut pass) {
                break;
            }
            let Some((line, entry)) = walk.next(&self.queue) else { break };
            if self.phase(entry.job) == Phase::Queued {
                if !self.is_testable(&entry.terms) {
                    self.leave_unless_preemptive(&mut walk);
                } else if quotas.admit(&entry.terms) {
                    let ended_before = self.ended_runs.len();
                    let tested = self.test(&entry, &mut pass);
                    quotas.note(&entry.terms, tested, self.arrays.room(entry.terms.array));
                    if self.ended_runs.len() > ended_before {
                        candidates.reconsider_all(&self.queue);
                    }
                } else {
                    walk.leave_line();
                }
            }
            if walk.is_at_end_of_line(&self.queue) {
                candidates.note_passed(line);
            }
        }
        self.queue.remove_leavers();
    }

    /// Slurm sees a limit on resources only once it has chosen nodes, so a job that such a limit bars is tested.
    fn is_testable(&self, terms: &Terms) -> bool {
        let has_too_many_jobs = self.ledger.bars(terms.owner, &Amounts::default(), &[]).is_some();
        !has_too_many_jobs && !self.arrays.is_throttled(terms.array)
    }
}
