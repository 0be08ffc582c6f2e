//! What the wheel, the keys and the buttons do to the camera.

use gridloom_charts::Rect;
use gridloom_charts::gantt::Camera;
use gridloom_schema::view::JobDetails;
use yew::prelude::*;

const ZOOM_STEP: f64 = 1.6;
const PAN_STEP: f64 = 0.2;
const PIXELS_PER_ZOOM_STEP: f64 = 140.0;
const PIXELS_PER_LINE: f64 = 32.0;

#[derive(Clone, Copy)]
pub enum Gesture {
    /// A factor, and the share of the way across the plot that stays in place.
    ZoomTime(f64, f64),
    ZoomStack(f64, f64),
    /// In shares of the plot.
    Pan(f64, f64),
    /// On this time.
    Centre(f64),
    Fit,
    /// On the job that is picked.
    Focus,
}

impl Gesture {
    pub fn of_key(event: &KeyboardEvent) -> Option<Self> {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return None;
        }
        Some(match event.key().as_str() {
            "w" | "+" | "=" => Self::ZoomTime(ZOOM_STEP, 0.5),
            "s" | "-" => Self::ZoomTime(1.0 / ZOOM_STEP, 0.5),
            "W" => Self::ZoomStack(ZOOM_STEP, 0.5),
            "S" => Self::ZoomStack(1.0 / ZOOM_STEP, 0.5),
            "a" | "ArrowLeft" => Self::Pan(-PAN_STEP, 0.0),
            "d" | "ArrowRight" => Self::Pan(PAN_STEP, 0.0),
            "ArrowUp" => Self::Pan(0.0, -PAN_STEP),
            "ArrowDown" => Self::Pan(0.0, PAN_STEP),
            "0" => Self::Fit,
            "f" => Self::Focus,
            _ => return None,
        })
    }

    pub fn of_wheel(event: &WheelEvent, plot: Rect) -> Self {
        let scale =
            if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { PIXELS_PER_LINE };
        let (sideways, downward) = (event.delta_x() * scale, event.delta_y() * scale);
        let (across, down) = plot.shares(super::position(event));
        let factor = |pixels: f64| js_sys::Math::pow(ZOOM_STEP, -pixels / PIXELS_PER_ZOOM_STEP);
        // With Shift held, some systems report the wheel as sideways.
        if event.shift_key() {
            Self::ZoomStack(factor(sideways + downward), down)
        } else if sideways.abs() > downward.abs() {
            Self::Pan(sideways / plot.width(), 0.0)
        } else {
            Self::ZoomTime(factor(downward), across)
        }
    }

    pub fn apply(self, Camera { time, stack }: Camera, picked: Option<&JobDetails>) -> Camera {
        let (time, stack) = match (self, picked) {
            (Self::ZoomTime(factor, share), _) => (time.zoomed(factor, share), stack),
            (Self::ZoomStack(factor, share), _) => (time, stack.zoomed(factor, share)),
            (Self::Pan(across, down), _) => (time.panned(across), stack.panned(down)),
            (Self::Centre(at), _) => (time.panned(time.share_of(at) - 0.5), stack),
            (Self::Fit, _) => (time.showing(f64::MIN, f64::MAX), stack.showing(0.0, 1.0)),
            (Self::Focus, Some(job)) => {
                let margin = ((job.finish - job.submit) / 4.0).max(1.0);
                (time.showing(job.submit - margin, job.finish + margin), stack)
            }
            (Self::Focus, None) => (time, stack),
        };
        Camera { time, stack }
    }
}

pub fn zoom_buttons(is_whole: bool, perform: &Callback<Gesture>) -> Html {
    let on = |gesture: Gesture| perform.reform(move |_| gesture);
    html! {
        <>
            <button aria-label="Zoom in" onclick={on(Gesture::ZoomTime(2.0 * ZOOM_STEP, 0.5))}>{ "+" }</button>
            <button aria-label="Zoom out" disabled={is_whole} onclick={on(Gesture::ZoomTime(0.5 / ZOOM_STEP, 0.5))}>{ "−" }</button>
            <button disabled={is_whole} onclick={on(Gesture::Fit)}>{ "Fit" }</button>
        </>
    }
}
