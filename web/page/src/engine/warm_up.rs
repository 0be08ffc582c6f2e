//! Has the browser load and optimise the full worker's code while the page is idle, ahead of the first real log.
//!
//! A worker of its own does that, so that it can delay nothing and its failure costs nothing. Workers that run the same
//! code share what the browser compiles, for as long as one of them lives.

use std::cell::OnceCell;

use gloo::timers::callback::Interval;
use gloo::utils::window;
use gridloom_messages::Request;
use js_sys::Reflect;
use yew::Callback;

use super::Engine;

const WATCHING_MILLIS: u32 = 300;

pub struct WarmUp {
    _watch: Interval,
}

impl WarmUp {
    /// There is none if the user has asked the browser to save data.
    pub fn once_idle(engine: Engine) -> Option<Self> {
        let spare = OnceCell::new();
        let start = || {
            let spare = Engine::default();
            spare.send_detached(Request::WarmUp, Vec::new(), Callback::noop());
            spare
        };
        let watch = move || {
            if engine.is_idle() {
                spare.get_or_init(start);
            }
        };
        (!saves_data()).then(|| Self { _watch: Interval::new(WATCHING_MILLIS, watch) })
    }
}

fn saves_data() -> bool {
    Reflect::get(&window().navigator(), &"connection".into())
        .and_then(|connection| Reflect::get(&connection, &"saveData".into()))
        .is_ok_and(|saves| saves.is_truthy())
}
