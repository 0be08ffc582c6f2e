//! A list of links that drops down from its title.

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub class: Classes,
    pub title: AttrValue,
    /// Each of these is an `<li>`.
    pub children: Html,
}

/// The menu closes on a choice, on Escape, and when a click or the focus lands outside it.
#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let menu = use_node_ref();
    use_effect_with(menu.clone(), |menu| {
        let listeners = ["keydown", "pointerdown", "focusin"].map(|name| {
            let menu = menu.clone();
            EventListener::new(&gloo::utils::document(), name, move |event| {
                if let Some(menu) = menu.cast::<Element>()
                    && menu.has_attribute("open")
                {
                    close_if_left(&menu, event);
                }
            })
        });
        move || drop(listeners)
    });
    let on_choice = {
        let menu = menu.clone();
        move |_| {
            if let Some(menu) = menu.cast() {
                close_and_keep_focus(&menu);
            }
        }
    };
    html! {
        <details ref={menu} class={classes!("drop-down", props.class.clone())}>
            <summary>{ &props.title }</summary>
            <ol onclick={on_choice}>{ props.children.clone() }</ol>
        </details>
    }
}

fn close_if_left(menu: &Element, event: &Event) {
    if let Some(press) = event.dyn_ref::<KeyboardEvent>() {
        if press.key() == "Escape" {
            close_and_keep_focus(menu);
        }
    } else if !menu.contains(event.target().as_ref().and_then(JsCast::dyn_ref)) {
        _ = menu.remove_attribute("open");
    }
}

/// The focus goes to the title, as it would be lost on a link that is hidden.
fn close_and_keep_focus(menu: &Element) {
    _ = menu.remove_attribute("open");
    if let Some(title) = menu.first_element_child() {
        _ = title.unchecked_into::<HtmlElement>().focus();
    }
}
