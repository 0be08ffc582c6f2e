//! The settings of a workflow, whose tasks are replicated so that it survives failures.

use std::fmt;
use std::str::FromStr;

use gridloom_base::text;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Distribution, Platform};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Workflow {
    /// The workflow's file. Without one, the graph is generated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub strategies: Vec<WorkflowStrategy>,
    pub reliability: Target,
    /// The number of faults to survive, ε. `ftsa` gives each task one replica more than this.
    pub faults: u32,
    pub trials: u32,
    /// Whether nodes and links fail at all.
    #[serde(skip_serializing_if = "is_true")]
    pub failures: bool,
    pub exposure: Exposure,
    /// Whether a channel carries one message at a time.
    pub contention: bool,
    /// What a replica waits for under the strategy `exact`.
    pub starts: Starts,
    /// Whether `ramd` drops needless replicas.
    pub prune: bool,
    /// How long `assured` searches, as a multiple of the usual.
    pub effort: f64,
    /// The data is scaled until an edge's mean time to send, over a task's mean time to run, is this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ccr: Option<f64>,
    pub generator: GraphModel,
    pub genetic: ReplicaGenetic,
    pub platform: Platform,
}

fn is_true(value: &bool) -> bool {
    *value
}

impl Default for Workflow {
    fn default() -> Self {
        Self {
            file: None,
            strategies: vec![WorkflowStrategy::Assured],
            reliability: Target::Chance(0.9),
            faults: 2,
            trials: 20_000,
            failures: true,
            exposure: Exposure::default(),
            contention: true,
            starts: Starts::default(),
            prune: false,
            effort: 1.0,
            ccr: None,
            generator: GraphModel::default(),
            genetic: ReplicaGenetic::default(),
            platform: Platform::default(),
        }
    }
}

impl Workflow {
    /// What the platform is drawn from where the settings are silent.
    pub fn usual_hardware(&self) -> Hardware {
        if self.file.is_some() { Hardware::REALISTIC } else { Hardware::PAPER }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hardware {
    pub nodes: u32,
    pub speed: Distribution,
    pub bandwidth: Distribution,
    /// The data in one unit of `bandwidth`. It is a million where files count bytes, as settings are in MB/s.
    pub data_unit: f64,
    /// The mean times between failures are in seconds.
    pub node_mtbf: f64,
    pub link_mtbf: f64,
}

impl Hardware {
    /// This is the hardware of He et al., section 7.1.
    pub const PAPER: Self = Self {
        nodes: 50,
        speed: Distribution::uniform(5.0, 30.0),
        bandwidth: Distribution::uniform(0.5, 10.0),
        data_unit: 1.0,
        node_mtbf: 2_000.0,
        link_mtbf: 2_000.0,
    };
    /// This hardware suits workflows from files, whose work is in seconds and whose data is in bytes.
    pub const REALISTIC: Self = Self {
        nodes: 50,
        speed: Distribution::uniform(0.5, 2.0),
        bandwidth: Distribution::uniform(10.0, 125.0),
        data_unit: 1e6,
        node_mtbf: 360_000.0,
        link_mtbf: 360_000.0,
    };
}

named_enum! {
    /// How a workflow's tasks get their replicas.
    WorkflowStrategy, "workflow strategy" {
        Assured = "assured": "Gridloom's own: the shortest schedule that it finds whose simulated reliability is R \
            or more.",
        Ramd = "ramd" | "RAMD_TGS": "He et al.: a genetic algorithm picks each task's replicas, to meet R by the \
            formula.",
        Exact = "exact": "The best answer to the problem that ramd's genetic algorithm poses for each task.",
        Rr = "rr": "The most reliable nodes, until the task's share of R is met. Replicas wait for every copy.",
        Ftsa = "ftsa" | "FTSA_BL": "The ε + 1 nodes that finish first. Replicas wait for every copy.",
        Heft = "heft": "No replicas: each task goes where it finishes first.",
        Cpop = "cpop": "No replicas: the critical path stays on one node.",
        Peft = "peft": "No replicas: as heft, but it looks ahead to what each node would cost the tasks that follow.",
        Dls = "dls": "No replicas: of the ready tasks and the nodes, the pair with the highest dynamic level is next.",
        Etf = "etf": "No replicas: the ready task that can start first is next.",
        MinMin = "min-min": "No replicas: level by level, the task that can finish first is next.",
        MaxMin = "max-min": "No replicas: level by level, the task whose earliest finish is the latest is next.",
        Mct = "mct": "No replicas: in the order of the file, each task goes where it finishes first.",
    }
}

impl WorkflowStrategy {
    /// Whether the strategy aims for the reliability R.
    pub fn has_target(self) -> bool {
        matches!(self, Self::Assured | Self::Ramd | Self::Exact | Self::Rr)
    }

    /// Whether the strategy may run a task on several nodes. The others are the classic list heuristics.
    pub fn replicates(self) -> bool {
        self.has_target() || self == Self::Ftsa
    }

    /// Whether the strategy keeps a figure for each pair of a task and a node.
    pub fn keeps_a_table(self) -> bool {
        matches!(self, Self::Peft | Self::Dls | Self::Etf | Self::MinMin | Self::MaxMin)
    }
}

named_enum! {
    /// When hardware can fail, in a simulation.
    #[derive(Default)]
    Exposure, "exposure" {
        #[default]
        Busy = "busy": "Nodes and links wear only while they are scheduled to work, as in the formula.",
        Always = "always": "Nodes and links can also fail while idle.",
    }
}

named_enum! {
    /// What a replica waits for.
    #[derive(Default)]
    Starts, "kind of start" {
        #[default]
        General = "general": "A replica may start once it has one copy of each input.",
        Strict = "strict": "A replica waits for every copy of every input.",
    }
}

/// The reliability to reach, which the paper calls R.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Chance(f64),
    /// What `ftsa` reaches by the formula, as in the paper's experiments.
    OfFtsa,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chance(chance) if *chance < 1e-6 && *chance > 0.0 => write!(f, "{chance:e}"),
            Self::Chance(chance) => chance.fmt(f),
            Self::OfFtsa => f.write_str("ftsa"),
        }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        match typed.parse() {
            Ok(WorkflowStrategy::Ftsa) => Ok(Self::OfFtsa),
            _ => text::parse_number(typed).map(Self::Chance),
        }
    }
}

described_as!(Target, { "type": ["number", "string"] });

impl Serialize for Target {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Chance(chance) => serializer.serialize_f64(chance),
            Self::OfFtsa => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text::from_number_or_text(deserializer)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct GraphModel {
    pub tasks: u32,
    /// The mean data of an edge over the mean work of a task.
    pub ccr: f64,
}

impl Default for GraphModel {
    fn default() -> Self {
        Self { tasks: 40, ccr: 0.4 }
    }
}

/// The genetic algorithm in `ramd`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ReplicaGenetic {
    pub population: u32,
    pub generations: u32,
    /// This many individuals are paired off, and each pair may cross.
    pub mates: u32,
    pub crossover_rate: f64,
    pub mutation_rate: f64,
}

impl Default for ReplicaGenetic {
    fn default() -> Self {
        Self {
            population: 20,
            generations: 10,
            mates: 10,
            crossover_rate: 0.5,
            mutation_rate: 0.25,
        }
    }
}
