//! Paints a scene on a canvas.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gridloom_charts::{Anchor, FONT_FAMILY, Ink, Label, Rect, Scene, Shape, Theme};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, ResizeObserver, WheelEvent};
use yew::{Callback, NodeRef};

use crate::parts::theme::{self, ThemeWatch};

/// A chart is laid out at this width until its canvas is on the page and can be measured.
pub const WIDTH_UNTIL_MEASURED: f64 = 1_000.0;
const OUTLINE_WIDTH: f64 = 2.0;

/// Returns the width of a canvas in CSS pixels, or None while it is hidden or not yet on the page.
pub fn width_of(canvas: &NodeRef) -> Option<f64> {
    let width = f64::from(canvas.cast::<HtmlCanvasElement>()?.client_width());
    (width > 0.0).then_some(width)
}

pub fn paint(canvas: &HtmlCanvasElement, scene: &Scene<'_>) -> Result<(), JsValue> {
    let ratio = gloo::utils::window().device_pixel_ratio();
    let width = (scene.width * ratio).round() as u32;
    let height = (scene.height * ratio).round() as u32;
    let context = blank_context(canvas, width, height)?;
    context.scale(ratio, ratio)?;
    context.set_line_join("round");
    Painter { context, theme: theme::current(), fill: None }.draw_all(&scene.shapes)
}

/// Listens to a canvas for as long as it lives.
pub struct Listeners {
    size_observer: ResizeObserver,
    _on_size: Closure<dyn Fn()>,
    _on_wheel: EventListener,
    _on_theme: ThemeWatch,
}

impl Listeners {
    /// `on_outdated` hears that the picture may no longer suit: the theme has changed, or the canvas's size has.
    /// A canvas that is shown again after it was hidden has changed its size.
    pub fn new(
        canvas: &HtmlCanvasElement,
        on_wheel: Callback<WheelEvent>,
        on_outdated: Callback<()>,
    ) -> Self {
        // Yew's own listeners are passive, and so cannot keep the wheel from scrolling the page.
        let options = EventListenerOptions::enable_prevent_default();
        let on_wheel = EventListener::new_with_options(canvas, "wheel", options, move |event| {
            on_wheel.emit(event.clone().unchecked_into())
        });
        let on_theme = ThemeWatch::new(on_outdated.clone());
        // A new layout may change the canvas's height, which a browser refuses while it reports a change of size.
        let on_size = Closure::<dyn Fn()>::new(move || {
            let on_outdated = on_outdated.clone();
            Timeout::new(0, move || on_outdated.emit(())).forget();
        });
        let size_observer = ResizeObserver::new(on_size.as_ref().unchecked_ref()).unwrap_throw();
        size_observer.observe(canvas);
        Self { size_observer, _on_size: on_size, _on_wheel: on_wheel, _on_theme: on_theme }
    }
}

impl Drop for Listeners {
    fn drop(&mut self) {
        self.size_observer.disconnect();
    }
}

/// Sets a canvas's size in device pixels, which clears it, and returns its context.
fn blank_context(
    canvas: &HtmlCanvasElement,
    width: u32,
    height: u32,
) -> Result<CanvasRenderingContext2d, JsValue> {
    canvas.set_width(width);
    canvas.set_height(height);
    Ok(canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into())
}

struct Painter {
    context: CanvasRenderingContext2d,
    theme: Theme,
    /// Setting a colour is slow, so the present one is remembered.
    fill: Option<Ink>,
}

impl Painter {
    fn draw_all(&mut self, shapes: &[Shape<'_>]) -> Result<(), JsValue> {
        shapes.iter().try_for_each(|shape| self.draw(shape))
    }

    fn draw(&mut self, shape: &Shape<'_>) -> Result<(), JsValue> {
        match shape {
            Shape::Fill(rect, ink) => {
                self.filling(*ink).fill_rect(rect.left, rect.top, rect.width(), rect.height())
            }
            Shape::Outline(rect, ink) => {
                let context = self.stroking(*ink, OUTLINE_WIDTH);
                context.stroke_rect(rect.left, rect.top, rect.width(), rect.height());
            }
            Shape::Line { points, ink, width } => {
                self.trace(points);
                self.stroking(*ink, *width).stroke();
            }
            Shape::Area { points, ink } => {
                self.trace(points);
                self.filling(*ink).fill();
            }
            Shape::Dot { centre: (x, y), radius, ink } => {
                self.context.begin_path();
                self.context.arc(*x, *y, *radius, 0.0, std::f64::consts::TAU)?;
                self.filling(*ink).fill();
            }
            Shape::Text(label) => self.write(label)?,
            Shape::Shading { area, columns, cells, ink } => {
                self.shade(area, *columns, cells, *ink)?
            }
            Shape::Clipped(area, shapes) => {
                self.context.save();
                self.context.begin_path();
                self.context.rect(area.left, area.top, area.width(), area.height());
                self.context.clip();
                self.draw_all(shapes)?;
                self.context.restore();
                // Restoring the context may have changed its colour.
                self.fill = None;
            }
        }
        Ok(())
    }

    /// Returns the context, set to fill with this ink.
    fn filling(&mut self, ink: Ink) -> &CanvasRenderingContext2d {
        if self.fill != Some(ink) {
            self.fill = Some(ink);
            self.context.set_fill_style_str(&ink.hex(self.theme));
        }
        &self.context
    }

    /// Returns the context, set to draw lines of this ink and width.
    fn stroking(&self, ink: Ink, width: f64) -> &CanvasRenderingContext2d {
        self.context.set_stroke_style_str(&ink.hex(self.theme));
        self.context.set_line_width(width);
        &self.context
    }

    fn trace(&self, points: &[(f64, f64)]) {
        self.context.begin_path();
        for &(x, y) in points {
            self.context.line_to(x, y);
        }
    }

    fn write(&mut self, label: &Label) -> Result<(), JsValue> {
        let weight = if label.bold { 600 } else { 400 };
        self.context.set_font(&format!("{weight} {}px {FONT_FAMILY}", Label::SIZE));
        self.context.set_text_align(match label.anchor {
            Anchor::Start => "left",
            Anchor::Middle => "center",
            Anchor::End => "right",
        });
        self.filling(label.ink(self.theme)).fill_text(&label.text, label.x, label.baseline())
    }

    /// Fills an area with a grid of opacities, by stretching an image that has one pixel for each cell.
    fn shade(&self, area: &Rect, columns: u32, cells: &[u8], ink: Ink) -> Result<(), JsValue> {
        let [red, green, blue] = ink.rgb(self.theme);
        let pixels: Vec<[u8; 4]> =
            cells.iter().map(|&opacity| [red, green, blue, opacity]).collect();
        let image = ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), columns)?;
        let offscreen: HtmlCanvasElement =
            gloo::utils::document().create_element("canvas")?.unchecked_into();
        blank_context(&offscreen, image.width(), image.height())?
            .put_image_data(&image, 0.0, 0.0)?;
        self.context.set_image_smoothing_enabled(false);
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(
            &offscreen,
            area.left,
            area.top,
            area.width(),
            area.height(),
        )
    }
}
