//! Saves any chart as PNG.

use gloo::events::EventListener;
use gloo::file::{Blob, ObjectUrl};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use crate::parts::download::save_url;

/// A PNG has this many pixels to each of the chart's, so that it is sharp on dense screens.
const PNG_SCALE: u32 = 2;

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
