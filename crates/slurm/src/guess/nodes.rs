//! Guesses the nodes from `NodeList` and the allocations. A node is at least as large as the most that it held.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_base::text::counted;
use rustc_hash::FxHashMap;

use super::node_uses::{NodeUses, Run, cpus, gpus, memory_mib};
use super::{Guesses, value_of};
use crate::SiteError;
use crate::submit_line::Constraint;

/// A number of CPUs or GPUs is taken for a real size if this share of a family's nodes peaked at just that.
const LEAST_SHARE_OF_FAMILY: f64 = 0.1;

/// What the nodes of one line have in common, but for their memory.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Hardware<'a> {
    cpus: u64,
    gpus: u64,
    gpu_kind: &'a str,
}

pub(super) fn guess(uses: &NodeUses<'_>, guesses: &mut Guesses<'_>) -> Result<(), SiteError> {
    let families = uses.families();
    for family in &families {
        for (hardware, nodes) in by_hardware(uses, family) {
            for (memory_mib, nodes) in by_memory(uses, &nodes) {
                let gres = match (hardware.gpus, hardware.gpu_kind) {
                    (0, _) => String::new(),
                    (count, "") => format!(" Gres=gpu:{count}"),
                    (count, kind) => format!(" Gres=gpu:{kind}:{count}"),
                };
                let text = format!(
                    "The size of {} is the most that such a node held at once.",
                    counted(nodes.len() as u64, "node")
                );
                let names = uses.host_list(nodes);
                let cpus = hardware.cpus.max(1);
                guesses.add(
                    text,
                    &format!(
                        "add NodeName={names} CPUs={cpus} RealMemory={}{gres}",
                        memory_mib.max(1)
                    ),
                )?;
            }
        }
    }
    for (feature, nodes) in features(uses, &families) {
        let text = format!(
            "Jobs that asked for the feature {feature:.40} ran on these nodes, or on their neighbours."
        );
        guesses.add(
            text,
            &format!("NodeName={} Features+={}", uses.host_list(nodes), value_of([&*feature])),
        )?;
    }
    Ok(())
}

fn by_hardware<'a>(uses: &NodeUses<'a>, family: &[usize]) -> BTreeMap<Hardware<'a>, Vec<usize>> {
    let sizes = |amount| real_sizes(family.iter().map(|&node| uses.peak(node, amount)).collect());
    let named_kind = |node| {
        let kind_of = |run: &Run<'a>| run.row.allocated.gpu_kind.as_deref().or(run.typed_gpu_kind);
        uses.runs_of(node).find_map(kind_of)
    };
    let mut groups: BTreeMap<Hardware<'_>, Vec<usize>> = BTreeMap::new();
    for ((&node, cpus), gpus) in family.iter().zip(sizes(cpus)).zip(sizes(gpus)) {
        let gpu_kind = named_kind(node).unwrap_or_default();
        groups.entry(Hardware { cpus, gpus, gpu_kind }).or_default().push(node);
    }
    groups
}

/// A node that was never full has an odd peak, so each peak is raised to the next that several nodes share.
fn real_sizes(peaks: Vec<u64>) -> Vec<u64> {
    let mut counts: BTreeMap<u64, usize> = BTreeMap::new();
    for &peak in &peaks {
        *counts.entry(peak).or_default() += 1;
    }
    let least = (LEAST_SHARE_OF_FAMILY * peaks.len() as f64).max(2.0);
    let largest = peaks.iter().copied().max().unwrap_or(0);
    let is_rare = |&(_, &count): &(&u64, &usize)| (count as f64) < least;
    let has_common_size = !counts.iter().all(|entry| is_rare(&entry));
    let raised = |&peak: &u64| match counts.range(peak..).find(|entry| !is_rare(entry)) {
        Some((&size, _)) => size,
        None if has_common_size => peak,
        None => largest,
    };
    peaks.iter().map(raised).collect()
}

/// Memory is seldom full, so all the nodes get the largest peak, unless most of them stayed under half of it.
fn by_memory(uses: &NodeUses<'_>, nodes: &[usize]) -> Vec<(u64, Vec<usize>)> {
    let mut peaks: Vec<_> = nodes.iter().map(|&node| (uses.peak(node, memory_mib), node)).collect();
    peaks.sort_unstable();
    let mut groups = Vec::new();
    while let Some(&(largest, _)) = peaks.last() {
        let far_smaller = peaks.partition_point(|&(peak, _)| 2 * peak < largest);
        let kept = if 2 * far_smaller > peaks.len() { far_smaller } else { 0 };
        groups.push((largest, peaks.drain(kept..).map(|(_, node)| node).collect()));
    }
    groups
}

/// Within a family, a feature is given to all the nodes from the first that showed it to the last.
fn features(uses: &NodeUses<'_>, families: &[Vec<usize>]) -> BTreeMap<String, Vec<usize>> {
    let mut constraints: FxHashMap<&str, Constraint> = FxHashMap::default();
    let mut nodes_by_feature: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for family in families {
        let mut spans: BTreeMap<String, (usize, usize)> = BTreeMap::new();
        for (place, &node) in family.iter().enumerate() {
            let texts: BTreeSet<&str> = uses.runs_of(node).map(|run| run.constraint).collect();
            for &text in &texts {
                constraints.entry(text).or_insert_with(|| Constraint::parse(text));
            }
            for feature in features_shown(texts.iter().map(|text| &constraints[text]).collect()) {
                spans.entry(feature.clone()).or_insert((place, place)).1 = place;
            }
        }
        for (feature, (first, last)) in spans {
            nodes_by_feature.entry(feature).or_default().extend(&family[first..=last]);
        }
    }
    nodes_by_feature
}

/// A node has what a job without a choice asked for. Of a choice that this does not meet, it has the first.
fn features_shown(mut constraints: Vec<&Constraint>) -> BTreeSet<&String> {
    constraints.sort_by_key(|constraint| constraint.alternatives.len());
    let mut features = BTreeSet::new();
    for Constraint { alternatives, .. } in constraints {
        let is_met = alternatives.iter().any(|all| all.iter().all(|one| features.contains(one)));
        if !is_met {
            features.extend(alternatives.first().into_iter().flatten());
        }
    }
    features
}
