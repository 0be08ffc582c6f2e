//! A small chart, as inline SVG that can be saved.

use gridloom_charts::{Rect, Scene};
use yew::prelude::*;

use crate::parts::download::Picture;

/// A place in a chart that can be clicked, or reached by keyboard.
pub struct Spot {
    pub area: Rect,
    pub label: String,
    pub is_chosen: bool,
    pub onchoose: Callback<()>,
}

/// Returns the chart with its spots laid over it, and the buttons that save it under this name.
pub fn figure(scene: &Scene<'_>, name: &str, spots: Vec<Spot>) -> (Html, Html) {
    // Scenes escape all their text, so the SVG is safe to insert unchecked.
    let svg = AttrValue::from(scene.to_svg());
    let chart = html! {
        <div class="figure-frame">
            <div class="figure" style={format!("--natural:{}px", scene.width)}>
                { Html::from_html_unchecked(svg.clone()) }
                { for spots.into_iter().map(|spot| spot_button(spot, scene)) }
            </div>
        </div>
    };
    let file_name = name.to_owned();
    let save = Callback::from(move |picture: Picture| picture.save(&file_name, &svg));
    (chart, Picture::buttons(name, &save))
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
