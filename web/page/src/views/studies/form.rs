use gridloom_schema::Named;
use gridloom_schema::message::Request;
use gridloom_schema::scenario::{Axis, Paper, Study, Sweep};
use yew::prelude::*;

use crate::app::use_services;
use crate::draft::Action;
use crate::files::drop_zone;
use crate::form::{
    Bound, Editor, ExampleMenu, Look, Section, Select, TextField, part, typing, use_editor,
};
use crate::views::View;

#[component]
pub fn StudyForm() -> Html {
    let (editor, services) = (use_editor(), use_services());
    let set = editor.on(|scenario, study| scenario.study = Some(study));
    let study: Bound<Study> = Bound {
        value: editor.scenario.study.clone().unwrap_or_default(),
        setting: "study".into(),
        set,
    };
    let paper = |&paper: &Paper| {
        let services = services.clone();
        html! { <button onclick={move |_| services.open_scenario(Request::Paper(paper))}>{ paper.summary() }</button> }
    };
    let input = editor.input.clone();
    let edit_base = services
        .dispatch
        .reform(move |_| Action::Adopt(input.clone().edited(|scenario| scenario.study = None)));
    let (logs, sweeps) =
        (study.value.named_logs(), study.part(".sweeps", |study| &mut study.sweeps));
    html! {
        <>
            <Section title="Repeat a paper">
                <div class="menu">{ for Paper::ALL.iter().map(paper) }</div>
                <ExampleMenu />
            </Section>
            <Section title="Study">
                if study.value.quick.is_some() {
                    { study.part(".full", |study| &mut study.full).check("Full size", "As in the paper. It can take many minutes.") }
                }
                if !logs.is_empty() {
                    { study.part(".logs", |study| &mut study.logs).check("Real logs", "From the Parallel Workloads Archive, in place of generated jobs.") }
                    { drop_zone(&[], "log", "All at once, or one by one.") }
                    <p class="hint">{ logs.join(", ") }</p>
                }
                <div class="buttons">
                    <button onclick={edit_base}>{ format!("Open its settings in {}", View::of(editor.scenario.command).label()) }</button>
                </div>
                <p class="hint">{ "Any view's \"Sweep these settings\" starts a study from there." }</p>
            </Section>
            for index in 0..sweeps.value.len() {
                { sweep(&editor, &sweeps.part(&format!("[{index}]"), move |sweeps| &mut sweeps[index])) }
            }
        </>
    }
}

fn sweep(editor: &Editor, sweep: &Bound<Sweep>) -> Html {
    let axes = sweep.part(".vary", |sweep| &mut sweep.vary);
    let mut offers = Axis::suggestions(&editor.scenario);
    offers.retain(|offer| axes.value.iter().all(|axis| axis.key != offer.key));
    let labels =
        ["Vary a setting…"].into_iter().chain(offers.iter().map(|offer| offer.key.as_str()));
    let options: Vec<_> =
        labels.map(|label| (label.to_owned().into(), AttrValue::default())).collect();
    let onchoose = part(&axes.value, &axes.set, move |axes, index: usize| {
        axes.extend(index.checked_sub(1).map(|index| offers[index].clone()))
    });
    let quick = editor.scenario.study.as_ref().and_then(Study::quick_in_force);
    let hint = match quick {
        Some(quick) => format!("At the quick size, at most {}.", quick.repeats),
        None => {
            "Each has the next seed. A fixed log differs only if it is shaken or resampled.".into()
        }
    };
    html! {
        <Section title={if sweep.value.name.is_empty() { "Sweep".into() } else { sweep.value.name.clone() }}>
            for index in 0..axes.value.len() { { axis(&axes, index) } }
            <Select label="Vary a setting" look={Look::Bare} {options} chosen=0 {onchoose} />
            { sweep.part(".repeats", |sweep| &mut sweep.repeats).field("Repeats", "", hint) }
            { sweep.part(".metrics", |sweep| &mut sweep.metrics).field_or("the usual", "Rank by", "", "Metrics, such as mean_wait, makespan.") }
        </Section>
    }
}

fn axis(axes: &Bound<Vec<Axis>>, index: usize) -> Html {
    let axis = axes.part(&format!("[{index}]"), move |axes| &mut axes[index]);
    let (key, name) = (axis.part(".key", |axis| &mut axis.key), axis.value.key.clone());
    html! {
        <div class="axis">
            <TextField look={Look::Above} label="Setting" value={key.value} setting={key.setting} ontype={typing(|text| Ok(text.trim().into()), key.set)} />
            <button class="quiet" aria-label={format!("Stop varying {name}")} onclick={axes.on_click(move |axes| drop(axes.remove(index)))}>{ "✕" }</button>
            if axis.value.cases.is_empty() {
                <TextField look={Look::Above} label="Values" value={axis.value.text()} setting={format!("{}.values", axis.setting)}
                    hint="A list, or a range such as 1 to 9 by 2." ontype={typing(move |text| Axis::typed(&name, text), axis.set)} />
            } else {
                <p class="hint">{ format!("Its cases are {}.", axis.value.text()) }</p>
            }
        </div>
    }
}
