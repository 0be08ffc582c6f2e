//! The whole run's utilization, with the part in view.

use std::rc::Rc;

use gridloom_charts::gantt::Extent;
use gridloom_schema::message::{Query, Reply};
use gridloom_schema::view::Viewport;
use web_sys::Element;
use yew::prelude::*;

use super::Gesture;
use crate::run::{Shown, use_answer};

const COLUMNS: u32 = 240;

#[derive(PartialEq, Properties)]
pub struct MinimapProps {
    pub shown: Rc<Shown>,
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
    let outline = use_memo(answer.map(|(reply, _)| reply), |reply| {
        let shares = if let Some(Reply::View(view)) = reply.as_deref() {
            &view.utilization[..]
        } else {
            &[]
        };
        let tops = (0..).zip(shares).map(|(column, share)| {
            format!(
                "{:.1}% {:.0}%,",
                f64::from(column) * 100.0 / f64::from(COLUMNS - 1),
                100.0 - 100.0 * share
            )
        });
        AttrValue::from(format!("clip-path:polygon(0 100%,{}100% 100%)", tops.collect::<String>()))
    });
    let ongesture = ongesture.clone();
    let point = Callback::from(move |event: PointerEvent| {
        if event.buttons() == 1 {
            let width = event.target_unchecked_into::<Element>().client_width();
            ongesture.emit(Gesture::Centre(
                from + (to - from) * f64::from(event.offset_x()) / f64::from(width.max(1)),
            ));
        }
    });
    let percent = |seconds: f64| 100.0 * seconds / (to - from);
    html! {
        <div class="minimap" title="The whole run. Click or drag to move the view." aria-hidden="true" onpointerdown={&point} onpointermove={&point}>
            <div class="load" style={AttrValue::clone(&outline)} />
            <div class="window" style={format!("left:{}%;width:{}%", percent(time.from - from), percent(time.length()))} />
        </div>
    }
}
