//! Runs scenarios through the library, with helpers that build small logs.

mod cases;
mod claims;
mod dumps;
mod fairness;
mod logs;
mod manual;
mod optimizing;
mod plans;
mod rankings;
mod real_logs;
mod scenarios;
mod statistics;
mod sweeps;
mod tuning;
mod views;
mod warnings;
mod windows;
mod workflows;

use std::io::Cursor;
use std::sync::Arc;

use gridloom_formats::{Trace, read_trace};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Site;
use gridloom_study::{GridResult, GridStudy, InTurn, run_to_end};

/// An SWF log from `(submit, width, run, estimate)`.
fn swf(header: &str, rows: &[(i64, u32, i64, i64)]) -> String {
    let line = |(id, (submit, width, run, estimate)): (u32, &(i64, u32, i64, i64))| {
        format!(
            "{id} {submit} -1 {run} {width} -1 -1 {width} {estimate} -1 1 -1 -1 -1 -1 -1 -1 -1\n"
        )
    };
    format!("{header}\n{}", (1..).zip(rows).map(line).collect::<String>())
}

fn trace(text: &str) -> Arc<Trace> {
    read_trace("log", Cursor::new(text.to_owned())).unwrap().into()
}

fn study(trace: &Arc<Trace>, edit: impl FnOnce(&mut Scenario)) -> GridStudy {
    let mut scenario = Scenario::for_trace("log");
    edit(&mut scenario);
    GridStudy::new(scenario, std::slice::from_ref(trace)).unwrap()
}

fn run(trace: &Arc<Trace>, edit: impl FnOnce(&mut Scenario)) -> GridResult {
    run_to_end(InTurn::new(study(trace, edit))).unwrap()
}

fn sites(sizes: &[u32]) -> Vec<Site> {
    sizes.iter().map(|&size| Site::unnamed(size)).collect()
}

/// Each job's `start-finish`, in job order.
fn stays(result: &GridResult) -> String {
    let mut attempts = result.schedule(0).attempts.clone();
    attempts.sort_by_key(|attempt| attempt.job);
    attempts
        .iter()
        .map(|attempt| format!("{}-{}", attempt.start, attempt.finish))
        .collect::<Vec<_>>()
        .join(", ")
}
