//! The page. It edits a scenario and shows reports; the jobs themselves stay in a worker.

mod app;
mod canvas;
mod column_picker;
mod desk;
mod download;
mod draft;
mod engine;
mod export;
mod federation;
mod figure;
mod files;
mod form;
mod gantt;
mod grid;
mod lessons;
mod market;
mod masthead;
mod memory;
mod optimize;
mod parts;
mod run;
mod sketch;
mod studies;
mod view;
mod workflow;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
