//! `inspect`: says what a trace or a workflow holds.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use gridloom_base::text::{duration, percent};
use gridloom_formats::read_workflow;
use gridloom_present::{Fact, log, workflow, workload};
use gridloom_schema::Scenario;
use gridloom_schema::report::{Histogram, Profile, Warning, WorkloadSummary};
use gridloom_schema::scenario::{Example, InputKind};
use gridloom_study::{GridStudy, InTurn, Inputs, StudyError, run_to_end, summarise_graph, to_json};
use serde::Serialize;

use super::scenario_flags::WorkloadFlags;
use super::table::{fact_list, text_table};
use super::{Common, terminal};
use crate::driver;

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
            return common.print(&if common.json {
                to_json(&graph)
            } else {
                listing(&graph.name, &graph.format, &workflow::facts(&graph), &graph.notes)
            });
        }
        Some(source) => Inputs {
            files: [(scenario.workload.traces[0].clone(), driver::read(&scenario, source)?)].into(),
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
    common.print(&describe(summary, profile))?;
    terminal::warn_of_all(warnings);
    Ok(())
}

fn describe(summary: &WorkloadSummary, profile: &Profile) -> String {
    let mut facts = workload::facts(summary);
    if let Some(wait) = profile.simulated_mean_wait {
        facts.push(("Simulated mean wait", format!("{} (EASY on that machine)", duration(wait))));
    }
    if let Some(load) = profile.offered_load {
        facts.push(("Offered load", percent(load)));
    }
    let mut text = listing(&summary.name, &summary.format, &facts, &workload::notes(summary));
    text += &columns(summary, "Field");
    for part in &summary.logs {
        text += &columns(part, &format!("Field of {}", part.name));
    }
    for histogram in &profile.histograms {
        text += &bars(histogram);
    }
    text
}

/// Says which column and unit gave each field. `heading` stands over the fields.
fn columns(summary: &WorkloadSummary, heading: &str) -> String {
    let Some(mut table) = log::column_table(summary) else { return String::new() };
    table.headings[0] = heading.into();
    format!("\n{}", text_table(&table))
}

#[derive(Serialize)]
struct Inspection<'a> {
    #[serde(flatten)]
    summary: &'a WorkloadSummary,
    #[serde(flatten)]
    profile: &'a Profile,
    warnings: &'a [Warning],
}

/// A table, with a bar for the first series.
fn bars(histogram: &Histogram) -> String {
    const LONGEST_BAR: u64 = 40;
    let (_, counts) = &histogram.series[0];
    let most = counts.iter().copied().max().unwrap_or(1);
    let table = text_table(&workload::histogram_table(histogram));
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

fn listing(name: &str, format: &str, facts: &[Fact], notes: &[String]) -> String {
    let mut text = format!("{name} ({format})\n");
    text += &fact_list(facts);
    for note in notes {
        text += &format!("{note}\n");
    }
    text
}
