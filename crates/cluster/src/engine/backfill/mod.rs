//! Backfill, which plans a start for each job in order, from nothing on each pass. A job starts now if that takes no
//! node which is promised to an earlier one.

mod future;
mod hopes;
mod plan;
mod quotas;
mod trial;

use std::sync::Arc;

use future::Releases;
use hopes::Hopes;
use plan::Plan;
use quotas::Quotas;

use super::queue::{Entry, Walk};
use super::{Engine, Phase};
use crate::selection::NodeSet;
use crate::{Limited, PlannedStart, WaitReason};

/// Times are in whole seconds.
struct BackfillPass {
    now: i64,
    window_end: i64,
    plan: Plan,
    releases: Releases,
    usable: NodeSet,
}

enum Tested {
    Started,
    Planned,
    Refused,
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

    fn backfill(&mut self, mut plans: Option<&mut Vec<PlannedStart>>) {
        let cluster = Arc::clone(&self.cluster);
        let settings = &cluster.scheduler;
        let now = self.now.whole_secs();
        let window_end = now + settings.bf_window.whole_secs();
        let mut pass = BackfillPass {
            now,
            window_end,
            plan: Plan::new(now, window_end, cluster.nodes.len()),
            releases: Releases::default(),
            usable: NodeSet::new(),
        };
        let mut quotas = Quotas::new(&cluster);
        let mut hopes = Hopes::new(&self.queue);
        let mut plans_by_line = vec![0; self.queue.line_capacity()];
        let mut starts_left = settings.bf_max_job_start.unwrap_or(u32::MAX);

        let mut walk = Walk::default();
        while starts_left > 0 && !quotas.is_used_up() {
            if plans.is_none() && !self.has_hope(&mut hopes, &mut pass) {
                break;
            }
            let Some((line, entry)) = walk.next(&self.queue) else { break };
            if self.phase(entry.job) == Phase::Queued {
                let ended_before = self.ended_runs.len();
                let goes_on = match self.admit_and_test(&entry, &mut quotas, &mut pass, &mut plans)
                {
                    None => false,
                    Some(Tested::Refused) => entry.terms.array.is_none(),
                    Some(Tested::Started) => {
                        starts_left -= 1;
                        true
                    }
                    Some(Tested::Planned) => {
                        plans_by_line[line] += 1;
                        self.may_plan_sibling(&entry, plans_by_line[line])
                    }
                };
                if !goes_on {
                    walk.leave_line();
                }
                if self.ended_runs.len() > ended_before {
                    hopes.revive(&self.queue);
                }
            }
            if walk.is_at_end_of_line(&self.queue) {
                hopes.note_passed(line);
            }
            if pass.plan.is_full(settings) {
                break;
            }
        }
        self.queue.remove_leavers();
    }

    /// Gives `None` if the job is not even tested. Then no later job of its line is.
    fn admit_and_test(
        &mut self,
        entry: &Entry,
        quotas: &mut Quotas<'_>,
        pass: &mut BackfillPass,
        plans: &mut Option<&mut Vec<PlannedStart>>,
    ) -> Option<Tested> {
        let barring_limit = self.barring_limit(&entry.terms);
        let has_too_many_jobs = matches!(barring_limit, Some(WaitReason::Limit(_, Limited::Jobs)));
        if has_too_many_jobs || self.arrays.is_throttled(entry.terms.array) {
            return None;
        }
        if !quotas.admit(&entry.terms) {
            return None;
        }
        // Slurm sees a limit on resources only once it has chosen nodes, so such a job counts as tested.
        if barring_limit.is_some() {
            return Some(Tested::Refused);
        }
        Some(self.test(entry, pass, plans.as_deref_mut()))
    }

    /// An array gets no more plans than it could run tasks, and no more than `bf_max_job_array_resv`.
    fn may_plan_sibling(&self, entry: &Entry, planned: u32) -> bool {
        let most = self.cluster.scheduler.bf_max_job_array_resv;
        entry.terms.array.is_none_or(|array| planned < most.min(self.arrays.room(array)))
    }
}
