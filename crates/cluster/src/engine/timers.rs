//! When each of Slurm's loops runs.

use gridloom_base::Time;
use gridloom_base::random::{self, Stream};

use super::Depth;
use crate::{Cluster, Priority};

const SECOND: Time = Time::from_secs(1);

/// A time at which each of Slurm's timers fires. They depend on when the controller was started, which no dump tells,
/// and they are the only chance in a replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phases {
    pub main_loop: Time,
    pub backfill: Time,
    pub priorities: Time,
    /// A time that Slurm's clock shows as a multiple of `bf_resolution`.
    pub resolution: Time,
}

impl Phases {
    pub fn from_seed(seed: u64) -> Self {
        const DAY: f64 = 86_400.0;
        let mut random = random::stream(seed, Stream::Timers);
        let mut draw = || Time::from_secs(random::uniform(&mut random, 0.0, DAY) as i64);
        Self { main_loop: draw(), backfill: draw(), priorities: draw(), resolution: draw() }
    }
}

/// A timer that fires at even intervals.
#[derive(Clone, Copy)]
struct Periodic {
    next: Time,
    period: Time,
}

impl Periodic {
    fn new(phase: Time, period: Time, from: Time) -> Self {
        let period = period.max(SECOND);
        let delay = (phase.millis() % period.millis() - from.millis() % period.millis())
            .rem_euclid(period.millis());
        Self { next: Time::from_millis(from.millis().saturating_add(delay)), period }
    }

    /// Passes over the firings before `time`, and gives the last of them.
    fn skip_to(&mut self, time: Time) -> Option<Time> {
        if self.next >= time {
            return None;
        }
        *self = Self::new(self.next, self.period, time);
        Some(self.next - self.period)
    }

    fn take(&mut self, now: Time) -> bool {
        let is_due = self.next <= now;
        if is_due {
            self.next += self.period;
        }
        is_due
    }
}

#[derive(Clone)]
pub(super) struct Timers {
    pub phases: Phases,
    full_main_pass: Periodic,
    priorities: Option<Periodic>,
    /// When the main loop will answer a submission or the end of a job.
    called_main_pass: Option<Time>,
    /// It answers no sooner than this.
    main_loop_rests_until: Time,
    main_loop_rest: Time,
    /// This is `None` if there is no backfill.
    backfill_rests_until: Option<Time>,
    backfill_rest: Time,
    has_news_for_backfill: bool,
    has_news_for_full_pass: bool,
}

impl Timers {
    pub fn new(cluster: &Cluster, phases: Phases, passes_from: Time, usage_from: Time) -> Self {
        let settings = &cluster.scheduler;
        let priorities = match &cluster.priority {
            Priority::Basic => None,
            Priority::Multifactor(multifactor) => {
                Some(Periodic::new(phases.priorities, multifactor.calc_period, usage_from))
            }
        };
        let backfill = Periodic::new(phases.backfill, settings.bf_interval, passes_from);
        Self {
            phases,
            full_main_pass: Periodic::new(phases.main_loop, settings.sched_interval, passes_from),
            priorities,
            called_main_pass: None,
            main_loop_rests_until: passes_from,
            main_loop_rest: settings.batch_sched_delay,
            backfill_rests_until: settings.backfills.then_some(backfill.next),
            backfill_rest: backfill.period,
            has_news_for_backfill: false,
            has_news_for_full_pass: false,
        }
    }

    /// Notes that a job or a node has changed.
    pub fn note_change(&mut self) {
        self.has_news_for_backfill = true;
        self.has_news_for_full_pass = true;
    }

    pub fn call_main_loop(&mut self, now: Time) {
        self.note_change();
        self.called_main_pass.get_or_insert(now.max(self.main_loop_rests_until));
    }

    /// While jobs are queued, each pass of backfill writes their expected starts, and so brings on the next.
    pub fn keep_backfill_beat(&mut self, time: Time) {
        if let Some(next) = &mut self.backfill_rests_until
            && *next < time
        {
            *next = Periodic::new(*next, self.backfill_rest, time).next;
        }
    }

    /// Whether a full pass of the main loop has seen things as they are.
    pub fn is_settled(&self) -> bool {
        !self.has_news_for_full_pass
    }

    /// The full pass keeps its beat whether or not it runs, so it is left out unless a job `can_start`.
    pub fn next_pass(&self, can_start: bool) -> Option<Time> {
        let full_pass = can_start.then_some(self.full_main_pass.next);
        let backfill = self.backfill_rests_until.filter(|_| self.has_news_for_backfill);
        let next = [self.called_main_pass, full_pass, backfill].into_iter().flatten().min();
        next.filter(|&time| time < Time::MAX)
    }

    pub fn next_priorities(&self) -> Option<Time> {
        self.priorities.map(|timer| timer.next)
    }

    pub fn skip_missed_passes(&mut self, time: Time) {
        self.full_main_pass.skip_to(time);
    }

    /// Gives the last time before `time` at which priorities were due, and were not worked out.
    pub fn skip_missed_priorities(&mut self, time: Time) -> Option<Time> {
        self.priorities.as_mut()?.skip_to(time)
    }

    pub fn take_priorities(&mut self, now: Time) -> bool {
        self.priorities.as_mut().is_some_and(|timer| timer.take(now))
    }

    pub fn take_main_pass(&mut self, now: Time) -> Option<Depth> {
        let is_called = self.called_main_pass.take_if(|&mut time| time <= now).is_some();
        if is_called {
            self.main_loop_rests_until = now + self.main_loop_rest;
        }
        if self.full_main_pass.take(now) {
            self.has_news_for_full_pass = false;
            return Some(Depth::Full);
        }
        is_called.then_some(Depth::Default)
    }

    pub fn take_backfill_pass(&mut self, now: Time) -> bool {
        let has_rested = self.backfill_rests_until.is_some_and(|time| time <= now);
        if !has_rested || !self.has_news_for_backfill {
            return false;
        }
        self.backfill_rests_until = Some(now + self.backfill_rest);
        self.has_news_for_backfill = false;
        true
    }
}
