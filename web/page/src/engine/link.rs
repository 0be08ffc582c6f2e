//! One web worker. `gloo-worker` can neither end a worker nor report its crash.

use gloo::events::EventListener;
use gridloom_schema::message::{BUILD, Reply, Request, RunId};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{File, MessageEvent, Worker};
use yew::Callback;

pub enum Event {
    Ready,
    Reply(RunId, Reply),
    Crashed,
}

/// Dropping it ends the worker.
pub struct Link {
    worker: Worker,
    pub is_light: bool,
    /// Messages held back until the worker is ready.
    backlog: Option<Vec<Array>>,
    _listeners: [EventListener; 2],
}

impl Link {
    pub fn open(is_light: bool, on_event: Callback<Event>) -> Option<Self> {
        let selector = if is_light {
            "meta[name=gridloom-light-worker]"
        } else {
            "meta[name=gridloom-worker]"
        };
        let address = gloo::utils::document().query_selector(selector).ok()??;
        let worker = Worker::new(&address.get_attribute("content")?).ok()?;
        let on_crash = on_event.clone();
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                on_event.emit(decode(event.unchecked_ref::<MessageEvent>().data()));
            }),
            EventListener::new(&worker, "error", move |_| on_crash.emit(Event::Crashed)),
        ];
        Some(Self { worker, is_light, backlog: Some(Vec::new()), _listeners: listeners })
    }

    pub fn is_ready(&self) -> bool {
        self.backlog.is_none()
    }

    pub fn mark_ready(&mut self) {
        for message in self.backlog.take().into_iter().flatten() {
            self.worker.post_message(&message).unwrap_throw();
        }
    }

    pub fn post(&mut self, id: RunId, request: &Request, files: &[File]) {
        let body = serde_wasm_bindgen::to_value(request).unwrap_throw();
        let message =
            Array::of4(&BUILD.into(), &id.0.into(), &body, &files.iter().collect::<Array>());
        match &mut self.backlog {
            Some(backlog) => backlog.push(message),
            None => self.worker.post_message(&message).unwrap_throw(),
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn decode(data: JsValue) -> Event {
    let Ok(message) = data.dyn_into::<Array>() else { return Event::Ready };
    let reply =
        serde_wasm_bindgen::from_value(message.get(2)).ok().filter(|_| message.get(0) == BUILD);
    let reply = reply.unwrap_or_else(|| Reply::Failed(gridloom_schema::message::OUTDATED.into()));
    Event::Reply(RunId(message.get(1).as_f64().unwrap_or_default() as u32), reply)
}
