use yew::prelude::*;

use crate::lessons::LESSONS;
use crate::memory;
use crate::views::View;

/// `auto` follows the system.
const THEMES: [&str; 3] = ["auto", "light", "dark"];

#[component]
fn ThemeButton() -> Html {
    let theme = use_state(|| {
        THEMES
            .iter()
            .position(|&theme| memory::recall("theme").as_deref() == Some(theme))
            .unwrap_or(0)
    });
    use_effect_with(*theme, |&theme| {
        _ = gloo::utils::document_element().set_attribute("data-theme", THEMES[theme])
    });
    let (name, next) = (THEMES[*theme], (*theme + 1) % THEMES.len());
    let onclick = move |_| {
        memory::keep("theme", THEMES[next]);
        theme.set(next);
    };
    html! { <button class="quiet" title={format!("Switch to {}", THEMES[next])} {onclick}>{ format!("Theme: {name}") }</button> }
}

#[derive(PartialEq, Properties)]
pub struct MastheadProps {
    pub front: View,
}

#[component]
pub fn Masthead(props: &MastheadProps) -> Html {
    let icon = gloo::utils::document()
        .query_selector("link[rel=icon]")
        .ok()
        .flatten()
        .and_then(|link| link.get_attribute("href"));
    let menu = use_node_ref();
    let held = menu.clone();
    let close = Callback::from(move |_| {
        _ = held.cast::<web_sys::Element>().map(|menu| menu.remove_attribute("open"))
    });
    html! {
        <header class="masthead">
            <h1><img src={icon} alt="" width="26" height="26" />{ "Gridloom" }</h1>
            <nav aria-label="Views">
                for view in View::ALL {
                    <a href={view.hash()} aria-current={(view == props.front).then_some("page")}>{ view.label() }</a>
                }
            </nav>
            <details ref={menu} class="lessons">
                <summary>{ "Lessons" }</summary>
                <ol>for lesson in &LESSONS { <li><a href={lesson.hash} onclick={&close}>{ lesson.title }</a></li> }</ol>
            </details>
            <p class="privacy"><span>{ "Everything runs in this browser. " }</span>{ "Nothing is uploaded." }</p>
            <ThemeButton />
        </header>
    }
}
