//! A search's verdict, its choices, and what the chosen one costs whom.

use std::rc::Rc;

use gridloom_charts::optimize::point_near;
use gridloom_charts::tuning::front;
use gridloom_messages::Query;
use gridloom_present::tuning;
use gridloom_schema::report::{Advice, AnyReport, Choice, TuningReport};
use yew::prelude::*;

use super::takeaway::takeaway_card;
use crate::parts::card::{Card, headline, warnings};
use crate::parts::download::{Download, json_button};
use crate::parts::figure::clickable_figure;
use crate::parts::form::{Editor, use_editor};
use crate::parts::run::Shown;
use crate::parts::table::{self, DataTable};

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let editor = use_editor();
    // A choice is known by its name, as its place changes while the search goes on.
    let picked = use_state_eq(|| None::<String>);
    let AnyReport::Tuning(report) = &shown.report else { return Html::default() };
    let names: Vec<String> = report.choices.iter().map(|choice| choice.name.clone()).collect();
    let place = names.iter().position(|name| Some(name) == picked.as_ref());
    let row = place.unwrap_or(report.winner);
    let onchoose = Callback::from(move |row: usize| picked.set(names.get(row).cloned()));
    let choice = table::Choice {
        group: format!("tuned-{}", editor.view.slug()).into(),
        row,
        onchoose: onchoose.clone(),
    };
    html! {
        <>
            { headline(&editor.work.label(), &tuning::summary(report)) }
            { verdict_card(shown, report, &editor) }
            { warnings(&report.warnings) }
            if let Some(chosen) = report.choices.get(row) {
                <Card title="Choices" subtitle="Click a row to see it.">
                    <DataTable table={Rc::new(tuning::choices_table(report))} {choice} />
                </Card>
                <div class="pair">
                    { front_card(report, row, &onchoose) }
                    { takeaway_card(report, chosen, &editor) }
                </div>
                { losers_card(chosen) }
            }
        </>
    }
}

fn verdict_card(shown: &Shown, report: &TuningReport, editor: &Editor) -> Html {
    let (class, word) = match report.advice {
        Advice::Searching => ("too-few-runs", "So far"),
        Advice::Adopt => ("holds", "Better"),
        Advice::Unclear => ("holds-in-part", "Unclear"),
        Advice::NothingBetter => ("holds-in-part", "No gain"),
        Advice::BreaksLimit => ("does-not-hold", "Past a limit"),
    };
    let spent = report.evaluations;
    let end_here = editor.on(move |scenario, _| {
        if let Some(tune) = &mut scenario.tune {
            tune.evaluations = spent.max(gridloom_schema::limits::MIN_EVALUATIONS);
        }
    });
    let actions = html! {
        if report.is_final() {
            <Download label="Save report" name="tuning-report.html" request={shown.question(Query::LogReport)} />
            { json_button(shown) }
        } else if report.winner > 0 {
            <button title="End the search here, and test its best on the held-out part" onclick={end_here}>
                { "Test it now" }
            </button>
        }
    };
    html! {
        <Card title="Verdict" {actions}>
            <p class="answer"><span class={classes!("verdict", class)}>{ word }</span>{ tuning::verdict(report) }</p>
        </Card>
    }
}

fn front_card(report: &TuningReport, row: usize, onchoose: &Callback<usize>) -> Html {
    let (scene, places) = front(report, row);
    let onclick =
        onchoose.reform(move |click| point_near(&places, click, Some(row)).unwrap_or(row));
    let (chart, actions) = clickable_figure(&scene, "trade-off", &onclick);
    html! { <Card title="Trade-off" subtitle="Click near a point to see it." {actions}>{ chart }</Card> }
}

fn losers_card(choice: &Choice) -> Html {
    let lines = tuning::losers_lines(choice);
    let breakdowns = choice.groups.iter().filter(|breakdown| breakdown.groups.len() > 1);
    html! {
        if !lines.is_empty() {
            <Card title="Who loses" subtitle={tuning::title(choice)}>
                <ul class="remarks">for line in lines { <li>{ line }</li> }</ul>
                <div class="pair long">
                    for breakdown in breakdowns {
                        <div>
                            <DataTable table={Rc::new(tuning::group_table(breakdown))}
                                caption={format!("By {}", breakdown.by)} />
                        </div>
                    }
                </div>
            </Card>
        }
    }
}
