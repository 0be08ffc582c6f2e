use gridloom_charts::optimize::level_means;
use gridloom_schema::report::{Analysis, AnovaRow, Calibration, LevelMean};
use yew::prelude::*;

use crate::download::json_button;
use crate::figure::figure;
use crate::parts::{Card, plain_table, warnings};
use crate::run::Shown;
use crate::views::grid::headline;

pub fn results(shown: &Shown, report: &Calibration) -> Html {
    html! {
        <>
            { headline(&report.workload, report.summary()) }
            { warnings(&report.warnings) }
            <div class="pair">{ for report.analyses.iter().map(|analysis| analysis_card(analysis, "", json_button(shown))) }</div>
        </>
    }
}

pub fn analysis_card(analysis: &Analysis, settings: &str, actions: Html) -> Html {
    let (plot, save) =
        figure(&level_means(analysis), &format!("means.{}", analysis.metric), Vec::new());
    let anova = |(title, rows): (&'static str, &[AnovaRow])| {
        plain_table(
            [title].into_iter().chain(AnovaRow::HEADINGS),
            rows.iter().map(|row| (row.source.clone(), row.cells().into())),
        )
    };
    let means = analysis
        .crossovers
        .iter()
        .chain(&analysis.mutations)
        .map(|level| (level.level.clone(), level.cells().into()));
    html! {
        <Card title={analysis.metric.label()} subtitle={format!("{} {settings}", analysis.baseline())}
            actions={html! { <>{ save }{ actions }</> }}>
            { plot }
            { for analysis.anovas().map(anova) }
            { plain_table(LevelMean::HEADINGS, means) }
        </Card>
    }
}
