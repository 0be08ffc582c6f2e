//! Backfill, which plans a start for each job in order, from nothing on each pass. A job starts now if that takes no
//! node which is promised to an earlier one.

mod future;
mod plan;
mod quotas;

use std::sync::Arc;

use future::Opening;
use plan::Plan;
use quotas::Quotas;

use super::arrays::ArrayIndex;
use super::queue::Entry;
use super::runs::Attempted;
use super::{Engine, Phase};
use crate::selection::NodeSet;
use crate::{PartitionIndex, StartedBy};

struct BackfillPass {
    now: i64,
    window_end: i64,
    plan: Plan,
    usable: NodeSet,
    /// The array whose tasks are being tested, and how many more of them may get a plan.
    array: Option<(ArrayIndex, PartitionIndex, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tested {
    Started,
    Planned,
    Refused,
}

impl Engine {
    pub fn backfill_pass(&mut self) {
        if self.queue.is_empty() {
            return;
        }
        let cluster = Arc::clone(&self.cluster);
        let settings = &cluster.scheduler;
        let now = self.now.whole_secs();
        let window_end = now + settings.bf_window.whole_secs();
        let mut pass = BackfillPass {
            now,
            window_end,
            plan: Plan::new(now, window_end, cluster.nodes.len()),
            usable: NodeSet::new(),
            array: None,
        };
        let mut quotas = Quotas::new(&cluster);
        let mut starts_left = settings.bf_max_job_start.unwrap_or(u32::MAX);
        for position in 0..self.queue.entries().len() {
            if quotas.is_used_up() || starts_left == 0 {
                break;
            }
            let entry = self.queue.entries()[position];
            let plans_left = match pass.array {
                Some((array, partition, left))
                    if entry.array == Some(array) && entry.partition == partition =>
                {
                    left
                }
                _ => settings.bf_max_job_array_resv.max(1),
            };
            if plans_left == 0 || !self.is_testable(&entry) || !quotas.admit(&entry) {
                continue;
            }
            let tested = self.test(&entry, &mut pass);
            let plans_left = match tested {
                Tested::Started => plans_left,
                Tested::Planned => plans_left - 1,
                Tested::Refused => 0,
            };
            pass.array = entry.array.map(|array| (array, entry.partition, plans_left));
            starts_left -= u32::from(tested == Tested::Started);
        }
        self.queue.remove_leavers();
    }

    fn is_testable(&self, entry: &Entry) -> bool {
        self.phase(entry.job) == Phase::Queued
            && !self.arrays.is_throttled(entry.array)
            && self.barring_limit(entry).is_none()
    }

    /// Starts the job, or promises it nodes. It tries now, and then each time at which some of its nodes come free.
    fn test(&mut self, entry: &Entry, pass: &mut BackfillPass) -> Tested {
        let mut next_try = self.reservations.first_start(entry, pass.now);
        while let Some(from) = next_try.filter(|&from| from <= pass.window_end) {
            self.machine.find_usable(entry.shape, &mut pass.usable);
            let releases = [
                pass.plan.next_release(from, &pass.usable),
                self.reservations.first_release(entry, from),
            ];
            let release = releases.into_iter().flatten().min();
            next_try = release.and_then(|time| self.reservations.first_start(entry, time));
            self.reservations.restrict(entry, from, &mut pass.usable);
            pass.plan.restrict(from, from + entry.limit, &mut pass.usable);

            let Some(opening) = self.first_opening(entry, &pass.usable) else { continue };
            let start = opening.start.max(from);
            if start == pass.now {
                match self.try_to_start(entry, &pass.usable, StartedBy::Backfill) {
                    Attempted::Started => return Tested::Started,
                    Attempted::Barred(_) | Attempted::NoRoom => return Tested::Refused,
                    Attempted::AwaitsVictims => {}
                }
            }
            if !self.deserves_a_plan(entry) {
                return Tested::Refused;
            }
            if next_try.is_some_and(|time| time < start) {
                continue;
            }
            if start > pass.window_end {
                return Tested::Refused;
            }
            if self.promise(entry, &Opening { start, ..opening }, &mut pass.plan, from) {
                return Tested::Planned;
            }
            next_try = self.reservations.first_start(entry, start);
        }
        Tested::Refused
    }

    /// Promises the nodes, unless the job's start has slipped so far from `from` that it runs into another's plan.
    fn promise(&self, entry: &Entry, opening: &Opening, plan: &mut Plan, from: i64) -> bool {
        let settings = &self.cluster.scheduler;
        let resolution = settings.bf_resolution.whole_secs().max(1);
        let mark = self.timers.phases.resolution.whole_secs();
        let round_down = |time: i64| time - (time - mark).rem_euclid(resolution);
        let start = round_down(opening.start);
        let end = opening.start + entry.limit;
        let end = if settings.rounds_plan_ends_up {
            round_down(end + resolution - 1)
        } else {
            round_down(end)
        };
        if opening.start > from && plan.clashes(start, end, &opening.parts) {
            return false;
        }
        plan.promise(start, end, &opening.parts);
        true
    }

    fn deserves_a_plan(&self, entry: &Entry) -> bool {
        let settings = &self.cluster.scheduler;
        let is_important =
            self.priorities.is_none() || entry.priority >= settings.bf_min_prio_reserve;
        is_important && self.now - entry.ages_from >= settings.bf_min_age_reserve
    }
}
