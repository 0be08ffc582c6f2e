//! What the engine has to show: its queue now, and its schedule at the end.

use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_jobs::Job;
use gridloom_schedule::{
    Attempt, Ending, FreeRanges, Interruption, OtherResource, Placements, Schedule, Setbacks,
};

use super::queue::Walk;
use super::{Engine, Phase, Run};
use crate::{
    Amounts, Decisions, PendingJob, PreemptType, PriorityParts, Replayed, Submission, Unstarted,
};

impl Engine {
    /// The eligible jobs in the scheduler's order, and then those that are held.
    pub fn pending_jobs(&mut self) -> Vec<PendingJob> {
        let mut pending = Vec::new();
        let mut walk = Walk::default();
        while let Some((_, entry)) = walk.next(&self.queue) {
            pending.push(PendingJob {
                job: entry.job,
                partition: entry.terms.partition,
                reason: self.reason_in_queue(&entry),
                priority: self.priority_parts(&entry),
            });
        }
        for (index, state) in self.jobs[..self.arrived].iter().enumerate() {
            if state.phase == Phase::Held {
                let partition = self.submissions[index].partitions[0];
                let job = JobId::new(index);
                pending.push(PendingJob { job, partition, reason: state.reason, priority: None });
            }
        }
        pending
    }

    /// A queued job's priority, in the partition in which it comes first.
    pub fn priority_of(&self, job: JobId) -> Option<PriorityParts> {
        self.priority_parts(&self.queue.entry_of(job)?)
    }

    /// Each run so far, as its job and its start.
    pub fn starts(&self) -> impl Iterator<Item = (JobId, Time)> {
        self.runs.iter().map(|run| (run.job, run.start))
    }

    /// What has been decided since this engine was as `earlier` is.
    pub fn decisions_since(&self, earlier: &Self) -> Decisions {
        let is_newly_preempted = |(now, before): &(&Run, &Run)| {
            now.allocation.preempted_by != before.allocation.preempted_by
        };
        let preempted = self.runs.iter().zip(&earlier.runs).filter(is_newly_preempted);
        let new_runs = &self.runs[earlier.runs.len()..];
        Decisions {
            started: new_runs.iter().map(|run| (run.job, run.allocation.clone())).collect(),
            preempted: preempted.map(|(run, _)| run.job).collect(),
        }
    }

    /// Every run must have ended.
    pub fn into_replayed(mut self) -> Replayed {
        for job in (0..self.jobs.len()).map(JobId::new) {
            if let Some(reason) = self.reason(job) {
                self.set_reason(job, reason);
            }
        }
        let mut last_runs = vec![None; self.jobs.len()];
        for (index, run) in self.runs.iter().enumerate() {
            last_runs[run.job.index()] = Some(index);
        }
        // A job that was requeued and never ran again was in effect stopped for good.
        for &index in last_runs.iter().flatten() {
            if self.runs[index].ending == Ending::Interrupted {
                self.runs[index].ending = Ending::Killed;
            }
        }
        let mut unstarted = Vec::new();
        let mut held = Vec::with_capacity(self.jobs.len());
        for (index, state) in self.jobs.iter().enumerate() {
            if let Some(run) = last_runs[index] {
                held.push(self.runs[run].allocation.held());
                continue;
            }
            held.push(asked_by(&self.submissions[index]));
            let was_cancelled = state.phase == Phase::Cancelled;
            unstarted.push(Unstarted {
                job: JobId::new(index),
                reason: state.reason,
                was_cancelled,
            });
        }
        let mut schedule = self.schedule(&held);
        schedule.rejected = unstarted.iter().map(|one| one.job).collect();
        Replayed {
            schedule,
            eligible: self.jobs.iter().map(|state| state.first_eligible).collect(),
            allocations: self.runs.into_iter().map(|run| run.allocation).collect(),
            unstarted,
        }
    }

    fn schedule(&self, held: &[Amounts]) -> Schedule {
        let job_of = |(job, held): (&Submission, &Amounts)| Job {
            submit: job.submit,
            run: job.run,
            estimate: job.limit,
            width: saturated(held.cpus),
        };
        let jobs = self.submissions.iter().zip(held).map(job_of).collect();
        let machine = Amounts::of_nodes(self.cluster.nodes.iter());
        let mut schedule = Schedule::new(Arc::new(jobs), &[saturated(machine.cpus)]);
        let mut setbacks = Setbacks::default();
        for (index, run) in (0..).zip(&self.runs) {
            schedule.attempts.push(Attempt {
                job: run.job,
                site: SiteId::new(0),
                start: run.start,
                finish: run.finish,
                round: run.round,
                ending: run.ending,
            });
            if run.ending == Ending::Interrupted {
                let interruption = Interruption { attempt: index, saved: Time::ZERO };
                setbacks.interruptions.entry(run.job).or_default().push(interruption);
            }
        }
        schedule.setbacks = (self.cluster.preempt_type != PreemptType::None).then_some(setbacks);
        schedule.chosen_placements = Some(Arc::new(self.placements()));

        let resource = |name: &str, amount: fn(&Amounts) -> u64| OtherResource {
            name: name.into(),
            capacities: vec![amount(&machine)],
            demands: held.iter().map(amount).collect(),
        };
        if machine.gpus > 0 {
            schedule.other_resources.push(resource(OtherResource::GPUS, |amounts| amounts.gpus));
        }
        if self.cluster.selection.counts_memory {
            schedule.other_resources.push(resource("memory", |amounts| amounts.memory_mib));
        }
        schedule
    }

    /// Gives each run the lowest-numbered free processors of each of its nodes.
    fn placements(&self) -> Placements {
        let mut free = Vec::with_capacity(self.cluster.nodes.len());
        let mut node_ends = Vec::with_capacity(self.cluster.nodes.len());
        let mut first = 0_u32;
        for node in &self.cluster.nodes {
            let end = first.saturating_add(node.cpus);
            free.push(FreeRanges::new((first, end)));
            node_ends.push(end);
            first = end;
        }
        let mut placements = Placements::default();
        let mut ended = self.ended_runs.iter().map(|&index| index as usize).peekable();
        let mut taken = Vec::new();
        for (index, run) in (0..).zip(&self.runs) {
            while let Some(over) = ended.next_if(|&over| self.runs[over].starts_before_end <= index)
            {
                for &range in placements.of(over) {
                    let node = node_ends.partition_point(|&end| end <= range.0);
                    free[node].give_back(range);
                }
            }
            taken.clear();
            for share in &run.allocation.nodes {
                free[share.node].take(share.cpus, &mut taken);
            }
            placements.push(&taken);
        }
        placements
    }
}

fn asked_by(job: &Submission) -> Amounts {
    let gpus = u64::from(job.request.gpus_per_node.count) * u64::from(job.request.min_nodes);
    Amounts { cpus: job.request.cpus(), gpus, ..Amounts::default() }
}

fn saturated(cpus: u64) -> u32 {
    cpus.try_into().unwrap_or(u32::MAX)
}
