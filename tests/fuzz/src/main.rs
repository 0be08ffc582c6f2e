//! Feeds a reader, and simulates what it accepts. `GRIDLOOM_FUZZ` lists the formats to keep to.
#![no_main]

mod input;
mod slurm_dump;
mod slurm_settings;

use gridloom_formats::open;
use gridloom_schema::Scenario;
use gridloom_schema::files::Opened;
use gridloom_schema::scenario::{Command, Grouping, InputKind};
use gridloom_study::{GridStudy, InTurn, Loaded, Loading, LogStudy, Plan, run_to_end};
use input::{Input, is_wanted};
use libfuzzer_sys::{Corpus, fuzz_target};

const MOST_JOBS_RUN: usize = 200;

fuzz_target!(init: allow_caught_panics(), |bytes: &[u8]| -> Corpus {
    Input::new(bytes).map_or(Corpus::Reject, |input| feed(&input))
});

/// The fuzzer's hook aborts on any panic, but the reader of Parquet turns those of its library into errors.
fn allow_caught_panics() {
    if is_wanted("parquet") {
        drop(std::panic::take_hook());
    }
}

/// Any error is fine here. The fuzzer looks for panics and hangs.
fn feed(input: &Input<'_>) -> Corpus {
    let Some(source) = input.source() else { return Corpus::Reject };
    input.read_and_export();
    slurm_dump::read_and_replay(input);
    slurm_settings::read_and_edit(input);
    match open(source) {
        Ok(Opened::Input(kind)) => load(kind, input),
        Ok(Opened::Log) => load(InputKind::Trace, input),
        Ok(Opened::Scenario(scenario)) => {
            let _ = scenario.mistakes();
            let _ = Plan::new(*scenario).and_then(|plan| plan.scenario_of(0));
        }
        _ => {}
    }
    Corpus::Keep
}

fn load(kind: InputKind, input: &Input<'_>) {
    let command = match kind {
        InputKind::Trace => Command::Simulate,
        InputKind::Workflow => Command::Workflow,
        InputKind::Cluster => Command::Cluster,
        InputKind::Tasks => Command::Market,
    };
    let mut scenario = Scenario { command, ..Scenario::for_trace("file") };
    scenario.workload.columns = input.options.columns.clone();
    scenario.workload.zone = input.options.zone.clone();
    let Some(source) = input.source() else { return };
    let loaded = Loading::new(&scenario, source).and_then(Loading::finish);
    let Ok(Loaded::Trace(trace)) = loaded else { return };
    if trace.workload.len() > MOST_JOBS_RUN {
        return;
    }
    if let Ok(study) = LogStudy::new(scenario.clone(), std::slice::from_ref(&trace)) {
        let _ = run_to_end(InTurn::new(study));
    }
    scenario.by = Some(Grouping::Width);
    if let Ok(study) = GridStudy::new(scenario, &[trace.clone(), trace])
        && let Ok(result) = run_to_end(InTurn::new(study))
    {
        result.profile(0);
    }
}
