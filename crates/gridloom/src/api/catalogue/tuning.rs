//! The tables and the chart of a search for better settings.

use gridloom_charts::tuning::front;
use gridloom_charts::tuning_report::tuning_report_html;
use gridloom_present::tuning;
use gridloom_schema::report::TuningReport;

use super::Catalogue;

pub fn catalogue(report: &TuningReport) -> Catalogue<'_> {
    let summary = format!("{} {}", tuning::summary(report), tuning::verdict(report));
    let mut catalogue = Catalogue::new("Tuning", &summary);
    catalogue.add_shown("choices", || tuning::choices_table(report));
    for choice in report.choices.iter().skip(1) {
        let name = &choice.name;
        catalogue.add_shown(format!("metrics/{name}"), || tuning::metrics_table(choice));
        for breakdown in &choice.groups {
            let by = breakdown.by;
            catalogue.add_shown(format!("by_{by}/{name}"), || tuning::group_table(breakdown));
        }
    }
    catalogue.add_scene("front", || front(report, report.winner).0);
    catalogue.html = Some(Box::new(|| tuning_report_html(report)));
    catalogue
}
