//! A workflow's schedules, and its trade-off of makespan against reliability.

use gridloom_charts::gantt::Camera;
use gridloom_charts::workflow::{graph, timeline, tradeoff};
use gridloom_present::workflow;
use gridloom_schema::fault::Trouble;
use gridloom_schema::report::Tradeoff;
use gridloom_study::WorkflowResult;

use super::{CHART_WIDTH, Catalogue};
use crate::Table;
use crate::api::table::{maybe, number, text};

pub fn catalogue(result: &WorkflowResult) -> Catalogue<'_> {
    let report = &result.report;
    let mut catalogue = Catalogue::new(&report.workflow.name, &workflow::summary(report));
    catalogue.add_shown("runs", || workflow::run_table(report));
    catalogue.tables.add("replicas", || replicas(result));
    catalogue.tables.add("messages", || messages(result));
    let view = |row: usize| result.view(row, &Trouble::default(), None);
    let drawn_rows: Vec<usize> =
        (0..report.runs.len()).filter(|&row| result.can_draw(row)).collect();
    for &row in &drawn_rows {
        let run = &report.runs[row];
        let time = Camera::whole((0.0, run.makespan)).time;
        let draw = move || timeline(&view(row), CHART_WIDTH, time).scene;
        catalogue.add_scene(format!("gantt/{}", run.strategy), draw);
    }
    if let Some(&row) = drawn_rows.first() {
        catalogue.add_scene("graph", move || graph(&view(row), CHART_WIDTH).scene);
    }
    catalogue
}

fn replicas(result: &WorkflowResult) -> Table {
    let mut table = Table::new(["strategy", "task", "node", "start", "finish"]);
    for run in result.in_full(&Trouble::default()).runs {
        for replica in run.replicas {
            table.push([
                text(run.strategy),
                text(replica.task),
                number(replica.node),
                number(replica.start),
                number(replica.finish),
            ]);
        }
    }
    table
}

fn messages(result: &WorkflowResult) -> Table {
    let mut table =
        Table::new(["strategy", "from_task", "to_task", "from_node", "to_node", "start", "finish"]);
    for run in result.in_full(&Trouble::default()).runs {
        for message in run.messages {
            table.push([
                text(run.strategy),
                text(message.from_task),
                text(message.to_task),
                number(message.from_node),
                number(message.to_node),
                number(message.start),
                number(message.finish),
            ]);
        }
    }
    table
}

pub fn of_tradeoff(report: &Tradeoff) -> Catalogue<'_> {
    let mut catalogue = Catalogue::new(&report.workflow.name, "makespan against reliability");
    catalogue.tables.add("points", || points(report));
    catalogue.add_scene("tradeoff", || tradeoff(report));
    catalogue
}

fn points(report: &Tradeoff) -> Table {
    let mut table = Table::new(["strategy", "target", "makespan", "formula", "simulated"]);
    for point in &report.points {
        table.push([
            text(point.strategy),
            maybe(point.target),
            number(point.makespan),
            number(point.formula),
            number(point.simulated),
        ]);
    }
    table
}
