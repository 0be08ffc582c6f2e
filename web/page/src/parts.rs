//! Pieces that every view's results are made of.

use gridloom_schema::report::Warning;
use yew::prelude::*;

use crate::app::use_services;
use crate::draft::Action;
use crate::run::Run;

#[derive(PartialEq, Properties)]
pub struct CardProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub subtitle: AttrValue,
    #[prop_or_default]
    pub actions: Html,
    pub children: Html,
}

#[component]
pub fn Card(props: &CardProps) -> Html {
    html! {
        <section class="card" aria-label={&props.title}>
            <header>
                <h3>{ &props.title }</h3>
                <span class="faint">{ &props.subtitle }</span>
                <span class="spacer" />
                <div class="buttons">{ props.actions.clone() }</div>
            </header>
            { props.children.clone() }
        </section>
    }
}

pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> Html {
    let fact =
        |(label, value): (&str, String)| html! { <div><dt>{ label }</dt><dd>{ value }</dd></div> };
    html! { <dl class="facts">{ for facts.into_iter().map(fact) }</dl> }
}

pub fn warnings(warnings: &[Warning]) -> Html {
    html! {
        if !warnings.is_empty() {
            <ul class="warnings" aria-label="Warnings">
                for warning in warnings { <li>{ &warning.message }</li> }
            </ul>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct RunStatusProps {
    pub run: Run,
    pub error: Option<AttrValue>,
    /// Why the settings cannot run.
    pub obstacle: Option<AttrValue>,
}

/// Progress, errors, and why the result on screen is not that of the settings.
#[component]
pub fn RunStatus(RunStatusProps { run, error, obstacle }: &RunStatusProps) -> Html {
    let dismiss = use_services().dispatch.reform(|_| Action::Error(None));
    let kept = if run.shown.is_some() { " The result below is from earlier settings." } else { "" };
    html! {
        <>
            if let Some(error) = error {
                <div class="notice error" role="alert">
                    <p>{ error }</p>
                    <button class="quiet" aria-label="Dismiss" onclick={dismiss}>{ "✕" }</button>
                </div>
            }
            if let Some(progress) = &run.progress {
                <div class="status" role="status">
                    <span>{ &progress.stage }</span>
                    <progress aria-label="Progress" value={progress.done.to_string()} />
                    <button onclick={run.cancel.reform(|_| ())}>{ "Cancel" }</button>
                </div>
            } else if let Some(obstacle) = obstacle {
                <div class="notice info" role="status"><p>{ obstacle }{ kept }</p></div>
            } else if !run.is_current {
                <div class="notice info" role="status">
                    <p>{ "The run did not finish." }{ kept }</p>
                    <button onclick={run.restart.reform(|_| ())}>{ "Run again" }</button>
                </div>
            }
        </>
    }
}
