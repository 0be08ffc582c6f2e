//! Gridloom's own scheduler. It searches on quick trials, which see the correlations that the formula
//! misses, and returns the shortest schedule that then passes trials that it did not plan with.

mod layout;
mod moves;
mod oracle;
mod search;
mod start;

use std::sync::Arc;

use gridloom_base::random::{self, Random, Stream};
use layout::Layout;
use search::Search;

use crate::list::ListScheduler;
use crate::{Aim, Planner, Problem, Schedule, Trials, plan};

/// A task has at most this many replicas.
const LARGEST_TEAM: usize = 16;
/// A confirmation has enough trials to see this many of the rarer outcome, within the two limits below.
const RARE_OUTCOMES: f64 = 2_000.0;
const MOST_TRIALS: f64 = 4e6;
/// The limit on trials times the replicas and deliveries of the schedule.
const MOST_TRIAL_WORK: f64 = 2e10;
/// Several schedules may be tested, so each must clear the target by more than the usual 1.96 standard errors.
const CONFIDENCE: f64 = 2.5;
/// The search aims this far above the target, in the logarithm of the odds, so that what it finds can pass.
const MARGIN: f64 = 0.1;
/// The aim, in the logarithm of the odds, stays between these two, as the search cannot tell rarer outcomes from none.
const LOWEST_AIM: f64 = -5.0;
const HIGHEST_AIM: f64 = 9.0;
/// The search counts for this share of the progress, and the confirmation for the rest.
const SEARCH_SHARE: f64 = 0.9;

/// A schedule that awaits confirmation.
enum Candidate {
    Heft,
    Searched(Layout),
}

/// A schedule and the trials that it has had so far.
struct Confirmation {
    schedule: Schedule,
    trials: Trials,
}

pub(crate) struct Assured {
    problem: Arc<Problem>,
    /// The reliability to reach, as a plain chance.
    target: f64,
    search: Search,
    heft: Schedule,
    /// This is empty until the search ends. The last candidate is the next to be tested.
    candidates: Vec<Candidate>,
    confirmation: Option<Confirmation>,
    random: Random,
    /// The chosen schedule, and whether it passed.
    result: Option<(Schedule, bool)>,
}

impl Assured {
    pub fn new(problem: Arc<Problem>, Aim { settings, target, seed, .. }: Aim<'_>) -> Self {
        let (heft, _) = plan(Box::new(ListScheduler::heft(Arc::clone(&problem))));
        let log_odds = target - libm::log(-libm::expm1(target));
        let aim = (log_odds + MARGIN).clamp(LOWEST_AIM, HIGHEST_AIM);
        let time_scale = heft.makespan(&problem);
        Self {
            search: Search::new(Arc::clone(&problem), aim, time_scale, settings.effort, seed),
            problem,
            target: libm::exp(target),
            heft,
            candidates: Vec::new(),
            confirmation: None,
            random: random::stream(seed, Stream::Confirming),
            result: None,
        }
    }

    /// Lines up HEFT's schedule and the layouts that come near the aim, to be tested from the shortest on. The most
    /// reliable layout is tested last, and kept if none passes.
    fn list_candidates(&mut self) {
        let front = &self.search.front;
        let least_log_odds = self.search.aim - MARGIN / 2.0;
        let unreliable = front.partition_point(|found| found.log_odds < least_log_odds);
        let promising = &front[unreliable.min(front.len() - 1)..];
        self.candidates =
            promising.iter().rev().map(|found| Candidate::Searched(found.layout.clone())).collect();

        let heft_makespan = self.heft.makespan(&self.problem);
        let shorter_than_heft = promising.partition_point(|found| found.cost < heft_makespan);
        let heft_place = (promising.len() - shorter_than_heft).max(1);
        self.candidates.insert(heft_place, Candidate::Heft);
    }

    fn trial_count(&self, schedule: &Schedule) -> u32 {
        let rarer_chance = self.target.min(1.0 - self.target).max(0.0);
        let wanted = RARE_OUTCOMES / rarer_chance;
        let affordable = MOST_TRIAL_WORK / schedule.size() as f64;
        wanted.min(MOST_TRIALS).min(affordable) as u32
    }

    fn begin_confirmation(&mut self) -> Confirmation {
        let schedule = match self.candidates.last().expect("a candidate is left") {
            Candidate::Heft => self.heft.clone(),
            Candidate::Searched(layout) => self.search.schedule_of(layout),
        };
        let trials = Trials::new(&self.problem, &schedule, &mut self.random);
        Confirmation { schedule, trials }
    }

    /// Runs one block of trials on the next candidate, and accepts or drops it if they settle the matter.
    fn confirm(&mut self) {
        let Confirmation { schedule, mut trials } = match self.confirmation.take() {
            Some(under_way) => under_way,
            None => self.begin_confirmation(),
        };
        let has_ended = trials.step(&schedule, self.trial_count(&schedule));
        // A test stops early only on far stronger evidence than it needs at its end.
        let standard_errors = if has_ended { CONFIDENCE } else { 2.0 * CONFIDENCE };
        let (low, high) = trials.tally.interval_at(standard_errors);
        let passes = low >= self.target && low > 0.0;
        let is_settled = passes || has_ended || high < self.target;
        if !is_settled {
            self.confirmation = Some(Confirmation { schedule, trials });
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
        SEARCH_SHARE * self.search.progress()
    }

    fn finish(self: Box<Self>) -> (Schedule, bool) {
        self.result.expect("the planner has ended")
    }
}
