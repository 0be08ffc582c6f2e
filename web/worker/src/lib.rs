//! The worker: a `Session` behind messages of the form `[build, run id, body, files]`.

mod files;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use gridloom_messages::{BUILD, OUTDATED, Reply, RunId};
use gridloom_session::{Backend, Clock, Session};
use js_sys::{Array, Date, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent};

/// A busy worker hears nothing, so it stops this often to let messages in.
const SLICE_MILLIS: f64 = 40.0;

struct Worker<B: Backend> {
    scope: DedicatedWorkerGlobalScope,
    session: RefCell<Session<B>>,
    /// A message to itself resumes work at once, where a timer would be slowed down.
    wake: MessageChannel,
    is_awake: Cell<bool>,
}

impl<B: Backend> Worker<B> {
    fn receive(&self, message: &Array) {
        let id = RunId(message.get(1).as_f64().unwrap_or_default() as u32);
        let request = serde_wasm_bindgen::from_value(message.get(2));
        let request = match request {
            Ok(request) if message.get(0) == BUILD => request,
            _ => return self.post(id, &Reply::Failed(OUTDATED.into())),
        };
        let attachments = Array::from(&message.get(3)).into_iter().map(files::attachment);
        self.session.borrow_mut().handle(id, request, attachments.collect());
        // The first step may be a long one, and the page should know what it waits for.
        self.post_replies();
        self.keep_working();
    }

    fn keep_working(&self) {
        if !self.is_awake.replace(true) {
            self.wake.port2().post_message(&JsValue::NULL).unwrap_throw();
        }
    }

    fn work(&self) {
        self.is_awake.set(false);
        let deadline = Date::now() + SLICE_MILLIS;
        while self.session.borrow_mut().step() {
            if Date::now() >= deadline {
                self.keep_working();
                break;
            }
        }
        self.post_replies();
    }

    fn post_replies(&self) {
        let replies = self.session.borrow_mut().take_replies();
        for (id, reply) in replies {
            self.post(id, &reply);
        }
    }

    fn post(&self, id: RunId, reply: &Reply) {
        let body = serde_wasm_bindgen::to_value(reply).unwrap_throw();
        // A file can be hundreds of megabytes, so its buffer is handed over and not copied.
        let buffer = Reflect::get(&body, &"File".into())
            .and_then(|bytes| Reflect::get(&bytes, &"buffer".into()));
        let message = Array::of3(&BUILD.into(), &id.0.into(), &body);
        self.scope
            .post_message_with_transfer(&message, &buffer.into_iter().collect::<Array>())
            .unwrap_throw();
    }
}

/// Serves only what the first view asks, and so links a fraction of the code.
pub fn serve_first_view() {
    serve(Session::light);
}

/// Serves the page's messages for as long as the worker lives.
pub fn serve<B: Backend + 'static>(session: fn(Clock) -> Session<B>) {
    let worker = Rc::new(Worker {
        scope: js_sys::global().unchecked_into(),
        session: RefCell::new(session(|| Date::now() / 1000.0)),
        wake: MessageChannel::new().unwrap_throw(),
        is_awake: Cell::new(false),
    });
    let listener = Rc::clone(&worker);
    let sleeper = Rc::clone(&worker);
    EventListener::new(&worker.scope, "message", move |event| {
        listener.receive(&event.unchecked_ref::<MessageEvent>().data().unchecked_into());
    })
    .forget();
    EventListener::new(&worker.wake.port1(), "message", move |_| sleeper.work()).forget();
    worker.wake.port1().start();
    // Messages sent before now would have been lost, so the page waits for this one.
    worker.scope.post_message(&files::can_be_read().into()).unwrap_throw();
}
