//! Whether the best run's lead is more than luck.
//!
//! Moving an arrival by a second can change which job starts, and the change grows for as long as the
//! queue lasts. A mean that rests on a few long queues is therefore fragile. Shaken repeats would show
//! that, at many times the cost. This uses the method of batch means on the runs at hand: it cuts the
//! jobs into stretches, and asks whether the gap between two runs holds from stretch to stretch.

use gridloom_base::Time;
use gridloom_schedule::metrics::bounded_slowdown;
use gridloom_schema::Metric;
use gridloom_schema::report::{Warning, WarningKind};
use gridloom_schema::scenario::Command;

use crate::GridStudy;
use crate::models::grid::MeasuredSchedule;
use crate::statistics::{Intervals, mean};

/// Fewer stretches would also count the differences between months, which a shake leaves alone. On the
/// archive's logs, 20 stretches raise about three times as many false alarms, and find little more.
const STRETCHES: u64 = 400;
const FEWEST_JOBS: usize = 1_000;

/// A job's part in a mean, from its wait, its turnaround and the slowdown bound.
type JobFigure = fn(Time, Time, Time) -> f64;

const MEANS: [(Metric, JobFigure); 2] = [
    (Metric::MeanWait, |wait, _, _| wait.secs()),
    (Metric::MeanBoundedSlowdown, |wait, turnaround, bound| {
        bounded_slowdown(turnaround, turnaround - wait, bound)
    }),
];

pub(super) fn unsettled(study: &GridStudy, rows: &[MeasuredSchedule]) -> Option<Warning> {
    if !is_single_replay(study) {
        return None;
    }
    let mut intervals = Intervals::default();
    MEANS.into_iter().find_map(|(metric, figure)| {
        let [best, next] = best_two(rows, metric)?;
        let low = parts_by_stretch(study, best, figure);
        let high = parts_by_stretch(study, next, figure);
        let gaps: Vec<f64> = high.iter().zip(low).map(|(high, low)| high - low).collect();
        if mean(&gaps) > intervals.margin(&gaps)? {
            return None;
        }
        let message = format!(
            "{} leads {} on {}, but not steadily through the log, so moving the arrivals by seconds \
             may reverse that. Before you rank them, repeat the run with a shake and several seeds \
             (--shake 10s --seed N), or as a study.",
            best.run.strategy,
            next.run.strategy,
            metric.label().to_lowercase(),
        );
        Some(Warning { kind: WarningKind::UnsettledRanking, message })
    })
}

/// Generated, shaken, resampled and randomly chosen jobs are already one draw of many, and offline no job arrives.
fn is_single_replay(study: &GridStudy) -> bool {
    let settings = &study.scenario.workload;
    matches!(study.scenario.command, Command::Simulate | Command::Federate)
        && !study.scenario.grid.offline
        && settings.generator.is_none()
        && settings.shake.is_none()
        && !settings.resample
        && settings.random_window.is_none()
        && study.workload.selection.measured.len() >= FEWEST_JOBS
}

/// The simulated run with the lowest value, and the nearest that does not tie with it.
fn best_two(rows: &[MeasuredSchedule], metric: Metric) -> Option<[&MeasuredSchedule; 2]> {
    let simulated = rows.iter().filter(|row| !row.run.strategy.is_recorded());
    let mut ranked: Vec<(f64, &MeasuredSchedule)> =
        simulated.filter_map(|row| Some((row.run.metric(metric)?, row))).collect();
    ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let &(lowest, best) = ranked.first()?;
    let &(_, next) = ranked.iter().find(|&&(value, _)| value > lowest)?;
    Some([best, next])
}

/// What each stretch of the measured jobs adds to the run's mean.
fn parts_by_stretch(study: &GridStudy, row: &MeasuredSchedule, figure: JobFigure) -> Vec<f64> {
    let measured = &study.workload.selection.measured;
    let bound = study.workload.slowdown_bound;
    let mut totals = vec![0.0; STRETCHES as usize];
    let mut jobs_run = 0_u32;
    for attempt in &row.schedule.attempts {
        let index = attempt.job.index();
        if attempt.is_last() && measured.contains(&index) {
            let job = &study.jobs()[index];
            let stretch = (index - measured.start) as u64 * STRETCHES / measured.len() as u64;
            totals[stretch as usize] +=
                figure(row.schedule.wait(attempt), attempt.finish - job.submit, bound);
            jobs_run += 1;
        }
    }
    totals.into_iter().map(|total| total / f64::from(jobs_run)).collect()
}
