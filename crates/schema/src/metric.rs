//! The metrics of a schedule of rigid jobs: their names, their units, and which runs have them.

use std::collections::BTreeMap;

use gridloom_base::{Better, Named, Unit};

use crate::Span;

/// Unless a scenario sets another bound, a shorter job counts as this long in its bounded slowdown.
pub const USUAL_SLOWDOWN_BOUND: Span = Span::from_secs(10.0);

/// Each value is in its metric's unit. A figure that would divide by zero is `None`.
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
        MeanResponseRatio = "mean_response_ratio":
            "The mean of (wait + p) / p, where p is the time run but at least 1 s.",
        MeanBoundedSlowdown = "mean_bounded_slowdown":
            "The mean of turnaround over time run, and at least 1 for each job. A job counts as at least as long as \
             the slowdown bound, which is 10 s unless you set it.",
        CompetitiveRatio = "competitive_ratio": "The makespan over a lower bound on it. 1 cannot be beaten.",
        LowerBound = "lower_bound": "No allocation of these jobs has a shorter makespan.",
        Restarts = "restarts": "How many times a job went back to a queue because its site failed.",
        LostWork = "lost_work":
            "Processor time that failures threw away: all since a job's last checkpoint, and all of a job that failed.",
        KilledWork = "killed_work": "Processor time that went to jobs which were then killed.",
        Goodput = "goodput": "The share of the processor time used that was not lost.",
        UserFairness = "user_fairness":
            "Jain's index of the users' mean bounded slowdowns. It is 1 if all are equal, and nears 1/n if one of n \
             users bears all the slowdown.",
        WorstUserSlowdown = "worst_user_slowdown": "The highest of the users' mean bounded slowdowns.",
        EnergyKwh = "energy_kwh": "What all processors and GPUs drew, busy or idle, from first submit to last finish.",
        CarbonKg = "carbon_kg": "That energy times the carbon intensity of its site and its hour.",
        EnergyCost = "energy_cost": "That energy times the price of its site and its hour.",
    }
}

/// Which runs have a metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetricScope {
    EveryRun,
    /// Runs on sites that can fail.
    WithOutages,
    /// Runs in a comparison of which at least one has a wall limit.
    WithWallLimit,
    /// An optimiser's run, and the heuristics' runs beside it.
    WithOptimiser,
    /// Runs on sites whose watts are given. Carbon and cost need their rates too.
    WithWatts,
}

/// All that tables, charts and rankings need to know of a metric.
struct Definition {
    label: &'static str,
    unit: Unit,
    better: Better,
    scope: MetricScope,
}

impl Metric {
    /// This match has no catch-all arm, so that a new metric does not compile until it is defined here.
    fn definition(self) -> Definition {
        use Better::{Higher, Lower};
        use MetricScope::{EveryRun, WithOptimiser, WithOutages, WithWallLimit, WithWatts};
        use Unit::{Count, Number, PerSecond, ProcessorSeconds, RatioToBound, Seconds, Share};

        let define = |label, unit, better, scope| Definition { label, unit, better, scope };
        match self {
            Self::Owa => define("OWA", Seconds, Lower, WithOptimiser),
            Self::Makespan => define("Makespan", Seconds, Lower, EveryRun),
            Self::Utilization => define("Utilization", Share, Higher, EveryRun),
            Self::Throughput => define("Throughput", PerSecond, Higher, EveryRun),
            Self::MeanWait => define("Mean wait", Seconds, Lower, EveryRun),
            Self::MedianWait => define("Median wait", Seconds, Lower, EveryRun),
            Self::P95Wait => define("95% wait", Seconds, Lower, EveryRun),
            Self::MaxWait => define("Longest wait", Seconds, Lower, EveryRun),
            Self::MeanTurnaround => define("Mean turnaround", Seconds, Lower, EveryRun),
            Self::MeanResponseRatio => define("Response ratio", Number, Lower, EveryRun),
            Self::MeanBoundedSlowdown => define("Bounded slowdown", Number, Lower, EveryRun),
            Self::CompetitiveRatio => define("Competitive ratio", RatioToBound, Lower, EveryRun),
            Self::LowerBound => define("Lower bound", Seconds, Lower, WithOptimiser),
            Self::Restarts => define("Restarts", Count, Lower, WithOutages),
            Self::LostWork => define("Lost work", ProcessorSeconds, Lower, WithOutages),
            Self::KilledWork => define("Killed work", ProcessorSeconds, Lower, WithWallLimit),
            Self::Goodput => define("Goodput", Share, Higher, WithOutages),
            Self::UserFairness => define("Fairness", RatioToBound, Higher, EveryRun),
            Self::WorstUserSlowdown => define("Worst user's slowdown", Number, Lower, EveryRun),
            Self::EnergyKwh => define("Energy", Unit::KilowattHours, Lower, WithWatts),
            Self::CarbonKg => define("Carbon", Unit::Kilograms, Lower, WithWatts),
            Self::EnergyCost => define("Energy cost", Unit::Money, Lower, WithWatts),
        }
    }

    /// The metrics that have this scope, in the order of their declaration.
    pub fn with_scope(scope: MetricScope) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |metric| metric.scope() == scope)
    }

    pub fn label(self) -> &'static str {
        self.definition().label
    }

    pub fn unit(self) -> Unit {
        self.definition().unit
    }

    pub fn better(self) -> Better {
        self.definition().better
    }

    pub fn scope(self) -> MetricScope {
        self.definition().scope
    }

    pub fn higher_is_better(self) -> bool {
        self.better() == Better::Higher
    }

    pub fn depends_on_slowdown_bound(self) -> bool {
        matches!(self, Self::MeanBoundedSlowdown | Self::UserFairness | Self::WorstUserSlowdown)
    }

    /// Shows a value in the metric's unit, or a dash if it is undefined.
    pub fn show(self, value: Option<f64>) -> String {
        self.unit().show_or_dash(value)
    }
}
