//! The page. It edits a scenario and shows reports; the jobs themselves stay in a worker.
//!
//! Imports point one way: shell, views, parts, state, engine.

mod engine;
mod parts;
mod shell;
mod views;

use gridloom_page_state as state;
use yew::prelude::*;

#[component]
fn Page() -> Html {
    html! { <><shell::App /><parts::tooltip::Tooltip /></> }
}

/// The page's own code is also its first worker, so that what both need is downloaded once.
fn main() {
    if web_sys::window().is_some() {
        yew::Renderer::<Page>::new().render();
    } else {
        gridloom_worker::serve_first_view();
    }
}
