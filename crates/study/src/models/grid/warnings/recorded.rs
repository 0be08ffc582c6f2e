//! Warnings about the log's own schedule, and about a replay's mean wait beside it.
//!
//! A replay has no down time and none of a real scheduler's limits, so waits that are a few times
//! shorter than the log's are usual. Only a gap beyond that says something about this log.

use gridloom_base::text::{count, counted, duration};
use gridloom_schema::report::{MachineSource, Run};
use gridloom_schema::scenario::{Command, Filter};
use gridloom_schema::{Estimates, Metric, RunName};

use crate::GridStudy;
use crate::models::grid::recorded::sites_of_jobs;

const FAR_SHORTER: f64 = 10.0;
const FAR_LONGER: f64 = 2.0;
const LEAST_GAP_SECONDS: f64 = 60.0;
/// A few jobs out of a log waited for jobs that the file does not hold.
const FEWEST_JOBS: usize = 100;

/// The processors of the sites on which the recorded schedule is shown, if it is among the runs.
fn recorded_sizes(study: &GridStudy) -> Option<&[u32]> {
    let recorded = study.variants.iter().find(|variant| variant.name.is_recorded())?;
    Some(&recorded.setup.sizes)
}

pub(super) fn missing_starts(study: &GridStudy) -> Option<String> {
    recorded_sizes(study)?;
    let records = study.workload.records();
    let missing = (0..records.len()).filter(|&job| records.recorded_wait(job).is_none()).count();
    (missing > 0).then(|| {
        format!(
            "The log has no start for {}, which the recorded schedule leaves out.",
            counted(missing as u64, "job")
        )
    })
}

pub(super) fn over_capacity(study: &GridStudy) -> Option<String> {
    let sizes = recorded_sizes(study)?;
    // A guess is at least the log's peak, so that need not be found again.
    let machine = study.summary.machine;
    if machine.source != MachineSource::Header
        && matches!(sizes, [only] if *only >= machine.processors)
    {
        return None;
    }
    let site_of = sites_of_jobs(&study.workload, &study.summary);
    let peaks = study.workload.records().recorded_peaks(sizes.len(), site_of, |job| job.width);
    let (peak, &size) = peaks.into_iter().zip(sizes).find(|&(peak, &size)| peak > size.into())?;
    Some(format!(
        "The log records up to {} in use on a machine of {}. Jobs may have shared processors or been suspended, \
         or the machine was larger. The recorded schedule is drawn all the same, with more rows.",
        counted(peak, "processor"),
        count(size)
    ))
}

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
    !strategy.is_recorded() && gridloom_batch::backfills_by_arrival(strategy.local())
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
        && !grid.has_own_speeds()
        && !grid.outages.can_occur()
        && grid.wall_limit.is_none()
        && study.workload.selection.measured.len() >= FEWEST_JOBS
}
