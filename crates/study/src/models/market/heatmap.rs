//! Every strategy, at every deadline with every budget.

use gridloom_formats::market::TaskFile;
use gridloom_market::{Problem, bound, plan};
use gridloom_schema::report::{HeatCell, Heatmap, Totals};
use gridloom_schema::scenario::MarketStrategy;
use gridloom_schema::{Named, Scenario};

use super::MarketStudy;
use crate::runs::{AtOnce, Figures};
use crate::{Study, StudyError};

pub struct HeatmapStudy {
    market: MarketStudy,
    deadlines: Vec<f64>,
    budgets: Vec<f64>,
}

impl HeatmapStudy {
    pub fn new(scenario: Scenario, file: &TaskFile) -> Result<Self, StudyError> {
        let market = MarketStudy::new(scenario, file)?;
        let settings = &market.scenario.market;
        let bag = &market.bag;
        let deadlines = if settings.deadlines.is_empty() {
            bag.deadlines(1)
        } else {
            settings.deadlines.iter().map(|span| span.secs()).collect()
        };
        let budgets =
            if settings.budgets.is_empty() { bag.budgets(1) } else { settings.budgets.clone() };
        Ok(Self { market, deadlines, budgets })
    }

    fn limits(&self, cell: usize) -> (f64, f64) {
        (self.deadlines[cell / self.budgets.len()], self.budgets[cell % self.budgets.len()])
    }
}

impl Study for HeatmapStudy {
    type Run = AtOnce<Figures>;
    type Result = Heatmap;

    fn run_count(&self) -> usize {
        self.deadlines.len() * self.budgets.len()
    }

    fn label(&self, _: usize) -> String {
        "Planning".into()
    }

    /// Its part is the bound, and then three figures for each strategy.
    fn start(&self, cell: usize) -> AtOnce<Figures> {
        let (deadline, budget) = self.limits(cell);
        let problem = Problem { deadline, budget, ..self.market.problem.clone() };
        AtOnce(Box::new(move || {
            let mut figures = vec![bound(&problem) as f64];
            for &strategy in MarketStrategy::ALL {
                let plan = plan(&problem, strategy);
                figures.extend([plan.assignments.len() as f64, plan.cost, plan.time]);
            }
            figures
        }))
    }

    fn fold(&self, parts: Vec<Figures>) -> Heatmap {
        let cell = |(cell, part): (usize, Figures)| {
            let (deadline, budget) = self.limits(cell);
            let runs = MarketStrategy::ALL.iter().zip(part[1..].as_chunks().0).map(
                |(&strategy, &[completed, cost, time])| Totals {
                    strategy,
                    completed: completed as u32,
                    cost,
                    time,
                },
            );
            HeatCell { deadline, budget, bound: part[0] as u32, runs: runs.collect() }
        };
        Heatmap {
            gridloom: crate::VERSION.into(),
            scenario: self.market.scenario.clone(),
            bag: self.market.bag.clone(),
            deadlines: self.deadlines.clone(),
            budgets: self.budgets.clone(),
            cells: parts.into_iter().enumerate().map(cell).collect(),
        }
    }
}
