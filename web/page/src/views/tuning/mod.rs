//! Tune, in the Grid and Cluster views: a search for better settings, and its test on jobs that it never saw.

mod form;
mod results;
mod takeaway;

use std::rc::Rc;

pub use form::tune_section;
use gridloom_schema::report::AnyReport;
use results::Results;
use yew::prelude::*;

use crate::parts::run::{Run, Shown};

/// Shows the result of a search, or any other result by `usual`.
pub fn results_or(run: &Run, usual: fn(Rc<Shown>) -> Html) -> Option<Html> {
    let shown = run.shown.clone()?;
    let is_search = matches!(shown.report, AnyReport::Tuning(_));
    Some(if is_search {
        html! { <Results {shown} /> }
    } else {
        usual(shown)
    })
}
