//! The keys of a chart on a canvas: arrows that move a cursor through its items, and Enter in place of a click.

use gridloom_charts::{Direction, Rect};
use yew::prelude::*;

use crate::parts::gantt::{Gesture, TooltipText};

#[derive(Clone, Copy)]
pub enum Key {
    Step(Direction),
    Choose,
    /// Puts the cursor away.
    Leave,
    Gesture(Gesture),
}

impl Key {
    /// Reads a key press, and keeps one that the chart takes from scrolling the page.
    pub fn take(event: &KeyboardEvent) -> Option<Self> {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return None;
        }
        let key = match event.key().as_str() {
            "ArrowLeft" => Self::Step(Direction::Left),
            "ArrowRight" => Self::Step(Direction::Right),
            "ArrowUp" => Self::Step(Direction::Up),
            "ArrowDown" => Self::Step(Direction::Down),
            "Enter" | " " => Self::Choose,
            "Escape" => Self::Leave,
            _ => Self::Gesture(Gesture::of_key(event)?),
        };
        event.prevent_default();
        // A key that is held down chooses once, as a double click does.
        let is_held = matches!(key, Self::Choose) && event.repeat();
        (!is_held).then_some(key)
    }
}

/// Says which keys a chart takes.
pub fn hint(takes_clicks: bool, has_time_axis: bool) -> String {
    let mut hint = String::from("The arrow keys move through the chart.");
    if takes_clicks {
        hint += " Enter clicks.";
    }
    if has_time_axis {
        hint += " W and S zoom, and A and D pan.";
    }
    hint
}

/// Frames the item that the keys have come to.
pub fn frame(area: Rect) -> Html {
    let style = format!(
        "left:{}px;top:{}px;width:{}px;height:{}px",
        area.left,
        area.top,
        area.width(),
        area.height()
    );
    html! { <div class="chart-cursor" {style} /> }
}

/// Has a screen reader say what the keys have come to.
pub fn announcement(text: Option<&TooltipText>) -> Html {
    let words = text.map(|text| format!("{}. {}", text.heading, text.line));
    html! { <p class="chart-announcement" aria-live="polite">{ words.unwrap_or_default() }</p> }
}
