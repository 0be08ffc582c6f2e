//! What stands above a result: progress, errors, and why it is out of date.

use gloo::timers::callback::Interval;
use gridloom_base::text::counted;
use gridloom_messages::Remedy;
use gridloom_present::pace::{Pace, long_run_notice};
use js_sys::Date;
use yew::prelude::*;

use crate::parts::column_picker::{ColumnPicker, use_sample};
use crate::parts::form::{Editor, use_editor};
use crate::parts::run::{Interruption, Run};
use crate::state::Action;

/// The pace is looked at this often, even if the run reports nothing.
const WATCHING_MILLIS: u32 = 250;

#[derive(PartialEq, Properties)]
pub struct RunStatusProps {
    pub run: Run,
}

#[component]
pub fn RunStatus(RunStatusProps { run }: &RunStatusProps) -> Html {
    let editor = use_editor();
    if let Some((message, rows)) = use_sample(run, &editor) {
        return html! { <ColumnPicker {message} {rows} /> };
    }
    let is_stale = run.shown.is_some() && !run.is_current;
    let stale_note = if is_stale { " The result below is from earlier settings." } else { "" };
    let status = if let Some(mistake) = unreadable_text(&editor) {
        notice(format!("{mistake}{stale_note}"), Html::default())
    } else if editor.view_state().has_pending_text() {
        html! { <div class="status" role="status"><span>{ "It runs when you pause, or press Enter." }</span></div> }
    } else if run.progress.is_some() {
        html! { <RunProgress run={run.clone()} /> }
    } else if let Some(obstacle) = obstacle(&editor) {
        notice(format!("{obstacle}{stale_note}"), go_back(&editor))
    } else if let Some(interruption) = &run.interruption {
        interrupted(interruption, run, &editor, stale_note)
    } else {
        Html::default()
    };
    html! { <div class="run-status">{ status }{ stand_ins(&editor) }</div> }
}

fn notice(text: String, button: Html) -> Html {
    html! { <div class="notice info" role="status"><p>{ text }</p>{ button }</div> }
}

fn unreadable_text(editor: &Editor) -> Option<String> {
    let mut drafts = editor.view_state().drafts.values();
    let draft = drafts.find(|draft| draft.mistake.is_some())?;
    if draft.text.trim().is_empty() {
        return Some("A field that needs a value is empty.".into());
    }
    Some(format!("The field that holds \"{:.40}\" cannot be read.", draft.text))
}

/// Says why the settings cannot run, if they cannot.
fn obstacle(editor: &Editor) -> Option<String> {
    if let Some(mistake) = editor.mistakes.first() {
        return Some(mistake.message.clone());
    }
    let name = editor.input.missing_file()?;
    Some(format!("This scenario runs on {name}. Drop that file on the page."))
}

fn go_back(editor: &Editor) -> Html {
    let onclick = editor.dispatch.reform(|_| Action::GoBack);
    html! {
        if editor.view_state().can_go_back() {
            <button title="Return to the last settings that ran" {onclick}>{ "Go back" }</button>
        }
    }
}

#[component]
fn RunProgress(RunStatusProps { run }: &RunStatusProps) -> Html {
    let editor = use_editor();
    let done = run.progress.as_ref().map_or(0.0, |progress| progress.done);
    let watch = use_mut_ref(Watch::new);
    watch.borrow_mut().note(done);
    let redraw = use_force_update();
    use_effect_with((), move |()| {
        let ticks = Interval::new(WATCHING_MILLIS, move || redraw.force_update());
        move || drop(ticks)
    });

    let Some(progress) = &run.progress else { return Html::default() };
    let pace = &watch.borrow().pace;
    let is_one_run = editor.scenario.study.is_none() && editor.scenario.tune.is_none();
    let has_best_so_far = run.is_current && is_one_run;
    html! {
        <>
            <div class="status" role="status">
                <span>{ &progress.stage }</span>
                <progress aria-label="Progress" value={progress.done.to_string()} />
                <span aria-hidden="true">{ pace.outlook().words() }</span>
                if has_best_so_far {
                    <button onclick={run.stop_and_keep.reform(|_| ())}>{ "Stop and keep" }</button>
                } else {
                    <button onclick={run.cancel.reform(|_| ())}>{ "Cancel" }</button>
                }
            </div>
            if pace.is_long() {
                <p class="notice info long-run">{ long_run_notice(&editor.scenario, false) }</p>
            }
        </>
    }
}

/// Times the stage that a run is in.
struct Watch {
    began_millis: f64,
    done: f64,
    pace: Pace,
}

impl Watch {
    fn new() -> Self {
        Self { began_millis: Date::now(), done: 0.0, pace: Pace::default() }
    }

    /// Progress falls back when a new run begins, or when a run has read its files.
    fn note(&mut self, done: f64) {
        if done < self.done / 2.0 {
            *self = Self::new();
        }
        self.done = done;
        self.pace.note((Date::now() - self.began_millis) / 1000.0, done);
    }
}

fn interrupted(interruption: &Interruption, run: &Run, editor: &Editor, stale_note: &str) -> Html {
    let restart = |label| html! { <button onclick={run.restart.reform(|_| ())}>{ label }</button> };
    match interruption {
        Interruption::Cancelled(parts) if parts.is_empty() => {
            notice(format!("The run was cancelled.{stale_note}"), restart("Run again"))
        }
        Interruption::Cancelled(parts) => {
            let kept = counted(parts.len() as u64, "run");
            notice(
                format!("Cancelled, with {kept} done and kept.{stale_note}"),
                restart("Continue"),
            )
        }
        &Interruption::Mendable(ref message, Remedy::First(jobs)) => {
            let onclick = editor.on(move |scenario, _| scenario.workload.window.first = Some(jobs));
            let label = format!("Use the first {}", counted(jobs, "job"));
            notice(
                format!("{message}{stale_note}"),
                html! { <button class="primary" {onclick}>{ label }</button> },
            )
        }
        Interruption::Failed(message)
        | Interruption::Unreadable(message)
        | Interruption::Mendable(message, Remedy::Columns(_)) => html! {
            <div class="notice error" role="alert">
                <p>{ message }{ stale_note }</p>
                { go_back(editor) }
                { restart("Run again") }
            </div>
        },
    }
}

/// A link names a file, and a kept file of that name may well be another one.
fn stand_ins(editor: &Editor) -> Html {
    let names = editor.state.files.stand_ins(&editor.work.input);
    html! {
        if !names.is_empty() {
            <p class="notice info">
                { format!("This runs on the {} that you opened earlier. ", names.join(", ")) }
                { "Drop another to replace it." }
            </p>
        }
    }
}
