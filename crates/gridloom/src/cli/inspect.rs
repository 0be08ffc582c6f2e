use std::path::Path;

use anyhow::Result;
use clap::Args;
use gridloom_formats::read_workflow;
use gridloom_schema::scenario::{Example, InputKind};
use gridloom_study::{Inputs, Loading, Selection, StudyError, summarise_graph, to_json};

use super::Common;
use super::output::print;
use super::scenario_flags::WorkloadFlags;
use crate::driver;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    workload: WorkloadFlags,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<()> {
    // A pipe can be opened only once.
    let only = match flags.workload.traces.as_slice() {
        [path] => Some(driver::open_source(Path::new(path))?),
        _ => None,
    };
    let (scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    StudyError::check(&scenario)?;
    let inputs = match only {
        Some(source) if source.format.input() == Some(InputKind::Workflow) => {
            let graph = summarise_graph(&read_workflow(source)?);
            return print(&if common.json {
                to_json(&graph)
            } else {
                listing(&graph.name, &graph.format, graph.facts(), &graph.notes)
            });
        }
        Some(source) => Inputs(
            [(scenario.workload.traces[0].clone(), Loading::new(&scenario, source)?.finish()?)]
                .into(),
        ),
        None => driver::load(&scenario, &folder)?,
    };
    let summary = Selection::new(inputs.trace(&scenario)?, scenario.workload.window)?.summary();
    print(&if common.json {
        to_json(&summary)
    } else {
        listing(&summary.name, &summary.format, summary.facts(), &summary.notes())
    })
}

fn listing(name: &str, format: &str, facts: Vec<(&str, String)>, notes: &[String]) -> String {
    let facts = facts.into_iter().map(|(label, value)| format!("  {label:<20}{value}\n"));
    format!(
        "{name} ({format})\n{}",
        facts.chain(notes.iter().map(|note| format!("{note}\n"))).collect::<String>()
    )
}
