//! Starting and ending the runs of jobs.

use gridloom_base::{JobId, Time};
use gridloom_schedule::Ending;

use super::queue::{Entry, Terms};
use super::{Engine, Event, Phase};
use crate::limits::OwnerIndex;
use crate::selection::{NodeSet, Part, node_set};
use crate::{Allocation, Amounts, NodeIndex, NodeShare, StartedBy, WaitReason};

pub(super) type RunIndex = u32;

#[derive(Clone)]
pub(super) struct Run {
    pub job: JobId,
    pub start: Time,
    pub round: u32,
    /// When it ended, or when it will end unless it is cut short.
    pub finish: Time,
    pub ending: Ending,
    /// The second at which its time limit ends, which is all that the scheduler knows of its end.
    pub limit_end: i64,
    pub allocation: Allocation,
    /// What each of its seconds adds to its user's usage.
    pub charge: f64,
    /// How many runs had started when it ended.
    pub starts_before_end: RunIndex,
    owner: OwnerIndex,
}

/// What came of trying to start a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempted {
    Started,
    /// It has preempted others, which keep their nodes for their grace time.
    AwaitsVictims,
    NoRoom,
    /// On the nodes that it would get, it would pass a limit.
    Barred(WaitReason),
}

impl Engine {
    /// Names a limit that bars the job now, wherever it might run.
    pub(super) fn barring_limit(&self, terms: &Terms) -> Option<WaitReason> {
        // Nodes that the job's group already holds count once, so only the choice of nodes settles a limit on them.
        let asked = Amounts { nodes: 0, ..self.machine.shapes[terms.shape].asked };
        self.ledger.bars(terms.owner, &asked, &[])
    }

    /// Starts the job on some of the `usable` nodes, and preempts others if it must and may.
    pub(super) fn try_to_start(
        &mut self,
        entry: &Entry,
        usable: &NodeSet,
        by: StartedBy,
    ) -> Attempted {
        let terms = &entry.terms;
        let Some(parts) = self.machine.choose(terms.shape, usable) else {
            return self.try_to_preempt(entry, usable, by);
        };
        let shares = self.machine.shares(&self.cluster, terms.shape, &parts);
        if let Some(reason) = self.ledger.bars(terms.owner, &Amounts::of_shares(&shares), &shares) {
            return Attempted::Barred(reason);
        }
        self.start(entry.job, terms, shares, by);
        Attempted::Started
    }

    pub(super) fn start(
        &mut self,
        id: JobId,
        terms: &Terms,
        nodes: Vec<NodeShare>,
        started_by: StartedBy,
    ) {
        let job = &self.submissions[id.index()];
        let index = self.runs.len() as RunIndex;
        let allocation =
            Allocation { partition: terms.partition, started_by, nodes, preempted_by: None };
        let billing = self.priorities.as_ref().map(|all| all.billing(&self.cluster, &allocation));
        let has_timed_out = job.run >= job.limit && !job.succeeds;
        let run = Run {
            job: id,
            start: self.now,
            round: self.round,
            finish: self.now + job.run,
            ending: if has_timed_out { Ending::Killed } else { Ending::Completed },
            limit_end: self.now.whole_secs() + terms.limit,
            allocation,
            charge: billing.unwrap_or(0.0) * self.cluster.qos[job.qos].usage_factor,
            starts_before_end: 0,
            owner: terms.owner,
        };
        self.machine.add_run(index, &run);
        self.ledger.take(run.owner, &run.allocation.nodes);
        self.arrays.note_start(job);
        self.dependencies.note_start(id, self.now, &mut self.to_review);
        self.agenda.add(run.finish, Event::End(index));
        self.runs.push(run);

        let state = &mut self.jobs[id.index()];
        state.phase = Phase::Running(index);
        state.first_eligible.get_or_insert(self.now);
        self.queue.note_leaver(id);
        self.timers.note_change();
    }

    /// Starts a job where the log says that it ran, whether or not there is room.
    pub(super) fn start_as_given(&mut self, id: JobId) {
        if !matches!(self.phase(id), Phase::Held | Phase::Queued) {
            return;
        }
        let job = self.submission(id);
        let nodes = job.given_start.as_ref().map_or(Vec::new(), |given| given.nodes.clone());
        let has_all_nodes = |&partition: &usize| {
            let own = &self.cluster.partitions[partition].nodes;
            nodes.iter().all(|node| own.binary_search(node).is_ok())
        };
        let choice = job.partitions.iter().position(has_all_nodes).unwrap_or(0);
        let terms = self.terms_of(id, choice);
        let parts = if nodes.is_empty() {
            self.parts_anywhere(&terms)
        } else {
            Some(self.parts_on(&terms, &nodes))
        };
        if let Some(parts) = parts {
            let shares = self.machine.shares(&self.cluster, terms.shape, &parts);
            self.start(id, &terms, shares, StartedBy::Log);
            self.queue.remove_leavers();
        }
    }

    fn parts_anywhere(&mut self, terms: &Terms) -> Option<Vec<Part>> {
        let mut usable = NodeSet::new();
        self.machine.find_usable(terms.shape, &mut usable);
        let parts = self.machine.choose(terms.shape, &usable);
        parts.or_else(|| self.machine.choose_when_idle(terms.shape, &usable))
    }

    /// A log names a job's nodes, but not how its tasks were spread over them.
    fn parts_on(&mut self, terms: &Terms, nodes: &[NodeIndex]) -> Vec<Part> {
        let usable = node_set(self.cluster.nodes.len(), nodes);
        let count = usable.count_ones(..) as u32;
        let shape = self.machine.shapes[terms.shape].on_exactly(count);
        let chosen = self.machine.chooser.choose(&shape, &usable, &self.machine.rooms);
        chosen.unwrap_or_else(|| {
            let tasks_at = |position: u32| (shape.tasks + count - 1 - position) / count;
            let part_of = |(node, position)| Part { node, tasks: tasks_at(position) };
            usable.ones().zip(0..).map(part_of).collect()
        })
    }

    /// Has a run end at `time`, unless it ends sooner.
    pub(super) fn cut_short(&mut self, index: RunIndex, time: Time, ending: Ending) -> bool {
        let run = &mut self.runs[index as usize];
        if run.finish <= time {
            return false;
        }
        run.finish = time;
        run.ending = ending;
        self.agenda.add(time, Event::End(index));
        true
    }

    pub(super) fn end_run(&mut self, index: RunIndex) {
        let id = self.runs[index as usize].job;
        // A run that was cut short still has its first end on the agenda.
        if self.phase(id) != Phase::Running(index) {
            return;
        }
        self.charge_at_end(index);
        self.runs[index as usize].starts_before_end = self.runs.len() as RunIndex;
        self.ended_runs.push(index);
        let run = &self.runs[index as usize];
        let job = &self.submissions[id.index()];
        self.machine.remove_run(index, run);
        self.ledger.give_back(run.owner, &run.allocation.nodes);
        self.arrays.note_end(job, self.now);
        self.timers.call_main_loop(self.now);

        if run.ending == Ending::Interrupted {
            let state = &mut self.jobs[id.index()];
            state.phase = Phase::Held;
            state.requeues += 1;
            state.not_before = self.now + self.cluster.scheduler.requeue_delay;
            self.to_review.push(id);
        } else {
            let succeeded = job.succeeds && run.ending == Ending::Completed;
            self.leave_for_good(id, Phase::Ended, succeeded);
        }
    }

    pub(super) fn cancel(&mut self, job: JobId) {
        match self.phase(job) {
            Phase::Running(run) => {
                self.cut_short(run, self.now, Ending::Killed);
            }
            Phase::Held | Phase::Queued => {
                self.leave_for_good(job, Phase::Cancelled, false);
                self.set_reason(job, WaitReason::None);
                self.queue.note_leaver(job);
                self.queue.remove_leavers();
                self.timers.note_change();
            }
            Phase::Unsubmitted | Phase::Ended | Phase::Cancelled => {}
        }
    }

    pub(super) fn leave_for_good(&mut self, job: JobId, phase: Phase, succeeded: bool) {
        self.jobs[job.index()].phase = phase;
        self.dependencies.note_end(job, succeeded, self.now, &mut self.to_review);
    }
}
