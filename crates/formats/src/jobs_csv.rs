//! The jobs table, in Batsim's columns so that evalys reads it.

use std::io::{self, Write};

use gridloom_base::Time;
use gridloom_batch::{Attempt, Ending, Id, Job};
use gridloom_schema::spreadsheet::as_text;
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
    pub job: &'a Job,
    /// Its last, with its processors and all its time in queues. A rejected job has none.
    pub attempt: Option<(&'a Attempt, Ranges<'a>, Time)>,
    /// In its site's queue, from 0.
    pub queue_position: Option<u32>,
}

pub fn write<'a>(
    out: impl Write,
    with_queues: bool,
    rows: impl Iterator<Item = Row<'a>>,
) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(COLUMNS.into_iter().chain(with_queues.then_some("queue_position")))?;
    for row in rows {
        let mut cells = cells(&row);
        cells.resize(COLUMNS.len(), String::new());
        cells.extend(
            with_queues.then(|| row.queue_position.map(|at| at.to_string()).unwrap_or_default()),
        );
        table.write_record(cells)?;
    }
    table.flush()
}

fn cells(&Row { id, workload, job, attempt, .. }: &Row<'_>) -> Vec<String> {
    let (success, state) = match attempt.map(|(attempt, ..)| attempt.ending) {
        Some(Ending::Completed) => ("1", "COMPLETED_SUCCESSFULLY"),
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
    if let Some((attempt, processors, wait)) = attempt {
        let (length, turnaround) = (attempt.length(), attempt.finish - job.submit);
        let stretch = turnaround.millis() as f64 / length.millis() as f64;
        cells.extend(
            [attempt.start, length, attempt.finish, wait, turnaround].map(|time| time.to_string()),
        );
        cells.push(if stretch.is_finite() { stretch.to_string() } else { String::new() });
        cells.extend([processor_list(processors), attempt.site.index().to_string()]);
    }
    cells
}
