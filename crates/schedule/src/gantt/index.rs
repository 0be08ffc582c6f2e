//! What is worked out once for a schedule, so that each view of it is cheap.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use gridloom_base::Time;
use gridloom_jobs::Workload;
use gridloom_schema::view::NodeRows;

use super::levels::Levels;
use super::overview::Overview;
use crate::recorded::Layout;
use crate::{Placements, Resource, Schedule};

/// Only this many users have a colour of their own.
const USERS_NAMED: usize = 6;

/// In a mix of logs, the same name in two logs is two users.
pub(super) struct User {
    pub name: String,
    pub log: String,
}

pub struct Index {
    pub(super) placements: Arc<Placements>,
    /// The rows of each site in a chart. Only in a recorded schedule can they outnumber its processors.
    pub(super) rows: Vec<u32>,
    /// The nodes that a recorded schedule names, in the order of their rows.
    pub(super) nodes: Vec<NodeRows>,
    /// For each attempt, the latest finish among it and those that started before it.
    pub(super) latest_finishes: Vec<Time>,
    pub(super) levels: Levels,
    /// For each attempt, whether it started while an earlier job still waited for its site.
    pub(super) backfilled: Vec<bool>,
    /// The users with the most jobs come first.
    pub(super) users: Vec<User>,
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
            users: busiest_users(workload),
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

fn busiest_users(workload: &Workload) -> Vec<User> {
    let counts = workload.count_by(|labels| (labels.user, labels.log));
    let mut users: Vec<_> = counts.into_iter().filter(|((name, _), _)| !name.is_empty()).collect();
    users.sort_by_key(|&(_, jobs)| Reverse(jobs));
    users.truncate(USERS_NAMED);
    users.into_iter().map(|((name, log), _)| User { name: name.into(), log: log.into() }).collect()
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
