//! Nodes, partitions and reservations.

use std::ops::Range;

use gridloom_base::Time;
use gridloom_cluster::{BillingWeights, Memory, Node, NodeIndex, Partition, QosIndex, Reservation};
use gridloom_formats::slurm::DumpClock;
use gridloom_schedule::recorded::hostlist::natural_key;
use rustc_hash::FxHashMap;

use super::accounting::QosOrder;
use super::scheduler::own_preempt_mode;
use crate::configuration::hosts::Members;
use crate::configuration::limits::{self, MOST_LISTED_NODES};
use crate::configuration::settings::{Settings, is_among};
use crate::configuration::{
    Configuration, NodeGroup, PartitionDefaults, hardware, position_of, tres,
};

/// Slurm makes a reservation without an end last for a year.
const LONGEST_RESERVATION: Time = Time::from_secs(365 * 86_400);

#[derive(Default)]
pub(super) struct Machine {
    pub nodes: Vec<Node>,
    pub partitions: Vec<Partition>,
    pub defaults: Vec<PartitionDefaults>,
    pub reservations: Vec<Reservation>,
}

/// Turns sets of names into lists of positions.
struct NodePositions<'a> {
    by_name: FxHashMap<&'a str, NodeIndex>,
    listed: usize,
}

impl NodePositions<'_> {
    /// A name that is no node's is passed over. It can only be there if the nodes were guessed.
    fn of(&mut self, members: &Members) -> Result<Vec<NodeIndex>, String> {
        let mut positions: Vec<NodeIndex> = match members {
            Members::All => (0..self.by_name.len()).collect(),
            Members::Named(names) => {
                names.iter().filter_map(|name| self.by_name.get(name.as_str()).copied()).collect()
            }
        };
        positions.sort_unstable();
        self.listed += positions.len();
        limits::check(
            self.listed,
            MOST_LISTED_NODES,
            "nodes in all partitions and reservations together",
        )?;
        Ok(positions)
    }
}

impl Configuration {
    pub(super) fn machine(&self, qos: &QosOrder<'_>, clock: &DumpClock) -> Result<Machine, String> {
        let mut named: Vec<_> = self.nodes.iter().collect();
        named.sort_by_cached_key(|&(name, _)| natural_key(name));
        let mut machine = Machine::default();
        let mut positions = NodePositions { by_name: FxHashMap::default(), listed: 0 };
        let mut cpus_per_core = Vec::new();
        for (name, settings) in named {
            positions.by_name.insert(name, machine.nodes.len());
            machine.nodes.push(Node { name: name.clone(), ..hardware::node_of(settings)? });
            cpus_per_core.push(hardware::cpus_per_core(settings));
        }
        for group in &self.partitions {
            let nodes = positions.of(&group.members)?;
            let least_threads = nodes.iter().map(|&node| cpus_per_core[node]).min();
            machine.defaults.push(self.partition_defaults(&group.settings, least_threads));
            machine.partitions.push(self.partition(group, nodes, qos));
        }
        for group in &self.reservations {
            let problem_in = |problem| format!("The reservation {}: {problem}", group.name);
            machine.reservations.push(Reservation {
                name: group.name.clone(),
                during: reserved_time(&group.settings, clock).map_err(problem_in)?,
                nodes: match self.reserved_nodes(group) {
                    Some(members) => positions.of(members)?,
                    None => Vec::new(),
                },
                is_maintenance: group.settings.lists("Flags", "MAINT"),
            });
        }
        Ok(machine)
    }

    fn partition(&self, group: &NodeGroup, nodes: Vec<NodeIndex>, qos: &QosOrder<'_>) -> Partition {
        let settings = &group.settings;
        let billing =
            settings.text("TRESBillingWeights").map(tres::weights).map(|weights| BillingWeights {
                cpu: weights.cpu,
                memory_mib: weights.memory_mib,
                gpu: weights.gpu,
                node: weights.node,
            });
        Partition {
            name: group.name.clone(),
            nodes,
            tier: settings.number("PriorityTier").unwrap_or(1),
            job_factor: settings.number("PriorityJobFactor").unwrap_or(1),
            max_time: settings.minutes("MaxTime"),
            min_nodes: settings.number("MinNodes").unwrap_or(0),
            max_nodes: settings.number("MaxNodes"),
            qos: settings.text("QOS").and_then(|name| qos.position(name)),
            allowed_qos: allowed_qos(settings, qos),
            // A partition that drains takes no new jobs, but starts those that it has.
            is_up: !settings.text("State").is_some_and(|state| is_among(state, "DOWN INACTIVE")),
            is_exclusive: settings.lists("OverSubscribe", "EXCLUSIVE")
                || settings.lists("Exclusive", "NODE"),
            prefers_least_loaded: settings.is_yes("LLN")
                || self.globals.lists("SelectTypeParameters", "CR_LLN"),
            preempt_mode: own_preempt_mode(settings).filter(|&mode| mode != self.preempt_mode()),
            grace_time: settings.seconds("GraceTime").unwrap_or(Time::ZERO),
            billing: billing.unwrap_or_default(),
        }
    }

    fn partition_defaults(&self, settings: &Settings, threads: Option<u32>) -> PartitionDefaults {
        // An amount of 0 is no amount, and the cluster's then holds.
        let amount = |settings: &Settings, key| settings.number::<u64>(key).filter(|&n| n > 0);
        let inherited = |key| amount(settings, key).or_else(|| amount(&self.globals, key));
        let memory = |settings| {
            let per_cpu = amount(settings, "DefMemPerCPU").map(Memory::PerCpu);
            per_cpu.or_else(|| amount(settings, "DefMemPerNode").map(Memory::PerNode))
        };
        let max_memory_per_cpu = inherited("MaxMemPerCPU");
        PartitionDefaults {
            time: settings.minutes("DefaultTime").or_else(|| settings.minutes("MaxTime")),
            memory: memory(settings)
                .or_else(|| memory(&self.globals))
                .or(max_memory_per_cpu.map(Memory::PerCpu))
                .unwrap_or(Memory::WholeNode),
            memory_per_gpu: inherited("DefMemPerGPU"),
            cpus_per_gpu: inherited("DefCpuPerGPU").and_then(|cpus| cpus.try_into().ok()),
            max_memory_per_cpu,
            cpus_per_core: threads.filter(|_| self.allocates_whole_cores()).unwrap_or(1),
        }
    }

    /// With a `PartitionName`, `Nodes=ALL` means all of that partition. Single cores cannot be reserved in the model.
    fn reserved_nodes<'a>(&'a self, reservation: &'a NodeGroup) -> Option<&'a Members> {
        if reservation.settings.has("CoreIDs") {
            return None;
        }
        let partition = reservation.settings.text("PartitionName");
        match partition.and_then(|name| position_of(&self.partitions, name)) {
            Some(index) if reservation.members == Members::All => {
                Some(&self.partitions[index].members)
            }
            _ => Some(&reservation.members),
        }
    }
}

fn allowed_qos(settings: &Settings, qos: &QosOrder<'_>) -> Option<Vec<QosIndex>> {
    if settings.has("DenyQos") {
        let denied = qos.positions(settings.list("DenyQos"));
        return Some((0..qos.len()).filter(|index| !denied.contains(index)).collect());
    }
    let is_limited = settings.has("AllowQos") && !settings.lists("AllowQos", "ALL");
    is_limited.then(|| qos.positions(settings.list("AllowQos")))
}

fn reserved_time(settings: &Settings, clock: &DumpClock) -> Result<Range<Time>, String> {
    let date = |key| clock.time_of(settings.text(key)?);
    let start = date("StartTime").ok_or("StartTime is missing.")?;
    let end = if settings.has("Duration") {
        start + settings.time("Duration").unwrap_or(LONGEST_RESERVATION)
    } else {
        date("EndTime").ok_or("Duration or EndTime is missing.")?
    };
    if end < start {
        return Err("EndTime is before StartTime.".into());
    }
    Ok(start..end)
}

pub(in crate::configuration) fn check_reservation_times(settings: &Settings) -> Result<(), String> {
    reserved_time(settings, &DumpClock::default()).map(drop)
}

/// Whether the times of two reservations overlap or touch.
pub(in crate::configuration) fn reserved_times_meet(a: &Settings, b: &Settings) -> bool {
    match [a, b].map(|settings| reserved_time(settings, &DumpClock::default())) {
        [Ok(a), Ok(b)] => a.start <= b.end && b.start <= a.end,
        _ => false,
    }
}
