use anyhow::Result;
use clap::Args;
use gridloom_schema::scenario::Example;
use gridloom_study::{Selection, to_json};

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
    let (scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    let summary =
        Selection::new(driver::load_trace(&scenario, &folder)?, scenario.workload.window)?
            .summary();
    if common.json {
        return print(&to_json(&summary));
    }
    let facts = summary.facts().into_iter().map(|(label, value)| format!("  {label:<20}{value}\n"));
    let notes = summary.notes().into_iter().map(|note| note + "\n");
    print(&format!(
        "{} ({})\n{}",
        summary.name,
        summary.format,
        facts.chain(notes).collect::<String>()
    ))
}
