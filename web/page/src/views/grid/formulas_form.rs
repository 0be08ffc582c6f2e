//! The fields for the user's own formulas, which order a queue or score a site.

use gridloom_schema::formula::{JobValue, SiteValue};
use gridloom_schema::{Broker, LocalPolicy, Named, Strategy};
use yew::prelude::*;

use crate::parts::form::{Bound, Editor, Look, More, TextField, bind, typing};

const SYNTAX_HINT: &str = "Use + - * / % ^, comparisons, and min, max, sqrt, exp, ln, log2, log10, abs, floor, ceil, \
    sign. Times are seconds. They apply where a strategy says Formula.";

/// Shows a formula's field, above the names of the values `V` that the formula may use.
fn formula<V: Named>(label: &'static str, text: Bound<String>) -> Html {
    html! {
        <>
            <TextField look={Look::Above} {label} value={text.value} setting={text.setting}
                ontype={typing(|text| Ok(text.into()), text.set)} />
            <p class="hint">for value in V::ALL { <code title={value.summary()}>{ value.name() }</code>{ " " } }</p>
        </>
    }
}

pub fn formulas(editor: &Editor) -> Html {
    let strategies = bind!(editor, strategies);
    let uses_order = strategies.value.iter().any(|strategy| strategy.orders_by_formula());
    let uses_score = strategies.value.iter().any(|strategy| strategy.broker() == Broker::Formula);
    let first = strategies.value.first().copied().unwrap_or(Strategy::EASY);
    html! {
        <More title="Your own formulas" in_use={uses_order || uses_score}>
            { formula::<JobValue>("Order of the queue, lowest first", bind!(editor, formulas.order)) }
            { bind!(editor, formulas.backfill).check("Backfill around the first job", "") }
            { formula::<SiteValue>("Score of a site, lowest wins", bind!(editor, formulas.score)) }
            <p class="hint">{ SYNTAX_HINT }</p>
            <div class="buttons">
                if !uses_order { { strategies.add_button("Try this order", first.with_local(LocalPolicy::Formula)) } }
                if !uses_score { { strategies.add_button("Try this score", first.with_broker(Broker::Formula)) } }
            </div>
        </More>
    }
}
