//! What was read of a workload, in words and tables.

use gridloom_base::{Named, text};
use gridloom_schema::report::{Histogram, WorkloadSummary};

use crate::{Cell, Fact, Table};

pub fn facts(workload: &WorkloadSummary) -> Vec<Fact> {
    let machine = text::counted(workload.machine.processors, "processor");
    let mut facts = vec![
        ("Records read", text::count(workload.counts.read)),
        ("Usable jobs", text::count(workload.counts.usable)),
        ("Skipped", text::count(workload.counts.skipped)),
        ("Machine", format!("{machine} ({})", workload.machine.source.summary())),
        ("Widest job", text::counted(workload.widest_job, "processor")),
        ("Submits span", text::duration(workload.last_submit - workload.first_submit)),
        ("Work", format!("{} processor-hours", text::number(workload.work / 3_600.0))),
    ];
    if workload.users > 0 {
        facts.push(("Users", text::count(workload.users)));
    }
    if let Some(wait) = workload.recorded_mean_wait {
        facts.push(("Recorded mean wait", text::duration(wait)));
    }
    facts
}

/// One sentence for the dumps that were joined, for each reason to skip a record, and for each kind of repair.
pub fn notes(workload: &WorkloadSummary) -> Vec<String> {
    let mut sentences = Vec::new();
    if !workload.dumps.is_empty() {
        sentences.push(format!("Joined as dumps of one cluster: {}.", workload.dumps.join(", ")));
    }
    for tally in &workload.skipped {
        sentences.push(format!("Skipped {}", tally.describe("record")));
    }
    for tally in &workload.repairs {
        sentences.push(format!("Repaired {}", tally.describe("line")));
    }
    for log in &workload.logs {
        for note in notes(log) {
            sentences.push(format!("{}: {note}", log.name));
        }
    }
    sentences
}

/// A row for each bin, and a column for each series.
pub fn histogram_table(histogram: &Histogram) -> Table {
    let mut table = Table::new([&histogram.title]);
    table.headings.extend(histogram.series.iter().map(|(name, _)| name.into()));
    for (bin, name) in histogram.bins.iter().enumerate() {
        table.push(name, histogram.series.iter().map(|(_, counts)| Cell::count(counts[bin])));
    }
    table
}
