//! The page. It edits a scenario and shows reports; the jobs themselves stay in a worker.

mod app;
mod canvas;
mod canvas_chart;
mod column_picker;
mod desk;
mod download;
mod draft;
mod engine;
mod export;
mod figure;
mod files;
mod form;
mod gantt;
mod lessons;
mod masthead;
mod memory;
mod parts;
mod run;
mod views;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
