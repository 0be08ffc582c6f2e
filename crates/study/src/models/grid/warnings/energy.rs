//! Warnings about figures of energy that rest on a guess, and about strategies that lack the carbon they go by.

use gridloom_base::Time;
use gridloom_base::text::duration;
use gridloom_batch::reads_carbon;
use gridloom_schema::report::{Run, Warning, WarningKind};
use gridloom_schema::scenario::RateClock;
use gridloom_schema::{Broker, RunName, Scenario};

use crate::models::grid::PreparedWorkload;
use crate::models::grid::metering::Dates;

const MOVED: &str = "A table of rates has none of the dates on which these jobs were submitted. It was moved by \
    whole days, so that it begins on the day of the first submit.";
const NO_ZONE: &str = "A table of rates is in UTC, and the log's time zone is not known, so its times were taken \
    to be UTC too. Give the zone (--zone).";

pub(crate) fn of_energy(workload: &PreparedWorkload, runs: &[Run]) -> Vec<Warning> {
    let dates = Dates::new(&workload.selection.trace, &workload.jobs);
    let rates = || workload.meter.curves().map(|(rate, _)| rate);
    let found = [
        rates().any(|rate| dates.are_missed_by(rate)).then(|| MOVED.into()),
        rates().any(|rate| dates.lack_a_zone_for(rate)).then(|| NO_ZONE.into()),
        uncovered(workload, runs),
        gpus(workload, runs),
    ];
    let warning = |message| Warning { kind: WarningKind::DoubtfulEnergy, message };
    found.into_iter().flatten().map(warning).collect()
}

/// Only a table with dates has an end. The last step of any other is meant to hold.
fn uncovered(workload: &PreparedWorkload, runs: &[Run]) -> Option<String> {
    let periods = runs.iter().filter_map(|run| run.period);
    let (from, to) = periods.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let [from, to] = [from, to].map(Time::from_secs_f64);
    let dated = workload.meter.curves().filter(|(rate, _)| {
        matches!(rate.clock(), RateClock::Local | RateClock::Utc) && !rate.is_constant()
    });
    let outside = dated.map(|(_, curve)| {
        let covered = curve.coverage();
        (to - from) - (covered.end.min(to) - covered.start.max(from)).max(Time::ZERO)
    });
    let longest = outside.max().filter(|&time| time > Time::ZERO)?;
    Some(format!(
        "A table of rates leaves out {} of the schedule's {}. There, its nearest row stands in.",
        duration(longest.secs()),
        duration((to - from).secs())
    ))
}

fn gpus(workload: &PreparedWorkload, runs: &[Run]) -> Option<String> {
    let energy = workload.meter.settings();
    let records = workload.records();
    let holds_gpus = |job: usize| records.details(job).milli_gpus > 0;
    if !energy.is_counted() || !(0..records.len()).any(holds_gpus) {
        return None;
    }
    if energy.gpu_watts.is_empty() {
        return Some(
            "Some jobs hold GPUs, whose energy is left out. Give their watts (--gpu-watts).".into(),
        );
    }
    let is_replay = runs.iter().any(|run| matches!(run.strategy, RunName::Replay(_)));
    let draws_when_idle = energy.gpu_watts.iter().any(|watts| watts.idle > 0.0);
    (draws_when_idle && energy.gpus.is_empty() && !is_replay).then(|| {
        "The energy of idle GPUs is left out, as their number is not known. Give it (--gpus)."
            .into()
    })
}

pub(super) fn no_carbon(scenario: &Scenario) -> Option<String> {
    let energy = &scenario.grid.energy;
    scenario.all_strategies().find_map(|strategy| {
        let parts = scenario.parts(strategy.local())?;
        let goes_by_carbon = strategy.broker() == Broker::MinCo2 || reads_carbon(&parts);
        if goes_by_carbon && energy.carbon.is_empty() {
            Some(format!(
                "{strategy} goes by carbon, but no site has a carbon intensity (--carbon)."
            ))
        } else if parts.hold.is_some() && !energy.has_cleaner_hours() {
            Some(format!(
                "{strategy} holds no job back, as no site's carbon intensity changes (--carbon)."
            ))
        } else {
            None
        }
    })
}
