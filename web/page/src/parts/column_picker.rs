//! Asks what each column of a table holds.

use yew::prelude::*;

use crate::parts::form::{Look, MenuOption, Select, TextField, typing, use_editor};
use crate::parts::services::use_services;
use crate::state::Action;

/// What a column can hold, as its name in a header and its label in the menu.
///
/// The names are Slurm's, under which a spreadsheet's values can be read too.
const CHOICES: [(&str, &str); 14] = [
    ("", "–"),
    ("jobid", "Job id"),
    ("submit", "Submit"),
    ("start", "Start"),
    ("end", "End"),
    ("elapsed", "Run time"),
    ("procs", "Processors"),
    ("timelimit", "Estimate"),
    ("user", "User"),
    ("partition", "Partition"),
    ("state", "State"),
    ("priority", "Priority"),
    ("site", "Site"),
    ("wait", "Wait"),
];

#[derive(PartialEq, Properties)]
pub struct ColumnPickerProps {
    pub message: AttrValue,
    /// The first rows of the table, as a sample.
    pub rows: Vec<Vec<String>>,
}

#[component]
pub fn ColumnPicker(ColumnPickerProps { message, rows }: &ColumnPickerProps) -> Html {
    let editor = use_editor();
    let services = use_services();
    let names = use_state(|| editor.scenario.workload.columns.clone());
    let set_names = names.setter();
    let ontype = typing(
        |text| Ok(text.split([',', '|']).map(|name| name.trim().into()).collect()),
        Callback::from(move |typed| set_names.set(typed)),
    );
    let chosen = (*names).clone();
    let read_table = editor.on(move |scenario, _| scenario.workload.columns.clone_from(&chosen));
    let go_back = services.dispatch.reform(|_| Action::Abandoned(None));
    html! {
        <section class="card picker" aria-label="Columns">
            <header><h3>{ "What does each column hold?" }</h3></header>
            <p class="caption" role="alert">
                { message }{ " Pick at least the submit time, the run time and the processors." }
            </p>
            <div class="table-frame" tabindex="0">
                <table>
                    <thead><tr>{ for (0..rows[0].len()).map(|column| column_menu(&names, column)) }</tr></thead>
                    <tbody>
                        for row in rows { <tr>for cell in row { <td>{ format!("{cell:.24}") }</td> }</tr> }
                    </tbody>
                </table>
            </div>
            <div class="chart-controls">
                <TextField look={Look::Above} label="Or paste their names" value={names.join(",")}
                    hint="Such as the list that sacct was given." {ontype} />
                <div class="buttons">
                    <button class="primary" onclick={read_table}>{ "Read the table" }</button>
                    <button onclick={go_back}>{ "Go back" }</button>
                </div>
            </div>
        </section>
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
