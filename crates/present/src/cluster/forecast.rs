//! When the pending jobs will start.

use gridloom_base::Unit;
use gridloom_base::text::{count, counted, percent};
use gridloom_schema::report::{Report, StartForecast};

use super::{moment, moment_cell};
use crate::{Cell, Heading, Table};

/// Says what the forecast looks ahead from and, where the dump knows, how well it did.
pub fn forecast_summary(report: &Report) -> Option<String> {
    let outlook = report.cluster.as_ref()?.outlook?;
    let mut summary = format!(
        "Looking ahead from {}, with {} running and {} pending. \
         Of {} futures, 80% start a job between its earliest and its latest time.",
        moment(report, outlook.now),
        counted(outlook.running, "job"),
        count(outlook.pending),
        count(outlook.samples)
    );
    if outlook.recorded > 0 {
        summary += &format!(
            " Of the starts that the dump records later, {} of {} ({}) fell inside.",
            count(outlook.inside),
            count(outlook.recorded),
            percent(f64::from(outlook.inside) / f64::from(outlook.recorded))
        );
    }
    Some(summary)
}

pub fn forecast_table(report: &Report, jobs: &[StartForecast]) -> Table {
    let start = |label: &str, summary: &str| Heading::from(label).explained(summary);
    let mut table = Table::new(["Job", "User", "Partition", "CPUs"]);
    table.headings.extend([
        start("Earliest", "The job has started by then in 10% of the futures."),
        start("Median start", "The job has started by then in half of the futures."),
        start("Latest", "The job has started by then in 90% of the futures."),
    ]);
    let time_or = |time: Option<f64>, otherwise: &str| match time {
        Some(time) => moment_cell(report, time),
        None => otherwise.into(),
    };
    for job in jobs {
        let cpus = Cell::figure(Unit::Count, job.cpus as f64);
        let mut cells = vec![(&job.user).into(), (&job.partition).into(), cpus];
        cells.extend([job.p10, job.p50, job.p90].map(|time| time_or(time, "never")));
        table.push(&job.job_id, cells);
    }
    if jobs.iter().any(|job| job.recorded_start.is_some()) {
        let heading = start("Recorded start", "The forecast did not see this.");
        table.push_column(heading, jobs.iter().map(|job| time_or(job.recorded_start, "–")));
    }
    table
}
