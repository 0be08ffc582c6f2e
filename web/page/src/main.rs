//! The page. It edits a scenario and shows reports; the jobs themselves stay in a worker.

mod app;
mod canvas;
mod download;
mod draft;
mod engine;
mod files;
mod form;
mod gantt;
mod grid;
mod parts;
mod run;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
