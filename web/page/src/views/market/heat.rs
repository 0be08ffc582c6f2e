//! The heat map that compares two market strategies over many deadlines and budgets.

use std::rc::Rc;

use gridloom_base::text::{duration, number};
use gridloom_charts::market::heatmap;
use gridloom_present::market::heatmap_table;
use gridloom_schema::Span;
use gridloom_schema::report::{AnyReport, Contrast, HeatCell, Measure};
use gridloom_schema::scenario::MarketStrategy;
use yew::prelude::*;

use crate::parts::figure::{Spot, figure};
use crate::parts::form::{Look, choice, part, use_editor};
use crate::parts::run::Shown;
use crate::parts::table::{as_table, text_table};

#[derive(PartialEq, Properties)]
pub struct HeatProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Heat(HeatProps { shown }: &HeatProps) -> Html {
    let editor = use_editor();
    let state = use_state_eq(|| Contrast {
        ours: MarketStrategy::Utility,
        theirs: MarketStrategy::CostTime,
        measure: Measure::Completed,
    });
    let AnyReport::Heatmap(report) = &shown.report else { return Html::default() };
    let contrast = *state;
    let market = &editor.scenario.market;
    let set = Callback::from(move |contrast| state.set(contrast));
    let (scene, areas) = heatmap(report, contrast, Some((market.deadline.secs(), market.budget)));
    let are_all_tied = report.cells.iter().all(|cell| contrast.percent(cell) == 0.0);
    let fit_axes = editor.on(|scenario, _| {
        scenario.market.deadlines.clear();
        scenario.market.budgets.clear();
    });
    let spot = |(area, cell): (_, &HeatCell)| {
        let [ours, theirs] = contrast.values(cell).map(number);
        let deadline = Span::from_secs(cell.deadline);
        let budget = cell.budget;
        Spot {
            area,
            label: format!(
                "Deadline {}, budget {}: {ours} against {theirs}",
                duration(cell.deadline),
                number(cell.budget)
            ),
            is_chosen: market.deadline == deadline && market.budget == budget,
            onchoose: editor.on(move |scenario, ()| {
                scenario.market.deadline = deadline;
                scenario.market.budget = budget;
            }),
        }
    };
    let spots = areas.into_iter().zip(&report.cells).map(spot).collect();
    let (chart, save) = figure(&scene, "heatmap", spots);
    let set_measure = part(&contrast, &set, |contrast, measure| contrast.measure = measure);
    let set_ours = part(&contrast, &set, |contrast, ours| contrast.ours = ours);
    let set_theirs = part(&contrast, &set, |contrast, theirs| contrast.theirs = theirs);
    html! {
        <>
            <div class="pickers">
                { choice("Measure", Look::Bare, contrast.measure, set_measure) }
                { "of" }
                { choice("Strategy to judge", Look::Bare, contrast.ours, set_ours) }
                { "against" }
                { choice("Strategy to judge it against", Look::Bare, contrast.theirs, set_theirs) }
                <div class="buttons">{ save }</div>
            </div>
            { chart }
            if !report.axes_suit_tasks() {
                <p class="caption">
                    { "These axes miss the deadlines or the budgets that matter to these tasks. " }
                    <button onclick={fit_axes}>{ "Fit the axes" }</button>
                </p>
            } else if are_all_tied {
                <p class="caption">{ "The two tie in every cell. Try another measure, or another strategy." }</p>
            }
            <p class="caption">{ "Click a cell to run at its deadline and budget." }</p>
            { as_table(text_table(heatmap_table(report, contrast))) }
        </>
    }
}
