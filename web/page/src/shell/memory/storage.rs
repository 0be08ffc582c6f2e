//! Small texts that the browser keeps between visits.

use gloo::utils::window;
use web_sys::Storage;

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn recall(key: &str) -> Option<String> {
    storage()?.get_item(&format!("gridloom.{key}")).ok()?
}

/// Writes a value, and says whether that worked.
pub fn keep(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&format!("gridloom.{key}"), value).is_ok())
}

pub fn remove(key: &str) {
    if let Some(storage) = storage() {
        _ = storage.remove_item(&format!("gridloom.{key}"));
    }
}
