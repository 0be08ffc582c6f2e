//! Every model's tables and charts.

use gridloom::{Cell, ErrorKind, GanttOptions, Report, Scenario, Value};
use serde_json::Value as Json;

use crate::{assert_refused, three_jobs};

fn report_of(example: &str, settings: &[(&str, Value)]) -> Report {
    let mut scenario = Scenario::example(example).unwrap();
    for (key, value) in settings {
        scenario = scenario.with_setting(key, value.clone()).unwrap();
    }
    scenario.run().unwrap()
}

/// Makes all that the report lists, and finds the first cell of one column at its place in the JSON.
#[track_caller]
fn check(report: &Report, table: &str, column: &str, pointer: &str) {
    for name in report.table_names() {
        let table = report.table(&name).unwrap();
        assert!(table.rows().iter().all(|row| row.len() == table.columns().len()), "{name}");
        let mut columns = table.columns().to_vec();
        columns.sort();
        columns.dedup();
        assert_eq!(columns.len(), table.columns().len(), "{name}: {:?}", table.columns());
    }
    assert!(!report.chart_names().is_empty());
    for name in report.chart_names() {
        let svg = report.chart(&name).unwrap();
        assert!(
            roxmltree::Document::parse(&svg).unwrap().root_element().has_tag_name("svg"),
            "{name}"
        );
    }
    let json: Json = serde_json::from_str(&report.to_json()).unwrap();
    let expected = json.pointer(pointer).and_then(Json::as_f64).expect(pointer);
    let table = report.table(table).unwrap();
    let mut cells = table.column(column).unwrap_or_else(|| panic!("{:?}", table.columns()));
    assert_eq!(cells.next(), Some(&Cell::Number(expected)));
}

#[test]
fn a_grid_and_a_federation() {
    check(&report_of("outages", &[]), "runs", "mean_wait", "/runs/0/metrics/mean_wait");
    let by_width = report_of("three-sites", &[("by", "width".into())]);
    check(&by_width, "groups", "mean_wait", "/runs/0/groups/0/metrics/mean_wait");
    check(&report_of("hierarchy", &[]), "sites", "jobs", "/runs/0/sites/0/jobs");
}

#[test]
fn an_optimiser_and_its_calibration() {
    let report = report_of("small-batch", &[("optimize.evaluations", 500.into())]);
    check(&report, "front", "makespan", "/optimization/front/0/run/metrics/makespan");
    let small = [
        ("command", "calibrate".into()),
        ("optimize.repeats", 2.into()),
        ("optimize.genetic.population", 4.into()),
    ];
    let report = report_of("small-batch", &small);
    check(&report, "anova_of_runs/makespan", "f", "/analyses/0/anova_of_runs/0/f");
}

#[test]
fn a_log_and_a_cluster() {
    let log = report_of("slurm-log", &[]);
    check(&log, "counts", "read", "/runs/0/counts/read");
    assert!(log.html().unwrap().contains("as it ran"));
    let settings = [("cluster.what_if", ["load=1.2"].into()), ("cluster.repeats", 1.into())];
    let cluster = report_of("fair-share", &settings);
    check(&cluster, "runs", "makespan", "/runs/0/metrics/makespan");
    assert!(cluster.table_names().contains(&"effects/1".into()));
    assert!(cluster.html().unwrap().contains("What-if 1"));
}

#[test]
fn a_workflow_and_a_market() {
    let workflow = report_of("small-workflow", &[]);
    check(&workflow, "runs", "makespan", "/runs/0/makespan");
    check(&workflow, "replicas", "finish", "/runs/0/replicas/0/finish");
    let tradeoff = report_of("small-workflow", &[("command", "tradeoff".into())]);
    check(&tradeoff, "points", "makespan", "/points/0/makespan");
    let market = report_of("small-market", &[]);
    check(&market, "runs", "cost", "/runs/0/cost");
    check(&market, "tasks", "finish", "/runs/0/assignments/0/finish");
    let heatmap = report_of("small-market", &[("command", "heatmap".into())]);
    check(&heatmap, "cells", "deadline", "/cells/0/deadline");
}

#[test]
fn a_study_keeps_text_that_a_spreadsheet_would_not() {
    let formulas = three_jobs().with_strategies(["Formula"]).unwrap();
    let report =
        formulas.with_varied("formulas.order", ["-width", "width"]).unwrap().run().unwrap();
    let results = report.table("results").unwrap();
    let orders: Vec<_> = results.column("formulas.order").unwrap().map(Cell::text).collect();
    assert_eq!(orders, [Some("-width"), Some("width")]);
    assert!(results.to_csv().contains(",'-width,"));
    assert!(report.html().unwrap().contains("</html>"));
}

#[test]
fn a_name_that_is_not_there_lists_those_that_are() {
    let report = three_jobs().run().unwrap();
    assert_refused(report.table("job"), ErrorKind::NotFound, "Did you mean jobs?");
    assert_refused(report.chart("gantt"), ErrorKind::NotFound, "There are: gantt/EASY.");
    assert_refused(report.run("FCFS"), ErrorKind::NotFound, "There are: EASY.");
    assert_refused(report.run("BEFF").unwrap().explain("tall"), ErrorKind::NotFound, "tall");
}

#[test]
fn a_chart_can_show_a_part_in_other_colours() {
    let report = three_jobs().run().unwrap();
    let by_user = GanttOptions::new().colour_by("user").unwrap();
    let run = report.run("EASY").unwrap();
    assert!(run.gantt_svg_with(&by_user).contains("bob"));
    // Bob's job starts at 10 s.
    assert!(!run.gantt_svg_with(&by_user.to(8.0)).contains(">wide<"));
    assert!(run.gantt_svg().contains(">wide<"));
}
