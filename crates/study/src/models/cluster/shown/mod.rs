//! The one repeat of a run that is shown: its chart, its table of jobs, its playback and its explanations.

mod explanation;
mod playback;

use std::sync::{Arc, Mutex, OnceLock};

use gridloom_base::calendar::Calendar;
use gridloom_base::text::count;
use gridloom_base::{JobId, Time};
use gridloom_cluster::{Allocation, Cluster, Replay, StartedBy, Unstarted};
use gridloom_formats::jobs_csv::OnCluster;
use gridloom_schedule::gantt::{Grant, Index, NodeUse};
use gridloom_schedule::{Attempt, Schedule};
use gridloom_schema::view::{Closure, Explanation, Moment, NodeRows};
use gridloom_slurm::Site;
use playback::Events;

use super::repeats::KeptRepeat;
use crate::models::grid::NodeEngine;

/// A sentence names at most this many of a job's nodes.
const NODES_NAMED: usize = 4;

pub(super) struct ShownReplay {
    site: Site,
    repeat: Arc<KeptRepeat>,
    calendar: Option<Calendar>,
    events: OnceLock<Events>,
    /// Playback mostly goes forwards, so the engine waits where it was last asked about.
    paused: Mutex<Option<Replay>>,
}

impl ShownReplay {
    pub fn new(site: &Site, repeat: Arc<KeptRepeat>, calendar: Option<Calendar>) -> Self {
        let site = site.clone();
        Self { site, repeat, calendar, events: OnceLock::new(), paused: Mutex::new(None) }
    }

    fn cluster(&self) -> &Cluster {
        &self.site.cluster
    }

    fn schedule(&self) -> &Schedule {
        &self.repeat.replayed.schedule
    }

    fn attempt(&self, attempt: usize) -> (&Attempt, &Allocation) {
        (&self.schedule().attempts[attempt], &self.repeat.replayed.allocations[attempt])
    }

    fn events(&self) -> &Events {
        self.events.get_or_init(|| Events::new(self.schedule()))
    }

    fn id(&self, job: JobId) -> &str {
        &self.site.logged[job.index()].id
    }

    fn unstarted(&self, id: &str) -> Option<&Unstarted> {
        self.repeat.replayed.unstarted.iter().find(|unstarted| self.id(unstarted.job) == id)
    }

    fn clock(&self, time: Time) -> String {
        match &self.calendar {
            Some(calendar) => calendar.show(time.secs()),
            None => format!("{time} s"),
        }
    }

    /// The last finish, or the last submission if that is later.
    fn end(&self) -> Time {
        let finishes = self.schedule().attempts.iter().map(|attempt| attempt.finish);
        let submits = self.schedule().jobs.iter().map(|job| job.submit);
        finishes.chain(submits).max().unwrap_or_default()
    }

    fn node_names(&self, allocation: &Allocation) -> Vec<&str> {
        allocation
            .nodes
            .iter()
            .map(|share| self.cluster().nodes[share.node].name.as_str())
            .collect()
    }

    fn nodes_in_words(&self, allocation: &Allocation) -> String {
        let names = self.node_names(allocation);
        if names.len() <= NODES_NAMED {
            return names.join(", ");
        }
        let others = count((names.len() - NODES_NAMED) as u64);
        format!("{} and {others} more", names[..NODES_NAMED].join(", "))
    }

    fn node_rows(&self) -> Vec<NodeRows> {
        let mut rows = Vec::new();
        let mut first = 0_u32;
        for node in &self.cluster().nodes {
            let end = first.saturating_add(node.cpus);
            rows.push(NodeRows { name: node.name.clone(), site: 0, processors: (first, end) });
            first = end;
        }
        rows
    }

    fn closures(&self, rows: &[NodeRows]) -> Vec<Closure> {
        let mut closures = Vec::new();
        let from = self.schedule().jobs[0].submit.secs();
        let to = self.end().secs();
        for (node, row) in self.cluster().nodes.iter().zip(rows) {
            if node.is_down {
                closures.push(Closure { processors: row.processors, from, to, is_down: true });
            }
        }
        for reservation in &self.cluster().reservations {
            let from = reservation.during.start.secs().max(from);
            let to = reservation.during.end.secs().min(to);
            for &node in reservation.nodes.iter().filter(|_| from < to) {
                let processors = rows[node].processors;
                closures.push(Closure { processors, from, to, is_down: false });
            }
        }
        closures
    }
}

impl NodeEngine for ShownReplay {
    fn index(&self) -> Index {
        let grant = |allocation: &Allocation| Grant {
            partition: allocation.partition as u32,
            gpus: allocation.held().gpus as u32,
            is_backfilled: allocation.started_by == StartedBy::Backfill,
        };
        let nodes = self.node_rows();
        let node_use = NodeUse {
            closures: self.closures(&nodes),
            nodes,
            partitions: self.cluster().partitions.iter().map(|one| one.name.clone()).collect(),
            grants: self.repeat.replayed.allocations.iter().map(grant).collect(),
        };
        Index::on_nodes(&self.site.trace.workload, self.schedule(), node_use)
    }

    fn csv_cells(&self) -> Vec<OnCluster> {
        let mut rows = Vec::new();
        for (logged, attempt) in self.site.logged.iter().zip(self.schedule().last_attempts()) {
            let mut cells = OnCluster {
                nodes: String::new(),
                partition: logged.partition.to_string(),
                recorded_start: logged.first_start,
                reason: "",
            };
            if let Some(attempt) = attempt {
                let (_, allocation) = self.attempt(attempt as usize);
                cells.nodes = self.node_names(allocation).join(",");
                cells.partition.clone_from(&self.cluster().partitions[allocation.partition].name);
            }
            rows.push(cells);
        }
        for unstarted in &self.repeat.replayed.unstarted {
            let reason =
                if unstarted.was_cancelled { "Cancelled" } else { unstarted.reason.name() };
            rows[unstarted.job.index()].reason = reason;
        }
        rows
    }

    fn explain(&self, job: JobId) -> Explanation {
        self.explanation(job)
    }

    fn unstarted_job(&self, id: &str) -> Option<JobId> {
        self.unstarted(id).map(|unstarted| unstarted.job)
    }

    fn why_absent(&self, id: &str) -> Option<String> {
        if let Some(unstarted) = self.unstarted(id) {
            return Some(self.unstarted_sentence(unstarted));
        }
        let task_prefix = format!("{id}_");
        let task = self.site.logged.iter().find(|job| job.id.starts_with(&task_prefix))?;
        Some(format!("Job {id} is an array. Name one of its tasks, such as {}.", task.id))
    }

    fn sentences(&self, count: usize) -> Vec<String> {
        self.events().list.iter().take(count).map(|&event| self.sentence(event)).collect()
    }

    fn moment(&self, step: usize) -> Option<Moment> {
        Some(self.moment_after(step.min(self.events().list.len().checked_sub(1)?)))
    }
}
