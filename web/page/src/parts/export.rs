//! What is on screen, as a file: any card's tables as CSV, and any chart as PNG.

use gloo::events::EventListener;
use gloo::file::{Blob, ObjectUrl};
use gridloom_base::spreadsheet::as_number_or_text;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, HtmlImageElement};

use crate::parts::download::{save, save_url};

/// A PNG has this many pixels to each of the chart's, so that it is sharp on dense screens.
const PNG_SCALE: u32 = 2;

fn descendants(parent: &Element, selector: &str) -> Vec<Element> {
    let found = parent.query_selector_all(selector).unwrap_throw();
    (0..found.length()).filter_map(|index| Some(found.get(index)?.unchecked_into())).collect()
}

/// Returns a cell's unrounded value if it has one, or else its text in quotes.
fn csv_cell(cell: &Element) -> String {
    if let Some(value) = cell.get_attribute("data-value") {
        return value;
    }
    let text = cell.text_content().unwrap_or_default();
    let escaped = as_number_or_text(text.trim()).replace('"', "\"\"");
    format!("\"{escaped}\"")
}

fn csv_line(row: &Element) -> String {
    let cells: Vec<String> = descendants(row, "th, td").iter().map(csv_cell).collect();
    cells.join(",") + "\n"
}

fn csv_table(table: &Element) -> String {
    descendants(table, "tr").iter().map(csv_line).collect()
}

/// Saves all the tables of a card in one file, with an empty line between them.
pub fn save_tables(card: &Element, title: &str) {
    let tables: Vec<String> = descendants(card, "table").iter().map(csv_table).collect();
    let name = format!("{}.csv", title.to_lowercase().replace(' ', "-"));
    save(&name, tables.join("\n").as_bytes());
}

pub fn save_png(name: &str, svg: &str) {
    let image = HtmlImageElement::new().unwrap_throw();
    let name = format!("{name}.png");
    let source = ObjectUrl::from(Blob::new_with_options(svg, Some("image/svg+xml")));
    image.set_src(&source);
    EventListener::once(&image.clone(), "load", move |_| {
        save_url(&png_data_url(&image).unwrap_throw(), &name);
        drop(source);
    })
    .forget();
}

fn png_data_url(image: &HtmlImageElement) -> Result<String, JsValue> {
    let canvas: HtmlCanvasElement =
        gloo::utils::document().create_element("canvas")?.unchecked_into();
    canvas.set_width(image.width() * PNG_SCALE);
    canvas.set_height(image.height() * PNG_SCALE);
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(
        image,
        0.0,
        0.0,
        canvas.width().into(),
        canvas.height().into(),
    )?;
    canvas.to_data_url()
}
