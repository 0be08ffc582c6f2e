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

fn main() {
    yew::Renderer::<Page>::new().render();
}
