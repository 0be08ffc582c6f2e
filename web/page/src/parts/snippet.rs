//! Lines for a terminal or a configuration file, with a button that copies them.

use gloo::utils::window;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub const NOT_COPIED: &str = "This browser would not copy it. It is selected, for you to copy.";
/// A longer text scrolls.
const MOST_ROWS: usize = 10;

/// Puts text on the clipboard, and says whether the browser allowed that.
pub async fn copy(text: &str) -> bool {
    // A page on plain http has no clipboard at all.
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

#[derive(PartialEq, Properties)]
pub struct SnippetProps {
    pub label: AttrValue,
    pub text: AttrValue,
    /// Further buttons.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Snippet(SnippetProps { label, text, children }: &SnippetProps) -> Html {
    let field = use_node_ref();
    // This holds the text of the last press of the button, and whether it was copied.
    let last_attempt = use_state(|| None::<(AttrValue, bool)>);
    let attempt = last_attempt.as_ref().filter(|(attempted, _)| attempted == text);
    let was_copied = attempt.map(|&(_, was_copied)| was_copied);
    let onclick = {
        let field = field.clone();
        let text = text.clone();
        move |_| {
            let field = field.clone();
            let text = text.clone();
            let last_attempt = last_attempt.clone();
            spawn_local(async move {
                let was_copied = copy(&text).await;
                if !was_copied && let Some(field) = field.cast::<HtmlTextAreaElement>() {
                    _ = field.focus();
                    field.select();
                }
                last_attempt.set(Some((text, was_copied)));
            });
        }
    };
    let rows = text.lines().count().min(MOST_ROWS).to_string();
    html! {
        <div class="snippet" role="group" aria-label={label}>
            <div class="buttons">
                <strong class="spacer">{ label }</strong>
                <button {onclick}>{ if was_copied == Some(true) { "Copied" } else { "Copy" } }</button>
                { children.clone() }
            </div>
            <textarea ref={field} readonly=true aria-label={label} {rows} value={text} />
            if was_copied == Some(false) { <p class="hint" role="alert">{ NOT_COPIED }</p> }
        </div>
    }
}
