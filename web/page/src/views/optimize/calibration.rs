//! The results of the genetic algorithm's calibration: an analysis of variance for each metric.

use std::rc::Rc;

use gridloom_charts::optimize::level_means;
use gridloom_present::calibration;
use gridloom_schema::report::{Analysis, Calibration};
use yew::prelude::*;

use crate::parts::card::{Card, warnings};
use crate::parts::download::json_button;
use crate::parts::figure::figure;
use crate::parts::run::Shown;
use crate::parts::table::DataTable;
use crate::views::grid::headline;

pub fn results(shown: &Shown, report: &Calibration) -> Html {
    let cards =
        report.analyses.iter().map(|analysis| analysis_card(analysis, "", json_button(shown)));
    html! {
        <>
            { headline(&report.workload, calibration::summary(report)) }
            { warnings(&report.warnings) }
            <div class="pair">{ for cards }</div>
        </>
    }
}

/// Shows one metric's analysis. `settings` says which point of a study it is for, and is empty outside a study.
pub fn analysis_card(analysis: &Analysis, settings: &str, actions: Html) -> Html {
    let (plot, save) =
        figure(&level_means(analysis), &format!("means.{}", analysis.metric), Vec::new());
    html! {
        <Card title={analysis.metric.label()} subtitle={format!("{} {settings}", calibration::baseline(analysis))}
            actions={html! { <>{ save }{ actions }</> }}>
            { plot }
            <p class="caption">{ calibration::GUIDE }</p>
            for (caption, table) in calibration::tables(analysis) { <DataTable table={Rc::new(table)} {caption} /> }
        </Card>
    }
}
