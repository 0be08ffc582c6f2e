//! Links from the panels to their parts of the manual.

use yew::prelude::*;

/// Returns the link for the panel of this title.
pub fn link(_title: &str) -> Html {
    Html::default()
}
