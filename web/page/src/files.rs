//! Local files, chosen or dropped.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::callbacks::{FileReader, read_as_bytes};
use gridloom_schema::limits::MAX_SCENARIO_BYTES;
use gridloom_schema::message::Request;
use wasm_bindgen::JsCast;
use web_sys::{File, FileList, HtmlInputElement};
use yew::prelude::*;

use crate::app::use_services;
use crate::draft::Action;

#[hook]
fn use_open_files() -> Callback<Option<FileList>> {
    let reading = use_mut_ref(|| None::<FileReader>);
    let services = use_services();
    use_callback(services, move |list: Option<FileList>, services| {
        let files: Vec<File> =
            list.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.get(at))).collect();
        match files.as_slice() {
            [] => {}
            [file] if file.name().to_lowercase().ends_with(".toml") => {
                let services = services.clone();
                let head = gloo::file::File::from(file.clone()).slice(0, MAX_SCENARIO_BYTES + 1);
                reading.replace(Some(read_as_bytes(&head, move |bytes| match bytes {
                    Ok(bytes) => services.open_scenario(Request::ReadScenario(bytes)),
                    Err(error) => services.dispatch.emit(Action::Error(Some(error.to_string()))),
                })));
            }
            [file] => services.dispatch.emit(Action::OpenFile(file.clone())),
            _ => services.dispatch.emit(Action::Error(Some("Open one file at a time.".into()))),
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
        // So that choosing the same file again is a change too.
        input.set_value("");
    };
    html! {
        <label class={props.class.clone()}>
            <input type="file" class="hidden-label" accept={props.accept.clone()} {onchange} />
            { props.children.clone() }
        </label>
    }
}

#[component]
pub fn DropAnywhere() -> Html {
    let is_hovering = use_state_eq(|| false);
    let hovering = is_hovering.setter();
    let open = use_open_files();
    use_effect_with(open, move |open| {
        let listeners = ["dragover", "dragleave", "drop"].map(|name| {
            let (hovering, open) = (hovering.clone(), open.clone());
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
                let carried = event.unchecked_ref::<DragEvent>().data_transfer();
                let Some(carried) =
                    carried.filter(|data| data.types().includes(&"Files".into(), 0))
                else {
                    return;
                };
                event.prevent_default();
                hovering.set(name == "dragover");
                if name == "drop" {
                    open.emit(carried.files());
                }
            })
        });
        move || drop(listeners)
    });
    html! { if *is_hovering { <div class="drop-veil">{ "Drop it here. It stays on this computer." }</div> } }
}
