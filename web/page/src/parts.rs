//! Pieces that every view's results are made of.

use gridloom_base::text::counted;
use gridloom_messages::Remedy;
use gridloom_present::Table;
use gridloom_schema::report::{Column, Warning};
use yew::prelude::*;

use crate::app::use_services;
use crate::column_picker::ColumnPicker;
use crate::form::use_editor;
use crate::run::Run;
use crate::view_state::Action;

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
    let save = {
        let node = node.clone();
        let title = props.title.clone();
        move |_| {
            if let Some(card) = node.cast() {
                crate::export::save_tables(&card, &title);
            }
        }
    };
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

/// Shows a list of labels, each with its value.
pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> Html {
    html! {
        <dl class="facts">
            for (label, value) in facts { <div><dt>{ label }</dt><dd>{ value }</dd></div> }
        </dl>
    }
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

/// Shows a table of text. Each row is its heading and its other cells.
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

/// Shows a button for each of a few choices, with the chosen one pressed.
pub fn switch<T: Copy + PartialEq + 'static>(
    choices: impl IntoIterator<Item = (T, &'static str)>,
    chosen: T,
    set: &Callback<T>,
) -> Html {
    let button = |(choice, label): (T, &'static str)| {
        let is_pressed = (choice == chosen).to_string();
        html! { <button aria-pressed={is_pressed} onclick={set.reform(move |_| choice)}>{ label }</button> }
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

/// Shows a table of runs, in which the user picks the one to chart.
///
/// `strategy_of` gives the name and the summary of a run's strategy. The last column holds words, and is given by
/// its heading and the function that writes its cells.
pub fn run_table<R>(
    runs: &[R],
    columns: &[Column<R>],
    strategy_of: fn(&R) -> (&'static str, &'static str),
    (last_heading, last_cell): (&'static str, &dyn Fn(&R) -> String),
    chosen: usize,
    onchoose: &Callback<usize>,
) -> Html {
    let row = |(index, run): (usize, &R)| {
        let (name, summary) = strategy_of(run);
        let is_chosen = index == chosen;
        html! {
            <tr class={classes!("choosable", is_chosen.then_some("chosen"))} data-strategy={name}
                onclick={onchoose.reform(move |_| index)}>
                <th scope="row" title={summary}>
                    <label><input type="radio" name={last_heading} checked={is_chosen} />{ name }</label>
                </th>
                for column in columns {
                    <td title={column.summary} data-metric={column.key} data-value={(column.value)(run).to_string()}>
                        { column.text(run) }
                    </td>
                }
                <td>{ last_cell(run) }</td>
            </tr>
        }
    };
    html! {
        <div class="table-frame" tabindex="0">
            <table>
                <thead><tr>
                    <th scope="col">{ "Strategy" }</th>
                    for column in columns { <th scope="col" title={column.summary}>{ column.label }</th> }
                    <th scope="col">{ last_heading }</th>
                </tr></thead>
                <tbody>{ for runs.iter().enumerate().map(row) }</tbody>
            </table>
        </div>
    }
}

/// Folds the table of a chart's figures away under the chart.
pub fn as_table(table: Html) -> Html {
    html! { <details class="as-table"><summary>{ "As a table" }</summary>{ table }</details> }
}
