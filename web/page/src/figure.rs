//! A small chart, as inline SVG that can be saved.

use gridloom_charts::{Rect, Scene};
use yew::prelude::*;

use crate::download::Picture;

/// A place in a chart that can be clicked, or reached by keyboard.
pub struct Spot {
    pub area: Rect,
    pub label: String,
    pub is_chosen: bool,
    pub onchoose: Callback<()>,
}

/// The chart, and buttons that save it.
pub fn figure(scene: &Scene<'_>, name: &str, spots: Vec<Spot>) -> (Html, Html) {
    // Scenes escape all their text.
    let svg = AttrValue::from(scene.to_svg());
    let spot = |Spot { area, label, is_chosen, onchoose }| {
        let (across, down) = (100.0 / scene.width, 100.0 / scene.height);
        let style = format!(
            "left:{}%;top:{}%;width:{}%;height:{}%",
            area.left * across,
            area.top * down,
            area.width() * across,
            area.height() * down
        );
        html! {
            <button class="spot" {style} title={label.clone()} aria-label={label} aria-pressed={is_chosen.to_string()}
                onclick={onchoose.reform(|_| ())} />
        }
    };
    let chart = html! {
        <div class="figure-frame">
            <div class="figure" style={format!("--natural:{}px", scene.width)}>
                { Html::from_html_unchecked(svg.clone()) }
                { for spots.into_iter().map(spot) }
            </div>
        </div>
    };
    let own_name = name.to_owned();
    (
        chart,
        Picture::buttons(
            name,
            &Callback::from(move |picture: Picture| picture.save(&own_name, &svg)),
        ),
    )
}
