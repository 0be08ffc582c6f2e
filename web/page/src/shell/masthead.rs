//! The bar at the top of the page: the views, the lessons, the manual and the theme.

use yew::prelude::*;

use crate::parts::help;
use crate::parts::skip_links::SkipLinks;
use crate::shell::lessons;
use crate::shell::manual::Manual;
use crate::shell::memory;
use crate::shell::menu::Menu;
use crate::shell::welcome::Welcome;
use crate::state::Lesson;
use crate::state::View;

/// The theme `auto` follows the system's.
const THEMES: [&str; 3] = ["auto", "light", "dark"];

#[component]
fn ThemeButton() -> Html {
    let theme = use_state(|| {
        let stored = memory::recall("theme");
        THEMES.iter().position(|&theme| stored.as_deref() == Some(theme)).unwrap_or(0)
    });
    use_effect_with(*theme, |&theme| {
        _ = gloo::utils::document_element().set_attribute("data-theme", THEMES[theme])
    });
    let label = format!("Theme: {}", THEMES[*theme]);
    let next = (*theme + 1) % THEMES.len();
    let onclick = move |_| {
        memory::keep("theme", THEMES[next]);
        theme.set(next);
    };
    html! { <button class="quiet" title={format!("Switch to {}", THEMES[next])} {onclick}>{ label }</button> }
}

#[derive(PartialEq, Properties)]
pub struct MastheadProps {
    pub front: View,
}

#[component]
pub fn Masthead(props: &MastheadProps) -> Html {
    let tab = |view: View| {
        let current = (view == props.front).then_some("page");
        html! { <a href={view.hash()} aria-current={current}>{ view.label() }</a> }
    };
    html! {
        <>
            <header class="masthead">
                <SkipLinks />
                <h1><img src={icon_address()} alt="" width="26" height="26" />{ "Gridloom" }</h1>
                <nav aria-label="Views">{ for View::all().into_iter().map(tab) }</nav>
                <p class="privacy"><span>{ "Everything runs in this browser. " }</span>{ "Nothing is uploaded." }</p>
                <div class="aids">
                    <Menu class="lessons" title="Lessons">
                        for lesson in Lesson::ALL {
                            <li><a href={lesson.hash()}>{ lessons::title(lesson) }</a></li>
                        }
                    </Menu>
                    <a href={help::address("page.md")} aria-haspopup="dialog">{ "Manual" }</a>
                    <ThemeButton />
                </div>
            </header>
            <Welcome />
            <Manual />
        </>
    }
}

/// The logo is the same file as the page's icon.
fn icon_address() -> Option<String> {
    let link = gloo::utils::document().query_selector("link[rel=icon]").ok()??;
    link.get_attribute("href")
}
