//! Tests a schedule on fresh trials. Neither the trials nor their number depend on the target, so a schedule that
//! passes for one target passes for every lower one.

use gridloom_base::random::{self, Stream};

use crate::{Problem, Schedule, Tally, Trials};

/// The trials go on until they have seen this many of the rarer outcome, within the two limits below.
const RARE_OUTCOMES: u32 = 2_000;
const MOST_TRIALS: f64 = 4e6;
/// The limit on trials times the replicas and deliveries of the schedule.
const MOST_TRIAL_WORK: f64 = 2e10;
/// Several schedules may be tested, so each must clear the target by more than the usual 1.96 standard errors.
const CONFIDENCE: f64 = 2.5;

pub(super) struct Confirmation {
    pub schedule: Schedule,
    trials: Trials,
}

impl Confirmation {
    pub fn new(problem: &Problem, schedule: Schedule, seed: u64) -> Self {
        let trials = Trials::new(problem, &schedule, &mut random::stream(seed, Stream::Confirming));
        Self { schedule, trials }
    }

    /// Runs one block of trials. Once they settle the matter, it says whether the schedule's chance reaches `target`.
    pub fn step(&mut self, target: f64) -> Option<bool> {
        let affordable = (MOST_TRIAL_WORK / self.schedule.size() as f64).min(MOST_TRIALS);
        let is_at_limit = self.trials.step(&self.schedule, affordable as u32);
        let Tally { successes, trials } = self.trials.tally;
        let has_ended = is_at_limit || successes.min(trials - successes) >= RARE_OUTCOMES;
        // A test stops early only on far stronger evidence than it needs at its end.
        let standard_errors = if has_ended { CONFIDENCE } else { 2.0 * CONFIDENCE };
        let (low, high) = self.trials.tally.interval_at(standard_errors);
        let passes = low >= target && low > 0.0;
        (passes || has_ended || high < target).then_some(passes)
    }
}
