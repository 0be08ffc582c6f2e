//! The fields that say what a sweep charts, and what it ranks by.

use gridloom_schema::scenario::Sweep;
use yew::prelude::*;

use crate::parts::form::{Bound, Look, TextField, Typed, typing};

const HINT: &str = "Metrics, such as mean_wait, makespan.";

/// A sweep that has criteria ranks by those, and only charts its own metrics.
pub fn ranking_fields(sweep: &Bound<Sweep>) -> Html {
    let metrics = sweep.part(".metrics", |sweep| &mut sweep.metrics);
    if sweep.value.criteria.is_empty() {
        return metrics.field_or("the usual", "Rank by", "", HINT);
    }
    html! {
        <>
            { metrics.field_or("the usual", "Chart", "", "") }
            { for sweep.value.criteria.keys().map(|name| criterion_field(sweep, name)) }
        </>
    }
}

fn criterion_field(sweep: &Bound<Sweep>, name: &str) -> Html {
    let key = name.to_owned();
    let metrics = sweep.part(&format!(".criteria.{name}"), move |sweep| {
        sweep.criteria.entry(key.clone()).or_default()
    });
    html! {
        <TextField look={Look::Above} label={format!("Rank by ({name})")} value={metrics.value.show()}
            setting={metrics.setting} ontype={typing(<Vec<String>>::read, metrics.set)} />
    }
}
