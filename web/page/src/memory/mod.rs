//! Where settings outlive the page: its address, and the browser's storage.

mod token;

use gloo::utils::window;
use gridloom_schema::Scenario;
use wasm_bindgen::JsValue;
use web_sys::History;

use crate::lessons::{LESSONS, Lesson};
use crate::views::View;

/// What the address asks for.
pub enum Address {
    View(View),
    Settings(Box<Scenario>),
    Lesson(&'static Lesson),
    Damaged(View, String),
}

pub fn hash() -> String {
    window().location().hash().unwrap_or_default()
}

impl Address {
    pub fn present() -> Self {
        let hash = hash();
        if let Some(lesson) = LESSONS.iter().find(|lesson| lesson.hash == hash) {
            return Self::Lesson(lesson);
        }
        let view =
            View::ALL.into_iter().find(|view| hash.starts_with(view.hash())).unwrap_or_default();
        match hash
            .strip_prefix(view.hash())
            .and_then(|rest| rest.strip_prefix('/'))
            .filter(|rest| !rest.is_empty())
            .map(token::read)
        {
            None => Self::View(view),
            Some(Ok(scenario)) => Self::Settings(scenario.into()),
            Some(Err(fault)) => Self::Damaged(
                view,
                format!(
                    "This link is {fault}, so it was not opened. Your own settings are unchanged."
                ),
            ),
        }
    }
}

fn hash_of(scenario: &Scenario) -> Option<String> {
    Some(format!("{}/{}", View::of_scenario(scenario).hash(), token::write(scenario)?))
}

pub fn link_to(scenario: &Scenario) -> Option<String> {
    Some(format!("{}{}", window().location().href().ok()?.split('#').next()?, hash_of(scenario)?))
}

/// Settings that follow other settings get an entry of their own, so that Back undoes them, unless they
/// only `amend` the last. Says whether they took the place of other settings.
pub fn show_in_address(scenario: &Scenario, amend: bool) -> bool {
    let (Some(wanted), Ok(history)) = (hash_of(scenario), window().history()) else { return false };
    let follows = match Address::present() {
        Address::Settings(shown) if *shown == *scenario => return false,
        address => matches!(address, Address::Settings(_)),
    };
    let enter = if follows && !amend {
        History::push_state_with_url
    } else {
        History::replace_state_with_url
    };
    enter(&history, &JsValue::NULL, "", Some(&wanted)).is_ok() && follows
}

pub fn recall(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(&format!("gridloom.{key}")).ok()?
}

/// Says whether it is kept.
pub fn keep(key: &str, value: &str) -> bool {
    window()
        .local_storage()
        .ok()
        .flatten()
        .is_some_and(|storage| storage.set_item(&format!("gridloom.{key}"), value).is_ok())
}

fn key_of(view: View) -> &'static str {
    view.hash().trim_start_matches("#/")
}

pub fn store(scenario: &Scenario) -> Result<(), String> {
    match token::write(scenario).is_none_or(|token| keep(key_of(View::of_scenario(scenario)), &token)) {
true => Ok(()),
false => Err("This browser's storage is full or switched off. Your settings are safe in the page's address, and Save puts them in a file.".into()),
}
}

/// What cannot be read is put aside, as new settings will take its place.
pub fn stored(view: View) -> Result<Option<Scenario>, String> {
    let read = |token: String| {
        token::read(&token).map_err(|fault| {
            keep(&format!("{}.unread", key_of(view)), &token);
            format!("The settings that this browser kept are {fault}, so an example was opened.")
        })
    };
    recall(key_of(view)).map(read).transpose()
}
