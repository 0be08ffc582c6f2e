//! A log's schedule as it ran, and how near simulated runs come to it, in words and tables.

use gridloom_base::{Named, Unit, text};
use gridloom_schema::Metric;
use gridloom_schema::report::{
    Agreement, Breakdown, Idleness, LimitUse, LogAnalysis, LoggedGroup, Report, Run, Usage,
    WorkloadSummary,
};
use gridloom_schema::scenario::{Grouping, Status};

use crate::{Cell, Fact, Heading, Table};

const WORK: &str = "Processors times run time, in processor-hours.";
const MEAN_WAIT_ERROR: &str = "How far the simulated mean wait is above or below the recorded one.";
const MEAN_START_ERROR: &str = "The mean distance between a job's simulated and recorded starts.";
const CORRELATION: &str = "Pearson's correlation of the jobs' simulated and recorded waits. \
    At 1, the same jobs wait long in both.";
const FITTING: &str = "For how long the idle processors would have been enough for one of the waiting jobs. \
    Something other than a lack of processors held it back then.";

/// One line on the log: its jobs, its machine and its dates.
pub fn summary(report: &Report) -> String {
    let jobs = text::counted(report.workload.counts.usable, "job");
    let processors: u32 = report.sites.iter().map(|site| site.processors).sum();
    let processors = text::counted(processors, "processor");
    let (from, to) = report.row(0).charted_period();
    let length = text::duration(to - from);
    match &report.calendar {
        Some(calendar) => {
            let period =
                format!("{} to {} {}", calendar.show(from), calendar.show(to), calendar.zone);
            format!("{jobs} on {processors}, from {} ({length})", period.trim_end())
        }
        None => format!("{jobs} on {processors}, over {length}"),
    }
}

/// The main figures of the schedule as it ran.
pub fn facts(report: &Report, analysis: &LogAnalysis) -> Vec<Fact> {
    let run = report.row(0);
    let mut facts = Vec::new();
    for metric in [Metric::Utilization, Metric::MeanWait, Metric::MaxWait] {
        facts.push((metric.label(), metric.show(run.metric(metric))));
    }
    if analysis.mean_hold > 0.0 {
        facts.push((
            "Mean hold",
            format!("{}, before a job was eligible", text::duration(analysis.mean_hold)),
        ));
    }
    let timeline = &analysis.timeline;
    facts.push(("Processors in use", mean_and_peak(&timeline.processors)));
    if let Some(gpus) = &timeline.gpus {
        facts.push(("GPUs in use", mean_and_peak(gpus)));
    }
    if let Some(memory) = &timeline.memory_gib {
        facts.push(("Memory in use, GiB", mean_and_peak(memory)));
    }
    facts.push(("Jobs waiting", mean_and_peak(&timeline.queue)));
    if let Some(limit_use) = &analysis.limit_use {
        facts.push(("Median use of limit", text::percent(limit_use.median_share)));
    }
    facts.push(("Lost work", format!("{} processor-hours", hours(analysis.lost_work))));
    facts.push(("Idle while jobs wait", text::duration(analysis.idle.seconds)));
    for metric in crate::energy::metrics_of(run) {
        facts.push((metric.label(), metric.show(run.metric(metric))));
    }
    facts
}

fn mean_and_peak(usage: &Usage) -> String {
    let peak =
        if usage.peak.fract() == 0.0 { text::whole(usage.peak) } else { text::number(usage.peak) };
    format!("{} on average, {peak} at most", text::number(usage.mean))
}

fn hours(work: f64) -> String {
    text::number(work / 3_600.0)
}

fn work_heading(label: &str, summary: &str) -> Heading {
    let saved = Heading::saved_label(label, Unit::ProcessorSeconds);
    Heading::from(format!("{label} (proc. h)")).saved_as([saved]).explained(summary)
}

/// What stands over the names of a grouping's groups.
pub fn grouping_label(by: Grouping) -> &'static str {
    match by {
        Grouping::User => "User",
        Grouping::Partition => "Partition",
        Grouping::Account => "Account",
        Grouping::Qos => "QOS",
        Grouping::Width => "Size",
        Grouping::Hour => "Hour of the week",
        Grouping::Status => "Status",
        Grouping::Log => "Log",
    }
}

/// The work and the waits of each group. The rows are in the order of the breakdown's groups.
pub fn breakdown_table(breakdown: &Breakdown) -> Table {
    let by = breakdown.by;
    let wait =
        |label: &str, summary: &str| Heading::with_unit(label, Unit::Seconds).explained(summary);
    let mut table = Table::new([
        Heading::from(grouping_label(by)).explained(by.summary()),
        "Jobs".into(),
        work_heading("Work", WORK),
        wait("Mean wait", "The mean time from a job's arrival to its start."),
        wait("Median wait", "Half of the jobs waited no longer than this."),
        wait("95% wait", "95% of the jobs waited no longer than this."),
        wait("Longest wait", "The longest wait of any job."),
    ]);
    for group in &breakdown.groups {
        let mut cells = vec![Cell::count(group.jobs), Cell::formatted(group.work, hours)];
        let waits = [group.mean_wait, group.median_wait, group.p95_wait, group.max_wait];
        cells.extend(waits.map(|wait| Cell::figure(Unit::Seconds, wait)));
        table.push(&group.name, cells);
    }
    table
}

/// The work lost to each kind of failure. There is no table if the log records no failure.
pub fn lost_work_table(analysis: &LogAnalysis) -> Option<Table> {
    let groups = &analysis.breakdown(Grouping::Status)?.groups;
    let all_work: f64 = groups.iter().map(|group| group.work).sum();
    let is_loss = |group: &&LoggedGroup| Status::parse(&group.key).is_ok_and(Status::is_loss);
    let mut table = Table::new([
        "Status".into(),
        "Jobs".into(),
        work_heading("Lost work", WORK),
        Heading::with_unit("Share of all work", Unit::Share),
    ]);
    for group in groups.iter().filter(is_loss) {
        let share = (all_work > 0.0).then(|| group.work / all_work);
        let work = Cell::formatted(group.work, hours);
        table.push(&group.name, [Cell::count(group.jobs), work, Cell::figure(Unit::Share, share)]);
    }
    (!table.rows.is_empty()).then_some(table)
}

/// One sentence on how much of their limits the jobs used.
pub fn limit_summary(limit_use: &LimitUse) -> String {
    let jobs = text::counted(limit_use.jobs, "job");
    let share = text::percent(limit_use.median_share);
    format!("Of {jobs} with a time limit, half used at most {share} of it.")
}

pub fn limit_table(limit_use: &LimitUse) -> Table {
    crate::workload::histogram_table(&limit_use.histogram)
}

/// One sentence on all the spans in which processors stood idle while jobs waited.
pub fn idle_summary(idle: &Idleness) -> String {
    if idle.span_count == 0 {
        return "Half the machine never stood idle for a minute while jobs waited.".into();
    }
    format!(
        "For {}, in {}, at least half the processors stood idle while jobs waited. \
         They could have done {} processor-hours.",
        text::duration(idle.seconds),
        text::counted(idle.span_count, "span"),
        hours(idle.work)
    )
}

/// The worst of those spans, in the order of `idle.spans`.
pub fn idle_table(report: &Report, idle: &Idleness) -> Table {
    let mut table = Table::new([
        "From".into(),
        Heading::with_unit("Length", Unit::Seconds),
        work_heading("Unused", "What the idle processors could have done, in processor-hours."),
        Heading::from("Most waiting").explained("The most jobs that waited at once."),
        Heading::with_unit("A job would fit", Unit::Seconds).explained(FITTING),
    ]);
    for span in &idle.spans {
        let cells = [
            Cell::figure(Unit::Seconds, span.to - span.from),
            Cell::formatted(span.work, hours),
            Cell::count(span.most_waiting),
            Cell::figure(Unit::Seconds, span.fitting_seconds),
        ];
        table.push(moment(report, span.from), cells);
    }
    table
}

/// Writes a time of the log as a date or, if the log has none, as the time since the first submit.
pub fn moment(report: &Report, time: f64) -> String {
    match &report.calendar {
        Some(calendar) => calendar.show(time),
        None => {
            let (origin, _) = report.row(0).charted_period();
            text::exact_duration((time - origin).round())
        }
    }
}

/// Which column and unit gave each field. There is no table for a format whose fields are fixed.
pub fn column_table(workload: &WorkloadSummary) -> Option<Table> {
    let field = Heading::from("Field").explained("The name by which its column can be changed.");
    let mut table = Table::new([field, "Column".into(), "Unit".into()]);
    for column in &workload.columns {
        table.push(&column.field, [&column.heading, &column.unit]);
    }
    (!table.rows.is_empty()).then_some(table)
}

/// The headings over [`agreement_cells`].
pub fn agreement_headings() -> [Heading; 3] {
    let keyed = |key, heading| Heading { key: Some(key), ..heading };
    let wait =
        Heading::from("Mean wait error").saved_as(["Mean wait error (share of the recorded)"]);
    let start = Heading::with_unit("Mean start error", Unit::Seconds);
    [
        keyed("mean_wait_error", wait.explained(MEAN_WAIT_ERROR)),
        keyed("mean_start_error", start.explained(MEAN_START_ERROR)),
        keyed("correlation", Heading::from("Correlation").explained(CORRELATION)),
    ]
}

/// A run without an agreement, such as the recorded one, gets dashes.
pub fn agreement_cells(agreement: Option<Agreement>) -> [Cell; 3] {
    let wait_error = agreement.and_then(|agreement| agreement.mean_wait_error);
    let start_error = agreement.map(|agreement| agreement.mean_start_error);
    let correlation = agreement.and_then(|agreement| agreement.correlation);
    [
        Cell::formatted(wait_error, signed_percent),
        Cell::figure(Unit::Seconds, start_error),
        Cell::formatted(correlation, |correlation| format!("{correlation:.2}")),
    ]
}

fn signed_percent(share: f64) -> String {
    let size = text::percent(share.abs());
    if share > 0.0 {
        format!("+{size}")
    } else if share < 0.0 {
        format!("-{size}")
    } else {
        size
    }
}

/// How near each simulated run comes to the log. There is no table if the log has no starts.
pub fn agreement_table(report: &Report) -> Option<Table> {
    let mut table = Table::new(["Against the log"]);
    table.headings.extend(agreement_headings());
    for run in report.runs.iter().filter(|run| run.agreement.is_some()) {
        let name = Cell::term(run.strategy.to_string(), run.strategy.explanation());
        table.push(name, agreement_cells(run.agreement));
    }
    (!table.rows.is_empty()).then_some(table)
}

/// Adds the agreement to a table that has a row for each run. The columns are minor unless one run is the log's own.
pub(crate) fn push_agreement(table: &mut Table, runs: &[Run]) {
    if runs.iter().all(|run| run.agreement.is_none()) {
        return;
    }
    let is_minor = !runs.iter().any(|run| run.strategy.is_recorded());
    table.headings.extend(agreement_headings().map(|heading| Heading { is_minor, ..heading }));
    for (row, run) in table.rows.iter_mut().zip(runs) {
        row.cells.extend(agreement_cells(run.agreement));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_of_the_mean_wait_shows_its_sign() {
        let agreement =
            Agreement { mean_wait_error: Some(-0.25), mean_start_error: 90.0, correlation: None };
        assert_eq!(agreement_cells(Some(agreement)), ["-25.0%", "1 min 30 s", "–"]);
        assert_eq!(signed_percent(0.5), "+50.0%");
    }
}
