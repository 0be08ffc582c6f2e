use std::collections::BTreeMap;

use gridloom_base::text;

/// Times are in seconds. A figure that would divide by zero is `None`.
pub type Metrics = BTreeMap<Metric, Option<f64>>;

named_enum! {
    /// A figure over the jobs that ran.
    Metric, "metric" {
        Owa = "owa": "The weighted mean of makespan and mean turnaround, which an optimiser lowers.",
        Makespan = "makespan": "The time from the first submit to the last finish.",
        Utilization = "utilization": "Processor time used, over the makespan times the number of processors.",
        Throughput = "throughput": "Jobs that ran, over the makespan.",
        MeanWait = "mean_wait": "The mean of start minus submit.",
        MedianWait = "median_wait": "Half of the jobs waited this long or less (nearest rank).",
        P95Wait = "p95_wait": "95% of the jobs waited this long or less (nearest rank).",
        MaxWait = "max_wait": "The longest time from submit to start.",
        MeanTurnaround = "mean_turnaround": "The mean of finish minus submit.",
        MeanResponseRatio = "mean_response_ratio": "The mean of (wait + p) / p, where p is the time run but at least 1 s.",
        MeanBoundedSlowdown = "mean_bounded_slowdown": "The mean of turnaround over time run. A job counts as at least 10 s long, and its slowdown as at least 1.",
        CompetitiveRatio = "competitive_ratio": "The makespan over a lower bound on it. 1 cannot be beaten.",
        LowerBound = "lower_bound": "No allocation of these jobs has a shorter makespan.",
        Restarts = "restarts": "How many times a job went back to a queue because its site failed.",
        LostWork = "lost_work": "Processor time that failures threw away: all since a job's last checkpoint, and all of a job that failed.",
        KilledWork = "killed_work": "Processor time that went to jobs which were then killed.",
        Goodput = "goodput": "The share of the processor time used that was not lost.",
    }
}

impl Metric {
    /// Those that every schedule has.
    pub const COMMON: [Self; 11] = [
        Self::Makespan,
        Self::Utilization,
        Self::Throughput,
        Self::MeanWait,
        Self::MedianWait,
        Self::P95Wait,
        Self::MaxWait,
        Self::MeanTurnaround,
        Self::MeanResponseRatio,
        Self::MeanBoundedSlowdown,
        Self::CompetitiveRatio,
    ];

    /// Those that a schedule has if its sites can fail.
    pub const OF_OUTAGES: [Self; 3] = [Self::Restarts, Self::LostWork, Self::Goodput];

    pub fn label(self) -> &'static str {
        match self {
            Self::Owa => "OWA",
            Self::Restarts => "Restarts",
            Self::LostWork => "Lost work",
            Self::KilledWork => "Killed work",
            Self::Goodput => "Goodput",
            Self::LowerBound => "Lower bound",
            Self::Makespan => "Makespan",
            Self::Utilization => "Utilization",
            Self::Throughput => "Throughput",
            Self::MeanWait => "Mean wait",
            Self::MedianWait => "Median wait",
            Self::P95Wait => "95% wait",
            Self::MaxWait => "Longest wait",
            Self::MeanTurnaround => "Mean turnaround",
            Self::MeanResponseRatio => "Response ratio",
            Self::MeanBoundedSlowdown => "Bounded slowdown",
            Self::CompetitiveRatio => "Competitive ratio",
        }
    }

    pub fn higher_is_better(self) -> bool {
        matches!(self, Self::Utilization | Self::Throughput | Self::Goodput)
    }

    pub fn show(self, value: Option<f64>) -> String {
        let Some(value) = value else { return "–".into() };
        match self {
            Self::Utilization | Self::Goodput => text::percent(value),
            Self::Restarts => text::whole(value),
            Self::LostWork | Self::KilledWork => {
                format!("{} proc·h", text::number(value / 3_600.0))
            }
            Self::Throughput => format!("{}/h", text::number(value * 3_600.0)),
            Self::MeanResponseRatio | Self::MeanBoundedSlowdown => text::number(value),
            Self::CompetitiveRatio => format!("{value:.3}"),
            _ => text::duration(value),
        }
    }
}
