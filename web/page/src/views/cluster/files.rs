//! The site's files, each with what it is, and the script that gathers them.

use gridloom_messages::{FileId, Reply, Request};
use yew::prelude::*;

use crate::parts::download::Download;
use crate::parts::files::FileButton;
use crate::parts::form::{Editor, bind};
use crate::parts::run::use_answer;
use crate::parts::services::use_services;
use crate::parts::snippet::Snippet;

/// Shows the button that adds files, above the list of those in use.
pub fn site_files(editor: &Editor) -> Html {
    let files = bind!(editor, cluster.files);
    let (title, hint) = if files.value.is_empty() {
        (
            "Choose or drop your site's files",
            "A sacct dump is enough. The settings bring the replay closer.",
        )
    } else {
        ("Add more files", "A file replaces one of the same name.")
    };
    let row = |(index, name): (usize, &String)| {
        let remove = files.on_click(move |names| _ = names.remove(index));
        html! {
            <li key={name.as_str()}>
                <span>
                    <span>{ name }</span>
                    if let Some(&id) = editor.input.files.get(name) {
                        <Description {id} />
                    } else if editor.state.files.are_listed {
                        <span class="mistake">{ "Not in this browser. Drop it here." }</span>
                    }
                </span>
                <button class="quiet" aria-label={format!("Remove {name}")} onclick={remove}>{ "✕" }</button>
            </li>
        }
    };
    html! {
        <>
            <FileButton class={classes!("drop-zone")}>
                <strong>{ title }</strong><span class="hint">{ hint }</span>
            </FileButton>
            if !files.value.is_empty() {
                <ul class="kept site-files" aria-label="The site's files">
                    { for files.value.iter().enumerate().map(row) }
                </ul>
            }
            if files.value.len() > 1 {
                <div class="buttons"><button onclick={files.on_click(Vec::clear)}>{ "Remove all" }</button></div>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct DescriptionProps {
    id: FileId,
}

/// Asks the worker what a file is. It does so apart from any run, so that the list is whole even if the run fails.
#[component]
fn Description(&DescriptionProps { id }: &DescriptionProps) -> Html {
    let services = use_services();
    let last_reply = use_state(|| None::<Reply>);
    let set_reply = last_reply.setter();
    use_effect_with(id, move |&id| {
        let listener = Callback::from(move |reply| set_reply.set(Some(reply)));
        let ask = |file: web_sys::File| {
            services.engine.send(Request::Describe(file.name()), vec![file], listener)
        };
        let ticket = services.files.get(id).map(ask);
        move || drop(ticket)
    });
    match &*last_reply {
        Some(Reply::Description(words)) => html! { <span class="hint">{ words }</span> },
        Some(Reply::Failed(cause)) => html! { <span class="mistake">{ cause }</span> },
        _ => html! { <span class="hint">{ "…" }</span> },
    }
}

#[component]
pub fn GatherScript() -> Html {
    let answer = use_answer(Request::GatherScript);
    let Some(Reply::File(script)) = answer.as_ref().map(|answer| &*answer.reply) else {
        return Html::default();
    };
    html! {
        <>
            <p class="hint">
                { "Run this on a login node, and drop the two files that it writes. It needs no privileges. " }
                { "With -n, it replaces people's names." }
            </p>
            <Snippet label="The script" text={String::from_utf8_lossy(script).into_owned()}>
                <Download label="Save the script" name="gather.sh" request={Request::GatherScript} />
            </Snippet>
        </>
    }
}
