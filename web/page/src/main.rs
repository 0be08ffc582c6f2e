//! The page. It edits a scenario and shows reports; the jobs themselves stay in a worker.

mod app;
mod app_state;
mod canvas;
mod canvas_chart;
mod column_picker;
mod download;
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
mod view_state;
mod views;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
