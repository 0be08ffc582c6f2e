//! One sweep: a chart of any metric, the means behind it, and the rankings.

use std::rc::Rc;

use gridloom_charts::study::{Kind, Slice};
use gridloom_present::{Row, study};
use gridloom_schema::message::{Query, Reply};
use gridloom_schema::report::Cell;
use yew::prelude::*;

use super::results::report_of;
use crate::app::use_services;
use crate::figure::figure;
use crate::form::{Look, MenuOption, Select, part};
use crate::parts::{Card, switch, text_table};
use crate::run::Shown;
use crate::view_state::Action;
use crate::views::optimize::analysis_card;

const MOST_ROWS: usize = 300;
const MOST_ANALYSES: usize = 20;

/// What is picked may be gone from a later result, so each index is clamped where it is used.
#[derive(Clone, Copy, Default, PartialEq)]
struct Picked {
    kind: Option<Kind>,
    metric: usize,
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

fn pickers(slice: &Slice<'_>, picked: Picked, set: &Callback<Picked>) -> Html {
    let (sweep, point) = (slice.sweep, slice.point);
    let held =
        sweep.axes.iter().enumerate().filter(|&(place, _)| !slice.kind.shows(sweep, place)).map(
            |(place, axis)| {
                let (level, stride) = (
                    sweep.levels(point)[place],
                    sweep.axes[place + 1..].iter().map(|axis| axis.labels.len()).product::<usize>(),
                );
                let names = axis.labels.iter().map(|label| format!("{} {label}", axis.name()));
                menu(
                    axis.name(),
                    names,
                    level,
                    part(&picked, set, move |picked, chosen| {
                        picked.point = point - level * stride + chosen * stride
                    }),
                )
            },
        );
    let metrics = (0..sweep.metrics.len()).map(|metric| sweep.gauge(metric).label.into());
    html! {
        <div class="pickers roomy">
            { menu("Metric".into(), metrics, slice.metric, part(&picked, set, |picked, metric| picked.metric = metric)) }
            if slice.kind.needs_strategy(sweep) {
                { menu("Strategy".into(), sweep.strategies.iter().cloned(), slice.strategy, part(&picked, set, |picked, strategy| picked.strategy = strategy)) }
            }
            { for held }
        </div>
    }
}

#[component]
pub fn SweepResults(SweepProps { shown, index }: &SweepProps) -> Html {
    let (services, state, sweep) =
        (use_services(), use_state_eq(Picked::default), &report_of(shown).sweeps[*index]);
    let (picked, kinds) = (*state, Kind::all_for(sweep));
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
    let actions = html! { <>{ switch(kinds.iter().map(|&kind| (kind, kind.label())), slice.kind, &choose_kind) }{ save }</> };
    let (held, repeat) = (Rc::clone(shown), picked.repeat.min(sweep.repeats as usize - 1));
    let open = Callback::from(move |run: usize| {
        let (input, dispatch) = (held.input.clone(), services.dispatch.clone());
        services.ask(held.question(Query::Run(run)), move |reply| {
            if let Reply::Scenario(alone) = reply {
                dispatch.emit(Action::Adopt(input.clone().edited(|scenario| *scenario = *alone)));
            }
        });
    });
    let repeats =
        (0..sweep.repeats.min(MOST_ROWS as u32)).map(|repeat| format!("Open repeat {repeat}"));
    let analyses: Vec<_> = sweep
        .analyses
        .iter()
        .filter(|(point, _)| slice.has_point(*point))
        .take(MOST_ANALYSES)
        .collect();
    let repeat_menu = menu(
        "Repeat to open".into(),
        repeats,
        repeat,
        part(&picked, &set, |picked, repeat| picked.repeat = repeat),
    );
    html! {
        <>
            <Card title={if sweep.name.is_empty() { "Chart".into() } else { sweep.name.clone() }} {actions}>
                { pickers(&slice, picked, &set) }
                { chart }
                <p class="caption">{ study::INTERVALS }</p>
            </Card>
            <Card title="Means" subtitle={sweep.gauge(slice.metric).label} actions={repeat_menu}>{ means(&slice, repeat, &open) }</Card>
            <div class="rankings long">
                for ranking in &sweep.rankings {
                    <Card title="Ranking">
                        <p class="caption">{ study::ranking_basis(ranking) }</p>
                        { text_table(study::ranking_table(ranking, MOST_ROWS)) }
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

fn means(slice: &Slice<'_>, repeat: usize, open: &Callback<usize>) -> Html {
    let row = |cell: &Cell| {
        let Row { name, cells } = study::mean_row(slice.sweep, cell, slice.metric);
        let run = cell.runs[repeat.min(cell.runs.len() - 1)];
        let mean = crate::form::shown(cell.estimates[slice.metric].map(|estimate| estimate.mean));
        html! {
            <tr title={cell.error.clone()}>
                <th scope="row">{ &name }</th>
                <td data-metric={slice.sweep.gauge(slice.metric).key} data-value={mean}>{ &cells[0] }</td>
                for text in &cells[1..] { <td>{ text }</td> }
                <td><button class="quiet" aria-label={format!("Open {name}")} onclick={open.reform(move |_| run)}>{ "Open" }</button></td>
            </tr>
        }
    };
    html! {
        <div class="long">
            <div class="table-frame" tabindex="0">
                <table>
                    <thead><tr>for heading in study::MEAN_HEADINGS { <th scope="col">{ heading }</th> }<th scope="col">{ "Full run" }</th></tr></thead>
                    <tbody>{ for slice.cells().take(MOST_ROWS).map(row) }</tbody>
                </table>
            </div>
            if slice.cells().count() > MOST_ROWS { <p class="caption">{ "These are the first rows. summary.csv has them all." }</p> }
        </div>
    }
}
