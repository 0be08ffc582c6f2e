//! Local files, chosen or dropped.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{File, FileList, HtmlInputElement};
use yew::prelude::*;

use crate::parts::opening::open;
use crate::parts::services::use_services;

/// Returns the callback that opens the files which the user has chosen or dropped.
#[hook]
fn use_open_files() -> Callback<Option<FileList>> {
    let services = use_services();
    use_callback(services, |list: Option<FileList>, services| {
        let Some(list) = list else { return };
        let files: Vec<File> = (0..list.length()).filter_map(|index| list.get(index)).collect();
        if !files.is_empty() {
            open(services, files);
        }
    })
}

#[derive(PartialEq, Properties)]
pub struct FileButtonProps {
    pub class: Classes,
    #[prop_or_default]
    pub accept: Option<AttrValue>,
    pub children: Html,
}

#[component]
pub fn FileButton(props: &FileButtonProps) -> Html {
    let open = use_open_files();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        open.emit(input.files());
        // Clearing the input makes choosing the same file again a change too.
        input.set_value("");
    };
    html! {
        <label class={props.class.clone()}>
            <input type="file" multiple=true class="hidden-label" accept={props.accept.clone()} {onchange} />
            { props.children.clone() }
        </label>
    }
}

/// Shows a large button for choosing a file, which lists the `names` of the files in use.
pub fn drop_zone(names: &[String], noun: &str, formats: &'static str) -> Html {
    let (title, hint) = match names {
        [] => (format!("Choose or drop a {noun}"), formats.into()),
        _ => (names.join(", "), format!("Drop or choose another {noun}")),
    };
    html! {
        <FileButton class={classes!("drop-zone")}>
            <strong>{ title }</strong><span class="hint">{ hint }</span>
        </FileButton>
    }
}

/// Opens files that are dropped anywhere on the page, and veils the page while they are dragged over it.
#[component]
pub fn DropAnywhere() -> Html {
    let is_hovering = use_state_eq(|| false);
    let hovering = is_hovering.setter();
    let open = use_open_files();
    use_effect_with(open, move |open| {
        let listeners = ["dragenter", "dragover", "dragleave", "drop"].map(|name| {
            let hovering = hovering.clone();
            let open = open.clone();
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
                let event: &DragEvent = event.unchecked_ref();
                let Some(carried) = event.data_transfer() else { return };
                if !carried.types().includes(&"Files".into(), 0) {
                    return;
                }
                event.prevent_default();
                // A drag also leaves one element for the next, as when a result arrives under it.
                let is_out = name == "dragleave" && event.related_target().is_none();
                hovering.set(name != "drop" && !is_out);
                if name == "drop" {
                    open.emit(carried.files());
                }
            })
        });
        move || drop(listeners)
    });
    html! { if *is_hovering { <div class="drop-veil">{ "Drop it here. It stays on this computer." }</div> } }
}
