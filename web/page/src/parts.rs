//! Pieces that every view's results are made of.

use gridloom_base::text::counted;
use gridloom_present::Table;
use gridloom_schema::message::Remedy;
use gridloom_schema::report::{Column, Warning};
use yew::prelude::*;

use crate::app::use_services;
use crate::column_picker::ColumnPicker;
use crate::draft::Action;
use crate::form::use_editor;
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
    let node = use_node_ref();
    let (card, title) = (node.clone(), props.title.clone());
    let save =
        move |_| card.cast().iter().for_each(|card| crate::export::save_tables(card, &title));
    html! {
        <section ref={node} class="card" aria-label={&props.title}>
            <header>
                <h3>{ &props.title }</h3>
                <span class="faint">{ &props.subtitle }</span>
                <span class="spacer" />
                <div class="buttons">
                    { props.actions.clone() }
                    <button class="save-table" title="Download this table" onclick={save}>{ "CSV" }</button>
                </div>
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

pub fn headline(title: &str, summary: &str) -> Html {
    html! { <div class="headline"><h2>{ title }</h2><p class="faint">{ summary }</p></div> }
}

/// A table of text. Each row begins with its heading.
pub fn plain_table<'a>(
    headings: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = (String, Vec<String>)>,
) -> Html {
    html! {
        <div class="table-frame" tabindex="0">
            <table>
                <thead><tr>for heading in headings { <th scope="col">{ heading }</th> }</tr></thead>
                <tbody>
                    for (heading, cells) in rows {
                        <tr><th scope="row">{ heading }</th>for cell in cells { <td>{ cell }</td> }</tr>
                    }
                </tbody>
            </table>
        </div>
    }
}

/// Shows a table that the command line shows too.
pub fn text_table(Table { headings, rows }: Table) -> Html {
    let rows = rows.into_iter().map(|row| (row.name, row.cells));
    plain_table(headings.iter().map(String::as_str), rows)
}

/// One of a few choices, all in sight.
pub fn switch<T: Copy + PartialEq + 'static>(
    choices: impl IntoIterator<Item = (T, &'static str)>,
    chosen: T,
    set: &Callback<T>,
) -> Html {
    let button = |(choice, label): (T, &'static str)| {
        html! {
            <button aria-pressed={(choice == chosen).to_string()} onclick={set.reform(move |_| choice)}>{ label }</button>
        }
    };
    choices.into_iter().map(button).collect()
}

#[derive(PartialEq, Properties)]
pub struct RunStatusProps {
    pub run: Run,
}

/// Progress, errors, and why the result on screen is not that of the settings.
#[component]
pub fn RunStatus(RunStatusProps { run }: &RunStatusProps) -> Html {
    let (editor, dismiss) = (use_editor(), use_services().dispatch.reform(|_| Action::Error(None)));
    let kept = if run.shown.is_some() { " The result below is from earlier settings." } else { "" };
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
                    <p>{ message }{ kept }</p>
                    <button class="primary" onclick={editor.on(move |scenario, _| scenario.workload.window.first = Some(first))}>
                        { format!("Use the first {}", counted(first, "job")) }
                    </button>
                </div>
            } else if let Some(obstacle) = &run.obstacle {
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

/// A table of runs, one of which is charted. `last` is a column of words, by its heading.
pub fn run_table<R>(
    runs: &[R],
    columns: &[Column<R>],
    name: fn(&R) -> (&'static str, &'static str),
    last: (&'static str, &dyn Fn(&R) -> String),
    chosen: usize,
    onchoose: &Callback<usize>,
) -> Html {
    html! {
        <div class="table-frame" tabindex="0">
            <table>
                <thead><tr>
                    <th scope="col">{ "Strategy" }</th>
                    for column in columns { <th scope="col" title={column.summary}>{ column.label }</th> }
                    <th scope="col">{ last.0 }</th>
                </tr></thead>
                <tbody>
                    for (index, run) in runs.iter().enumerate() {
                        <tr class={classes!("choosable", (index == chosen).then_some("chosen"))} data-strategy={name(run).0} onclick={onchoose.reform(move |_| index)}>
                            <th scope="row" title={name(run).1}><label><input type="radio" name={last.0} checked={index == chosen} />{ name(run).0 }</label></th>
                            for column in columns {
                                <td title={column.summary} data-metric={column.key} data-value={(column.value)(run).to_string()}>{ column.text(run) }</td>
                            }
                            <td>{ last.1(run) }</td>
                        </tr>
                    }
                </tbody>
            </table>
        </div>
    }
}

/// A chart's figures, folded away under it.
pub fn as_table(table: Html) -> Html {
    html! { <details class="as-table"><summary>{ "As a table" }</summary>{ table }</details> }
}
