//! The part of a schedule that a chart shows. Times are seconds on the trace's clock, and
//! processors are numbered across the grid.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    pub from: f64,
    pub to: f64,
    pub columns: u32,
    /// In ascending order, at most one for each site.
    pub bands: Vec<Band>,
    /// With more bars in view than this, the view holds occupancy instead.
    pub max_bars: u32,
}

/// The visible processors of one site.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub site: u32,
    pub low: f64,
    pub high: f64,
    pub rows: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GanttView {
    pub viewport: Viewport,
    pub content: Content,
    /// The mean share of the grid's processors in use, by column.
    pub utilization: Vec<f32>,
    /// The most jobs waiting at once, by column.
    pub queue: Vec<u32>,
    /// The mean power in kilowatts, by column. It is empty unless energy is counted.
    pub power: Vec<f32>,
    /// The mean carbon intensity of that power in g/kWh, by column. It is empty unless carbon is counted.
    pub carbon: Vec<f32>,
    /// Those closer together than a column are joined.
    pub outages: Vec<DownTime>,
    /// The names that have a colour of their own. Of each kind, those with the most jobs come first.
    pub names: Owners<Vec<String>>,
    /// The nodes in view, in a schedule that names them. Of many, only some are listed.
    pub nodes: Vec<NodeRows>,
    pub closures: Vec<Closure>,
}

/// One value for each of the labels by which a job can be coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owners<T> {
    pub user: T,
    pub partition: T,
    pub account: T,
    pub qos: T,
}

/// Nodes that are reserved or down for a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Closure {
    /// A half-open range.
    pub processors: (u32, u32),
    pub from: f64,
    pub to: f64,
    pub is_down: bool,
}

/// The rows of a chart that belong to one node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeRows {
    pub name: String,
    pub site: u32,
    /// A half-open range.
    pub processors: (u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DownTime {
    pub site: u32,
    pub from: f64,
    pub to: f64,
}

/// How one stay of a job on processors ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ending {
    Completed,
    /// Stopped at its estimate.
    Killed,
    /// By an outage or by preemption, to be restarted.
    Interrupted,
    /// By an outage, with no retry left.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Bars(Vec<Bar>),
    /// One for each band.
    Occupancy(Vec<Occupancy>),
}

/// One job on one run of adjacent processors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub id: String,
    pub site: u32,
    pub start: f64,
    pub finish: f64,
    pub processors: (u32, u32),
    pub wait: f64,
    /// Each is an index into the view's `names` of that kind, or past their end.
    pub owners: Owners<u8>,
    /// A part of a GPU counts as one.
    pub gpus: u32,
    /// Whether it started while an earlier job still waited for its site.
    pub is_backfilled: bool,
    pub ending: Ending,
}

/// How busy each cell of a band is, from 0 to 255, row by row from the lowest processor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupancy(#[serde(with = "serde_bytes")] pub Vec<u8>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobDetails {
    /// Its place in the schedule.
    pub attempt: usize,
    /// Its place in the workload, which is the same in every run.
    pub job: usize,
    pub id: String,
    pub user: Option<String>,
    pub priority: i32,
    pub site: u32,
    pub width: u32,
    /// Half-open ranges.
    pub processors: Vec<(u32, u32)>,
    pub submit: f64,
    pub start: f64,
    pub finish: f64,
    pub estimate: f64,
    /// In queues, before this attempt started.
    pub wait: f64,
    pub recorded_wait: Option<f64>,
    /// What else the log says of the job, as labels with their values.
    pub logged: Vec<(String, String)>,
    pub ending: Ending,
}

/// Half-open ranges in Batsim's notation, which closes them: `0-2 5`.
pub fn processor_list(ranges: &[(u32, u32)]) -> String {
    let closed = |&(low, high): &(u32, u32)| match high - low {
        1 => low.to_string(),
        _ => format!("{low}-{}", high - 1),
    };
    ranges.iter().map(closed).collect::<Vec<_>>().join(" ")
}

named_enum! {
    /// What a job's colour shows.
    #[derive(Default)]
    Colouring, "colouring" {
        #[default]
        Wait = "wait": "How long it waited.",
        Site = "site": "Where it ran.",
        User = "user": "Whose it is.",
        Backfilled = "backfilled": "Whether it started while an earlier job still waited for its site.",
        Partition = "partition": "The partition that it ran in.",
        Account = "account": "The account that is charged for it.",
        Qos = "QOS": "Its quality of service.",
        Gpus = "GPUs": "How many GPUs it held.",
    }
}
