//! The Studies view's settings: a paper to repeat, or the sweeps of the user's own study.

use gridloom_messages::Request;
use gridloom_schema::Named;
use gridloom_schema::scenario::{Axis, InputKind, Paper, Study, Sweep};
use yew::prelude::*;

use crate::parts::files::drop_zone;
use crate::parts::form::{Bound, Editor, ExampleMenu, Section, bind, use_editor};
use crate::parts::services::use_services;
use crate::state::Action;
use crate::state::View;
use crate::views::axes::axes_fields;
use crate::views::cluster::site_files;
use crate::views::grid::random_window_field;

#[component]
pub fn StudyForm() -> Html {
    let editor = use_editor();
    let services = use_services();
    let set = editor.on(|scenario, study| scenario.study = Some(study));
    let study: Bound<Study> = Bound {
        value: editor.scenario.study.clone().unwrap_or_default(),
        setting: "study".into(),
        set,
    };
    let paper_button = |&paper: &Paper| {
        let services = services.clone();
        let onclick = move |_| services.open_scenario(Request::Paper(paper));
        html! { <button {onclick}>{ paper.summary() }</button> }
    };
    let edit_base = editor.dispatch.reform(|_| Action::OpenStudySettings);
    let base_view = View::of(editor.scenario.command);
    let logs = study.value.named_logs();
    let is_full_size = study.part(".full", |study| &mut study.full);
    let uses_logs = study.part(".logs", |study| &mut study.logs);
    let sweeps = study.part(".sweeps", |study| &mut study.sweeps);
    html! {
        <>
            <Section title="Repeat a paper">
                <div class="menu">{ for Paper::ALL.iter().map(paper_button) }</div>
                <ExampleMenu />
            </Section>
            <Section title="Study">
                if study.value.quick.is_some() {
                    { is_full_size.check("Full size", "As in the paper. It can take many minutes.") }
                }
                if !logs.is_empty() {
                    { uses_logs.check("Real logs", "From the Parallel Workloads Archive, in place of generated jobs.") }
                    { drop_zone(&[], "log", "All at once, or one by one.") }
                    <p class="hint">{ logs.join(", ") }</p>
                } else {
                    { own_input(&editor) }
                }
                <div class="buttons">
                    <button onclick={edit_base}>{ format!("Open its settings in {}", base_view.label()) }</button>
                </div>
                <p class="hint">
                    { "\"Sweep these settings\" brings them back here. In any view, it starts a study." }
                </p>
            </Section>
            for index in 0..sweeps.value.len() {
                { sweep_section(&editor, &sweeps.part(&format!("[{index}]"), move |sweeps| &mut sweeps[index])) }
            }
        </>
    }
}

/// Names the file that the study runs on, and offers what makes a fixed log's repeats differ.
fn own_input(editor: &Editor) -> Html {
    let files = editor.scenario.input_files();
    match editor.work.input_kind() {
        InputKind::Workflow => drop_zone(&files, "workflow", "In place of the generated one."),
        InputKind::Cluster => site_files(editor),
        InputKind::Tasks => drop_zone(&files, "table of tasks", "In place of the generated ones."),
        InputKind::Trace => html! {
            <>
                { drop_zone(&files, "log", "In place of these jobs.") }
                { bind!(editor, workload.shake)
                    .field_or("none", "Shake", "", "Each submit moves by up to this much, so that repeats differ.") }
                { random_window_field(editor) }
            </>
        },
    }
}

fn sweep_section(editor: &Editor, sweep: &Bound<Sweep>) -> Html {
    let axes = sweep.part(".vary", |sweep| &mut sweep.vary);
    let repeats = sweep.part(".repeats", |sweep| &mut sweep.repeats);
    let quick = editor.scenario.study.as_ref().and_then(Study::quick_in_force);
    let repeats_hint = match quick {
        Some(quick) => format!("At the quick size, at most {}.", quick.repeats),
        None => {
            "Each has the next seed. A fixed log differs only by a random window, a shake or resampling.".into()
        }
    };
    let title = if sweep.value.name.is_empty() { "Sweep".into() } else { sweep.value.name.clone() };
    html! {
        <Section {title}>
            { axes_fields(&axes, Axis::suggestions(&editor.scenario)) }
            { repeats.field("Repeats", "", repeats_hint) }
            { super::ranking_form::ranking_fields(sweep) }
        </Section>
    }
}
