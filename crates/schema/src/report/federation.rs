//! What a federation's schedulers did.

use gridloom_base::{Better, Unit};
use serde::{Deserialize, Serialize};

use super::Column;

/// What a federation's schedulers did in one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Monitoring {
    pub schedulers: Vec<SchedulerLoad>,
    /// This is empty in a mesh, which has every link.
    pub links: Vec<(u32, u32)>,
    pub flows: Vec<Flow>,
    pub forwarded_jobs: u32,
    pub forwards: u32,
    pub hops: u64,
    /// The highest utilization of a scheduler, over the mean of all.
    pub imbalance: Option<f64>,
    /// The highest priority comes first.
    pub priorities: Vec<PriorityWait>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SchedulerLoad {
    pub name: String,
    pub processors: u32,
    pub entered: u32,
    pub sent: u32,
    pub received: u32,
    pub ran: u32,
    pub utilization: f64,
    pub mean_queue: f64,
    pub max_queue: u32,
    /// The jobs that outages sent back to it. There is no count unless sites can fail.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub returned: Option<u32>,
}

impl SchedulerLoad {
    /// A table has this column too where sites can fail.
    pub const RETURNED: Column<Self> = Column {
        key: "returned",
        label: "Came back",
        summary: "Jobs that an outage cut short, and sent back to it.",
        unit: Unit::Count,
        better: Better::Lower,
        value: |load| load.returned.unwrap_or(0).into(),
    };

    pub const COLUMNS: &[Column<Self>] = &[
        Column {
            key: "processors",
            label: "Processors",
            summary: "In all its clusters.",
            unit: Unit::Count,
            better: Better::Neither,
            value: |load| load.processors.into(),
        },
        Column {
            key: "entered",
            label: "Entered",
            summary: "Jobs that were submitted to it.",
            unit: Unit::Count,
            better: Better::Neither,
            value: |load| load.entered.into(),
        },
        Column {
            key: "sent",
            label: "Sent",
            summary: "Jobs that it forwarded.",
            unit: Unit::Count,
            better: Better::Neither,
            value: |load| load.sent.into(),
        },
        Column {
            key: "received",
            label: "Received",
            summary: "Jobs forwarded to it.",
            unit: Unit::Count,
            better: Better::Neither,
            value: |load| load.received.into(),
        },
        Column {
            key: "ran",
            label: "Ran",
            summary: "Jobs that started on its clusters. One that restarts counts again.",
            unit: Unit::Count,
            better: Better::Neither,
            value: |load| load.ran.into(),
        },
        Column {
            key: "utilization",
            label: "Utilization",
            summary: "The share of its processors' time that was used.",
            unit: Unit::Share,
            better: Better::Higher,
            value: |load| load.utilization,
        },
        Column {
            key: "mean_queue",
            label: "Mean queue",
            summary: "Jobs in its queue, averaged over the makespan.",
            unit: Unit::Number,
            better: Better::Lower,
            value: |load| load.mean_queue,
        },
        Column {
            key: "max_queue",
            label: "Longest queue",
            summary: "The most jobs that waited in its queue at once.",
            unit: Unit::Count,
            better: Better::Lower,
            value: |load| load.max_queue.into(),
        },
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flow {
    pub from: u32,
    pub to: u32,
    pub jobs: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PriorityWait {
    pub priority: i32,
    pub jobs: u32,
    pub mean_wait: f64,
}

impl PriorityWait {
    pub const COLUMNS: &[Column<Self>] = &[
        Column {
            key: "jobs",
            label: "Jobs",
            summary: "Those of this priority that ran.",
            unit: Unit::Count,
            better: Better::Neither,
            value: |class| class.jobs.into(),
        },
        Column {
            key: "mean_wait",
            label: "Mean wait",
            summary: "The mean of start minus submit.",
            unit: Unit::Seconds,
            better: Better::Lower,
            value: |class| class.mean_wait,
        },
    ];
}
