//! A study's tables, which are those of its folder, and its claims and charts.

use gridloom_charts::report::html;
use gridloom_charts::study_charts;
use gridloom_formats::scenario_toml;
use gridloom_present::study;
use gridloom_schema::files::StudyTable;
use gridloom_schema::report::StudyReport;
use gridloom_study::StudyResult;

use super::Catalogue;
use crate::Table;
use crate::api::table::text;

pub fn catalogue(result: &StudyResult) -> Catalogue<'_> {
    let report = &result.report;
    let mut catalogue = Catalogue::new(study::title(report), &study::summary(report));
    catalogue.tables.add("summary", || read_back(result, StudyTable::Summary));
    catalogue.tables.add("results", || read_back(result, StudyTable::Results));
    catalogue.tables.add("timings", || read_back(result, StudyTable::Timings));
    if !report.claims.is_empty() {
        catalogue.tables.add("claims", || claims(report));
    }
    for (name, draw) in study_charts(report) {
        catalogue.add_scene(name, draw);
    }
    catalogue.html = Some(Box::new(|| {
        let settings = scenario_toml::write(&report.scenario).unwrap_or_else(|cause| cause);
        html(report, &settings)
    }));
    catalogue
}

fn read_back(result: &StudyResult, table: StudyTable) -> Table {
    let mut bytes = Vec::new();
    result.write(table, &mut bytes).expect("writing to memory cannot fail");
    Table::of_csv(&bytes)
}

fn claims(report: &StudyReport) -> Table {
    let mut table = Table::new(["claim", "verdict", "measured"]);
    for finding in &report.claims {
        table.push([text(&finding.claim), text(finding.verdict), text(&finding.measured)]);
    }
    table
}
