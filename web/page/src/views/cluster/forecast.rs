//! When the pending jobs will start, as intervals and as a table.

use gridloom_charts::cluster::starts;
use gridloom_present::cluster;
use gridloom_schema::report::{Report, StartForecast};
use yew::prelude::*;

use crate::parts::card::Card;
use crate::parts::figure::figure;
use crate::parts::table::text_table;

pub fn forecast_card(report: &Report, jobs: &[StartForecast]) -> Html {
    let Some(outlook) = report.cluster.as_ref().and_then(|analysis| analysis.outlook) else {
        return Html::default();
    };
    let (chart, save) = figure(&starts(jobs, outlook.now), "forecast", Vec::new());
    html! {
        <Card title="Forecast" actions={save}>
            <p class="answer">{ cluster::forecast_summary(report) }</p>
            { chart }
            <div class="long">{ text_table(cluster::forecast_table(report, jobs)) }</div>
        </Card>
    }
}
