//! The market's plans, at one deadline and budget or at many.

use gridloom_charts::gantt::Camera;
use gridloom_charts::market::{heatmap, period, spending, timeline};
use gridloom_present::market;
use gridloom_schema::Named;
use gridloom_schema::report::{Contrast, Heatmap, Measure};
use gridloom_schema::scenario::MarketStrategy;
use gridloom_study::MarketResult;

use super::{CHART_WIDTH, Catalogue};
use crate::Table;
use crate::api::table::{number, text};

pub fn catalogue(result: &MarketResult) -> Catalogue<'_> {
    let report = &result.report;
    let mut catalogue = Catalogue::new(&report.bag.name, &market::summary(report));
    catalogue.add_shown("runs", || market::run_table(report));
    catalogue.tables.add("tasks", || tasks(result));
    for (row, run) in report.runs.iter().enumerate() {
        let time = Camera::whole(period(report)).time;
        let draw = move || timeline(report, &result.view(row), CHART_WIDTH, time).scene;
        catalogue.add_scene(format!("gantt/{}", run.strategy), draw);
    }
    catalogue.add_scene("spending", || spending(report));
    catalogue
}

fn tasks(result: &MarketResult) -> Table {
    let mut table = Table::new(["strategy", "task", "resource", "pe", "start", "finish"]);
    for run in result.in_full().runs {
        for booked in run.assignments {
            table.push([
                text(run.strategy),
                number(booked.task),
                number(booked.resource),
                number(booked.pe),
                number(booked.start),
                number(booked.finish),
            ]);
        }
    }
    table
}

pub fn of_heatmap(report: &Heatmap) -> Catalogue<'_> {
    let mut catalogue =
        Catalogue::new(&report.bag.name, "every strategy at each deadline and budget");
    catalogue.tables.add("cells", || cells(report));
    // These are the two strategies that the command line sets against each other unless it is told otherwise.
    let ours = MarketStrategy::Utility;
    let theirs = MarketStrategy::CostTime;
    for &measure in Measure::ALL {
        let contrast = Contrast { ours, theirs, measure };
        catalogue
            .add_scene(format!("heatmap/{measure}"), move || heatmap(report, contrast, None).0);
    }
    catalogue
}

fn cells(report: &Heatmap) -> Table {
    let mut table =
        Table::new(["deadline", "budget", "bound", "strategy", "completed", "cost", "time"]);
    for cell in &report.cells {
        for run in &cell.runs {
            table.push([
                number(cell.deadline),
                number(cell.budget),
                number(cell.bound),
                text(run.strategy),
                number(run.completed),
                number(run.cost),
                number(run.time),
            ]);
        }
    }
    table
}
