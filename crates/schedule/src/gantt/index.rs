//! What is worked out once for a schedule, so that each view of it is cheap.

use std::sync::{Arc, OnceLock};

use gridloom_base::Time;
use gridloom_jobs::Workload;
use gridloom_schema::view::{NodeRows, Owners};

use super::NodeUse;
use super::levels::Levels;
use super::names::Busiest;
use super::overview::Overview;
use crate::recorded::Layout;
use crate::{Placements, Resource, Schedule};

pub struct Index {
    pub(super) placements: Arc<Placements>,
    /// The rows of each site in a chart. Only in a recorded schedule can they outnumber its processors.
    pub(super) rows: Vec<u32>,
    /// The nodes that the schedule names, in the order of their rows.
    pub(super) nodes: Vec<NodeRows>,
    /// For each attempt, the latest finish among it and those that started before it.
    pub(super) latest_finishes: Vec<Time>,
    pub(super) levels: Levels,
    /// For each attempt, whether it started while an earlier job still waited for its site.
    pub(super) backfilled: Vec<bool>,
    pub(super) names: Owners<Busiest>,
    /// Only an engine that knows nodes gives this.
    pub(super) node_use: Option<NodeUse>,
    pub(super) overview: OnceLock<Overview>,
}

impl Index {
    /// It costs O(attempts log attempts).
    pub fn new(workload: &Workload, schedule: &Schedule) -> Self {
        Self::with_placements(workload, schedule, schedule.placements())
    }

    /// Indexes a recorded schedule, whose jobs are drawn on the nodes that their log names.
    pub fn of_recorded(workload: &Workload, schedule: &Schedule) -> Self {
        let Layout { placements, rows, nodes } = Layout::new(workload, schedule);
        Self { rows, nodes, ..Self::with_placements(workload, schedule, Arc::new(placements)) }
    }

    /// Indexes the schedule of an engine that chose each job's nodes.
    pub fn on_nodes(workload: &Workload, schedule: &Schedule, mut node_use: NodeUse) -> Self {
        node_use.join_closures();
        let mut index = Self::new(workload, schedule);
        index.nodes.clone_from(&node_use.nodes);
        index.backfilled = node_use.grants.iter().map(|grant| grant.is_backfilled).collect();
        index.names.partition = busiest_partitions(&node_use);
        index.node_use = Some(node_use);
        index
    }

    fn with_placements(
        workload: &Workload,
        schedule: &Schedule,
        placements: Arc<Placements>,
    ) -> Self {
        let mut latest = Time::MIN;
        let mut latest_finishes = Vec::with_capacity(schedule.attempts.len());
        for attempt in &schedule.attempts {
            latest = latest.max(attempt.finish);
            latest_finishes.push(latest);
        }
        Self {
            placements,
            rows: schedule.sizes.clone(),
            nodes: Vec::new(),
            latest_finishes,
            levels: Levels::new(schedule, Resource::Processors),
            backfilled: backfilled(schedule),
            names: busiest_names(workload),
            node_use: None,
            overview: OnceLock::new(),
        }
    }

    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    pub fn placements(&self) -> &Placements {
        &self.placements
    }
}

fn busiest_names(workload: &Workload) -> Owners<Busiest> {
    Owners {
        user: Busiest::of_label(workload, |labels| labels.user),
        partition: Busiest::of_label(workload, |labels| labels.partition),
        account: Busiest::of_label(workload, |labels| labels.account),
        qos: Busiest::of_label(workload, |labels| labels.qos),
    }
}

fn busiest_partitions(node_use: &NodeUse) -> Busiest {
    let mut counts: Vec<_> =
        node_use.partitions.iter().map(|name| ((name.as_str(), ""), 0)).collect();
    for grant in &node_use.grants {
        let (_, jobs) = &mut counts[grant.partition as usize];
        *jobs += 1;
    }
    Busiest::of_counts(counts)
}

/// Walks back in time, and keeps for each site the earliest job that has yet to make its first start.
fn backfilled(schedule: &Schedule) -> Vec<bool> {
    let mut earliest_waiting = vec![usize::MAX; schedule.sizes.len()];
    let mut flags = Vec::with_capacity(schedule.attempts.len());
    for instant in schedule.attempts.chunk_by(|a, b| a.start == b.start).rev() {
        for attempt in instant.iter().rev() {
            flags.push(earliest_waiting[attempt.site.index()] < attempt.job.index());
        }
        for attempt in instant {
            let is_first_attempt = schedule.before(attempt).next().is_none();
            if is_first_attempt {
                let earliest = &mut earliest_waiting[attempt.site.index()];
                *earliest = attempt.job.index().min(*earliest);
            }
        }
    }
    flags.reverse();
    flags
}
