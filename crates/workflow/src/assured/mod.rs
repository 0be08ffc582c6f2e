//! Gridloom's own scheduler. It searches on quick trials, which see the correlations that the formula
//! misses, and returns the shortest schedule that then passes trials that it did not plan with.
//!
//! A survey scores layouts that are built by rule. From the best of them, a chain anneals in each band of reliability.

mod band;
mod bench;
mod chain;
mod confirmation;
mod layout;
mod moves;
mod oracle;
mod start;
mod survey;

use std::sync::Arc;

use band::{Band, MARGIN};
use bench::{Bench, Ground, Score};
use chain::{Chain, Found};
use confirmation::Confirmation;
use gridloom_base::errands::{Errand, Errands, from_text};
use layout::Layout;
use serde::{Deserialize, Serialize};
use start::Rule;
use survey::{ScoredRule, Survey};

use crate::list::heft;
use crate::{Aim, Planner, Problem, Schedule, plan};

/// A task has at most this many replicas.
const LARGEST_TEAM: usize = 16;
/// The survey and the chains count for these shares of the progress, and the confirmation for the rest.
const SURVEY_SHARE: f64 = 0.3;
const CHAINS_SHARE: f64 = 0.65;

#[derive(Serialize, Deserialize)]
enum Order {
    Survey { team_size: usize },
    Chain { band: Band, rules: Vec<Rule> },
}

/// Where the schedule of a candidate comes from.
#[derive(Clone)]
enum Source {
    Heft,
    Rule(Rule),
    Searched(Layout),
}

#[derive(Clone)]
struct Candidate {
    source: Source,
    score: Score,
}

enum Stage {
    Surveying,
    Annealing,
    Choosing,
    Confirming(Box<Confirmation>),
    /// It holds the chosen schedule, and whether that passed.
    Ended(Schedule, bool),
}

pub(crate) struct Assured {
    bench: Bench,
    /// The logarithm of the reliability to reach.
    target: f64,
    heft: Schedule,
    errands: Errands,
    stage: Stage,
    /// Once the chains have ended, the last of these is the next to be tested.
    candidates: Vec<Candidate>,
}

impl Assured {
    pub fn new(problem: Arc<Problem>, Aim { settings, target, seed, .. }: Aim<'_>) -> Self {
        let (heft, _) = plan(Box::new(heft::scheduler(Arc::clone(&problem))));
        let surveys: Vec<Order> =
            start::team_sizes(&problem).map(|team_size| Order::Survey { team_size }).collect();
        let time_scale = heft.makespan(&problem);
        let ground = Arc::new(Ground::new(problem, time_scale, settings.effort, seed));
        let bench = Bench::new(&ground);
        let mut errands = Errands::new(Arc::new(move |order| begin(&ground, from_text(order))));
        errands.begin_round(&surveys);
        Self { bench, target, heft, errands, stage: Stage::Surveying, candidates: Vec::new() }
    }

    fn target_log_odds(&self) -> f64 {
        self.target - libm::log(-libm::expm1(self.target))
    }

    /// Sends each chain off from the rules that suit its band best.
    fn begin_chains(&mut self, mut scored: Vec<ScoredRule>) {
        let most_reliable = scored.iter().map(|(_, score)| score.log_odds).fold(f64::MIN, f64::max);
        let mut chains = Vec::new();
        for band in Band::to_search(self.target_log_odds(), most_reliable) {
            let mut starts = scored.clone();
            starts.sort_by(|(_, a), (_, b)| {
                a.energy(band.floor()).total_cmp(&b.energy(band.floor()))
            });
            let rules = starts.iter().take(chain::WALKS).map(|&(rule, _)| rule).collect();
            chains.push(Order::Chain { band, rules });
        }
        self.errands.begin_round(&chains);

        scored.sort_by(|(_, a), (_, b)| a.cost.total_cmp(&b.cost));
        for (rule, score) in scored {
            if !self.candidates.iter().any(|cheaper| cheaper.score.covers(score)) {
                self.candidates.push(Candidate { source: Source::Rule(rule), score });
            }
        }
    }

    /// Lines up HEFT's schedule and the candidates that did well enough in quick trials, to be tested from the shortest
    /// on. The most reliable of all is tested last, and kept if none passes.
    fn line_up(&mut self, found: impl Iterator<Item = Found>) {
        let searched =
            |Found { layout, score }| Candidate { source: Source::Searched(layout), score };
        self.candidates.extend(found.map(searched));
        let most_reliable =
            self.candidates.iter().min_by(|a, b| b.score.log_odds.total_cmp(&a.score.log_odds));
        let last_resort = most_reliable.expect("the survey gave candidates").clone();

        let least_log_odds = self.target_log_odds() + MARGIN / 2.0;
        self.candidates.retain(|candidate| candidate.score.log_odds >= least_log_odds);
        let makespan = self.heft.makespan(&self.bench.ground.problem);
        let replicas = self.heft.replicas.len();
        let score = Score { makespan, replicas, cost: makespan, log_odds: f64::INFINITY };
        self.candidates.push(Candidate { source: Source::Heft, score });
        self.candidates
            .sort_by_key(|Candidate { score, .. }| (score.makespan.to_bits(), score.replicas));
        self.candidates.push(last_resort);
        self.candidates.reverse();
    }

    fn test_next(&mut self) -> Confirmation {
        let schedule = match self.candidates.pop().expect("the last resort is left").source {
            Source::Heft => self.heft.clone(),
            Source::Rule(rule) => {
                self.bench.build_by_rule(rule);
                self.bench.builder.schedule.clone()
            }
            Source::Searched(layout) => {
                layout.build(&mut self.bench.builder);
                self.bench.builder.schedule.clone()
            }
        };
        Confirmation::new(&self.bench.ground.problem, schedule, self.bench.ground.seed)
    }
}

fn begin(ground: &Arc<Ground>, order: Order) -> Box<dyn Errand> {
    match order {
        Order::Survey { team_size } => Box::new(Survey::new(ground, team_size)),
        Order::Chain { band, rules } => Box::new(Chain::new(ground, band, rules)),
    }
}

impl Planner for Assured {
    fn step(&mut self) -> bool {
        match &mut self.stage {
            Stage::Surveying => {
                if let Some(surveys) = self.errands.step::<Vec<ScoredRule>>() {
                    self.begin_chains(surveys.concat());
                    self.stage = Stage::Annealing;
                }
            }
            Stage::Annealing => {
                if let Some(fronts) = self.errands.step::<Vec<Found>>() {
                    self.line_up(fronts.into_iter().flatten());
                    self.stage = Stage::Choosing;
                }
            }
            Stage::Choosing => self.stage = Stage::Confirming(self.test_next().into()),
            Stage::Confirming(confirmation) => match confirmation.step(libm::exp(self.target)) {
                Some(false) if !self.candidates.is_empty() => self.stage = Stage::Choosing,
                Some(passes) => {
                    self.stage = Stage::Ended(std::mem::take(&mut confirmation.schedule), passes);
                }
                None => {}
            },
            Stage::Ended(..) => {}
        }
        matches!(self.stage, Stage::Ended(..))
    }

    fn progress(&self) -> f64 {
        match self.stage {
            Stage::Surveying => SURVEY_SHARE * self.errands.progress(),
            Stage::Annealing => SURVEY_SHARE + CHAINS_SHARE * self.errands.progress(),
            _ => SURVEY_SHARE + CHAINS_SHARE,
        }
    }

    fn errands(&mut self) -> Option<&mut Errands> {
        Some(&mut self.errands)
    }

    fn finish(self: Box<Self>) -> (Schedule, bool) {
        let Stage::Ended(schedule, passes) = self.stage else {
            panic!("the planner has not ended")
        };
        (schedule, passes)
    }
}
