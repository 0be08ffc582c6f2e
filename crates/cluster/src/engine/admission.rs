//! How a job gets from its submission into the queue.

use gridloom_base::{JobId, Time};

use super::dependencies::Verdict;
use super::queue::{Precedence, Terms};
use super::{Engine, Event, Phase};
use crate::WaitReason;
use crate::limits::Owner;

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
        while !self.to_review.is_empty() {
            // In this order, copies of a job can join one line.
            let mut jobs = std::mem::take(&mut self.to_review);
            jobs.sort_unstable();
            for job in jobs {
                self.review(job);
            }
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
        let accrues_always =
            self.priorities.as_ref().is_some_and(|all| all.settings.accrues_always);
        let ages_from = if accrues_always { self.submission(job).submit } else { self.now };
        for choice in 0..self.submission(job).partitions.len() {
            let terms = self.terms_of(job, choice);
            match self.refusal(job, &terms) {
                Some(reason) => refusal = refusal.or(Some(reason)),
                None => {
                    self.queue.insert(job, ages_from, terms, self.aging_of(&terms));
                    self.jobs[job.index()].phase = Phase::Queued;
                    self.jobs[job.index()].queued_at = self.now;
                }
            }
        }
        self.set_reason(job, refusal.unwrap_or(WaitReason::None));
        self.timers.note_change();
    }

    /// The job's terms in the partition that it names in place `choice`.
    pub(super) fn terms_of(&mut self, id: JobId, choice: usize) -> Terms {
        let job = &self.submissions[id.index()];
        let partition = job.partitions[choice];
        let owner = Owner { association: job.association, qos: job.qos, partition };
        let shape = self.machine.shapes.index_of(&self.cluster, &job.request, partition);
        let fixed_parts = self.fixed_priority_parts(id, partition, shape).unwrap_or_default();
        Terms {
            precedence: Precedence {
                preempt_depth: self.ranks.depth_of(job.qos),
                has_reservation: job.reservation.is_some(),
                tier: self.cluster.partitions[partition].tier,
            },
            partition,
            choice: choice as u32,
            has_other_partitions: job.partitions.len() > 1,
            association: job.association,
            shape,
            owner: self.ledger.index_of(owner),
            limit: job.limit.whole_secs().clamp(1, LONGEST_LIMIT),
            array: self.arrays.index_of(job),
            reservation: job.reservation,
            fixed_priority: fixed_parts.fixed_sum().to_bits(),
            preempts_as: self.ranks.preemptor(job.qos, partition),
        }
    }

    /// Why the job could never start on these terms.
    fn refusal(&self, id: JobId, terms: &Terms) -> Option<WaitReason> {
        let job = self.submission(id);
        let partition = &self.cluster.partitions[terms.partition];
        let shape = &self.machine.shapes[terms.shape];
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
        shape.misfit.or_else(|| self.ledger.bars_for_good(terms.owner, &shape.asked, job.limit))
    }
}

/// Slurm plans a job without a time limit as if it had one of a year.
const LONGEST_LIMIT: i64 = 365 * 86_400;
