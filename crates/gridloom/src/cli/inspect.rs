//! `inspect`: says what a trace or a workflow holds.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use gridloom_base::text::{duration, percent};
use gridloom_formats::read_workflow;
use gridloom_present::{Fact, Table, log, workflow, workload};
use gridloom_schema::Scenario;
use gridloom_schema::report::{Histogram, Profile, Warning, WorkloadSummary};
use gridloom_schema::scenario::{Example, InputKind};
use gridloom_study::{GridStudy, InTurn, Inputs, StudyError, run_to_end, summarise_graph, to_json};
use serde::Serialize;

use super::printout::Printout;
use super::scenario_flags::WorkloadFlags;
use super::table::text_table;
use super::{Common, terminal};
use crate::driver::Threads;
use crate::input;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    workload: WorkloadFlags,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<()> {
    // A pipe can be opened only once.
    let only_file = match flags.workload.traces.as_slice() {
        [path] => Some(common.files.open_source(Path::new(path))?),
        _ => None,
    };
    let (scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    StudyError::check(&scenario)?;
    let inputs = match only_file {
        Some(source) if source.format.input() == Some(InputKind::Workflow) => {
            let graph = summarise_graph(&read_workflow(source)?);
            if common.json {
                return common.print(&to_json(&graph));
            }
            let facts = workflow::facts(&graph);
            return common.show(&listing(&graph.name, &graph.format, &facts, &graph.notes));
        }
        Some(source) => Inputs {
            files: [(
                scenario.workload.traces[0].clone(),
                input::read(&scenario, source, Threads::silent())?,
            )]
            .into(),
            ..Inputs::default()
        },
        None => common.files.load(&scenario, &folder)?,
    };
    let replay =
        Scenario { workload: scenario.workload, seed: scenario.seed, ..Scenario::default() };
    let traces = inputs.traces(&replay)?;
    let result = run_to_end(InTurn::new(GridStudy::new(replay, &traces)?))?;
    let summary = &result.report.workload;
    let warnings = &result.report.warnings;
    let profile = &result.profile(0);
    if common.json {
        return common.print(&to_json(&Inspection { summary, profile, warnings }));
    }
    common.show(&describe(summary, profile))?;
    terminal::warn_of_all(warnings);
    Ok(())
}

fn describe(summary: &WorkloadSummary, profile: &Profile) -> Printout {
    let mut facts = workload::facts(summary);
    if let Some(wait) = profile.simulated_mean_wait {
        facts.push(("Simulated mean wait", format!("{} (EASY on that machine)", duration(wait))));
    }
    if let Some(load) = profile.offered_load {
        facts.push(("Offered load", percent(load)));
    }
    let mut printout = listing(&summary.name, &summary.format, &facts, &workload::notes(summary));
    add_columns(&mut printout, summary, "Field");
    for part in &summary.logs {
        add_columns(&mut printout, part, &format!("Field of {}", part.name));
    }
    for histogram in &profile.histograms {
        let table = workload::histogram_table(histogram);
        printout.table_shown_as(&with_bars(&table, histogram), "", table);
    }
    printout
}

/// Says which column and unit gave each field. `heading` stands over the fields.
fn add_columns(printout: &mut Printout, summary: &WorkloadSummary, heading: &str) {
    if let Some(mut table) = log::column_table(summary) {
        table.headings[0] = heading.into();
        printout.table(table);
    }
}

#[derive(Serialize)]
struct Inspection<'a> {
    #[serde(flatten)]
    summary: &'a WorkloadSummary,
    #[serde(flatten)]
    profile: &'a Profile,
    warnings: &'a [Warning],
}

/// A histogram's table, with a bar for the first series.
fn with_bars(table: &Table, histogram: &Histogram) -> String {
    const LONGEST_BAR: u64 = 40;
    let (_, counts) = &histogram.series[0];
    let most = counts.iter().copied().max().unwrap_or(1);
    let table = text_table(table);
    // The line of headings gets an empty bar.
    let line_counts = [0].iter().chain(counts);
    let mut text = String::from("\n");
    for (line, &count) in table.lines().zip(line_counts) {
        let length = (u64::from(count) * LONGEST_BAR).div_ceil(most.into());
        let bar = "█".repeat(length as usize);
        text += format!("{line}  {bar}").trim_end();
        text.push('\n');
    }
    text
}

fn listing(name: &str, format: &str, facts: &[Fact], notes: &[String]) -> Printout {
    let mut printout = Printout::from(format!("{name} ({format})\n"));
    printout.facts(facts);
    for note in notes {
        printout.text(&format!("{note}\n"));
    }
    printout
}
