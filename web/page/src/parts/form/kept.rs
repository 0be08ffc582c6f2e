//! Lists what the browser keeps: the user's earlier work in this view, and the files.

use gridloom_base::text::{count, number};
use yew::prelude::*;

use super::editor::Editor;
use super::section::Section;
use crate::state::{Action, FileInfo, Work};

pub fn section(editor: &Editor) -> Html {
    let kept = editor.state.kept.of_view(editor.view);
    let earlier: Vec<&Work> = kept.filter(|work| **work != editor.work).collect();
    let files: Vec<&FileInfo> = editor.state.files.kept().collect();
    let forget_files = editor.dispatch.reform(|_| Action::ForgetFiles);
    html! {
        if !earlier.is_empty() || !files.is_empty() {
            <Section title="Kept in this browser">
                if !earlier.is_empty() {
                    <p class="hint">{ "Earlier work, with the latest first:" }</p>
                    <ul class="kept" aria-label="Earlier work">
                        { for earlier.iter().map(|work| work_row(editor, work)) }
                    </ul>
                }
                if !files.is_empty() {
                    <p class="hint">{ "Files, which never leave this computer:" }</p>
                    <ul class="kept" aria-label="Kept files">
                        for file in files {
                            <li><span>{ &file.name }</span><span class="faint">{ size(file.bytes) }</span></li>
                        }
                    </ul>
                    <div class="buttons"><button onclick={forget_files}>{ "Forget the files" }</button></div>
                }
            </Section>
        }
    }
}

fn work_row(editor: &Editor, work: &Work) -> Html {
    let on_click = |action: fn(Box<Work>) -> Action| {
        let work = work.clone();
        editor.dispatch.reform(move |_: MouseEvent| action(work.clone().into()))
    };
    let label = work.label();
    let differences = work.differences_from(&editor.work);
    html! {
        <li>
            <button class="reopen" onclick={on_click(Action::Open)}>
                { &label }
                if !differences.is_empty() {
                    <span class="hint">{ format!("Differs in {}", differences.join(", ")) }</span>
                }
            </button>
            <button class="quiet" aria-label={format!("Forget {label}")} onclick={on_click(Action::ForgetWork)}>
                { "✕" }
            </button>
        </li>
    }
}

fn size(bytes: u64) -> String {
    if bytes < 1_000_000 {
        format!("{} kB", count(bytes.div_ceil(1_000)))
    } else {
        format!("{} MB", number(bytes as f64 / 1e6))
    }
}
