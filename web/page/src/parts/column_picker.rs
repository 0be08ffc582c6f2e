//! Asks what each column of a table holds.

use gridloom_messages::Remedy;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::parts::form::{Editor, Look, MenuOption, Select, use_editor};
use crate::parts::run::{Interruption, Run};
use crate::state::{Action, Input};

type Rows = Vec<Vec<String>>;

/// What a column can hold, as its name in a header and its label in the menu.
///
/// The names are Slurm's, under which a spreadsheet's values can be read too. A unit is that of a bare number.
const CHOICES: [(&str, &str); 18] = [
    ("", "–"),
    ("jobid", "Job id"),
    ("submit", "Submit"),
    ("start", "Start"),
    ("end", "End"),
    ("elapsed", "Run time (seconds)"),
    ("elapsed (min)", "Run time (minutes)"),
    ("elapsed (h)", "Run time (hours)"),
    ("procs", "Processors"),
    ("timelimit", "Estimate (seconds)"),
    ("timelimitraw", "Estimate (minutes)"),
    ("timelimit (h)", "Estimate (hours)"),
    ("user", "User"),
    ("partition", "Partition"),
    ("state", "State"),
    ("priority", "Priority"),
    ("site", "Site"),
    ("wait", "Wait (seconds)"),
];

const ADVICE: &str = " Pick at least the submit time, the run time and the processors. A unit applies to bare \
    numbers: 1:30:00 and 90min are read as they stand. Slurm's TimelimitRaw is in minutes.";

/// Returns why the table's columns must be picked, and its first rows, if they must.
///
/// A wrong pick makes the run fail without a sample, so the last sample of the same table is remembered.
#[hook]
pub fn use_sample(run: &Run, editor: &Editor) -> Option<(String, Rows)> {
    let last_sample = use_mut_ref(|| None::<(Input, Rows)>);
    match run.interruption.as_ref()? {
        Interruption::Mendable(message, Remedy::Columns(rows)) => {
            last_sample.replace(Some((editor.input.clone(), rows.clone())));
            Some((message.clone(), rows.clone()))
        }
        Interruption::Unreadable(message) => {
            let (sampled, rows) = last_sample.borrow().clone()?;
            let is_same_table = sampled.files == editor.input.files
                && sampled.scenario.workload.table == editor.scenario.workload.table;
            is_same_table.then(|| (message.clone(), rows))
        }
        _ => None,
    }
}

#[derive(PartialEq, Properties)]
pub struct ColumnPickerProps {
    pub message: AttrValue,
    /// The first rows of the table, as a sample.
    pub rows: Rows,
}

#[component]
pub fn ColumnPicker(ColumnPickerProps { message, rows }: &ColumnPickerProps) -> Html {
    let editor = use_editor();
    let names = use_state(|| earlier_picks(&editor));
    let card = use_node_ref();
    use_effect_with(card.clone(), |card| {
        if let Some(card) = card.cast::<Element>() {
            card.scroll_into_view_with_bool(false);
        }
    });
    let set_names = names.setter();
    let paste = move |event: Event| {
        let text = event.target_unchecked_into::<HtmlInputElement>().value();
        set_names.set(text.split([',', '|']).map(|name| name.trim().into()).collect());
    };
    let chosen = (*names).clone();
    let read_table = editor.on(move |scenario, _| scenario.workload.columns.clone_from(&chosen));
    let go_back = editor.dispatch.reform(|_| Action::GoBack);
    html! {
        <section ref={card} class="card picker" aria-label="Columns">
            <header><h3>{ "What does each column hold?" }</h3></header>
            <p class="caption" role="alert">{ message }{ ADVICE }</p>
            <div class="table-frame" tabindex="0">
                <table>
                    <thead><tr>{ for (0..rows[0].len()).map(|column| column_menu(&names, column)) }</tr></thead>
                    <tbody>
                        for row in rows { <tr>for cell in row { <td>{ format!("{cell:.24}") }</td> }</tr> }
                    </tbody>
                </table>
            </div>
            <div class="chart-controls">
                <div class="field wide">
                    <label>
                        <span>{ "Or paste their names" }</span>
                        <input type="text" spellcheck="false" value={names.join(",")} onchange={paste} />
                    </label>
                    <p class="hint">{ "Such as the list that sacct was given." }</p>
                </div>
                <div class="buttons">
                    <button class="primary" onclick={read_table}>{ "Read the table" }</button>
                    if editor.view_state().can_go_back() { <button onclick={go_back}>{ "Go back" }</button> }
                </div>
            </div>
        </section>
    }
}

/// After "Pick the columns again", the menus start from the picks with which the same table last ran.
fn earlier_picks(editor: &Editor) -> Vec<String> {
    let present = &editor.scenario.workload.columns;
    match &editor.view_state().last_good {
        Some(good) if present.is_empty() && good.input.files == editor.work.input.files => {
            good.scenario().workload.columns.clone()
        }
        _ => present.clone(),
    }
}

/// Shows the menu at the head of one column. A pasted name that is not among the choices is its last option.
fn column_menu(names: &UseStateHandle<Vec<String>>, column: usize) -> Html {
    let name = names.get(column).cloned().unwrap_or_default();
    let known = CHOICES.iter().position(|(known, _)| known.eq_ignore_ascii_case(&name));
    let mut options: Vec<_> = CHOICES.iter().map(|&(_, label)| MenuOption::plain(label)).collect();
    if known.is_none() {
        options.push(MenuOption::plain(name));
    }
    let chosen = known.unwrap_or(CHOICES.len());
    let names = names.clone();
    let onchoose = move |choice: usize| {
        let mut edited = (*names).clone();
        if edited.len() <= column {
            edited.resize(column + 1, String::new());
        }
        if let Some(&(name, _)) = CHOICES.get(choice) {
            edited[column] = name.into();
        }
        names.set(edited);
    };
    let label = format!("Column {}", column + 1);
    html! { <th scope="col"><Select look={Look::Bare} {label} {options} {chosen} {onchoose} /></th> }
}
