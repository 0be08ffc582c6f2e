//! What a node offers to jobs, from the keys of its line in slurm.conf.

use gridloom_cluster::Node;

use super::limits::{self, MOST_BYTES_ON_A_NODE, MOST_CPUS_ON_A_NODE, MOST_FEATURES_ON_A_NODE};
use super::settings::{Settings, is_among};
use super::tres;

/// The keys that say how a node's CPUs are laid out.
pub(super) const LAYOUT_KEYS: [&str; 5] =
    ["Boards", "Sockets", "SocketsPerBoard", "CoresPerSocket", "ThreadsPerCore"];

/// Whether a node in this state takes no jobs. `scontrol` prints states such as `IDLE+DRAIN` and `DOWN*`.
pub(super) fn is_out_of_service(state: &str) -> bool {
    const STATES: &str = "DOWN DRAIN DRAINED DRAINING FAIL FAILING FUTURE INVAL INVALID_REG";
    state.split(|c: char| !c.is_ascii_alphabetic() && c != '_').any(|word| is_among(word, STATES))
}

fn count_of(node: &Settings, key: &str) -> u64 {
    node.number(key).unwrap_or(1)
}

fn cores(node: &Settings) -> u64 {
    let on_boards = count_of(node, "Boards") * count_of(node, "SocketsPerBoard");
    node.number("Sockets").unwrap_or(on_boards) * count_of(node, "CoresPerSocket")
}

pub(super) fn threads(node: &Settings) -> u64 {
    cores(node).saturating_mul(count_of(node, "ThreadsPerCore"))
}

fn all_cpus(node: &Settings) -> u64 {
    node.number("CPUs").unwrap_or_else(|| threads(node))
}

/// A site may count a node's cores as its CPUs, and not its threads.
pub(super) fn cpus_per_core(node: &Settings) -> u32 {
    let counts_cores = node.has("CoresPerSocket") && all_cpus(node) == cores(node);
    if counts_cores { 1 } else { node.number("ThreadsPerCore").unwrap_or(1) }
}

/// The CPUs that are kept for the system.
fn specialized_cpus(node: &Settings) -> Result<u64, String> {
    if let Some(cores) = node.number::<u64>("CoreSpecCount").filter(|&cores| cores > 0) {
        return Ok(cores * u64::from(cpus_per_core(node)));
    }
    let length = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let span = last.parse::<u32>().ok()?.checked_sub(first.parse().ok()?)?;
        Some(u64::from(span) + 1)
    };
    let listed: Option<u64> = node.list("CpuSpecList").map(length).sum();
    listed.ok_or_else(|| "CpuSpecList is not a list such as 0-3,8.".into())
}

/// Fails if the keys do not fit together. The node has no name yet.
pub(super) fn node_of(settings: &Settings) -> Result<Node, String> {
    let bytes = settings.iter().map(|(_, value)| value.len()).sum();
    limits::check(bytes, MOST_BYTES_ON_A_NODE, "characters in a node's values")?;
    limits::check(
        settings.list("Features").count(),
        MOST_FEATURES_ON_A_NODE,
        "features on a node",
    )?;
    let all_cpus = all_cpus(settings);
    let count = usize::try_from(all_cpus).unwrap_or(usize::MAX);
    limits::check(count, MOST_CPUS_ON_A_NODE as usize, "CPUs on a node")?;
    let cpus = all_cpus.saturating_sub(specialized_cpus(settings)?);
    if cpus == 0 {
        return Err("CoreSpecCount or CpuSpecList leaves no CPU for jobs.".into());
    }
    let all_memory = count_of(settings, "RealMemory");
    let memory_mib = all_memory
        .checked_sub(settings.number("MemSpecLimit").unwrap_or(0))
        .ok_or("MemSpecLimit is more than RealMemory.")?;
    Ok(Node {
        gpus: tres::gpus(settings.text("Gres").unwrap_or_default())?,
        features: settings.list("Features").map(String::from).collect(),
        weight: settings.number("Weight").unwrap_or(1),
        is_down: settings.text("State").is_some_and(is_out_of_service),
        ..Node::new("", cpus as u32, memory_mib)
    })
}
