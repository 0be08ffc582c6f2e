//! One sweep: a chart of any metric, the means behind it, and the rankings.

use std::rc::Rc;

use gridloom_charts::study::{Kind, Slice};
use gridloom_messages::{Query, Reply};
use gridloom_present::glossary::explain_own_policies;
use gridloom_present::study;
use gridloom_schema::Scenario;
use yew::prelude::*;

use super::results::report_of;
use crate::parts::card::{Card, switch};
use crate::parts::figure::figure;
use crate::parts::form::{Look, MenuOption, Select, part};
use crate::parts::run::Shown;
use crate::parts::services::{Services, use_services};
use crate::parts::table::{DataTable, text_table};
use crate::state::{Action, Work};
use crate::views::optimize::analysis_card;

const MOST_ROWS: usize = 300;
const MOST_ANALYSES: usize = 20;

/// What the user has picked in the menus. It may be gone from a later result, so each index is clamped where used.
#[derive(Clone, Copy, Default, PartialEq)]
struct Picked {
    kind: Option<Kind>,
    metric: usize,
    /// A point is one combination of the axes' values. The points count through the last axis fastest.
    point: usize,
    strategy: usize,
    repeat: usize,
}

#[derive(PartialEq, Properties)]
pub struct SweepProps {
    pub shown: Rc<Shown>,
    pub index: usize,
}

fn menu(
    label: String,
    names: impl Iterator<Item = String>,
    chosen: usize,
    onchoose: Callback<usize>,
) -> Html {
    let options: Vec<_> = names.map(MenuOption::plain).collect();
    html! { <Select {label} look={Look::Bare} {options} {chosen} {onchoose} /> }
}

/// Shows a menu for each choice that the chart leaves open: the metric, the strategy, and the axes that it omits.
fn pickers(slice: &Slice<'_>, picked: Picked, set: &Callback<Picked>) -> Html {
    let sweep = slice.sweep;
    let metrics = (0..sweep.metrics.len()).map(|metric| sweep.gauge(metric).label.into());
    let set_metric = part(&picked, set, |picked, metric| picked.metric = metric);
    let set_strategy = part(&picked, set, |picked, strategy| picked.strategy = strategy);
    let omitted_axes = (0..sweep.axes.len()).filter(|&axis| !slice.kind.shows(sweep, axis));
    html! {
        <div class="pickers roomy">
            { menu("Metric".into(), metrics, slice.metric, set_metric) }
            if slice.kind.needs_strategy(sweep) {
                { menu("Strategy".into(), sweep.strategies.iter().cloned(), slice.strategy, set_strategy) }
            }
            { for omitted_axes.map(|axis| axis_menu(slice, axis, picked, set)) }
        </div>
    }
}

/// Shows the menu that moves the picked point along one axis.
fn axis_menu(slice: &Slice<'_>, index: usize, picked: Picked, set: &Callback<Picked>) -> Html {
    let sweep = slice.sweep;
    let axis = &sweep.axes[index];
    let point = slice.point;
    let level = sweep.levels(point)[index];
    // One step along this axis passes every combination of the later axes.
    let stride: usize = sweep.axes[index + 1..].iter().map(|later| later.labels.len()).product();
    let names = axis.labels.iter().map(|label| format!("{} {label}", axis.name()));
    let onchoose = part(&picked, set, move |picked, chosen: usize| {
        picked.point = point - level * stride + chosen * stride
    });
    menu(axis.name(), names, level, onchoose)
}

/// Opens one run of the study, by itself, in the view that it belongs to.
fn open_run(services: &Services, shown: &Shown, run: usize) {
    let input = shown.input.clone();
    let dispatch = services.dispatch.clone();
    services.ask(shown.question(Query::Run(run)), move |reply| {
        if let Reply::Scenario(single_run) = reply {
            let input = input.clone().edited(|scenario| *scenario = *single_run);
            dispatch.emit(Action::Open(Work { input, ..Work::default() }.into()));
        }
    });
}

#[component]
pub fn SweepResults(SweepProps { shown, index }: &SweepProps) -> Html {
    let services = use_services();
    let state = use_state_eq(Picked::default);
    let picked = *state;
    let Some(sweep) = report_of(shown).and_then(|study| study.sweeps.get(*index)) else {
        return Html::default();
    };
    let scenario = shown.report.scenario();
    let kinds = Kind::all_for(sweep);
    let set = Callback::from(move |picked| state.set(picked));
    let slice = Slice {
        sweep,
        kind: picked.kind.filter(|kind| kinds.contains(kind)).unwrap_or(kinds[0]),
        metric: picked.metric.min(sweep.metrics.len() - 1),
        point: picked.point % sweep.point_count(),
        strategy: picked.strategy % sweep.strategies.len(),
    };
    let (chart, save) = figure(&slice.draw(), &sweep.metrics[slice.metric], Vec::new());
    let choose_kind = part(&picked, &set, |picked, kind| picked.kind = Some(kind));
    let kind_switch =
        switch(kinds.iter().map(|&kind| (kind, kind.label())), slice.kind, &choose_kind);
    let actions = html! { <>{ kind_switch }{ save }</> };
    let title = if sweep.name.is_empty() { "Chart".into() } else { sweep.name.clone() };

    let open = Callback::from({
        let shown = Rc::clone(shown);
        move |run| open_run(&services, &shown, run)
    });
    let repeat = picked.repeat.min(sweep.repeats as usize - 1);
    let repeats =
        (0..sweep.repeats.min(MOST_ROWS as u32)).map(|repeat| format!("Open repeat {repeat}"));
    let set_repeat = part(&picked, &set, |picked, repeat| picked.repeat = repeat);
    let repeat_menu = menu("Repeat to open".into(), repeats, repeat, set_repeat);

    let analyses: Vec<_> = sweep
        .analyses
        .iter()
        .filter(|(point, _)| slice.has_point(*point))
        .take(MOST_ANALYSES)
        .collect();
    html! {
        <>
            <Card {title} {actions}>
                { pickers(&slice, picked, &set) }
                { chart }
                <p class="caption">{ study::INTERVALS }</p>
            </Card>
            <Card title="Means" subtitle={sweep.gauge(slice.metric).label} actions={repeat_menu}>
                { means(&slice, scenario, repeat, &open) }
            </Card>
            <div class="rankings long">
                for ranking in &sweep.rankings {
                    <Card title="Ranking">
                        <p class="caption">{ study::ranking_basis(ranking) }</p>
                        { text_table(explain_own_policies(study::ranking_table(ranking, usize::MAX), scenario)) }
                    </Card>
                }
            </div>
            if !analyses.is_empty() {
                <div class="pair">
                    for (point, analysis) in analyses {
                        { analysis_card(analysis, &study::settings(sweep, *point), Html::default()) }
                    }
                </div>
            }
        </>
    }
}

/// Shows the table of means. Each row has a button that opens its run of this `repeat`.
fn means(slice: &Slice<'_>, scenario: &Scenario, repeat: usize, open: &Callback<usize>) -> Html {
    let table = study::means_of(slice.sweep, slice.metric, slice.cells());
    let table = Rc::new(explain_own_policies(table, scenario));
    let runs: Vec<usize> =
        slice.cells().map(|cell| cell.runs[repeat.min(cell.runs.len() - 1)]).collect();
    let button = Callback::from({
        let table = Rc::clone(&table);
        let open = open.clone();
        move |row: usize| {
            let run = runs[row];
            let label = format!("Open {}", table.rows[row].name.text);
            html! { <button class="quiet" aria-label={label} onclick={open.reform(move |_| run)}>{ "Open" }</button> }
        }
    });
    html! { <div class="long"><DataTable {table} most_rows={MOST_ROWS} buttons={("Full run", button)} /></div> }
}
