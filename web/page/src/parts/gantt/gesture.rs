//! What the wheel, the keys and the buttons do to the camera.

use gridloom_charts::Rect;
use gridloom_charts::gantt::{Camera, Focus};
use yew::prelude::*;

const ZOOM_STEP: f64 = 1.6;
const PAN_STEP: f64 = 0.2;
const PIXELS_PER_ZOOM_STEP: f64 = 140.0;
/// Some browsers measure the wheel in lines, and not in pixels.
const PIXELS_PER_LINE: f64 = 32.0;
/// The middle of the plot, as a share of its width or height.
const MIDDLE: f64 = 0.5;

#[derive(Clone, Copy)]
pub enum Gesture {
    /// Zooms the time axis. The point at the share `anchor` of the plot's width stays in place.
    ZoomTime { factor: f64, anchor: f64 },
    /// Zooms the stack of processors. The point at the share `anchor` of the plot's height stays in place.
    ZoomStack { factor: f64, anchor: f64 },
    /// Moves the view by these shares of the plot's width and height.
    Pan { across: f64, down: f64 },
    /// Centres the view on this time.
    Centre(f64),
    /// Shows the whole run.
    Fit,
    /// Zooms to the job that is picked.
    Focus,
}

impl Gesture {
    pub fn of_key(event: &KeyboardEvent) -> Option<Self> {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return None;
        }
        Some(match event.key().as_str() {
            "w" | "+" | "=" => Self::ZoomTime { factor: ZOOM_STEP, anchor: MIDDLE },
            "s" | "-" => Self::ZoomTime { factor: 1.0 / ZOOM_STEP, anchor: MIDDLE },
            "W" => Self::ZoomStack { factor: ZOOM_STEP, anchor: MIDDLE },
            "S" => Self::ZoomStack { factor: 1.0 / ZOOM_STEP, anchor: MIDDLE },
            "a" | "ArrowLeft" => Self::Pan { across: -PAN_STEP, down: 0.0 },
            "d" | "ArrowRight" => Self::Pan { across: PAN_STEP, down: 0.0 },
            "ArrowUp" => Self::Pan { across: 0.0, down: -PAN_STEP },
            "ArrowDown" => Self::Pan { across: 0.0, down: PAN_STEP },
            "0" => Self::Fit,
            "f" => Self::Focus,
            _ => return None,
        })
    }

    pub fn of_wheel(event: &WheelEvent, plot: Rect) -> Self {
        let scale =
            if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { PIXELS_PER_LINE };
        let sideways = event.delta_x() * scale;
        let downward = event.delta_y() * scale;
        let (across, down) = plot.shares(super::position(event));
        let factor = |pixels: f64| js_sys::Math::pow(ZOOM_STEP, -pixels / PIXELS_PER_ZOOM_STEP);
        // With Shift held, some systems report the wheel as sideways.
        if event.shift_key() {
            Self::ZoomStack { factor: factor(sideways + downward), anchor: down }
        } else if sideways.abs() > downward.abs() {
            Self::Pan { across: sideways / plot.width(), down: 0.0 }
        } else {
            Self::ZoomTime { factor: factor(downward), anchor: across }
        }
    }

    /// Returns the camera as it is after this gesture. `picked` is where the picked job lies.
    pub fn apply(self, camera: Camera, picked: Option<Focus>) -> Camera {
        let Camera { mut time, mut stack } = camera;
        match self {
            Self::ZoomTime { factor, anchor } => time = time.zoomed(factor, anchor),
            Self::ZoomStack { factor, anchor } => stack = stack.zoomed(factor, anchor),
            Self::Pan { across, down } => {
                time = time.panned(across);
                stack = stack.panned(down);
            }
            Self::Centre(at) => time = time.panned(time.share_of(at) - MIDDLE),
            Self::Fit => {
                time = time.showing(f64::MIN, f64::MAX);
                stack = stack.showing(0.0, 1.0);
            }
            Self::Focus => return picked.map_or(camera, |focus| focus.aim(camera)),
        }
        Camera { time, stack }
    }
}

/// `is_whole` says that the whole run is in view already, so that there is nothing to zoom out to.
pub fn zoom_buttons(is_whole: bool, ongesture: &Callback<Gesture>) -> Html {
    let perform = |gesture: Gesture| ongesture.reform(move |_| gesture);
    let zoom_in = Gesture::ZoomTime { factor: 2.0 * ZOOM_STEP, anchor: MIDDLE };
    let zoom_out = Gesture::ZoomTime { factor: 0.5 / ZOOM_STEP, anchor: MIDDLE };
    html! {
        <>
            <button aria-label="Zoom in" onclick={perform(zoom_in)}>{ "+" }</button>
            <button aria-label="Zoom out" disabled={is_whole} onclick={perform(zoom_out)}>{ "−" }</button>
            <button disabled={is_whole} onclick={perform(Gesture::Fit)}>{ "Fit" }</button>
        </>
    }
}
