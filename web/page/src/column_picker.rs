//! Asks what each column of a table holds.

use yew::prelude::*;

use crate::app::use_services;
use crate::draft::Action;
use crate::form::{Look, Select, TextField, typing, use_editor};

/// Each has its name in a header, and its label. The names are Slurm's, in which a spreadsheet's values read too.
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
    pub rows: Vec<Vec<String>>,
}

#[component]
pub fn ColumnPicker(ColumnPickerProps { message, rows }: &ColumnPickerProps) -> Html {
    let (editor, services) = (use_editor(), use_services());
    let names = use_state(|| editor.scenario.workload.columns.clone());
    let menu = |column: usize| {
        let name = names.get(column).cloned().unwrap_or_default();
        let known = CHOICES.iter().position(|(known, _)| known.eq_ignore_ascii_case(&name));
        let labels = CHOICES
            .iter()
            .map(|&(_, label)| label.into())
            .chain(known.is_none().then(|| name.into()));
        let options: Vec<(AttrValue, AttrValue)> =
            labels.map(|label| (label, AttrValue::default())).collect();
        let names = names.clone();
        let onchoose = move |choice: usize| {
            let mut edited = (*names).clone();
            edited.resize(edited.len().max(column + 1), String::new());
            CHOICES.get(choice).inspect(|(name, _)| edited[column] = (*name).into());
            names.set(edited);
        };
        html! { <th scope="col"><Select look={Look::Bare} label={format!("Column {}", column + 1)} {options} chosen={known.unwrap_or(CHOICES.len())} {onchoose} /></th> }
    };
    let (set, chosen) = (names.setter(), (*names).clone());
    let ontype = typing(
        |text| Ok(text.split([',', '|']).map(|name| name.trim().into()).collect()),
        Callback::from(move |typed| set.set(typed)),
    );
    html! {
        <section class="card picker" aria-label="Columns">
            <header><h3>{ "What does each column hold?" }</h3></header>
            <p class="caption" role="alert">{ message }{ " Pick at least the submit time, the run time and the processors." }</p>
            <div class="table-frame" tabindex="0">
                <table>
                    <thead><tr>{ for (0..rows[0].len()).map(menu) }</tr></thead>
                    <tbody>for row in rows { <tr>for cell in row { <td>{ format!("{cell:.24}") }</td> }</tr> }</tbody>
                </table>
            </div>
            <div class="chart-controls">
                <TextField look={Look::Above} label="Or paste their names" value={names.join(",")} hint="Such as the list that sacct was given." {ontype} />
                <div class="buttons">
                    <button class="primary" onclick={editor.on(move |scenario, _| scenario.workload.columns.clone_from(&chosen))}>{ "Read the table" }</button>
                    <button onclick={services.dispatch.reform(|_| Action::Abandoned(None))}>{ "Go back" }</button>
                </div>
            </div>
        </section>
    }
}
