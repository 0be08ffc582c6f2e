//! The fields for the formulas of the policy and the broker that are named Formula.

use gridloom_formula::Formula;
use gridloom_schema::formula::{JobValue, SiteValue};
use gridloom_schema::{Broker, LocalPolicy, Strategy};
use yew::prelude::*;

use super::policies::{NumericColumns, syntax_hint, values};
use crate::parts::form::{Bound, Editor, FormulaField, More, Proofreader, bind};

fn formula(label: &'static str, text: Bound<String>, proofread: Proofreader) -> Html {
    html! { <FormulaField {label} value={text.value} setting={text.setting} set={text.set} {proofread} /> }
}

pub fn formulas(editor: &Editor, columns: &NumericColumns) -> Html {
    let strategies = bind!(editor, strategies);
    let uses_order = strategies.value.iter().any(|strategy| strategy.orders_by_formula());
    let uses_score = strategies.value.iter().any(|strategy| strategy.broker() == Broker::Formula);
    let first = strategies.value.first().copied().unwrap_or(Strategy::EASY);
    let proofread_score = Callback::from(|typed: String| Formula::<SiteValue>::parse(&typed).err());
    html! {
        <More title="Your own formulas" in_use={uses_order || uses_score}>
            <p class="hint">{ "They apply where a strategy says Formula." }</p>
            { formula("Order of the queue, lowest first", bind!(editor, formulas.order), columns.proofreader()) }
            { values::<JobValue>() }
            { bind!(editor, formulas.backfill).check("Backfill around the first job", "") }
            { formula("Score of a site, lowest wins", bind!(editor, formulas.score), proofread_score) }
            { values::<SiteValue>() }
            { syntax_hint() }
            <div class="buttons">
                if !uses_order { { strategies.add_button("Try this order", first.with_local(LocalPolicy::Formula)) } }
                if !uses_score { { strategies.add_button("Try this score", first.with_broker(Broker::Formula)) } }
            </div>
        </More>
    }
}
