use std::path::Path;

use anyhow::Result;
use clap::Args;
use gridloom_base::text::{duration, percent};
use gridloom_formats::read_workflow;
use gridloom_present::{workflow, workload};
use gridloom_schema::Scenario;
use gridloom_schema::report::{Histogram, Profile, Warning, WorkloadSummary};
use gridloom_schema::scenario::{Example, InputKind};
use gridloom_study::{GridStudy, InTurn, Inputs, StudyError, run_to_end, summarise_graph, to_json};
use serde::Serialize;

use super::scenario_flags::WorkloadFlags;
use super::table::text_table;
use super::{Common, terminal};
use crate::driver;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    workload: WorkloadFlags,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<()> {
    // A pipe can be opened only once.
    let only = match flags.workload.traces.as_slice() {
        [path] => Some(common.files.open_source(Path::new(path))?),
        _ => None,
    };
    let (scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    StudyError::check(&scenario)?;
    let inputs = match only {
        Some(source) if source.format.input() == Some(InputKind::Workflow) => {
            let graph = summarise_graph(&read_workflow(source)?);
            return common.print(&if common.json {
                to_json(&graph)
            } else {
                listing(&graph.name, &graph.format, workflow::facts(&graph), &graph.notes)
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
    let result =
        run_to_end(InTurn::new(GridStudy::new(replay.clone(), &inputs.traces(&replay)?)?))?;
    let (summary, profile) = (&result.report.workload, result.profile(0));
    if common.json {
        return common.print(&to_json(&Inspection {
            summary,
            profile: &profile,
            warnings: &result.report.warnings,
        }));
    }
    let mut facts = workload::facts(summary);
    facts.extend(
        profile.simulated_mean_wait.map(|wait| {
            ("Simulated mean wait", format!("{} (EASY on that machine)", duration(wait)))
        }),
    );
    facts.extend(profile.offered_load.map(|load| ("Offered load", percent(load))));
    common.print(
        &(listing(&summary.name, &summary.format, facts, &workload::notes(summary))
            + &profile.histograms.iter().map(bars).collect::<String>()),
    )?;
    terminal::warn_of_all(&result.report.warnings);
    Ok(())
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
    let counts = &histogram.series[0].1;
    let most = counts.iter().copied().max().unwrap_or(1);
    let drawn = [0]
        .iter()
        .chain(counts)
        .map(|&count| "█".repeat((u64::from(count) * LONGEST_BAR).div_ceil(most.into()) as usize));
    text_table(&workload::histogram_table(histogram))
        .lines()
        .zip(drawn)
        .fold("\n".into(), |text, (line, bar)| text + format!("{line}  {bar}").trim_end() + "\n")
}

fn listing(name: &str, format: &str, facts: Vec<(&str, String)>, notes: &[String]) -> String {
    let facts = facts.into_iter().map(|(label, value)| format!("  {label:<21}{value}\n"));
    format!(
        "{name} ({format})\n{}",
        facts.chain(notes.iter().map(|note| format!("{note}\n"))).collect::<String>()
    )
}
