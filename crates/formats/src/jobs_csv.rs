//! The jobs table, in Batsim's columns so that evalys reads it.

use std::io::{self, Write};

use gridloom_base::Time;
use gridloom_base::spreadsheet::as_text;
use gridloom_jobs::{Id, Job};
use gridloom_schedule::{Attempt, Ending};
use gridloom_schema::scenario::Status;
use gridloom_schema::view::processor_list;

const COLUMNS: [&str; 15] = [
    "job_id",
    "workload_name",
    "submission_time",
    "requested_number_of_resources",
    "requested_time",
    "success",
    "final_state",
    "starting_time",
    "execution_time",
    "finish_time",
    "waiting_time",
    "turnaround_time",
    "stretch",
    "allocated_resources",
    "site",
];

type Ranges<'a> = &'a [(u32, u32)];

pub struct Row<'a> {
    pub id: Id<'a>,
    pub workload: &'a str,
    pub user: &'a str,
    /// The nodes on which the log says that the job ran.
    pub node_list: &'a str,
    /// How the log says that the job ended. Only the recorded schedule and a cluster's replay keep this.
    pub logged_status: Option<Status>,
    pub job: &'a Job,
    /// The job's last attempt, that attempt's processors, and all the job's time in queues. A rejected job has none.
    pub attempt: Option<(&'a Attempt, Ranges<'a>, Time)>,
    /// The job's position in its site's queue, from 0.
    pub queue_position: Option<u32>,
    pub journey: Option<Journey>,
    pub on_cluster: Option<&'a OnCluster>,
}

/// What became of a job in the replay of a Slurm cluster.
pub struct OnCluster {
    /// The names of its nodes, with commas between them.
    pub nodes: String,
    pub partition: String,
    /// Its first start in the dump.
    pub recorded_start: Option<Time>,
    /// Why it never started. It is empty for a job that did.
    pub reason: &'static str,
}

/// How a job came through a federation.
#[derive(Clone, Copy)]
pub struct Journey {
    /// The scheduler at which the job entered, from 0.
    pub entry_scheduler: u32,
    /// The number of times that it was forwarded.
    pub forwards: u32,
}

/// The columns that follow Batsim's, for the runs that need them.
#[derive(Clone, Copy, Default)]
pub struct ExtraColumns {
    pub queue_position: bool,
    /// It differs from `waiting_time` only for a job that was restarted.
    pub time_in_queues: bool,
    pub journey: bool,
    pub nodes: bool,
    pub on_cluster: bool,
}

pub fn write<'a>(
    out: impl Write,
    extra: ExtraColumns,
    rows: impl Iterator<Item = Row<'a>>,
) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let mut headings = COLUMNS.to_vec();
    if extra.queue_position {
        headings.push("queue_position");
    }
    if extra.time_in_queues {
        headings.push("time_in_queues");
    }
    if extra.journey {
        headings.extend(["entry_scheduler", "forwards"]);
    }
    // New columns come last, so that the others keep their places.
    headings.push("user");
    if extra.nodes {
        headings.push("nodes");
    }
    if extra.on_cluster {
        headings.extend(["nodes", "partition", "recorded_start", "reason"]);
    }
    table.write_record(headings)?;
    for row in rows {
        let mut cells = cells(&row);
        cells.resize(COLUMNS.len(), String::new());
        if extra.queue_position {
            cells.push(row.queue_position.map(|at| at.to_string()).unwrap_or_default());
        }
        if extra.time_in_queues {
            cells.push(row.attempt.map(|(.., queued)| queued.to_string()).unwrap_or_default());
        }
        if extra.journey {
            let figures = row.journey.map(|journey| [journey.entry_scheduler, journey.forwards]);
            cells.extend(
                figures.map(|figures| figures.map(|figure| figure.to_string())).unwrap_or_default(),
            );
        }
        cells.push(as_text(row.user).into());
        if extra.nodes {
            cells.push(as_text(row.node_list).into());
        }
        if let Some(OnCluster { nodes, partition, recorded_start, reason }) = row.on_cluster {
            cells.extend([as_text(nodes).into(), as_text(partition).into()]);
            cells.push(recorded_start.map(|start| start.to_string()).unwrap_or_default());
            cells.push((*reason).into());
        }
        table.write_record(cells)?;
    }
    table.flush()
}

fn cells(&Row { id, workload, job, attempt, logged_status, .. }: &Row<'_>) -> Vec<String> {
    let (success, state) = match attempt.map(|(attempt, ..)| attempt.ending) {
        Some(Ending::Completed) => batsim_state(logged_status.unwrap_or(Status::Completed)),
        Some(Ending::Killed) => ("0", "COMPLETED_WALLTIME_REACHED"),
        Some(Ending::Interrupted | Ending::Failed) => ("0", "COMPLETED_KILLED"),
        None => ("0", "REJECTED"),
    };
    let mut cells = vec![
        as_text(&id.to_string()).into(),
        as_text(workload).into(),
        job.submit.to_string(),
        job.width.to_string(),
        job.estimate.to_string(),
        success.into(),
        state.into(),
    ];
    if let Some((attempt, processors, _)) = attempt {
        // evalys draws a job from its submit plus this, so it must include any earlier attempts.
        let wait = attempt.start - job.submit;
        let length = attempt.length();
        let turnaround = attempt.finish - job.submit;
        let stretch = turnaround.millis() as f64 / length.millis() as f64;
        cells.extend(
            [attempt.start, length, attempt.finish, wait, turnaround].map(|time| time.to_string()),
        );
        cells.push(if stretch.is_finite() { stretch.to_string() } else { String::new() });
        cells.push(processor_list(processors));
        cells.push(attempt.site.index().to_string());
    }
    cells
}

/// Gives Batsim's `success` and `final_state` for a job that ran as long as its log says.
fn batsim_state(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::Completed | Status::Unknown => ("1", "COMPLETED_SUCCESSFULLY"),
        Status::Failed | Status::OutOfMemory => ("0", "COMPLETED_FAILED"),
        Status::Timeout => ("0", "COMPLETED_WALLTIME_REACHED"),
        Status::Cancelled | Status::NodeFail | Status::Preempted | Status::Requeued => {
            ("0", "COMPLETED_KILLED")
        }
    }
}
