//! The connection to one web worker. `gloo-worker` is not used, as it can neither end a worker nor report its crash.

use gloo::events::EventListener;
use gridloom_messages::{BUILD, Reply, Request, RunId};
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise, spawn_local};
use web_sys::{File, MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use super::code::module_at;

/// The place of the files in a message to the worker.
const FILES: u32 = 3;

/// Which of the site's workers runs. Each loads more slowly than the one before it, and can do all that one can.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// It runs the page's own code, and answers only what the first view asks.
    #[default]
    Light,
    Full,
    /// It reads Parquet files and workbooks too.
    Sheets,
}

pub enum Event {
    Ready { can_read_files: bool },
    Reply(RunId, Reply),
    Crashed,
}

/// Dropping a link ends its worker.
pub struct WorkerLink {
    worker: Worker,
    /// Messages are held back here until the worker is ready. From then on it is None.
    backlog: Option<Vec<Array>>,
    /// For a worker that cannot read files, this is the sending of the latest message, which the next one awaits.
    last_sending: Option<Promise>,
    _listeners: [EventListener; 2],
}

impl WorkerLink {
    pub fn open(tier: Tier, on_event: Callback<Event>) -> Option<Self> {
        let worker = start_worker(tier)?;
        let on_crash = on_event.clone();
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                on_event.emit(decode(event.unchecked_ref::<MessageEvent>().data()));
            }),
            EventListener::new(&worker, "error", move |_| on_crash.emit(Event::Crashed)),
        ];
        let backlog = Some(Vec::new());
        Some(Self { worker, backlog, last_sending: None, _listeners: listeners })
    }

    pub fn is_ready(&self) -> bool {
        self.backlog.is_none()
    }

    pub fn mark_ready(&mut self, can_read_files: bool) {
        if !can_read_files {
            self.last_sending = Some(Promise::resolve(&JsValue::NULL));
        }
        for message in self.backlog.take().unwrap_or_default() {
            self.send(message);
        }
    }

    pub fn post(&mut self, id: RunId, request: &Request, files: &[File]) {
        let body = serde_wasm_bindgen::to_value(request).unwrap_throw();
        let files: Array = files.iter().collect();
        let message = Array::of4(&BUILD.into(), &id.0.into(), &body, &files);
        match &mut self.backlog {
            Some(backlog) => backlog.push(message),
            None => self.send(message),
        }
    }

    fn send(&mut self, message: Array) {
        let Some(previous) = self.last_sending.take() else {
            return self.worker.post_message(&message).unwrap_throw();
        };
        let worker = self.worker.clone();
        self.last_sending = Some(future_to_promise(async move {
            JsFuture::from(previous).await?;
            put_contents_in_place_of_files(&message).await;
            worker.post_message(&message)?;
            Ok(JsValue::NULL)
        }));
    }
}

fn start_worker(tier: Tier) -> Option<Worker> {
    match tier {
        Tier::Light => match address_of("gridloom-light-worker") {
            Some(address) => start_with_own_code(&address),
            // The single file has one worker for everything.
            None => start_worker(Tier::Full),
        },
        Tier::Full => start_with_fetched_code("gridloom-worker", "gridloom-code"),
        Tier::Sheets => start_with_fetched_code("gridloom-sheets-worker", "gridloom-sheets-code"),
    }
}

fn address_of(meta_name: &str) -> Option<String> {
    let selector = format!("meta[name={meta_name}]");
    gloo::utils::document().query_selector(&selector).ok()??.get_attribute("content")
}

fn start_with_fetched_code(script_meta: &str, code_meta: &str) -> Option<Worker> {
    let worker = Worker::new(&address_of(script_meta)?).ok()?;
    // The single file names no code, as its worker has that inline.
    if let Some(address) = address_of(code_meta) {
        let worker = worker.clone();
        spawn_local(async move {
            // A worker that is sent null reports an error, as does any other that cannot start.
            let module = module_at(address).await.unwrap_or(JsValue::NULL);
            worker.post_message(&module).unwrap_throw();
        });
    }
    Some(worker)
}

/// The worker is handed the compiled module, so it neither fetches nor compiles it again.
fn start_with_own_code(address: &str) -> Option<Worker> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = Worker::new_with_options(address, &options).ok()?;
    worker.post_message(&wasm_bindgen::module()).ok()?;
    Some(worker)
}

/// Files that the page cannot read either stay as they are, so that the worker reports them.
async fn put_contents_in_place_of_files(message: &Array) {
    let files = Array::from(&message.get(FILES));
    let readings: Array =
        files.iter().map(|file| File::unchecked_from_js(file).array_buffer()).collect();
    if let Ok(contents) = JsFuture::from(Promise::all(&readings)).await {
        message.set(FILES, contents);
    }
}

impl Drop for WorkerLink {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// A reply is the array `[build, id, body]`. A boolean says that the worker is ready.
fn decode(data: JsValue) -> Event {
    let Some(message) = data.dyn_ref::<Array>() else {
        return Event::Ready { can_read_files: data.is_truthy() };
    };
    let is_same_build = message.get(0) == BUILD;
    let id = RunId(message.get(1).as_f64().unwrap_or_default() as u32);
    let reply = match serde_wasm_bindgen::from_value(message.get(2)) {
        Ok(reply) if is_same_build => reply,
        _ => Reply::Failed(gridloom_messages::OUTDATED.into()),
    };
    Event::Reply(id, reply)
}
