//! What the market's strategies achieve, at one deadline and budget or at many.

use gridloom_base::{Better, Unit};
use serde::{Deserialize, Serialize};

use super::Column;
use crate::Scenario;
use crate::scenario::MarketStrategy;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarketReport {
    pub gridloom: String,
    pub scenario: Scenario,
    pub bag: Bag,
    /// No schedule completes more tasks.
    pub bound: u32,
    pub runs: Vec<MarketRun>,
}

/// The tasks, and the extremes of what doing them all would take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bag {
    pub name: String,
    pub tasks: u32,
    /// The tasks' total length, in millions of instructions (MI).
    pub length: f64,
    /// The time that all tasks take with every processing element (PE) at work.
    pub least_time: f64,
    pub least_cost: f64,
    pub most_cost: f64,
}

impl Bag {
    /// Returns deadlines from too tight to ample, with `steps` of them to each doubling.
    pub fn deadlines(&self, steps: u32) -> Vec<f64> {
        ladder(self.least_time / 2.0, self.least_time * 32.0, 6 * steps)
    }

    pub fn budgets(&self, steps: u32) -> Vec<f64> {
        let most = self.most_cost.max(1e-6);
        ladder((self.least_cost / 2.0).max(most / 100.0), most * 1.1, 7 * steps)
    }
}

/// Returns values that rise in equal ratios, each rounded to two significant digits.
fn ladder(low: f64, high: f64, steps: u32) -> Vec<f64> {
    let rung = |step: u32| {
        format!("{:.1e}", low * libm::pow(high / low, f64::from(step) / f64::from(steps)))
            .parse()
            .unwrap_or(low)
    };
    let mut rungs: Vec<f64> = (0..=steps).map(rung).collect();
    rungs.dedup();
    rungs
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarketRun {
    pub strategy: MarketStrategy,
    pub completed: u32,
    pub completion_rate: f64,
    pub cost: f64,
    /// When the last task finishes.
    pub time: f64,
    /// Money spent by each of a hundred times, as tasks finish.
    pub spending: Vec<(f64, f64)>,
    /// There is one for each task. The page is sent none, as it asks for what it draws.
    pub assignments: Vec<Assignment>,
}

impl MarketRun {
    pub const COLUMNS: &[Column<Self>] = &[
        Column {
            key: "completed",
            label: "Completed",
            summary: "Tasks that finish within the deadline and the budget.",
            unit: Unit::Count,
            better: Better::Higher,
            value: |run| run.completed.into(),
        },
        Column {
            key: "completion_rate",
            label: "Completion rate",
            summary: "The share of all tasks that are completed.",
            unit: Unit::Share,
            better: Better::Higher,
            value: |run| run.completion_rate,
        },
        Column {
            key: "cost",
            label: "Cost",
            summary: "Each completed task's run time times its resource's price, added up.",
            unit: Unit::Money,
            better: Better::Lower,
            value: |run| run.cost,
        },
        Column {
            key: "time",
            label: "Time",
            summary: "The last finish.",
            unit: Unit::Seconds,
            better: Better::Lower,
            value: |run| run.time,
        },
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub task: u32,
    pub resource: u32,
    pub pe: u32,
    pub start: f64,
    pub finish: f64,
}

/// Every strategy, at every deadline with every budget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heatmap {
    pub gridloom: String,
    pub scenario: Scenario,
    pub bag: Bag,
    pub deadlines: Vec<f64>,
    pub budgets: Vec<f64>,
    /// The cells of the first deadline come first, then those of the second, and so on.
    pub cells: Vec<HeatCell>,
}

impl Heatmap {
    /// Whether some budget lies where money matters to these tasks, and some deadline where time does.
    pub fn axes_suit_tasks(&self) -> bool {
        let overlaps = |steps: &[f64], suitable: Vec<f64>| {
            let range = suitable[0]..=suitable[suitable.len() - 1];
            steps.iter().any(|step| range.contains(step))
        };
        overlaps(&self.deadlines, self.bag.deadlines(1))
            && overlaps(&self.budgets, self.bag.budgets(1))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatCell {
    pub deadline: f64,
    pub budget: f64,
    pub bound: u32,
    pub runs: Vec<Totals>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub strategy: MarketStrategy,
    pub completed: u32,
    pub cost: f64,
    pub time: f64,
}

named_enum! {
    /// What a heat map compares.
    Measure, "measure" {
        Completed = "completed": "Tasks done.",
        Cost = "cost": "Money spent.",
        Time = "time": "The last finish.",
    }
}

/// A comparison of one strategy with another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    pub ours: MarketStrategy,
    pub theirs: MarketStrategy,
    pub measure: Measure,
}

impl Contrast {
    pub fn values(self, cell: &HeatCell) -> [f64; 2] {
        [self.ours, self.theirs].map(|strategy| cell.runs[strategy.index()]).map(|run| {
            match self.measure {
                Measure::Completed => run.completed.into(),
                Measure::Cost => run.cost,
                Measure::Time => run.time,
            }
        })
    }

    /// It is infinite where only theirs is 0.
    pub fn percent(self, cell: &HeatCell) -> f64 {
        let [ours, theirs] = self.values(cell);
        if ours == theirs { 0.0 } else { (ours / theirs - 1.0) * 100.0 }
    }
}
