//! A list of lines in Slurm's words, which ends with an empty field for the next one.

use gridloom_schema::scenario::Cluster;
use yew::prelude::*;

use crate::parts::form::{Bound, Look, TextField, part, typing};

const EMPTY_LINE: &str = "Type an edit here, or remove this line with ✕.";

/// `failure` is why the present settings could not run. It is shown again under the line that it quotes.
pub fn lines(
    list: &Bound<Vec<String>>,
    noun: &str,
    example: &'static str,
    failure: Option<&str>,
) -> Html {
    let count = list.value.len();
    let row = |index: usize| {
        let line = list.value.get(index).cloned().unwrap_or_default();
        let label = if index < count {
            format!("{noun} {}", index + 1)
        } else {
            format!("New {}", noun.to_lowercase())
        };
        let refusal = failure.filter(|failure| quotes(failure, &line)).map(String::from);
        // Emptying an earlier line must not remove it, as the next would slide in under the cursor.
        let may_be_empty = index + 1 >= count;
        let read = move |text: &str| match text.trim() {
            "" if !may_be_empty => Err(EMPTY_LINE.into()),
            line => Ok(line.to_owned()),
        };
        let set = part(&list.value, &list.set, move |lines, line| put(lines, index, line));
        let remove = list.on_click(move |lines| _ = lines.remove(index));
        // The key keeps the cursor in its field when that field's text becomes a line, and a new field follows it.
        html! {
            <div key={index} class="row line">
                <span class="faint">{ if index < count { (index + 1).to_string() } else { "+".into() } }</span>
                <TextField look={Look::Bare} wraps=true label={label.clone()} value={line} placeholder={example}
                    setting={format!("{}[{index}]", list.setting)} {refusal} ontype={typing(read, set)} />
                if index < count {
                    <button class="quiet" aria-label={format!("Remove {label}")} onclick={remove}>{ "✕" }</button>
                }
            </div>
        }
    };
    html! { <div class="rows">{ for (0..=count).map(row) }</div> }
}

fn put(lines: &mut Vec<String>, index: usize, line: String) {
    match lines.get_mut(index) {
        _ if line.is_empty() => lines.truncate(index),
        Some(old) => *old = line,
        None => lines.push(line),
    }
}

fn quotes(failure: &str, line: &str) -> bool {
    Cluster::edits_of(line).any(|edit| failure.contains(&format!("\"{edit}\"")))
}
