//! Local files, chosen or dropped.

use gloo::events::{EventListener, EventListenerOptions};
use gridloom_schema::message::{Opened, Reply, Request};
use gridloom_schema::scenario::InputKind;
use wasm_bindgen::JsCast;
use web_sys::{File, FileList, HtmlInputElement};
use yew::prelude::*;

use crate::app::{Services, use_services};
use crate::draft::Action;
use crate::views::View;

/// The worker tells from a file's content what it is, and so which view it belongs to.
#[hook]
fn use_open_files() -> Callback<Option<FileList>> {
    let services = use_services();
    use_callback(services, |list: Option<FileList>, services| {
        let files: Vec<File> =
            list.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.get(at))).collect();
        if !files.is_empty() {
            open(services, files);
        }
    })
}

fn open(services: &Services, files: Vec<File>) {
    let dispatch = services.dispatch.clone();
    services.ask_about(files[..1].into(), Request::Open(files[0].name()), move |reply| {
        let Reply::Opened(opened) = reply else { return };
        dispatch.emit(match opened {
            _ if files.len() > 1 && opened != Opened::Input(InputKind::Trace) => {
                Action::Error(Some("Only traces can be opened together.".into()))
            }
            Opened::Input(kind) => Action::OpenFiles(kind, files.clone()),
            Opened::Scenario(scenario) => Action::OpenScenario(scenario),
            Opened::Resources(resources) => Action::Import(
                View::Market,
                Box::new(move |scenario| scenario.market.resources = resources),
            ),
            Opened::Platform(platform) => Action::Import(
                View::Workflow,
                Box::new(move |scenario| scenario.workflow.platform = *platform),
            ),
        });
    });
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
            <input type="file" multiple=true class="hidden-label" accept={props.accept.clone()} {onchange} />
            { props.children.clone() }
        </label>
    }
}

/// `names` are the files in use.
pub fn drop_zone(names: &[String], noun: &str, formats: &'static str) -> Html {
    let (title, hint) = match names {
        [] => (format!("Choose or drop a {noun}"), formats.into()),
        _ => (names.join(", "), format!("Drop or choose another {noun}")),
    };
    html! { <FileButton class={classes!("drop-zone")}><strong>{ title }</strong><span class="hint">{ hint }</span></FileButton> }
}

#[component]
pub fn DropAnywhere() -> Html {
    let is_hovering = use_state_eq(|| false);
    let hovering = is_hovering.setter();
    let open = use_open_files();
    use_effect_with(open, move |open| {
        let listeners = ["dragenter", "dragover", "dragleave", "drop"].map(|name| {
            let (hovering, open) = (hovering.clone(), open.clone());
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
                let event: &DragEvent = event.unchecked_ref();
                let carried = event.data_transfer();
                let Some(carried) =
                    carried.filter(|data| data.types().includes(&"Files".into(), 0))
                else {
                    return;
                };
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
