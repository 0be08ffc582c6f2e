//! The theme that charts are to be drawn in, which the page's root element and the system decide.

use gloo::events::EventListener;
use gloo::utils::{document_element, window};
use gridloom_charts::Theme;
use wasm_bindgen::prelude::*;
use web_sys::{MediaQueryList, MutationObserver, MutationObserverInit};
use yew::prelude::*;

const ATTRIBUTE: &str = "data-theme";

fn system_is_dark() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok()?
}

pub fn current() -> Theme {
    let is_dark = match document_element().get_attribute(ATTRIBUTE).as_deref() {
        Some("light") => false,
        Some("dark") => true,
        _ => system_is_dark().is_some_and(|query| query.matches()),
    };
    if is_dark { Theme::Dark } else { Theme::Light }
}

/// Calls back whenever the theme may have changed, for as long as it lives.
pub struct ThemeWatch {
    observer: MutationObserver,
    _on_attribute: Closure<dyn Fn()>,
    _on_system: Option<EventListener>,
}

impl ThemeWatch {
    pub fn new(onchange: Callback<()>) -> Self {
        let on_system = system_is_dark().map(|query| {
            let onchange = onchange.clone();
            EventListener::new(&query, "change", move |_| onchange.emit(()))
        });
        let on_attribute = Closure::<dyn Fn()>::new(move || onchange.emit(()));
        let observer = MutationObserver::new(on_attribute.as_ref().unchecked_ref()).unwrap_throw();
        let options = MutationObserverInit::new();
        options.set_attribute_filter(&js_sys::Array::of1(&ATTRIBUTE.into()));
        observer.observe_with_options(&document_element(), &options).unwrap_throw();
        Self { observer, _on_attribute: on_attribute, _on_system: on_system }
    }
}

impl Drop for ThemeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Returns the theme, and renders the component again when that changes.
#[hook]
pub fn use_theme() -> Theme {
    let theme = use_state_eq(current);
    let setter = theme.setter();
    use_effect_with((), move |()| {
        // The theme may have been set between this component's first render and now.
        setter.set(current());
        let watch = ThemeWatch::new(Callback::from(move |()| setter.set(current())));
        move || drop(watch)
    });
    *theme
}
