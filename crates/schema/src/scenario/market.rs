//! The settings of a market, in which tasks buy time on resources within a deadline and a budget.

use serde::{Deserialize, Serialize};

use super::Distribution;
use crate::{Named, Span};

/// Tasks come from `file` if it is given, or else from `tasks` if it lists any, or else from `generator`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Market {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub strategies: Vec<MarketStrategy>,
    pub deadline: Span,
    pub budget: f64,
    /// Whether `utility` counts a task's wait in its time utility.
    pub count_queue: bool,
    /// The deadlines and the budgets are the heat map's axes. An empty axis follows from the tasks and resources.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deadlines: Vec<Span>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub budgets: Vec<f64>,
    pub generator: TaskModel,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tasks: Vec<Task>,
    pub resources: Vec<Resource>,
}

impl Default for Market {
    fn default() -> Self {
        Self {
            file: None,
            strategies: vec![MarketStrategy::MostDone],
            deadline: Span::from_secs(600.0),
            budget: 9_000.0,
            count_queue: false,
            deadlines: Vec::new(),
            budgets: Vec::new(),
            generator: TaskModel::default(),
            tasks: Vec::new(),
            resources: Resource::wwg_like(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// The task's length, in millions of instructions (MI).
    pub length: f64,
    /// The size of the task's input and output together.
    #[serde(default)]
    pub data: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TaskModel {
    pub count: u32,
    pub length: Distribution,
    /// A task's data, as a multiple of its length.
    pub data: f64,
}

/// The defaults are those of Yu et al., section 3.2.
impl Default for TaskModel {
    fn default() -> Self {
        Self { count: 200, length: Distribution::uniform(10_000.0, 11_000.0), data: 0.2 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Resource {
    #[serde(default)]
    pub name: String,
    /// The number of processing elements (PEs).
    pub pes: u32,
    pub mips: f64,
    /// The price of one second on one PE.
    pub price: f64,
    /// The data that the resource transfers in a second. Without it, transfers take no time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bandwidth: Option<f64>,
}

impl Resource {
    /// Resources that are modelled on Buyya's World-Wide Grid.
    pub fn wwg_like() -> Vec<Self> {
        // Each row holds a resource's PEs, its MIPS and its price.
        let figures = [
            (4, 515, 8),
            (4, 377, 4),
            (4, 377, 3),
            (2, 377, 3),
            (2, 380, 1),
            (6, 410, 5),
            (16, 410, 5),
            (16, 410, 4),
            (2, 380, 1),
            (4, 410, 6),
            (8, 377, 3),
        ];
        let resource = |(index, (pes, mips, price))| Self {
            name: format!("R{index}"),
            pes,
            mips: f64::from(mips),
            price: f64::from(price),
            bandwidth: None,
        };
        figures.into_iter().enumerate().map(resource).collect()
    }

    pub fn label(&self, index: usize) -> String {
        if self.name.is_empty() { format!("Resource {index}") } else { self.name.clone() }
    }

    pub fn price_per_mi(&self) -> f64 {
        self.price / self.mips
    }
}

named_enum! {
    /// How tasks get their resources, within a deadline and a budget.
    MarketStrategy, "market strategy" {
        MostDone = "most-done": "Gridloom's own: the most tasks, then the least cost, then the earliest finish.",
        Cost = "cost": "Fills resources up to the deadline, cheapest first.",
        Time = "time": "The earliest finish among the resources that a task's share of the budget can pay.",
        CostTime = "cost-time": "Cheapest first, and the earliest finish among equally cheap resources.",
        Utility = "utility": "Yu et al.: the resource with the best weighted product of time and cost utilities.",
    }
}

impl MarketStrategy {
    /// The strategy's position in `ALL`.
    pub fn index(self) -> usize {
        Self::ALL.partition_point(|&other| other < self)
    }
}
