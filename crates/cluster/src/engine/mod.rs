//! The controller's state, and the order in which things happen to it.

mod accounting;
mod admission;
mod agenda;
mod arrays;
mod backfill;
mod dependencies;
mod machine;
mod main_loop;
mod outcome;
mod preemption;
mod queue;
mod reservations;
mod runs;
mod timers;

use std::sync::Arc;

use agenda::{Agenda, Event};
use arrays::Arrays;
use backfill::Outlook;
use dependencies::DependencyGraph;
use gridloom_base::{JobId, Time};
use machine::Machine;
pub(crate) use main_loop::Depth;
use preemption::PreemptionRanks;
use queue::Queue;
use reservations::Reservations;
use runs::{Run, RunIndex};
pub use timers::Phases;
use timers::Timers;

use crate::limits::Ledger;
use crate::priority::Priorities;
use crate::{Cluster, Priority, Submission, WaitReason};

#[derive(Clone)]
pub(crate) struct Engine {
    cluster: Arc<Cluster>,
    submissions: Arc<Vec<Submission>>,
    now: Time,
    /// Jobs of no length give one instant several steps. This counts them from 0.
    round: u32,
    /// How many of the submissions have arrived.
    arrived: usize,
    jobs: Vec<JobState>,
    /// The jobs whose dependencies may have been met, or may have failed, in this step.
    to_review: Vec<JobId>,
    agenda: Agenda,
    timers: Timers,
    queue: Queue,
    machine: Machine,
    outlook: Outlook,
    reservations: Reservations,
    ledger: Ledger,
    arrays: Arrays,
    dependencies: DependencyGraph,
    /// This is `None` under `priority/basic`.
    priorities: Option<Priorities>,
    ranks: PreemptionRanks,
    /// Usage before this time has been charged.
    charged_until: Time,
    /// Every run so far, in the order in which they started.
    runs: Vec<Run>,
    /// The runs that have ended, in that order.
    ended_runs: Vec<RunIndex>,
    last_main_pass: Time,
    /// The jobs that found too little room in that pass, or whose nodes would have passed a limit.
    blockers: Vec<(JobId, WaitReason)>,
}

#[derive(Clone, Copy)]
struct JobState {
    phase: Phase,
    /// Why it is held, or why it ended without running.
    reason: WaitReason,
    queued_at: Time,
    first_eligible: Option<Time>,
    /// Its begin time, or the end of its hold after a requeue.
    not_before: Time,
    requeues: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Unsubmitted,
    /// It is pending, but neither loop looks at it.
    Held,
    Queued,
    Running(RunIndex),
    Ended,
    /// Its user cancelled it while it was pending.
    Cancelled,
}

impl Engine {
    /// No pass runs before `passes_from`. The associations' usage is that at `usage_at`, or at the first submission
    /// if that is later.
    pub fn new(
        cluster: Arc<Cluster>,
        submissions: Arc<Vec<Submission>>,
        phases: Phases,
        passes_from: Time,
        usage_at: Time,
    ) -> Self {
        let first_submit = submissions.first().map_or(Time::ZERO, |job| job.submit);
        let charged_until = usage_at.max(first_submit);
        let priorities = match &cluster.priority {
            Priority::Basic => None,
            Priority::Multifactor(settings) => Some(Priorities::new(&cluster, settings)),
        };
        let state_of = |job: &Submission| JobState {
            phase: Phase::Unsubmitted,
            reason: WaitReason::None,
            queued_at: Time::MIN,
            first_eligible: None,
            not_before: job.begin,
            requeues: 0,
        };
        let mut agenda = Agenda::default();
        for reservation in &cluster.reservations {
            for edge in [reservation.during.start, reservation.during.end] {
                if first_submit < edge && edge < Time::MAX {
                    agenda.add(edge, Event::ReservationEdge);
                }
            }
        }
        Self {
            now: first_submit - Time::TICK,
            round: 0,
            arrived: 0,
            jobs: submissions.iter().map(state_of).collect(),
            to_review: Vec::new(),
            agenda,
            timers: Timers::new(&cluster, phases, passes_from.max(first_submit), charged_until),
            queue: Queue::default(),
            machine: Machine::new(&cluster),
            outlook: Outlook::default(),
            reservations: Reservations::new(&cluster),
            ledger: Ledger::new(&cluster, &submissions),
            arrays: Arrays::new(&submissions),
            dependencies: DependencyGraph::new(&submissions),
            priorities,
            ranks: PreemptionRanks::new(&cluster),
            charged_until,
            runs: Vec::with_capacity(submissions.len()),
            ended_runs: Vec::with_capacity(submissions.len()),
            last_main_pass: Time::MIN,
            blockers: Vec::new(),
            cluster,
            submissions,
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    /// The part of the jobs that have started.
    pub fn progress(&self) -> f64 {
        (self.runs.len() as f64 / self.jobs.len().max(1) as f64).min(1.0)
    }

    /// When something next happens, or `None` if the replay is over.
    pub fn next_time(&self) -> Option<Time> {
        let arrival = self.submissions.get(self.arrived).map(|job| job.submit);
        let event = self.agenda.next_time();
        let has_queue = !self.queue.is_empty();
        let is_running = self.machine.is_running_jobs();
        // On an idle machine, a queue that a full pass has left alone stays as it is until something else happens.
        let can_start = has_queue && (is_running || !self.timers.is_settled());
        let pass = self.timers.next_pass(can_start);
        let priorities = self.timers.next_priorities().filter(|_| is_running || can_start);
        let next = [arrival, event, pass, priorities].into_iter().flatten().min()?;
        Some(next.max(self.now))
    }

    /// Does what is due at `time`, which is no later than [`Self::next_time`].
    pub fn step_to(&mut self, time: Time) {
        self.round = if time == self.now { self.round + 1 } else { 0 };
        self.catch_up_on_priorities(time);
        self.timers.skip_missed_passes(time);
        if !self.queue.is_empty() {
            self.timers.keep_backfill_beat(time);
        }
        self.now = time;

        self.handle_events();
        self.take_arrivals();
        self.handle_events();
        if self.timers.take_priorities(time) {
            self.recalculate_priorities(time);
        }
        if let Some(depth) = self.timers.take_main_pass(time) {
            self.main_pass(depth);
        }
        if self.timers.take_backfill_pass(time) {
            self.backfill_pass();
        }
        self.review_dependents();
    }

    /// Does all that is due up to `time` and at it.
    pub fn run_until(&mut self, time: Time) {
        while let Some(next) = self.next_time().filter(|&next| next <= time) {
            self.step_to(next);
        }
        if self.now < time {
            self.step_to(time);
        }
    }

    fn handle_events(&mut self) {
        self.review_dependents();
        while let Some(event) = self.agenda.take_due(self.now) {
            match event {
                Event::End(run) => self.end_run(run),
                Event::Cancel(job) => self.cancel(job),
                Event::Review(job) => self.review(job),
                Event::GivenStart(job) => self.start_as_given(job),
                Event::ReservationEdge => self.timers.note_change(),
            }
            self.review_dependents();
        }
    }

    fn submission(&self, job: JobId) -> &Submission {
        &self.submissions[job.index()]
    }

    fn phase(&self, job: JobId) -> Phase {
        self.jobs[job.index()].phase
    }

    fn set_reason(&mut self, job: JobId, reason: WaitReason) {
        self.jobs[job.index()].reason = reason;
    }

    /// Why a job is pending, or `None` if it is not.
    pub fn reason(&mut self, job: JobId) -> Option<WaitReason> {
        if self.phase(job) == Phase::Held {
            return Some(self.jobs[job.index()].reason);
        }
        let entry = self.queue.entry_of(job)?;
        Some(self.reason_in_queue(&entry))
    }

    /// Whether a queued job's reason is as new as the main loop's last pass.
    pub fn is_reason_fresh(&self, job: JobId) -> bool {
        let state = &self.jobs[job.index()];
        state.phase != Phase::Queued || self.now == state.queued_at.max(self.last_main_pass)
    }

    /// Whether a job is still to come, or is pending for a reason that can pass.
    pub fn may_still_start(&self, job: JobId) -> bool {
        let state = &self.jobs[job.index()];
        match state.phase {
            Phase::Unsubmitted | Phase::Queued => true,
            Phase::Held if state.not_before == Time::MAX => false,
            Phase::Held => matches!(state.reason, WaitReason::BeginTime | WaitReason::Dependency),
            Phase::Running(_) | Phase::Ended | Phase::Cancelled => false,
        }
    }

    /// Whether a job has left the queue for good.
    pub fn is_over(&self, job: JobId) -> bool {
        matches!(self.phase(job), Phase::Ended | Phase::Cancelled)
    }
}
