//! A small chart, as inline SVG that can be saved.

use gridloom_charts::{Point, Rect, Scene, Theme};
use web_sys::Element;
use yew::prelude::*;

use crate::parts::download::Picture;
use crate::parts::theme::use_theme;

/// A place in a chart that can be clicked, or reached by keyboard.
pub struct Spot {
    pub area: Rect,
    pub label: String,
    pub is_chosen: bool,
    pub onchoose: Callback<()>,
}

/// Returns the chart with its spots laid over it, and the buttons that save it under this name.
pub fn figure(scene: &Scene<'_>, name: &str, spots: Vec<Spot>) -> (Html, Html) {
    overlaid(scene, name, spots.into_iter().map(|spot| spot_button(spot, scene)).collect())
}

/// Does as `figure` does, for a chart that hears at which point of the scene it was clicked.
///
/// Only a pointer can click it, so the caller must offer the same choice to the keyboard.
pub fn clickable_figure(scene: &Scene<'_>, name: &str, onclick: &Callback<Point>) -> (Html, Html) {
    let natural_width = scene.width;
    let onclick = onclick.reform(move |event: MouseEvent| {
        let shown = event.target_unchecked_into::<Element>().get_bounding_client_rect();
        let scale = natural_width / shown.width();
        (f64::from(event.offset_x()) * scale, f64::from(event.offset_y()) * scale)
    });
    overlaid(scene, name, html! { <div class="click-layer" {onclick} /> })
}

fn overlaid(scene: &Scene<'_>, name: &str, overlay: Html) -> (Html, Html) {
    let light = AttrValue::from(scene.to_svg());
    let chart = html! {
        <div class="figure-frame">
            <div class="figure" style={format!("--natural:{}px", scene.width)}>
                <ThemedSvg light={&light} dark={scene.to_svg_in(Theme::Dark)} />
                { overlay }
            </div>
        </div>
    };
    let file_name = name.to_owned();
    let save = Callback::from(move |picture: Picture| picture.save(&file_name, &light));
    (chart, Picture::buttons(name, &save))
}

#[derive(PartialEq, Properties)]
struct ThemedSvgProps {
    light: AttrValue,
    dark: AttrValue,
}

#[component]
fn ThemedSvg(props: &ThemedSvgProps) -> Html {
    let svg = match use_theme() {
        Theme::Light => &props.light,
        Theme::Dark => &props.dark,
    };
    // Scenes escape all their text, so the SVG is safe to insert unchecked.
    Html::from_html_unchecked(svg.clone())
}

/// The button is placed in percentages, so that it follows the chart as that is scaled.
fn spot_button(Spot { area, label, is_chosen, onchoose }: Spot, scene: &Scene<'_>) -> Html {
    let x_scale = 100.0 / scene.width;
    let y_scale = 100.0 / scene.height;
    let style = format!(
        "left:{}%;top:{}%;width:{}%;height:{}%",
        area.left * x_scale,
        area.top * y_scale,
        area.width() * x_scale,
        area.height() * y_scale
    );
    html! {
        <button class="spot" {style} title={label.clone()} aria-label={label} aria-pressed={is_chosen.to_string()}
            onclick={onchoose.reform(|_| ())} />
    }
}
