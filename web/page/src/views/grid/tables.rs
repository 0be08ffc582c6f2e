//! Tables of metrics.

use std::rc::Rc;

use gridloom_base::text;
use gridloom_present::grid;
use gridloom_schema::report::Run;
use gridloom_schema::scenario::Site;
use gridloom_schema::{Metric, MetricScope, Named};
use yew::prelude::*;

use crate::parts::form::shown;
use crate::parts::run::Shown;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Strategy,
    Metric(Metric),
    FromBest,
}

#[derive(Clone, Copy, PartialEq)]
struct Order {
    column: Column,
    is_descending: bool,
}

impl Order {
    /// The first click puts the best first, and the next turns it round.
    fn after_click(order: Option<Self>, column: Column) -> Self {
        let is_descending = match order {
            Some(order) if order.column == column => !order.is_descending,
            _ => matches!(column, Column::Metric(metric) if metric.higher_is_better()),
        };
        Self { column, is_descending }
    }

    fn compare(self, a: &Run, b: &Run) -> std::cmp::Ordering {
        let (a, b) = if self.is_descending { (b, a) } else { (a, b) };
        let numbers = |a: Option<f64>, b: Option<f64>| {
            a.unwrap_or(f64::MAX).total_cmp(&b.unwrap_or(f64::MAX))
        };
        match self.column {
            Column::Strategy => a.strategy.to_string().cmp(&b.strategy.to_string()),
            Column::Metric(metric) => numbers(a.metric(metric), b.metric(metric)),
            Column::FromBest => numbers(a.mean_irms, b.mean_irms),
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct ComparisonProps {
    pub shown: Rc<Shown>,
    pub row: usize,
    pub onchoose: Callback<usize>,
    /// The metrics to show. An empty list stands for all that the runs have.
    #[prop_or_default]
    pub metrics: &'static [Metric],
}

/// Shows the runs' metrics in a table that can be sorted, and in which the user picks the run to chart.
#[component]
pub fn Comparison(props: &ComparisonProps) -> Html {
    let order = use_state(|| None::<Order>);
    let report = props.shown.grid();
    let mut all: Vec<Metric> = report.runs[0].metrics.keys().copied().collect();
    // The rarer ones were asked for, so they must not scroll out of sight.
    all.sort_by_key(|metric| metric.scope() == MetricScope::EveryRun);
    let metrics = if props.metrics.is_empty() { &all } else { props.metrics };
    let is_comparison = report.runs.len() > 1;
    let mut rows: Vec<(usize, &Run)> = report.runs.iter().enumerate().collect();
    if let Some(order) = *order {
        rows.sort_by(|(_, a), (_, b)| order.compare(a, b));
    }

    let heading = |column: Column, label: &'static str, title: String| {
        let sorted = order.filter(|order| order.column == column);
        let direction =
            sorted.map(|order| if order.is_descending { "descending" } else { "ascending" });
        let order = order.clone();
        let onclick = move |_| order.set(Some(Order::after_click(*order, column)));
        html! { <th scope="col" {title} aria-sort={direction}><button {onclick}>{ label }</button></th> }
    };
    let compared: Vec<&str> = report.scenario.compare.iter().map(|metric| metric.label()).collect();
    let from_best =
        format!("The mean distance from the best value, over: {}.", compared.join(", "));
    let metric_heading =
        |&metric: &Metric| heading(Column::Metric(metric), metric.label(), metric.summary().into());
    let run_row = |&(index, run): &(usize, &Run)| {
        let cell = |&metric: &Metric| {
            let has_best_value = |run: &Run| run.irms[&metric] == Some(0.0);
            // A value that all share sets no run apart.
            let is_best = has_best_value(run) && !report.runs.iter().all(has_best_value);
            let distance = if is_comparison { run.irms[&metric] } else { None };
            metric_cell(metric, run.metric(metric), is_best, distance)
        };
        let is_chosen = index == props.row;
        html! {
            <tr class={classes!("choosable", (is_chosen && is_comparison).then_some("chosen"))}
                data-strategy={run.strategy.to_string()} onclick={props.onchoose.reform(move |_| index)}>
                <th scope="row" title={run.strategy.explanation()}>
                    <label>
                        if is_comparison {
                            <input type="radio" name={format!("charted-{}", report.scenario.command)}
                                checked={is_chosen} />
                        }
                        { run.strategy.to_string() }
                    </label>
                </th>
                if let Some(knows) = run.knows { <td title={knows.summary()}>{ knows.name() }</td> }
                if is_comparison { <td>{ grid::from_best(run) }</td> }
                { for metrics.iter().map(cell) }
            </tr>
        }
    };
    html! {
        <div class="table-frame" tabindex="0">
            <table>
                <thead><tr>
                    { heading(Column::Strategy, "Strategy", "Broker+Planner-Local".into()) }
                    if report.runs[0].knows.is_some() {
                        <th scope="col" title="What it was told of run times. All are scored on the actual ones.">
                            { "Knew" }
                        </th>
                    }
                    if is_comparison { { heading(Column::FromBest, "From best", from_best) } }
                    { for metrics.iter().map(metric_heading) }
                </tr></thead>
                <tbody>{ for rows.iter().map(run_row) }</tbody>
            </table>
        </div>
    }
}

/// `distance` is how far the value is from the best run's, in percent.
fn metric_cell(metric: Metric, value: Option<f64>, is_best: bool, distance: Option<f64>) -> Html {
    let distance =
        distance.map(|percent| format!("\n{} from the best.", text::percent(percent / 100.0)));
    html! {
        <td class={classes!(is_best.then_some("best"))} data-metric={metric.name()} data-value={shown(value)}
            title={format!("{}{}", metric.summary(), shown(distance))}>
            <span>{ metric.show(value) }</span>
        </td>
    }
}

pub fn site_table(sites: &[Site], run: &Run) -> Html {
    // Every site shares the grid's makespan.
    let metrics =
        || run.sites[0].metrics.keys().copied().filter(|&metric| metric != Metric::Makespan);
    html! {
        <div class="table-frame" tabindex="0">
            <table>
                <thead><tr>
                    <th scope="col">{ "Site" }</th>
                    <th scope="col">{ "Jobs" }</th>
                    for metric in metrics() { <th scope="col" title={metric.summary()}>{ metric.label() }</th> }
                </tr></thead>
                <tbody>
                    for (index, (site, result)) in sites.iter().zip(&run.sites).enumerate() {
                        <tr>
                            <th scope="row">{ site.label(index) }</th>
                            <td>{ text::count(result.jobs) }</td>
                            { for metrics().map(|metric| metric_cell(metric, result.metrics[&metric], false, None)) }
                        </tr>
                    }
                </tbody>
            </table>
        </div>
    }
}
