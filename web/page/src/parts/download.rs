//! Hands files to the browser to save.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gridloom_messages::{Query, Reply, Request};
use wasm_bindgen::prelude::*;
use web_sys::HtmlAnchorElement;
use yew::prelude::*;

use crate::parts::run::Shown;
use crate::parts::services::use_services;

/// A blob is kept for this long, as the browser reads it some time after the click.
const KEEP_MILLIS: u32 = 60_000;

pub fn save(name: &str, bytes: &[u8]) {
    let url = ObjectUrl::from(Blob::new_with_options(bytes, Some("application/octet-stream")));
    save_url(&url, name);
    Timeout::new(KEEP_MILLIS, move || drop(url)).forget();
}

/// Downloads what a URL points to, by clicking a link that is never shown.
pub fn save_url(url: &str, name: &str) {
    let link: HtmlAnchorElement =
        gloo::utils::document().create_element("a").unwrap_throw().unchecked_into();
    link.set_href(url);
    link.set_download(name);
    link.click();
}

#[derive(Clone, Copy, PartialEq)]
pub enum Picture {
    Svg,
    Png,
}

impl Picture {
    pub fn save(self, name: &str, svg: &str) {
        match self {
            Self::Svg => save(&format!("{name}.svg"), svg.as_bytes()),
            Self::Png => crate::parts::export::save_png(name, svg),
        }
    }

    pub fn buttons(name: &str, onsave: &Callback<Self>) -> Html {
        let button = |picture: Self, label: &'static str| {
            let title = format!("Download {name}.{}", label.to_lowercase());
            html! { <button {title} onclick={onsave.reform(move |_| picture)}>{ label }</button> }
        };
        html! { <>{ button(Self::Svg, "SVG") }{ button(Self::Png, "PNG") }</> }
    }
}

#[derive(PartialEq, Properties)]
pub struct DownloadProps {
    pub label: AttrValue,
    pub name: AttrValue,
    /// The worker must answer this request with a file.
    pub request: Request,
    #[prop_or_default]
    pub disabled: bool,
}

#[component]
pub fn Download(props: &DownloadProps) -> Html {
    let services = use_services();
    let request = props.request.clone();
    let name = props.name.clone();
    let onclick = move |_| {
        let name = name.clone();
        services.ask(request.clone(), move |reply| {
            if let Reply::File(bytes) = reply {
                save(&name, &bytes);
            }
        });
    };
    let title = format!("Download {}", props.name);
    html! { <button {onclick} disabled={props.disabled} {title}>{ &props.label }</button> }
}

pub fn json_button<R>(shown: &Shown<R>) -> Html {
    html! { <Download label="JSON" name="report.json" request={shown.question(Query::ReportJson)} /> }
}
