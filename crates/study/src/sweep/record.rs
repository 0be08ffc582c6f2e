//! The figures that a study keeps of each model's result.

use gridloom_schema::Named;
use gridloom_schema::message::{Part, Reply};
use gridloom_schema::report::{Column, MarketRun, Readings, Report, Run, WorkflowRun};

use crate::Outcome;

fn reading(key: &str, value: impl Into<f64>) -> (String, Option<f64>) {
    (key.into(), Some(value.into()).filter(|value| value.is_finite()))
}

fn of_columns<R>(columns: &[Column<R>], run: &R) -> Readings {
    columns.iter().map(|column| reading(column.key, (column.value)(run))).collect()
}

pub(super) fn rows(outcome: &Outcome) -> Vec<(String, Readings)> {
    match outcome {
        Outcome::Grid(result) => result
            .report
            .runs
            .iter()
            .enumerate()
            .map(|(row, run)| (run.strategy.to_string(), of_grid(&result.report, row, run)))
            .collect(),
        Outcome::Workflow(result) => result
            .report
            .runs
            .iter()
            .map(|run| (run.strategy.to_string(), of_columns(WorkflowRun::COLUMNS, run)))
            .collect(),
        Outcome::Market(result) => result
            .report
            .runs
            .iter()
            .map(|run| {
                (
                    run.strategy.to_string(),
                    [
                        of_columns(MarketRun::COLUMNS, run),
                        vec![reading("bound", result.report.bound)],
                    ]
                    .concat(),
                )
            })
            .collect(),
        _ => unreachable!("a study runs only the main command of each model"),
    }
}

fn of_grid(report: &Report, row: usize, Run { metrics, counts, federation, .. }: &Run) -> Readings {
    let mut readings: Readings =
        metrics.iter().map(|(metric, &value)| (metric.name().into(), value)).collect();
    readings.extend([
        reading("jobs", counts.completed + counts.killed + counts.failed),
        reading("rejected", counts.rejected),
    ]);
    readings.extend(federation.iter().flat_map(|seen| {
        [reading("forwarded_jobs", seen.forwarded_jobs), reading("hops", seen.hops as f64)]
    }));
    readings.extend(
        report
            .optimization
            .iter()
            .filter(|_| row == 0)
            .map(|found| reading("evaluations", found.evaluations)),
    );
    readings
}

pub(super) fn of_genetic_run(reply: Reply) -> Readings {
    let Reply::Part(Part::Figures(figures)) = reply else {
        unreachable!("a calibration's run gives figures")
    };
    ["makespan", "mean_turnaround", "evaluations"]
        .into_iter()
        .zip(figures)
        .map(|(key, value)| reading(key, value))
        .collect()
}
