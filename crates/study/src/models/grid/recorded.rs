//! The run that simulates nothing, and takes its starts from the log.

use gridloom_base::Time;
use gridloom_base::calendar::Calendar;
use gridloom_formats::{ClockKind, Trace};
use gridloom_schedule::recorded;
use gridloom_schema::report::{MachineSource, WorkloadSummary};
use gridloom_schema::scenario::{Command, Grid, Site};
use gridloom_schema::{RunName, Strategy};

use super::{MeasuredSchedule, Origin, PreparedWorkload};
use crate::{Selection, StudyError};

/// Refuses a log in which no measured job has a start.
pub(super) fn check_starts(selection: &Selection) -> Result<(), StudyError> {
    let Trace { name, workload, .. } = &*selection.trace;
    if selection.measured.clone().any(|job| workload.recorded_wait(job).is_some()) {
        return Ok(());
    }
    Err(StudyError::Unsuited(format!(
        "{name} does not say when its jobs started, so it has no recorded schedule. Simulate it instead, \
         or name the column of starts (--columns start=HEADING)."
    )))
}

/// Refuses watts or rates that are listed for other sites than those of the `grid` on which the log ran.
pub(super) fn check_energy(grid: &Grid) -> Result<(), StudyError> {
    let suits = |&(_, length): &(&str, usize)| length <= 1 || length == grid.sites.len();
    match grid.energy.list_lengths().into_iter().find(|list| !suits(list)) {
        Some((name, _)) => Err(StudyError::Unsuited(format!(
            "The recorded schedule ran on the log's own machine, so grid.energy.{name} cannot have a value for \
             each of the other sites. Give one for all, or leave Recorded out."
        ))),
        None => Ok(()),
    }
}

/// The machine on which the log ran. The `listed` sites stand for it where they can be meant as its true size.
pub(super) fn machine(command: Command, listed: &[Site], summary: &WorkloadSummary) -> Vec<Site> {
    let own = summary.own_sites();
    let is_analysis = command == Command::Analyse;
    if listed.len() != own.len() {
        let total = listed.iter().map(|site| site.processors).sum();
        return if is_analysis && own.len() == 1 { vec![Site::unnamed(total)] } else { own };
    }
    // A guessed size is only a lower bound, while a smaller or a stated machine is changed to ask what if.
    let is_no_smaller =
        listed.iter().zip(&own).all(|(listed, own)| listed.processors >= own.processors);
    let corrects_a_guess = summary.machine.source != MachineSource::Header && is_no_smaller;
    if is_analysis || corrects_a_guess { listed.to_vec() } else { own }
}

/// Gives a function from a job to its site. In a mix, each log is a site.
pub(super) fn sites_of_jobs<'a>(
    workload: &'a PreparedWorkload,
    summary: &WorkloadSummary,
) -> impl Fn(usize) -> usize + use<'a> {
    let (logs, log_of) = workload.records().groups(|labels| labels.log);
    let site_of_log =
        |name: &&str| summary.logs.iter().position(|log| log.name == *name).unwrap_or(0);
    let sites: Vec<usize> = logs.iter().map(site_of_log).collect();
    move |job| sites[log_of(job)]
}

pub(super) fn run(
    workload: &PreparedWorkload,
    summary: &WorkloadSummary,
    sizes: &[u32],
) -> MeasuredSchedule {
    let schedule = recorded::schedule(workload.records(), sizes, sites_of_jobs(workload, summary));
    let without_start = (schedule.jobs.len() - schedule.attempts.len()) as u32;
    let mut measured =
        workload.measure(RunName::Brokered(Strategy::RECORDED), schedule, Origin::Recorded);
    measured.run.counts.skipped += without_start;
    measured
}

/// The log's dates, if it has them and one of the `rows` is the recorded schedule.
pub(super) fn calendar(trace: &Trace, rows: &[MeasuredSchedule]) -> Option<Calendar> {
    let has_dates = trace.clock.as_ref()?.kind != ClockKind::Weekly;
    if !has_dates || !rows.iter().any(|row| row.run.strategy.is_recorded()) {
        return None;
    }
    let ends = rows.iter().filter_map(|row| row.run.period).map(|(_, end)| end);
    trace.calendar(Time::from_secs_f64(ends.fold(0.0, f64::max)))
}
