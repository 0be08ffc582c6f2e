//! What stands above a result: progress, errors, and why it is out of date.

use gridloom_base::text::counted;
use gridloom_messages::Remedy;
use yew::prelude::*;

use crate::parts::column_picker::ColumnPicker;
use crate::parts::form::use_editor;
use crate::parts::run::Run;
use crate::parts::services::use_services;
use crate::state::Action;

#[derive(PartialEq, Properties)]
pub struct RunStatusProps {
    pub run: Run,
}

/// Progress, errors, and why the result on screen is not that of the settings.
#[component]
pub fn RunStatus(RunStatusProps { run }: &RunStatusProps) -> Html {
    let editor = use_editor();
    let services = use_services();
    let dismiss = services.dispatch.reform(|_| Action::Error(None));
    let stale_note =
        if run.shown.is_some() { " The result below is from earlier settings." } else { "" };
    let keep_first =
        |jobs| editor.on(move |scenario, _| scenario.workload.window.first = Some(jobs));
    html! {
        <>
            if let Some(error) = &editor.error {
                <div class="notice error" role="alert">
                    <p>{ error }</p>
                    <button class="quiet" aria-label="Dismiss" onclick={dismiss}>{ "✕" }</button>
                </div>
            }
            if let Some(progress) = &run.progress {
                <div class="status" role="status">
                    <span>{ &progress.stage }</span>
                    <progress aria-label="Progress" value={progress.done.to_string()} />
                    if run.is_current && editor.scenario.study.is_none() {
                        <button onclick={run.stop_and_keep.reform(|_| ())}>{ "Stop and keep" }</button>
                    } else {
                        <button onclick={run.cancel.reform(|_| ())}>{ "Cancel" }</button>
                    }
                </div>
            } else if let Some((message, Remedy::Columns(rows))) = run.mendable.clone() {
                <ColumnPicker {message} {rows} />
            } else if let Some((message, Remedy::First(first))) = run.mendable.clone() {
                <div class="notice info" role="status">
                    <p>{ message }{ stale_note }</p>
                    <button class="primary" onclick={keep_first(first)}>
                        { format!("Use the first {}", counted(first, "job")) }
                    </button>
                </div>
            } else if let Some(obstacle) = &run.obstacle {
                <div class="notice info" role="status"><p>{ obstacle }{ stale_note }</p></div>
            } else if !run.is_current {
                <div class="notice info" role="status">
                    <p>{ "The run did not finish." }{ stale_note }</p>
                    <button onclick={run.restart.reform(|_| ())}>{ "Run again" }</button>
                </div>
            }
        </>
    }
}
