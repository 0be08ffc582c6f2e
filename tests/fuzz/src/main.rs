//! Feeds a reader, and simulates what it accepts. `GRIDLOOM_FUZZ` lists the formats to keep to.
#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use gridloom_formats::{Source, open};
use gridloom_schema::Scenario;
use gridloom_schema::files::Opened;
use gridloom_schema::scenario::{Command, Grouping, InputKind};
use gridloom_study::{GridStudy, InTurn, Loaded, Loading, Plan, run_to_end};
use libfuzzer_sys::{Corpus, fuzz_target};

const MOST_JOBS_RUN: usize = 200;
static FORMATS: LazyLock<String> =
    LazyLock::new(|| std::env::var("GRIDLOOM_FUZZ").unwrap_or_default());

fuzz_target!(|bytes: &[u8]| -> Corpus { feed(bytes) });

/// Any error is fine here. The fuzzer looks for panics and hangs.
fn feed(bytes: &[u8]) -> Corpus {
    let open_source = || Source::open("file", Cursor::new(bytes.to_vec()));
    let Ok(source) = open_source() else { return Corpus::Reject };
    if !FORMATS.split('+').any(|key| key == source.format.key()) {
        return Corpus::Reject;
    }
    match open(source) {
        Ok(Opened::Input(kind)) => {
            if let Ok(source) = open_source() {
                load(kind, source);
            }
        }
        Ok(Opened::Scenario(scenario)) => {
            let _ = scenario.mistakes();
            let _ = Plan::new(*scenario).and_then(|plan| plan.scenario_of(0));
        }
        _ => {}
    }
    Corpus::Keep
}

fn load(kind: InputKind, source: Source) {
    let command = match kind {
        InputKind::Trace => Command::Simulate,
        InputKind::Workflow => Command::Workflow,
        InputKind::Tasks => Command::Market,
    };
    let mut scenario =
        Scenario { command, by: Some(Grouping::Width), ..Scenario::for_trace("file") };
    scenario.workload.columns = ["submit", "runtime", "procs"].map(Into::into).into();
    if let Ok(Loaded::Trace(trace)) = Loading::new(&scenario, source).and_then(Loading::finish)
        && trace.workload.len() <= MOST_JOBS_RUN
        && let Ok(study) = GridStudy::new(scenario, &[trace.clone(), trace])
        && let Ok(result) = run_to_end(InTurn::new(study))
    {
        result.profile(0);
    }
}
