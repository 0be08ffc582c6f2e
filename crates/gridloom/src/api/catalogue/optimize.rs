//! An optimiser's search, and the calibration of the genetic algorithm.

use gridloom_charts::optimize::{Objective, convergence, front, level_means};
use gridloom_present::calibration;
use gridloom_schema::report::{Calibration, Optimization, Report};

use super::Catalogue;
use super::grid::metrics_table;
use crate::Table;
use crate::api::table::number;

pub fn add<'a>(catalogue: &mut Catalogue<'a>, report: &'a Report, search: &'a Optimization) {
    catalogue.tables.add("front", || {
        let points = (0_u32..).zip(&search.front);
        let rows = points.map(|(index, point)| (vec![number(index)], &point.run.metrics));
        metrics_table(&["point"], rows.collect())
    });
    catalogue.tables.add("convergence", || milestones(search));
    catalogue.add_scene("front", || front(search, Some(search.best)).0);
    // The first run is the optimiser's own, and the others are the heuristics that it is set beside.
    catalogue.add_scene("convergence", || convergence(search, &report.runs[1..], Objective::Owa));
}

fn milestones(search: &Optimization) -> Table {
    let mut table = Table::new(["evaluations", "owa", "makespan", "mean_turnaround"]);
    for milestone in &search.convergence {
        let actual = milestone.actual;
        let evaluations = milestone.evaluations.into();
        table.push([evaluations, actual.owa, actual.makespan, actual.mean_turnaround].map(number));
    }
    table
}

pub fn of_calibration(report: &Calibration) -> Catalogue<'_> {
    let mut catalogue = Catalogue::new(&report.workload.name, &calibration::summary(report));
    for analysis in &report.analyses {
        let metric = analysis.metric;
        catalogue.add_shown(format!("means/{metric}"), || calibration::means_table(analysis));
        for (name, rows) in [("runs", &analysis.anova_of_runs), ("means", &analysis.anova_of_means)]
        {
            let make = || calibration::anova_table("Source", rows);
            catalogue.add_shown(format!("anova_of_{name}/{metric}"), make);
        }
        catalogue.add_scene(format!("means/{metric}"), || level_means(analysis));
    }
    catalogue
}
