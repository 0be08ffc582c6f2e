//! Several strategies on one bag of tasks, within one deadline and one budget.

mod commands;
mod heatmap;
mod result;

use std::sync::Arc;

pub use commands::{MapMarket, PlanMarket};
use gridloom_formats::market::TaskFile;
use gridloom_market::{Plan, Problem, bound, plan};
use gridloom_schema::Scenario;
use gridloom_schema::report::{Bag, MarketReport, MarketRun};
use gridloom_schema::scenario::{MarketStrategy, Resource};
pub use heatmap::HeatmapStudy;
pub use result::MarketResult;

use crate::runs::AtOnce;
use crate::{Study, StudyError};

/// The curve of money spent over time has this many steps.
const SPENDING_POINTS: u32 = 100;

pub struct MarketStudy {
    scenario: Scenario,
    bag: Bag,
    problem: Problem,
}

impl MarketStudy {
    pub fn new(scenario: Scenario, file: &TaskFile) -> Result<Self, StudyError> {
        StudyError::check(&scenario)?;
        let market = &scenario.market;
        let problem = Problem {
            tasks: Arc::clone(&file.tasks),
            resources: market.resources.clone(),
            deadline: market.deadline.secs(),
            budget: market.budget,
            count_queue: market.count_queue,
        };
        Ok(Self { bag: bag(&file.name, &problem), problem, scenario })
    }

    fn run(&self, strategy: MarketStrategy, plan: &Plan) -> MarketRun {
        let mut paid = [0.0; SPENDING_POINTS as usize + 1];
        for booked in &plan.assignments {
            let point = (booked.finish / plan.time * f64::from(SPENDING_POINTS)).ceil();
            paid[point as usize] +=
                self.problem.cost(booked.task as usize, booked.resource as usize);
        }
        let spending = (0..).zip(paid).scan(0.0, |spent, (point, paid)| {
            *spent += paid;
            Some((plan.time * f64::from(point) / f64::from(SPENDING_POINTS), *spent))
        });
        let completed = plan.assignments.len() as u32;
        MarketRun {
            strategy,
            completed,
            completion_rate: f64::from(completed) / f64::from(self.bag.tasks),
            cost: plan.cost,
            time: plan.time,
            spending: spending.collect(),
            assignments: Vec::new(),
        }
    }
}

fn bag(name: &str, problem: &Problem) -> Bag {
    let length = problem.total_length();
    let resources = || problem.resources.iter();
    let longest = problem.tasks.iter().map(|task| task.length).fold(0.0, f64::max);
    let fastest = resources().map(|resource| resource.mips).fold(0.0, f64::max);
    let time_on_all =
        length / resources().map(|resource| f64::from(resource.pes) * resource.mips).sum::<f64>();
    Bag {
        name: name.into(),
        tasks: problem.tasks.len() as u32,
        length,
        least_time: time_on_all.max(longest / fastest),
        least_cost: length * resources().map(Resource::price_per_mi).fold(f64::MAX, f64::min),
        most_cost: length * resources().map(Resource::price_per_mi).fold(0.0, f64::max),
    }
}

impl Study for MarketStudy {
    type Run = AtOnce<Plan>;
    type Result = MarketResult;

    fn run_count(&self) -> usize {
        self.scenario.market.strategies.len()
    }

    fn label(&self, index: usize) -> String {
        format!("Planning with {}", self.scenario.market.strategies[index])
    }

    fn start(&self, index: usize) -> AtOnce<Plan> {
        let problem = self.problem.clone();
        let strategy = self.scenario.market.strategies[index];
        AtOnce(Box::new(move || plan(&problem, strategy)))
    }

    fn fold(&self, mut plans: Vec<Plan>) -> MarketResult {
        for plan in &mut plans {
            plan.assignments.sort_unstable_by_key(|booked| booked.task);
        }
        let planned = self.scenario.market.strategies.iter().zip(&plans);
        let report = MarketReport {
            gridloom: crate::VERSION.into(),
            scenario: self.scenario.clone(),
            bag: self.bag.clone(),
            bound: bound(&self.problem) as u32,
            runs: planned.map(|(&strategy, plan)| self.run(strategy, plan)).collect(),
        };
        MarketResult { report, problem: self.problem.clone(), plans }
    }
}
