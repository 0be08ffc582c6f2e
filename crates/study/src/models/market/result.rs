//! The market's plans, which answer questions about their tasks.

use std::io::{self, Write};

use gridloom_formats::market::write_assignments;
use gridloom_market::{Plan, Problem};
use gridloom_schema::report::{Assignment, MarketReport};
use gridloom_schema::view::{MarketView, TaskRun};

/// More bars than about this would be slow to draw, and too small to see.
const MOST_BARS: usize = 5_000;

pub struct MarketResult {
    /// This report leaves out the assignments, which `in_full` adds.
    pub report: MarketReport,
    pub(super) problem: Problem,
    pub(super) plans: Vec<Plan>,
}

impl MarketResult {
    pub fn in_full(&self) -> MarketReport {
        let mut report = self.report.clone();
        for (run, plan) in report.runs.iter_mut().zip(&self.plans) {
            run.assignments.clone_from(&plan.assignments);
        }
        report
    }

    pub fn write_csv(&self, row: usize, out: impl Write) -> io::Result<()> {
        write_assignments(out, &self.plans[row].assignments)
    }

    pub fn view(&self, row: usize) -> MarketView {
        let mut booked = self.plans[row].assignments.clone();
        booked.sort_unstable_by_key(|booked| (booked.resource, booked.pe, booked.start.to_bits()));
        let cost =
            |booked: &Assignment| self.problem.cost(booked.task as usize, booked.resource as usize);
        let joined = |tasks: &[Assignment]| {
            let Assignment { task, resource, pe, start, .. } = tasks[0];
            TaskRun {
                first_task: task,
                tasks: tasks.len() as u32,
                resource,
                pe,
                start,
                finish: tasks[tasks.len() - 1].finish,
                cost: tasks.iter().map(cost).sum(),
            }
        };
        let by_pe = booked.chunk_by(|a, b| (a.resource, a.pe) == (b.resource, b.pe));
        MarketView(
            by_pe
                .flat_map(|tasks| tasks.chunks(booked.len().div_ceil(MOST_BARS)))
                .map(joined)
                .collect(),
        )
    }
}
