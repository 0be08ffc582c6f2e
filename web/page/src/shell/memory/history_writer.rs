//! Writes the work on screen into the browser's history.

use std::cell::RefCell;

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use wasm_bindgen::JsValue;

use super::address;
use crate::parts::json;
use crate::state::{History, Work};

/// A browser that refuses a change of address, for coming too fast, is asked again after this long.
const RETRY_MILLIS: u32 = 1_000;

#[derive(Default)]
pub struct HistoryWriter {
    retry: RefCell<Option<Timeout>>,
}

impl HistoryWriter {
    /// `work` is None while the view in front waits for its example.
    pub fn follow(&self, history: History, work: Option<&Work>) {
        if history == History::Leave {
            return;
        }
        self.retry.take();
        let Some(work) = work else { return };
        if write(history, work).is_none() {
            let work = work.clone();
            let retry = Timeout::new(RETRY_MILLIS, move || _ = write(history, &work));
            self.retry.replace(Some(retry));
        }
    }
}

/// Returns None if the browser did not take the change.
fn write(history: History, work: &Work) -> Option<()> {
    let hash = address::hash_of(work)?;
    let state = JsValue::from(json::write(work)?);
    let browser = window().history().ok()?;
    match history {
        History::Push => browser.push_state_with_url(&state, "", Some(&hash)).ok()?,
        History::Replace => browser.replace_state_with_url(&state, "", Some(&hash)).ok()?,
        History::Leave => {}
    }
    // Some browsers refuse by an exception, and others in silence.
    (browser.state().ok()? == state).then_some(())
}
