//! When the pending jobs will start, as intervals and as a table.

use gridloom_charts::cluster::starts;
use gridloom_present::cluster;
use gridloom_schema::report::{Report, StartForecast};
use yew::prelude::*;

use crate::parts::card::Card;
use crate::parts::figure::figure;
use crate::parts::table::text_table;

const TITLE: &str = "Forecast";
const NONE_PENDING: &str =
    "No job is pending at that moment. Type an earlier one under Look ahead from.";
const NONE_CHOSEN: &str = "None of the pending jobs matches Only users and Only jobs.";

pub fn forecast_card(report: &Report, jobs: &[StartForecast]) -> Html {
    let Some(outlook) = report.cluster.as_ref().and_then(|analysis| analysis.outlook) else {
        return Html::default();
    };
    let summary = html! { <p class="answer">{ cluster::forecast_summary(report) }</p> };
    if jobs.is_empty() {
        let cause = if outlook.pending == 0 { NONE_PENDING } else { NONE_CHOSEN };
        return html! { <Card title={TITLE}>{ summary }<p class="answer">{ cause }</p></Card> };
    }
    let (chart, save) = figure(&starts(jobs, outlook.now), "forecast", Vec::new());
    html! {
        <Card title={TITLE} actions={save}>
            { summary }
            { chart }
            <div class="long">{ text_table(cluster::forecast_table(report, jobs)) }</div>
        </Card>
    }
}
