//! The whole run's utilization, with the part in view.

use std::rc::Rc;

use gridloom_charts::gantt::Extent;
use gridloom_messages::{Query, Reply};
use gridloom_schema::view::Viewport;
use web_sys::Element;
use yew::prelude::*;

use super::Gesture;
use crate::parts::run::{ShownGrid, use_answer};

const COLUMNS: u32 = 240;
/// The value of an event's `buttons` while the main button alone is down.
const MAIN_BUTTON: u16 = 1;

#[derive(PartialEq, Properties)]
pub struct MinimapProps {
    pub shown: Rc<ShownGrid>,
    pub row: usize,
    pub time: Extent,
    pub ongesture: Callback<Gesture>,
}

#[component]
pub fn Minimap(&MinimapProps { ref shown, row, time, ref ongesture }: &MinimapProps) -> Html {
    let (from, to) = time.bounds();
    let answer = use_answer(shown.question(Query::View {
        row,
        viewport: Viewport { from, to, columns: COLUMNS, bands: Vec::new(), max_bars: 0 },
    }));
    let load_style = use_memo(answer.map(|answer| answer.reply), |reply| match reply.as_deref() {
        Some(Reply::View(view)) => outline_style(view.utilization.iter().copied()),
        _ => outline_style([]),
    });
    let ongesture = ongesture.clone();
    let centre_on_pointer = Callback::from(move |event: PointerEvent| {
        if event.buttons() == MAIN_BUTTON {
            let width = event.target_unchecked_into::<Element>().client_width().max(1);
            let time = from + (to - from) * f64::from(event.offset_x()) / f64::from(width);
            ongesture.emit(Gesture::Centre(time));
        }
    });
    let percent = |seconds: f64| 100.0 * seconds / (to - from);
    let window_style =
        format!("left:{}%;width:{}%", percent(time.from - from), percent(time.length()));
    html! {
        <div class="minimap" title="The whole run. Click or drag to move the view." aria-hidden="true"
            onpointerdown={&centre_on_pointer} onpointermove={&centre_on_pointer}>
            <div class="load" style={AttrValue::clone(&load_style)} />
            <div class="window" style={window_style} />
        </div>
    }
}

/// Returns the CSS that clips a box to the area under the utilization of each column.
fn outline_style(utilization: impl IntoIterator<Item = f32>) -> AttrValue {
    let mut corners = String::new();
    for (column, share) in (0..).zip(utilization) {
        let x = f64::from(column) * 100.0 / f64::from(COLUMNS - 1);
        let y = 100.0 - 100.0 * share;
        corners += &format!("{x:.1}% {y:.0}%,");
    }
    format!("clip-path:polygon(0 100%,{corners}100% 100%)").into()
}
