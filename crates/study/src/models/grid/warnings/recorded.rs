//! A replay's mean wait beside the log's own.
//!
//! A replay has no down time and none of a real scheduler's limits, so waits that are a few times
//! shorter than the log's are usual. Only a gap beyond that says something about this log.

use gridloom_base::text::duration;
use gridloom_schema::report::{MachineSource, Run};
use gridloom_schema::scenario::{Command, Filter};
use gridloom_schema::{Estimates, Metric, RunName};

use crate::GridStudy;

const FAR_SHORTER: f64 = 10.0;
const FAR_LONGER: f64 = 2.0;
const LEAST_GAP_SECONDS: f64 = 60.0;
/// A few jobs out of a log waited for jobs that the file does not hold.
const FEWEST_JOBS: usize = 100;

pub(super) fn far_from_recorded(study: &GridStudy, runs: &[Run]) -> Option<String> {
    if !replays_the_log(study) {
        return None;
    }
    let recorded = study.summary.recorded_mean_wait?;
    let waits: Vec<(RunName, f64)> = runs
        .iter()
        .filter(|run| backfills(run.strategy))
        .filter_map(|run| Some((run.strategy, run.metric(Metric::MeanWait)?)))
        .collect();
    let exceeds = |long: f64, short: f64, ratio: f64| {
        long > ratio * short && long - short > LEAST_GAP_SECONDS
    };
    let cause = if waits.iter().all(|&(_, wait)| exceeds(recorded, wait, FAR_SHORTER)) {
        "So the real jobs mostly waited for something other than processors, such as fair share, \
         limits, dependencies, memory or GPUs. Gridloom models none of those."
    } else if waits.iter().all(|&(_, wait)| exceeds(wait, recorded, FAR_LONGER)) {
        "A replay usually gives shorter waits than its log. Check the machine's size and the estimates."
    } else {
        return None;
    };
    let gap = |wait: f64| (wait - recorded).abs();
    let (nearest, wait) = waits.into_iter().min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))?;
    Some(format!(
        "The log recorded a mean wait of {}, far from the {} simulated under {nearest}. {cause}",
        duration(recorded),
        duration(wait),
    ))
}

/// Real schedulers backfill, so a strategy that does not is expected to differ from the log.
fn backfills(name: RunName) -> bool {
    let RunName::Brokered(strategy) = name else { return false };
    gridloom_batch::backfills_by_arrival(strategy.local())
}

/// Whoever changes the jobs or the machine expects other waits.
fn replays_the_log(study: &GridStudy) -> bool {
    let grid = &study.scenario.grid;
    let workload = &study.scenario.workload;
    let machine = study.summary.machine;
    let is_own_machine = match study.sites.as_slice() {
        [only] => only.processors == machine.processors || machine.source != MachineSource::Header,
        _ => false,
    };
    let has_own_jobs = study.summary.logs.is_empty()
        && workload.filter == Filter::default()
        && workload.estimates == Estimates::User
        && workload.fluctuation.is_none();
    study.scenario.command == Command::Simulate
        && is_own_machine
        && has_own_jobs
        && !grid.offline
        && !grid.outages.can_occur()
        && grid.wall_limit.is_none()
        && study.workload.selection.measured.len() >= FEWEST_JOBS
}
