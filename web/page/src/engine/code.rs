//! The workers' compiled code. The page fetches each module once, and hands it to every worker that runs it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo::utils::window;
use js_sys::{Promise, WebAssembly};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{RequestCache, RequestInit, Response};

thread_local! {
    /// The modules that are compiled or on their way, by their address.
    static MODULES: RefCell<BTreeMap<String, Promise>> = RefCell::default();
}

/// A module that could not be had is fetched again for the next worker.
pub async fn module_at(address: String) -> Option<JsValue> {
    let compiling = MODULES.with_borrow_mut(|modules| {
        let begin = || future_to_promise(compile(address.clone()));
        modules.entry(address.clone()).or_insert_with(begin).clone()
    });
    let module = JsFuture::from(compiling).await.ok();
    if module.is_none() {
        MODULES.with_borrow_mut(|modules| modules.remove(&address));
    }
    module
}

async fn compile(address: String) -> Result<JsValue, JsValue> {
    // A private window's cache has no room for a module, and Chromium then fails a download that overlaps another, such
    // as the service worker's. So the browser's cache is left out, and the service worker alone keeps the file.
    let options = RequestInit::new();
    options.set_cache(RequestCache::NoStore);
    let response = JsFuture::from(window().fetch_with_str_and_init(&address, &options)).await?;
    let bytes = JsFuture::from(response.unchecked_into::<Response>().array_buffer()?).await?;
    JsFuture::from(WebAssembly::compile(&bytes)).await
}
