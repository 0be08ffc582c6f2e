//! Slurm as the manual describes it, one second after another. Each pass sorts the whole queue and looks at every job,
//! and whatever is free or used is added up from the runs each time that it is needed.
//!
//! It knows the features that `arbitrary` draws.

mod backfill;
mod choice;
mod main_loop;
mod preemption;
mod priority;

use gridloom_base::Time;
use gridloom_cluster::{Cluster, DependencyKind, NodeShare, Phases, Submission};

use super::PlainRun;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unsubmitted,
    Held {
        until: i64,
    },
    Queued {
        since: i64,
    },
    /// No partition of its own could ever hold it.
    Stuck,
    Running,
    Over {
        at: i64,
        succeeded: bool,
    },
}

#[derive(Clone)]
struct Run {
    job: usize,
    partition: usize,
    start: i64,
    finish: i64,
    shares: Vec<NodeShare>,
    is_cut_short: bool,
    is_preempted: bool,
    is_requeued: bool,
}

/// A queued job in one of its partitions.
#[derive(Clone, Copy, PartialEq)]
struct Bid {
    job: usize,
    partition: usize,
}

struct Slurm<'a> {
    cluster: &'a Cluster,
    jobs: &'a [Submission],
    phases: Phases,
    now: i64,
    states: Vec<State>,
    runs: Vec<Run>,
    /// The positions in `runs` of those that have not ended.
    running: Vec<usize>,
    accounts: priority::Accounts,
    is_main_loop_called: bool,
    main_loop_rests_until: i64,
    backfill_rests_until: i64,
    has_news_for_backfill: bool,
}

/// Simulates up to `until`.
pub fn replay(
    cluster: &Cluster,
    jobs: &[Submission],
    phases: Phases,
    until: Time,
) -> Vec<PlainRun> {
    let first = jobs[0].submit.whole_secs();
    let bf_interval = cluster.scheduler.bf_interval.whole_secs();
    let mut slurm = Slurm {
        cluster,
        jobs,
        phases,
        now: first,
        states: vec![State::Unsubmitted; jobs.len()],
        runs: Vec::new(),
        running: Vec::new(),
        accounts: priority::Accounts::new(cluster, jobs.len(), first),
        is_main_loop_called: false,
        main_loop_rests_until: first,
        backfill_rests_until: first
            + (phases.backfill.whole_secs() - first).rem_euclid(bf_interval),
        has_news_for_backfill: false,
    };
    while slurm.now <= until.whole_secs() {
        slurm.tick();
        slurm.now += 1;
    }
    let plain = |run: &Run| PlainRun {
        job: run.job,
        start: run.start,
        finish: run.finish,
        nodes: run.shares.iter().map(|share| (share.node, share.cpus)).collect(),
    };
    slurm.runs.iter().map(plain).collect()
}

impl Slurm<'_> {
    fn tick(&mut self) {
        self.keep_backfill_beat();
        self.end_and_cancel_jobs();
        self.take_arrivals();
        self.release_held_jobs();
        self.update_priorities_if_due();
        let is_full_pass_due =
            self.is_due(self.phases.main_loop, self.cluster.scheduler.sched_interval);
        self.run_loops(is_full_pass_due);

        // What the loops did can call for more in the same second.
        while self.is_main_loop_due() || self.is_backfill_due() {
            self.keep_backfill_beat();
            self.run_loops(false);
        }
    }

    fn is_due(&self, phase: Time, period: Time) -> bool {
        (self.now - phase.whole_secs()) % period.whole_secs() == 0
    }

    fn is_main_loop_due(&self) -> bool {
        self.is_main_loop_called && self.now >= self.main_loop_rests_until
    }

    fn is_backfill_due(&self) -> bool {
        self.cluster.scheduler.backfills
            && self.has_news_for_backfill
            && self.now >= self.backfill_rests_until
    }

    fn has_queue(&self) -> bool {
        self.states.iter().any(|state| matches!(state, State::Queued { .. }))
    }

    fn keep_backfill_beat(&mut self) {
        while self.has_queue() && self.backfill_rests_until < self.now {
            self.backfill_rests_until += self.cluster.scheduler.bf_interval.whole_secs();
        }
    }

    fn run_loops(&mut self, is_full_pass_due: bool) {
        let settings = &self.cluster.scheduler;
        let is_called = self.is_main_loop_due();
        if is_called {
            self.is_main_loop_called = false;
            self.main_loop_rests_until = self.now + settings.batch_sched_delay.whole_secs();
        }
        if is_full_pass_due || is_called {
            self.main_pass(is_full_pass_due);
        }
        if self.is_backfill_due() {
            self.has_news_for_backfill = false;
            self.backfill_rests_until = self.now + settings.bf_interval.whole_secs();
            self.backfill_pass();
        }
        self.release_held_jobs();
    }

    fn call_main_loop(&mut self) {
        self.is_main_loop_called = true;
        self.has_news_for_backfill = true;
    }

    fn end_and_cancel_jobs(&mut self) {
        let now = Time::from_secs(self.now);
        for index in self.running.clone() {
            if self.runs[index].finish == self.now {
                self.end(index);
            }
        }
        self.release_held_jobs();
        for job in (0..self.jobs.len()).filter(|&job| self.jobs[job].cancelled_at == Some(now)) {
            if let Some(&index) = self.running.iter().find(|&&index| self.runs[index].job == job) {
                let run = &mut self.runs[index];
                run.finish = self.now;
                run.is_cut_short = true;
                run.is_requeued = false;
                self.end(index);
            } else if !matches!(self.states[job], State::Over { .. }) {
                self.states[job] = State::Over { at: self.now, succeeded: false };
                self.has_news_for_backfill = true;
            }
        }
        for reservation in &self.cluster.reservations {
            if reservation.during.start == now || reservation.during.end == now {
                self.has_news_for_backfill = true;
            }
        }
    }

    fn end(&mut self, index: usize) {
        self.charge(index);
        let run = self.runs[index].clone();
        let was_throttled = self.is_throttled(run.job);
        self.running.retain(|&other| other != index);
        if was_throttled {
            self.note_room_in_array(run.job);
        }
        self.states[run.job] = if run.is_requeued {
            State::Held { until: self.now + self.cluster.scheduler.requeue_delay.whole_secs() }
        } else {
            State::Over {
                at: self.now,
                succeeded: self.jobs[run.job].succeeds && !run.is_cut_short,
            }
        };
        self.call_main_loop();
    }

    fn take_arrivals(&mut self) {
        for (index, job) in self.jobs.iter().enumerate() {
            if job.submit.whole_secs() == self.now {
                self.states[index] = State::Held { until: job.begin.whole_secs() };
                self.is_main_loop_called |= !self.cluster.scheduler.defers;
                self.has_news_for_backfill = true;
            }
        }
    }

    /// A job depends only on earlier ones, so one sweep settles a chain.
    fn release_held_jobs(&mut self) {
        for job in 0..self.jobs.len() {
            let State::Held { until } = self.states[job] else { continue };
            match self.is_dependency_met(job) {
                Some(true) if until <= self.now => {
                    let can_run = !self.bids_of(job).is_empty();
                    self.states[job] =
                        if can_run { State::Queued { since: self.now } } else { State::Stuck };
                    self.accounts.ages[job] = 0.0;
                    self.has_news_for_backfill = true;
                }
                Some(false) if self.cluster.scheduler.kills_invalid_dependents => {
                    self.states[job] = State::Over { at: self.now, succeeded: false };
                }
                _ => {}
            }
        }
    }

    /// Gives `None` while that is not known.
    fn is_dependency_met(&self, job: usize) -> Option<bool> {
        let Some(dependency) = self.jobs[job].dependencies.list.first() else { return Some(true) };
        let other = dependency.jobs[0].index();
        let end = match self.states[other] {
            State::Over { at, succeeded } => Some((at, succeeded)),
            _ => None,
        };
        match dependency.kind {
            DependencyKind::After(delay) => {
                let start = self.runs.iter().find(|run| run.job == other).map(|run| run.start);
                let since = start.or(end.map(|(at, _)| at))?;
                (since + delay.whole_secs() <= self.now).then_some(true)
            }
            DependencyKind::AfterAny => end.map(|_| true),
            DependencyKind::AfterOk => end.map(|(_, succeeded)| succeeded),
            DependencyKind::AfterNotOk => end.map(|(_, succeeded)| !succeeded),
        }
    }

    fn start(&mut self, bid: Bid, shares: Vec<NodeShare>) {
        self.running.push(self.runs.len());
        self.runs.push(Run {
            job: bid.job,
            partition: bid.partition,
            start: self.now,
            finish: self.now + self.jobs[bid.job].run.whole_secs(),
            shares,
            is_cut_short: false,
            is_preempted: false,
            is_requeued: false,
        });
        self.states[bid.job] = State::Running;
        self.has_news_for_backfill = true;
    }

    fn limit(&self, job: usize) -> i64 {
        self.jobs[job].limit.whole_secs()
    }
}
