//! Runs of rigid jobs on a grid, in words and tables.

use gridloom_base::text;
use gridloom_schema::RunName;
use gridloom_schema::report::{Report, Run, RunCounts};
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{Mover, Movers};

use crate::{Table, table};

/// One line on the grid and its load.
pub fn summary(report: &Report) -> String {
    grid_line(report, &report.sites, report.offered_load)
}

/// The same line for the run in one row, whose what-if may have resized the grid.
pub fn summary_of(report: &Report, row: usize) -> String {
    let run = report.row(row);
    match &run.resized {
        Some(sites) => grid_line(report, sites, run.offered_load),
        None => summary(report),
    }
}

fn grid_line(report: &Report, sites: &[Site], offered_load: Option<f64>) -> String {
    let total: u32 = sites.iter().map(|site| site.processors).sum();
    let sites = text::counted(sites.len() as u64, "site");
    let processors = text::counted(total, "processor");
    let mode = if report.scenario.grid.offline { "offline" } else { "online" };
    let mut line = format!("{sites}, {processors}, {mode}");
    if let Some(load) = offered_load {
        line += &format!(", offered load {}", text::percent(load));
    }
    line
}

/// Says what became of the jobs, as in `10 jobs completed, 2 rejected`. Other counts of zero are left out.
pub fn job_counts(counts: &RunCounts) -> String {
    let mut line = format!("{} completed", text::counted(counts.completed, "job"));
    let others = [
        (counts.killed, "killed"),
        (counts.failed, "failed"),
        (counts.rejected, "rejected"),
        (counts.skipped, "skipped"),
    ];
    for (count, fate) in others {
        if count > 0 {
            line += &format!(", {} {fate}", text::count(count));
        }
    }
    line
}

/// A run's mean distance from the best values of the compared metrics.
pub fn from_best(run: &Run) -> String {
    table::from_best(run.mean_irms)
}

/// The jobs that gain most and those that lose most, each list with its title.
pub fn mover_lists(movers: &Movers) -> [(&'static str, &[Mover]); 2] {
    [("Gained most", &movers.gained), ("Lost most", &movers.lost)]
}

/// Each job's wait in two runs. `heading` stands over the jobs' names.
pub fn mover_table(heading: &str, jobs: &[Mover], [first, second]: [RunName; 2]) -> Table {
    let mut table =
        Table::new([heading, "Processors", &format!("Wait, {first}"), &format!("Wait, {second}")]);
    for job in jobs {
        let [first_wait, second_wait] = job.waits;
        let cells =
            [job.width.to_string(), text::duration(first_wait), text::duration(second_wait)];
        table.push(format!("Job {}", job.id), cells);
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_of_zero_are_left_out() {
        let counts = RunCounts {
            read: 1_003,
            skipped: 0,
            rejected: 2,
            completed: 1_000,
            killed: 1,
            failed: 0,
        };
        assert_eq!(job_counts(&counts), "1,000 jobs completed, 1 killed, 2 rejected");
    }
}
