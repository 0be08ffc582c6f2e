//! What is on screen, as a file: any card's tables as CSV, and any chart as PNG.

use gloo::events::EventListener;
use gloo::file::{Blob, ObjectUrl};
use gridloom_base::spreadsheet::as_number_or_text;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, HtmlImageElement};

use crate::download::{follow, save};

const PNG_SCALE: u32 = 2;

fn descendants(parent: &Element, selector: &str) -> Vec<Element> {
    let found = parent.query_selector_all(selector).unwrap_throw();
    (0..found.length()).filter_map(|index| Some(found.get(index)?.unchecked_into())).collect()
}

/// A cell gives its full value where it has one.
fn csv_cell(cell: &Element) -> String {
    cell.get_attribute("data-value").unwrap_or_else(|| {
        let text = cell.text_content().unwrap_or_default();
        format!("\"{}\"", as_number_or_text(text.trim()).replace('"', "\"\""))
    })
}

pub fn save_tables(card: &Element, name: &str) {
    let row = |row: &Element| {
        descendants(row, "th, td").iter().map(csv_cell).collect::<Vec<_>>().join(",") + "\n"
    };
    let tables: Vec<String> = descendants(card, "table")
        .iter()
        .map(|table| descendants(table, "tr").iter().map(row).collect())
        .collect();
    save(&format!("{}.csv", name.to_lowercase().replace(' ', "-")), tables.join("\n").as_bytes());
}

pub fn save_png(name: &str, svg: &str) {
    let (image, name) = (HtmlImageElement::new().unwrap_throw(), format!("{name}.png"));
    let source = ObjectUrl::from(Blob::new_with_options(svg, Some("image/svg+xml")));
    image.set_src(&source);
    EventListener::once(&image.clone(), "load", move |_| {
        follow(&rasterised(&image).unwrap_throw(), &name);
        drop(source);
    })
    .forget();
}

fn rasterised(image: &HtmlImageElement) -> Result<String, JsValue> {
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
