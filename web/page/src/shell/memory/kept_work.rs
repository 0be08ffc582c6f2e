//! The user's work in the browser's storage, as the JSON of `Kept`.

use super::storage::{keep, recall, remove};
use crate::parts::{json, token};
use crate::state::{KEPT_VERSION, Kept, View, Work};

const KEY: &str = "work";

/// Returns what the browser kept, and a message if some of it cannot be read.
pub fn load() -> (Kept, Option<String>) {
    let mut fault = None;
    let mut kept = reread().unwrap_or_else(|| {
        put_aside(KEY);
        fault = Some("damaged, or from a newer Gridloom");
        Kept::default()
    });
    // Version 0.1.0 kept one token for each view, under the view's name.
    for key in View::all().into_iter().map(View::slug) {
        match recall(key).map(|stored| token::read(&stored)) {
            Some(Ok(scenario)) => {
                kept.keep(&Work { is_own: true, ..Work::of(scenario) });
                if save(&kept) {
                    remove(key);
                }
            }
            Some(Err(cause)) => {
                put_aside(key);
                fault = Some(cause);
            }
            None => {}
        }
    }
    (
        kept,
        fault.map(|fault| {
            format!("Some settings that this browser kept are {fault}, so they were not opened.")
        }),
    )
}

/// Returns None if the storage holds something that this version cannot read.
pub fn reread() -> Option<Kept> {
    let Some(text) = recall(KEY) else { return Some(Kept::default()) };
    json::read(&text).filter(|kept: &Kept| kept.version == KEPT_VERSION)
}

/// Says whether it worked.
pub fn save(kept: &Kept) -> bool {
    json::write(kept).is_some_and(|text| keep(KEY, &text))
}

/// Moves what cannot be read to another key, so that new work does not overwrite it.
fn put_aside(key: &str) {
    if let Some(text) = recall(key)
        && keep(&format!("{key}.unread"), &text)
    {
        remove(key);
    }
}
