//! The button that starts a search, and the search's settings.

use gridloom_schema::scenario::{Axis, Cluster, Command, Tune};
use gridloom_schema::{Metric, Named, Scenario};
use yew::prelude::*;

use crate::parts::form::{
    Bound, Editor, Look, MenuOption, More, Section, Select, TextField, Typed, mistake_line, typing,
};
use crate::views::axes::axes_fields;

const LIMITS_HINT: &str =
    "Such as max_wait<=1.5x of the baseline, or p95_wait<=12h. Part several with commas.";
const EVALUATIONS_HINT: &str =
    "Each replays the part that the search sees. With more, it goes on from where it ended.";

pub fn tune_section(editor: &Editor) -> Html {
    let body = match editor.scenario.tune.clone() {
        Some(value) => {
            let set = editor.on(|scenario, tune| scenario.tune = Some(tune));
            fields(editor, &Bound { value, setting: "tune".into(), set })
        }
        None => {
            let onclick = editor.on(|scenario, _| scenario.tune = Some(Tune::default()));
            html! {
                <>
                    <p class="hint">{ invitation(&editor.scenario) }</p>
                    <div class="buttons"><button {onclick}>{ "Tune" }</button></div>
                </>
            }
        }
    };
    html! { <Section title="Tune">{ body }</Section> }
}

fn invitation(scenario: &Scenario) -> &'static str {
    if scenario.command == Command::Cluster {
        "Search for better weights and backfill parameters, and test them on jobs that the search never saw."
    } else {
        "Search for a policy that beats the first strategy, and test it on jobs that the search never saw."
    }
}

fn fields(editor: &Editor, tune: &Bound<Tune>) -> Html {
    let limits = tune.part(".limits", |tune| &mut tune.limits);
    let held_out = tune.part(".held_out", |tune| &mut tune.held_out);
    let evaluations = tune.part(".evaluations", |tune| &mut tune.evaluations);
    let axes = tune.part(".vary", |tune| &mut tune.vary);
    let leave = editor.on(|scenario, _| scenario.tune = None);
    html! {
        <>
            <p class="hint">{ invitation(&editor.scenario) }</p>
            { metric_menu(tune.part(".metric", |tune| &mut tune.metric), &editor.scenario) }
            { mistake_line(editor.mistake("tune.metric")) }
            <TextField look={Look::Above} label="Limits" placeholder="none" hint={LIMITS_HINT}
                value={limits.value.show()} setting={limits.setting} ontype={typing(Typed::read, limits.set)} />
            { held_out.field("Held out", "", "The share of the jobs, at the end, that the search never sees.") }
            { evaluations.field("Evaluations", "", EVALUATIONS_HINT) }
            <More title="Search other settings" in_use={!axes.value.is_empty()}>
                { axes_fields(&axes, offers(&editor.scenario)) }
                <p class="hint">{ "If you name any, only those are searched." }</p>
            </More>
            <div class="buttons"><button onclick={leave}>{ "Leave tuning" }</button></div>
        </>
    }
}

fn metric_menu(metric: Bound<Metric>, scenario: &Scenario) -> Html {
    let is_offered = |&other: &Metric| other == metric.value || Tune::measures(other, scenario);
    let metrics: Vec<Metric> = Metric::ALL.iter().copied().filter(is_offered).collect();
    let options: Vec<_> = metrics.iter().map(|metric| MenuOption::plain(metric.label())).collect();
    let chosen = metrics.iter().position(|&offered| offered == metric.value).unwrap_or(0);
    let onchoose = metric.set.reform(move |index: usize| metrics[index]);
    html! { <Select label="Improve" {options} {chosen} {onchoose} /> }
}

/// Lists settings that are worth a search, each with some values.
fn offers(scenario: &Scenario) -> Vec<Axis> {
    if scenario.command == Command::Cluster {
        let mut offers = Axis::suggestions(scenario);
        offers.retain(|axis| Cluster::is_slurm_key(&axis.key));
        return offers;
    }
    let mut lines = vec!["strategies=EASY,SJBF,SAF,WFP3,EASY++".to_owned()];
    if let Some(name) = scenario.strategies.first().and_then(|strategy| strategy.local().own()) {
        lines.push(format!("policies.{name}.reservations=1,2,4,8"));
        lines.push(format!("policies.{name}.starve_after=1h,6h,1d,4d"));
    }
    lines.iter().filter_map(|line| line.parse().ok()).collect()
}
