//! The command that submitted a job. It says what the other columns cannot, such as dependencies and throttles.

mod begin;
mod constraint;
mod dependency;
mod options;

pub(crate) use begin::begin_time;
pub(crate) use constraint::Constraint;
pub(crate) use dependency::{Awaited, Condition, Conditions};
use gridloom_base::Time;
use gridloom_cluster::Memory;
use gridloom_formats::slurm::{memory_mib, time_limit};
use options::Options;

/// A bare `--nice` lowers a priority by this much.
const DEFAULT_NICE: i32 = 100;

/// Each option that changes the schedule and is not modelled, and what to call it.
const NOT_MODELLED: [(&str, &str); 15] = [
    ("bb", "burst buffers"),
    ("bbf", "burst buffers"),
    ("contiguous", "--contiguous"),
    ("core-spec", "--core-spec"),
    ("deadline", "--deadline"),
    ("immediate", "--immediate"),
    ("licenses", LICENCES),
    ("nodefile", "--nodefile"),
    ("oversubscribe", "--oversubscribe"),
    ("prefer", "--prefer"),
    ("priority", "--priority"),
    ("spread-job", "--spread-job"),
    ("switches", "--switches"),
    ("time-min", "--time-min"),
    ("tmp", "--tmp"),
];
pub(crate) const LICENCES: &str = "licences";
pub(crate) const OTHER_GRES: &str = "generic resources other than GPUs";

/// Whatever the line does not say is `None` or empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SubmitLine<'a> {
    /// Whether there is no batch script, whose `#SBATCH` lines could hold more options.
    pub is_complete: bool,
    pub name: &'a str,
    pub account: &'a str,
    pub partitions: &'a str,
    pub qos: &'a str,
    pub reservation: &'a str,
    pub limit: Option<Time>,
    /// The fewest nodes, and the most.
    pub nodes: Option<(u32, u32)>,
    pub tasks: Option<u32>,
    pub tasks_per_node: Option<u32>,
    pub cpus_per_task: Option<u32>,
    pub cpus_per_gpu: Option<u32>,
    pub memory: Option<Memory>,
    pub memory_per_gpu: Option<u64>,
    pub gpus: Option<GpuOption<'a>>,
    pub is_exclusive: bool,
    pub constraint: &'a str,
    pub only_nodes: &'a str,
    pub excluded_nodes: &'a str,
    pub nice: i32,
    pub begin: &'a str,
    pub is_held: bool,
    pub is_array: bool,
    pub throttle: Option<u32>,
    pub dependency: &'a str,
    pub kills_if_invalid: Option<bool>,
    pub can_requeue: Option<bool>,
    pub not_modelled: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GpuOption<'a> {
    pub kind: &'a str,
    pub count: u32,
    pub per: Per,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Per {
    Job,
    Node,
    Task,
}

impl<'a> SubmitLine<'a> {
    /// Gives `None` if the text is no call of `sbatch`, `srun` or `salloc`.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let command = words.next()?.rsplit('/').next()?;
        let is_sbatch = command == "sbatch";
        if !is_sbatch && command != "srun" && command != "salloc" {
            return None;
        }
        let options = Options::of(words, is_sbatch);
        let mut line = Self {
            is_complete: !is_sbatch,
            name: options.first_argument.unwrap_or_default(),
            // Only a batch job can be requeued.
            can_requeue: (!is_sbatch).then_some(false),
            ..Self::default()
        };
        for (name, value) in options.list {
            line.set(name, value);
        }
        // The options after a colon are those of another part of a heterogeneous job, and a row is only one part.
        (options.first_argument != Some(":")).then_some(line)
    }

    /// A value that cannot be read is left to the dump's columns.
    fn set(&mut self, option: &str, value: &'a str) {
        match option {
            "wrap" => self.is_complete = true,
            "job-name" => self.name = value,
            "account" => self.account = value,
            "partition" => self.partitions = value,
            "qos" => self.qos = value,
            "reservation" => self.reservation = value,
            "time" => self.limit = time_limit(value).filter(|&limit| limit > Time::ZERO),
            "nodes" => self.nodes = node_range(value),
            "ntasks" => self.tasks = count(value),
            "ntasks-per-node" | "tasks-per-node" => self.tasks_per_node = count(value),
            "cpus-per-task" => self.cpus_per_task = count(value),
            "cpus-per-gpu" => self.cpus_per_gpu = count(value),
            "mem" => self.memory = memory(value, Memory::PerNode),
            "mem-per-cpu" => self.memory = memory(value, Memory::PerCpu),
            "mem-per-gpu" => self.memory_per_gpu = memory_mib(value),
            "gres" => self.set_generic_resources(value),
            "gpus" => self.gpus = gpus(value, Per::Job),
            "gpus-per-node" => self.gpus = gpus(value, Per::Node),
            "gpus-per-task" => self.gpus = gpus(value, Per::Task),
            "exclusive" if value.is_empty() => self.is_exclusive = true,
            "exclusive" => self.not_modelled.push("nodes that only one user or group may share"),
            "constraint" => self.constraint = value,
            "nodelist" => self.only_nodes = value,
            "exclude" => self.excluded_nodes = value,
            "nice" => self.nice = value.parse().unwrap_or(DEFAULT_NICE),
            "begin" => self.begin = value,
            "hold" => self.is_held = true,
            "array" => {
                self.is_array = true;
                self.throttle = value.split_once('%').and_then(|(_, most)| count(most));
            }
            "dependency" => self.dependency = value,
            "kill-on-invalid-dep" => self.kills_if_invalid = Some(value.starts_with(['y', 'Y'])),
            "requeue" => self.can_requeue = Some(true),
            "no-requeue" => self.can_requeue = Some(false),
            _ => {
                let entry = NOT_MODELLED.iter().find(|(name, _)| *name == option);
                self.not_modelled.extend(entry.map(|&(_, words)| words));
            }
        }
    }

    /// Reads a list such as `gpu:a100:2,nvme:1`.
    fn set_generic_resources(&mut self, list: &'a str) {
        for item in list.split(',') {
            let item = item.trim_start_matches("gres/").trim_start_matches("gres:");
            match item.split_once([':', '=']).unwrap_or((item, "1")) {
                ("gpu", rest) => self.gpus = gpus(rest, Per::Node),
                ("none", _) => {}
                _ => self.not_modelled.push(OTHER_GRES),
            }
        }
    }
}

/// Reads a count above 0, where `2k` is 2,048.
fn count(text: &str) -> Option<u32> {
    let count = match text.strip_suffix(['k', 'K']) {
        Some(units) => units.parse::<u32>().ok()?.checked_mul(1_024)?,
        None => text.parse().ok()?,
    };
    (count > 0).then_some(count)
}

fn node_range(text: &str) -> Option<(u32, u32)> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    Some((count(fewest)?, count(most)?)).filter(|(fewest, most)| fewest <= most)
}

fn memory(text: &str, of_size: fn(u64) -> Memory) -> Option<Memory> {
    memory_mib(text).map(|mib| if mib == 0 { Memory::WholeNode } else { of_size(mib) })
}

/// Reads `2`, `a100:2` or `a100`.
fn gpus(text: &str, per: Per) -> Option<GpuOption<'_>> {
    let (kind, count) = match text.rsplit_once([':', '=']) {
        Some((kind, count)) => (kind, count.parse().ok()?),
        None => text.parse().map_or((text, 1), |count| ("", count)),
    };
    Some(GpuOption { kind, count, per })
}
