//! Runs of rigid jobs on a grid, in words and tables.

use gridloom_base::{Unit, text};
use gridloom_schema::RunName;
use gridloom_schema::report::{Report, RunCounts};
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{JobDetails, Mover, Movers, SiteScore};

use crate::metrics::bound_remark;
use crate::{Cell, Datum, Heading, Row, Table};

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
    let mut line = format!("{sites}, {processors}{}, {mode}", speeds_remark(report));
    if let Some(load) = offered_load {
        line += &format!(", offered load {}", text::percent(load));
    }
    line + &bound_remark(&report.scenario)
}

/// It is empty if every site has a speed of 1.
fn speeds_remark(report: &Report) -> String {
    let grid = &report.scenario.grid;
    match grid.speeds.iter().min().zip(grid.speeds.iter().max()).filter(|_| grid.has_own_speeds()) {
        None => String::new(),
        Some((slowest, fastest)) if slowest == fastest => format!(" at speed {slowest}"),
        Some((slowest, fastest)) => format!(" at speeds {slowest} to {fastest}"),
    }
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

/// The jobs that gain most and those that lose most, each list with its title.
pub fn mover_lists(movers: &Movers) -> [(&'static str, &[Mover]); 2] {
    [("Gained most", &movers.gained), ("Lost most", &movers.lost)]
}

/// Each job's wait in two runs. `heading` stands over the jobs' names.
pub fn mover_table(heading: &str, jobs: &[Mover], runs: [RunName; 2]) -> Table {
    let mut table = Table::new([heading, "Processors"]);
    for run in runs {
        let wait = Heading::with_unit(format!("Wait, {run}"), Unit::Seconds);
        table.headings.push(wait.explained(run.explanation()));
    }
    for job in jobs {
        let name = Cell::new(format!("Job {}", job.id), [Datum::Words(job.id.clone())]);
        let [first_wait, second_wait] = job.waits.map(|wait| Cell::figure(Unit::Seconds, wait));
        table.push(name, [Cell::count(job.width), first_wait, second_wait]);
    }
    table
}

/// Each site's score, when a broker chose among them.
pub fn score_table(scores: &[SiteScore]) -> Table {
    let heading = Heading::from("Score; the lowest wins").saved_as(["Score", "Score, in words"]);
    let mut table = Table::new(["Site".into(), heading]);
    for score in scores {
        let data = [Datum::Number(Some(score.value)), Datum::Words(score.text.clone())];
        table.push(&score.site, [Cell::new(&score.text, data)]);
    }
    table
}

/// A table of jobs of the run in this row. Its times count from the first submit.
pub fn job_table(report: &Report, row: usize, jobs: &[JobDetails]) -> Table {
    let mut table = Table::new(["Job", "Site", "Processors"]);
    let times = ["Submitted", "Started", "Waited", "Ran"];
    table.headings.extend(times.map(|label| Heading::with_unit(label, Unit::Seconds)));
    table.rows.extend(jobs.iter().map(|job| job_row(report, row, job)));
    table
}

/// One row of a [`job_table`].
pub fn job_row(report: &Report, row: usize, job: &JobDetails) -> Row {
    let (origin, _) = report.row(row).charted_period();
    let site = job.site as usize;
    // The clock counts milliseconds, so rounding to them only takes off the error of a subtraction.
    let time = |seconds: f64| Cell::formatted((seconds * 1e3).round() / 1e3, text::exact_duration);
    let cells = [
        report.sites.get(site).map(|known| known.label(site)).unwrap_or_default().into(),
        Cell::count(job.width),
        time(job.submit - origin),
        time(job.start - origin),
        time(job.wait),
        time(job.finish - job.start),
    ];
    Row::new(&job.id, cells)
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
