//! Gridloom's own scheduler. It searches on quick trials, which see the correlations that the formula
//! misses, and returns the shortest schedule that then passes trials that it did not plan with.

mod layout;
mod moves;
mod oracle;
mod search;
mod start;

use std::sync::Arc;

use gridloom_base::random::{self, Random, Stream};
use search::Search;

use crate::list::ListScheduler;
use crate::{Aim, Planner, Problem, Schedule, Trials, plan};

const LARGEST_TEAM: usize = 16;
/// Confirmation has enough trials to see this many of the rarer outcome, within these bounds.
const RARE_OUTCOMES: f64 = 2_000.0;
const MOST_TRIALS: f64 = 4e6;
const MOST_TRIAL_WORK: f64 = 2e10;
/// Several schedules may be tested, so each must clear R by more than the usual 1.96 standard errors.
const CONFIDENCE: f64 = 2.5;
/// The search aims this far above R, in the logarithm of the odds, so that what it finds can pass.
const MARGIN: f64 = 0.1;
/// The search cannot tell rarer outcomes from none.
const AIMS: (f64, f64) = (-5.0, 9.0);

pub(crate) struct Assured {
    problem: Arc<Problem>,
    target: f64,
    search: Search,
    heft: Schedule,
    /// Empty until the search ends. The last is the next to be tested.
    candidates: Vec<Option<layout::Layout>>,
    test: Option<(Schedule, Trials)>,
    random: Random,
    result: Option<(Schedule, bool)>,
}

impl Assured {
    pub fn new(problem: Arc<Problem>, Aim { settings, target, seed, .. }: Aim<'_>) -> Self {
        let heft = plan(Box::new(ListScheduler::heft(Arc::clone(&problem)))).0;
        let aim = (target - libm::log(-libm::expm1(target)) + MARGIN).clamp(AIMS.0, AIMS.1);
        Self {
            search: Search::new(
                Arc::clone(&problem),
                aim,
                heft.makespan(&problem),
                settings.effort,
                seed,
            ),
            problem,
            target: libm::exp(target),
            heft,
            candidates: Vec::new(),
            test: None,
            random: random::stream(seed, Stream::Confirming),
            result: None,
        }
    }

    /// `None` stands for HEFT's schedule. The most reliable is tested last, and kept if none passes.
    fn list_candidates(&mut self) {
        let front = &self.search.front;
        let first = front
            .partition_point(|found| found.odds < self.search.aim - MARGIN / 2.0)
            .min(front.len() - 1);
        self.candidates =
            front[first..].iter().rev().map(|found| Some(found.layout.clone())).collect();
        let shorter =
            front[first..].partition_point(|found| found.cost < self.heft.makespan(&self.problem));
        self.candidates.insert((self.candidates.len() - shorter).max(1), None);
    }

    fn trial_count(&self, schedule: &Schedule) -> u32 {
        let affordable =
            MOST_TRIAL_WORK / (schedule.replicas.len() + schedule.deliveries.len()) as f64;
        (RARE_OUTCOMES / self.target.min(1.0 - self.target).max(0.0))
            .min(MOST_TRIALS)
            .min(affordable) as u32
    }

    fn confirm(&mut self) {
        let (schedule, mut trials) = self.test.take().unwrap_or_else(|| {
            let layout = self.candidates.last().expect("a candidate is left");
            let schedule = layout
                .as_ref()
                .map_or_else(|| self.heft.clone(), |layout| self.search.schedule_of(layout));
            let trials = Trials::new(&self.problem, &schedule, &mut self.random);
            (schedule, trials)
        });
        let has_ended = trials.step(&schedule, self.trial_count(&schedule));
        // A test stops early only on far stronger evidence than it needs at its end.
        let (low, high) =
            trials.tally.interval_at(if has_ended { CONFIDENCE } else { 2.0 * CONFIDENCE });
        let passes = low >= self.target && low > 0.0;
        if !(passes || has_ended || high < self.target) {
            self.test = Some((schedule, trials));
        } else if passes || self.candidates.len() == 1 {
            self.result = Some((schedule, passes));
        } else {
            self.candidates.pop();
        }
    }
}

impl Planner for Assured {
    fn step(&mut self) -> bool {
        if !self.candidates.is_empty() {
            self.confirm();
        } else if self.search.step() {
            self.list_candidates();
        }
        self.result.is_some()
    }

    fn progress(&self) -> f64 {
        0.9 * self.search.progress()
    }

    fn finish(self: Box<Self>) -> (Schedule, bool) {
        self.result.expect("it has ended")
    }
}
