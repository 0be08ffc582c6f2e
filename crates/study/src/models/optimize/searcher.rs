//! The optimiser that a scenario asks for, which goes one evaluation at a time or in rounds of chains.

use std::sync::Arc;

use gridloom_base::errands::Errands;
use gridloom_batch::allocate::{Chains, Front, GeneticAlgorithm, Optimiser, Search, SiteEasy};
use gridloom_schema::Scheduler;
use gridloom_schema::scenario::{Genetic, Method};

use super::{Batch, JOBS_PER_STEP};

/// However small the batch is, a step makes no more evaluations than this.
const MOST_PER_STEP: usize = 500;

enum Kind {
    OneByOne(Box<dyn Optimiser>),
    InChains(Box<Chains>),
}

pub(super) struct Searcher {
    kind: Kind,
    pub name: Scheduler,
    /// Where it stops if it is given no limit. The genetic algorithm has a rule of its own for that.
    pub usual_evaluations: Option<u32>,
    evaluations_per_step: usize,
}

impl Searcher {
    pub fn new(Batch { study, problem, beliefs }: &Batch) -> Self {
        let settings = study.scenario.optimize;
        let seed = study.scenario.seed;
        let per_step =
            |worlds: usize| JOBS_PER_STEP.div_ceil(worlds * problem.jobs.len()).min(MOST_PER_STEP);
        match settings.method {
            Method::Search => {
                let search = Search::new(problem, *beliefs, seed);
                Self {
                    name: Scheduler::Search,
                    usual_evaluations: Some(search.usual_evaluations()),
                    evaluations_per_step: per_step(search.worlds_per_evaluation()),
                    kind: match settings.chain_count() {
                        1 => Kind::OneByOne(Box::new(search)),
                        count => Kind::InChains(Chains::new(search, count as usize).into()),
                    },
                }
            }
            Method::CalibGa => {
                let genetic = settings.genetic;
                let algorithm = GeneticAlgorithm::new(
                    Arc::clone(problem),
                    *beliefs,
                    genetic,
                    seed,
                    SiteEasy::default(),
                );
                Self {
                    name: if genetic == Genetic::CALIB_GA {
                        Scheduler::CalibGa
                    } else {
                        Scheduler::Ga
                    },
                    usual_evaluations: None,
                    evaluations_per_step: per_step(1),
                    kind: Kind::OneByOne(Box::new(algorithm)),
                }
            }
        }
    }

    /// How many calls of `advance` take a few milliseconds.
    pub fn advances_per_step(&self) -> usize {
        match &self.kind {
            Kind::InChains(chains) if chains.has_branched() => 1,
            _ => self.evaluations_per_step,
        }
    }

    /// Does a little work, and gives the number of evaluations that have ended with it, which is at most `most`.
    pub fn advance(&mut self, most: u32) -> u32 {
        match &mut self.kind {
            Kind::OneByOne(optimiser) => {
                optimiser.step();
                1
            }
            Kind::InChains(chains) => chains.advance(most),
        }
    }

    pub fn evaluations_under_way(&self) -> f64 {
        match &self.kind {
            Kind::OneByOne(_) => 0.0,
            Kind::InChains(chains) => chains.evaluations_under_way(),
        }
    }

    pub fn has_stalled(&self) -> bool {
        matches!(&self.kind, Kind::OneByOne(optimiser) if optimiser.has_stalled())
    }

    pub fn front(&self) -> &Front {
        match &self.kind {
            Kind::OneByOne(optimiser) => optimiser.front(),
            Kind::InChains(chains) => chains.front(),
        }
    }

    pub fn errands(&mut self) -> Option<&mut Errands> {
        match &mut self.kind {
            Kind::OneByOne(_) => None,
            Kind::InChains(chains) => Some(&mut chains.errands),
        }
    }
}
