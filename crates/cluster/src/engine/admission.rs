//! How a job gets from its submission into the queue.

use gridloom_base::{JobId, Time};

use super::dependencies::Verdict;
use super::queue::{Entry, Precedence};
use super::{Engine, Event, Phase};
use crate::limits::Owner;
use crate::{PartitionIndex, WaitReason};

impl Engine {
    pub(super) fn take_arrivals(&mut self) {
        while let Some(job) = self.submissions.get(self.arrived)
            && job.submit <= self.now
        {
            let id = JobId::new(self.arrived);
            self.arrived += 1;
            if let Some(time) = job.cancelled_at {
                self.agenda.add(time, Event::Cancel(id));
            }
            if let Some(given) = &job.given_start {
                self.agenda.add(given.time, Event::GivenStart(id));
            }
            self.jobs[id.index()].phase = Phase::Held;
            self.review(id);
            if self.cluster.scheduler.defers {
                self.timers.note_change();
            } else {
                self.timers.call_main_loop(self.now);
            }
        }
    }

    pub(super) fn review_dependents(&mut self) {
        while let Some(job) = self.to_review.pop() {
            self.review(job);
        }
    }

    /// Puts a held job into the queue, or gives the reason why it stays held.
    pub(super) fn review(&mut self, id: JobId) {
        if self.phase(id) != Phase::Held {
            return;
        }
        let job = &self.submissions[id.index()];
        let not_before = self.jobs[id.index()].not_before;
        match self.dependencies.verdict(id, job.dependencies.needs_only_one) {
            Verdict::Failed => {
                let by_default = self.cluster.scheduler.kills_invalid_dependents;
                let is_killed = job.dependencies.kills_if_invalid.unwrap_or(by_default);
                // The log knows better: a job whose start it gives did run.
                if is_killed && job.given_start.is_none() {
                    self.leave_for_good(id, Phase::Ended, false);
                }
                self.set_reason(id, WaitReason::DependencyNeverSatisfied);
            }
            Verdict::Unmet => self.set_reason(id, WaitReason::Dependency),
            Verdict::MetFrom(time) if time > self.now => {
                self.hold_until(id, time, WaitReason::Dependency);
            }
            Verdict::MetFrom(_) if not_before > self.now => {
                self.hold_until(id, not_before, WaitReason::BeginTime);
            }
            Verdict::MetFrom(_) => self.enqueue(id),
        }
    }

    fn hold_until(&mut self, job: JobId, time: Time, reason: WaitReason) {
        self.set_reason(job, reason);
        if time < Time::MAX {
            self.agenda.add(time, Event::Review(job));
        }
    }

    /// A job that none of its partitions could ever start stays held, so that it cannot block the queue.
    fn enqueue(&mut self, job: JobId) {
        self.jobs[job.index()].first_eligible.get_or_insert(self.now);
        let mut refusal = None;
        for position in 0..self.submission(job).partitions.len() {
            let entry = self.entry_of(job, self.submission(job).partitions[position]);
            match self.refusal(&entry) {
                Some(reason) => refusal = refusal.or(Some(reason)),
                None => {
                    self.queue.insert(entry);
                    self.jobs[job.index()].phase = Phase::Queued;
                }
            }
        }
        let reason = refusal.filter(|_| self.phase(job) == Phase::Held);
        self.set_reason(job, reason.unwrap_or(WaitReason::None));
        self.timers.note_change();
    }

    pub(super) fn entry_of(&mut self, id: JobId, partition: PartitionIndex) -> Entry {
        let job = &self.submissions[id.index()];
        let owner = Owner { association: job.association, qos: job.qos, partition };
        let accrues_always =
            self.priorities.as_ref().is_some_and(|all| all.settings.accrues_always);
        let mut entry = Entry {
            job: id,
            precedence: Precedence {
                preempt_depth: self.preempt_depths[job.qos],
                has_reservation: job.reservation.is_some(),
                tier: self.cluster.partitions[partition].tier,
            },
            priority: 0,
            fixed_priority: 0.0,
            age: 0.0,
            ages_from: if accrues_always { job.submit } else { self.now },
            partition,
            association: job.association,
            shape: self.machine.shapes.index_of(&self.cluster, &job.request, partition),
            owner: self.ledger.index_of(owner),
            limit: job.limit.whole_secs().clamp(1, LONGEST_LIMIT),
            array: self.arrays.index_of(job),
            reservation: job.reservation,
        };
        if let Some(parts) = self.priority_parts(&entry) {
            entry.priority = parts.total;
            entry.fixed_priority = parts.fixed_sum();
        }
        entry
    }

    /// Why the job could never start in the entry's partition.
    fn refusal(&mut self, entry: &Entry) -> Option<WaitReason> {
        let job = &self.submissions[entry.job.index()];
        let partition = &self.cluster.partitions[entry.partition];
        let shape = &self.machine.shapes[entry.shape];
        if !partition.is_up {
            return Some(WaitReason::PartitionDown);
        }
        if partition.allowed_qos.as_ref().is_some_and(|allowed| !allowed.contains(&job.qos)) {
            return Some(WaitReason::QosNotAllowed);
        }
        let is_too_long = partition.max_time.is_some_and(|most| job.limit > most);
        if is_too_long && !self.cluster.qos[job.qos].overrides_partition_time {
            return Some(WaitReason::PartitionTimeLimit);
        }
        let is_too_wide = partition.max_nodes.is_some_and(|most| shape.min_nodes > most);
        if is_too_wide || shape.max_nodes < partition.min_nodes {
            return Some(WaitReason::PartitionNodeLimit);
        }
        shape.misfit.or_else(|| self.ledger.bars_for_good(entry.owner, &shape.asked, job.limit))
    }
}

/// Slurm plans a job without a time limit as if it had one of a year.
const LONGEST_LIMIT: i64 = 365 * 86_400;
