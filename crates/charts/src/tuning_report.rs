//! A search for better settings as one HTML file that needs nothing else.

use gridloom_present::{log, tuning};
use gridloom_schema::report::{Choice, TuningReport};

use crate::cluster_report::folded;
use crate::log_report::list;
use crate::report::{START, element, side_by_side, style, table};
use crate::tuning::front;

const TITLE: &str = "Tuning";

pub fn tuning_report_html(report: &TuningReport) -> String {
    let subtitle = format!("{} Gridloom {}.", tuning::summary(report), report.gridloom);
    let (chart, _) = front(report, report.winner);
    let mut parts = vec![
        START.into(),
        element("title", TITLE),
        style(),
        element("h1", TITLE),
        element("p class=faint", &subtitle),
        element("p", &tuning::verdict(report)),
        list("notes", report.warnings.iter().map(|warning| warning.message.as_str())),
        table("", &tuning::choices_table(report)),
        side_by_side(&chart.to_svg()),
    ];
    parts.extend(report.choices.iter().skip(1).map(section));
    parts.push("</main></html>\n".into());
    parts.join("\n")
}

fn section(choice: &Choice) -> String {
    let mut html = element("h2", &tuning::title(choice));
    // Each line is escaped alone, as that would turn a line's end into a space.
    let lines: Vec<String> = choice.lines.iter().map(|line| element("code", line)).collect();
    html += &format!("<pre>{}</pre>", lines.join("\n"));
    html += &table("", &tuning::metrics_table(choice));
    html += &list("findings", tuning::losers_lines(choice).iter().map(String::as_str));
    for breakdown in &choice.groups {
        html += &folded(log::grouping_label(breakdown.by), tuning::group_table(breakdown));
    }
    html
}
