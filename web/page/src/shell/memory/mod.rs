//! Where settings outlive the page: its address, and the browser's storage.

mod token;

use gloo::utils::window;
use gridloom_schema::Scenario;
use wasm_bindgen::JsValue;
use web_sys::History;

use crate::state::Lesson;
use crate::state::View;

const STORAGE_FAILED: &str = "This browser's storage is full or switched off. \
    Your settings are safe in the page's address, and Save puts them in a file.";

/// What the address asks for.
pub enum Address {
    View(View),
    Settings(Box<Scenario>),
    Lesson(Lesson),
    /// The address has settings that cannot be read. The message tells the user so.
    Damaged(View, String),
}

pub fn hash() -> String {
    window().location().hash().unwrap_or_default()
}

impl Address {
    pub fn present() -> Self {
        let hash = hash();
        if let Some(lesson) = Lesson::ALL.into_iter().find(|lesson| lesson.hash() == hash) {
            return Self::Lesson(lesson);
        }
        let view =
            View::ALL.into_iter().find(|view| hash.starts_with(view.hash())).unwrap_or_default();
        let token = hash
            .strip_prefix(view.hash())
            .and_then(|rest| rest.strip_prefix('/'))
            .unwrap_or_default();
        if token.is_empty() {
            return Self::View(view);
        }
        match token::read(token) {
            Ok(scenario) => Self::Settings(scenario.into()),
            Err(fault) => {
                let message = format!(
                    "This link is {fault}, so it was not opened. Your own settings are unchanged."
                );
                Self::Damaged(view, message)
            }
        }
    }
}

fn hash_of(scenario: &Scenario) -> Option<String> {
    let token = token::write(scenario)?;
    Some(format!("{}/{token}", View::of_scenario(scenario).hash()))
}

pub fn link_to(scenario: &Scenario) -> Option<String> {
    let address = window().location().href().ok()?;
    let page = address.split('#').next()?;
    Some(format!("{page}{}", hash_of(scenario)?))
}

/// Puts the settings in the page's address, and says whether they took the place of other settings.
///
/// Settings that follow other settings get their own entry in the history, so that Back undoes them, unless they
/// only `amend` the last entry.
pub fn show_in_address(scenario: &Scenario, amend: bool) -> bool {
    let Some(hash) = hash_of(scenario) else { return false };
    let Ok(history) = window().history() else { return false };
    let follows_settings = match Address::present() {
        Address::Settings(shown) if *shown == *scenario => return false,
        Address::Settings(_) => true,
        _ => false,
    };
    let outcome = if follows_settings && !amend {
        History::push_state_with_url(&history, &JsValue::NULL, "", Some(&hash))
    } else {
        History::replace_state_with_url(&history, &JsValue::NULL, "", Some(&hash))
    };
    outcome.is_ok() && follows_settings
}

/// Reads a value from the browser's storage.
pub fn recall(key: &str) -> Option<String> {
    let storage = window().local_storage().ok()??;
    storage.get_item(&format!("gridloom.{key}")).ok()?
}

/// Writes a value to the browser's storage, and says whether that worked.
pub fn keep(key: &str, value: &str) -> bool {
    let Ok(Some(storage)) = window().local_storage() else { return false };
    storage.set_item(&format!("gridloom.{key}"), value).is_ok()
}

fn key_of(view: View) -> &'static str {
    view.hash().trim_start_matches("#/")
}

/// Stores a scenario as the settings of its view.
pub fn store(scenario: &Scenario) -> Result<(), String> {
    let Some(token) = token::write(scenario) else { return Ok(()) };
    let key = key_of(View::of_scenario(scenario));
    if keep(key, &token) { Ok(()) } else { Err(STORAGE_FAILED.into()) }
}

/// Returns the stored settings of a view, if it has any.
pub fn stored(view: View) -> Result<Option<Scenario>, String> {
    let key = key_of(view);
    let Some(token) = recall(key) else { return Ok(None) };
    match token::read(&token) {
        Ok(scenario) => Ok(Some(scenario)),
        Err(fault) => {
            // The token is put aside, as new settings will take its place.
            keep(&format!("{key}.unread"), &token);
            Err(format!(
                "The settings that this browser kept are {fault}, so an example was opened."
            ))
        }
    }
}
