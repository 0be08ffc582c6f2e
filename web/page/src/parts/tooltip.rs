//! The tooltip that explains a name, on hover and on keyboard focus.
//!
//! Any element can ask for it, with its text in `data-explain`. There is one tooltip for the whole page. It stands
//! outside the cards, so that no scrolling table clips it.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Interval;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const ID: &str = "explanation";
/// These lengths are in CSS pixels. A name with less room above it than `ROOM_ABOVE` is explained below.
const MOST_WIDTH: f64 = 340.0;
const MARGIN: f64 = 8.0;
const ROOM_ABOVE: f64 = 160.0;
/// An open tooltip looks at its name this often, as a new result may change, move or remove that.
const REFRESH_MILLIS: u32 = 200;

/// Shows a name that explains itself, or plain text if it has no explanation.
pub fn term(name: &str, explanation: &str, tabindex: &'static str) -> Html {
    if explanation.is_empty() {
        return html! { { name } };
    }
    html! { <span class="term" {tabindex} data-explain={explanation.to_owned()}>{ name }</span> }
}

/// Lets the left and right arrow keys move the focus through the names of a table.
pub fn step_to_name(event: KeyboardEvent) {
    let step = match event.key().as_str() {
        "ArrowLeft" => -1,
        "ArrowRight" => 1,
        _ => return,
    };
    // With Alt, the arrows are the browser's Back and Forward.
    if !event.alt_key()
        && let Some(name) = neighbour(&event.target_unchecked_into(), step)
        && name.focus().is_ok()
    {
        event.prevent_default();
    }
}

fn neighbour(focused: &Element, step: isize) -> Option<HtmlElement> {
    let frame = focused.closest(".table-frame").ok()??;
    let found = frame.query_selector_all("th:not([hidden]) > [tabindex]").ok()?;
    let names: Vec<HtmlElement> =
        (0..found.length()).filter_map(|index| found.get(index)?.dyn_into().ok()).collect();
    if *focused == frame {
        return names.into_iter().next();
    }
    let present = names.iter().position(|name| **name == *focused)?;
    names.get(present.checked_add_signed(step)?).cloned()
}

#[derive(Clone, PartialEq)]
struct Target {
    /// The element that has the explanation.
    name: Element,
    /// The element within it that has the keyboard's focus, or None if the pointer asked.
    focused: Option<Element>,
}

#[derive(Default)]
struct State {
    target: Option<Target>,
    /// Escape hides the tooltip until another name is reached.
    is_dismissed: bool,
}

enum Change {
    Hover(Option<Element>),
    Focus(Option<Target>),
    Dismiss,
    /// The name has moved, or has another explanation.
    Redraw,
}

impl Reducible for State {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let name = self.target.as_ref().map(|target| &target.name);
        let has_focus = self.target.as_ref().is_some_and(|target| target.focused.is_some());
        let (target, is_dismissed) = match change {
            Change::Hover(hovered) if hovered.as_ref() == name => return self,
            Change::Hover(None) if has_focus => return self,
            Change::Hover(hovered) => (hovered.map(|name| Target { name, focused: None }), false),
            Change::Focus(target) => (target, false),
            Change::Dismiss => (self.target.clone(), true),
            Change::Redraw => (self.target.clone(), self.is_dismissed),
        };
        Rc::new(Self { target, is_dismissed })
    }
}

fn name_at(event: &Event) -> Option<Element> {
    event.target_dyn_into::<Element>()?.closest("[data-explain]").ok()?
}

/// A click gives the focus too, but asks for no explanation.
fn keyboard_target(event: &Event) -> Option<Target> {
    let focused = event.target_dyn_into::<Element>()?;
    let name = name_at(event).filter(|_| focused.matches(":focus-visible") == Ok(true))?;
    Some(Target { name, focused: Some(focused) })
}

/// The tooltip lets clicks through, so only its place tells that the pointer has moved onto it.
fn is_over_tooltip(event: &MouseEvent) -> bool {
    document().get_element_by_id(ID).is_some_and(|tooltip| {
        let area = tooltip.get_bounding_client_rect();
        (area.left()..area.right()).contains(&f64::from(event.client_x()))
            && (area.top() - MARGIN..area.bottom() + MARGIN).contains(&f64::from(event.client_y()))
    })
}

fn change_after(event: &Event) -> Option<Change> {
    match event.type_().as_str() {
        "pointermove" => match name_at(event) {
            None if is_over_tooltip(event.unchecked_ref()) => None,
            name => Some(Change::Hover(name)),
        },
        "focusin" => Some(Change::Focus(keyboard_target(event))),
        "focusout" => Some(Change::Focus(None)),
        "pointerdown" => Some(Change::Dismiss),
        "keydown" => {
            (event.dyn_ref::<KeyboardEvent>()?.key() == "Escape").then_some(Change::Dismiss)
        }
        _ => Some(Change::Redraw),
    }
}

#[component]
pub fn Tooltip() -> Html {
    let state = use_reducer(State::default);
    use_effect_with(state.dispatcher(), |dispatcher| {
        let listen = |kind| {
            let dispatcher = dispatcher.clone();
            // Scrolling does not bubble, so events are caught on their way down.
            let options = EventListenerOptions::run_in_capture_phase();
            EventListener::new_with_options(&document(), kind, options, move |event| {
                if let Some(change) = change_after(event) {
                    dispatcher.dispatch(change);
                }
            })
        };
        let kinds = ["pointermove", "pointerdown", "focusin", "focusout", "keydown", "scroll"];
        let listeners = kinds.map(listen);
        move || drop(listeners)
    });
    let target =
        state.target.as_ref().filter(|target| !state.is_dismissed && target.name.is_connected());
    use_effect_with((target.is_some(), state.dispatcher()), |(is_open, dispatcher)| {
        let dispatcher = dispatcher.clone();
        let redraw = move || dispatcher.dispatch(Change::Redraw);
        let timer = is_open.then(|| Interval::new(REFRESH_MILLIS, redraw));
        move || drop(timer)
    });
    use_effect_with(target.and_then(|target| target.focused.clone()), |focused| {
        let focused = focused.clone();
        if let Some(focused) = &focused {
            _ = focused.set_attribute("aria-describedby", ID);
        }
        move || {
            if let Some(focused) = focused {
                _ = focused.remove_attribute("aria-describedby");
            }
        }
    });
    let Some(Target { name, focused }) = target else { return Html::default() };
    let has_neighbours = focused.as_ref().is_some_and(|focused| neighbour(focused, 1).is_some());
    html! {
        <div id={ID} role="tooltip" class={classes!("explanation", focused.is_none().then_some("hovered"))}
            style={place(name)}>
            { name.get_attribute("data-explain").unwrap_or_default() }
            if has_neighbours { <small>{ "Press → for the next name." }</small> }
        </div>
    }
}

/// Returns the style that puts the tooltip by its name, and within the window.
fn place(name: &Element) -> String {
    let area = name.get_bounding_client_rect();
    let window_width = f64::from(gloo::utils::document_element().client_width());
    let width = MOST_WIDTH.min(window_width - 2.0 * MARGIN);
    let across = if area.left() + width + MARGIN <= window_width {
        format!("left:{}px", area.left().max(MARGIN))
    } else {
        format!("right:{}px", (window_width - area.right().max(width + MARGIN)).max(MARGIN))
    };
    let down = if area.top() < ROOM_ABOVE {
        format!("top:{}px", area.bottom() + MARGIN)
    } else {
        format!("top:{}px;translate:0 -100%", area.top() - MARGIN)
    };
    format!("max-width:{width}px;{across};{down}")
}
