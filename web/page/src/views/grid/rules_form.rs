//! The rules of a run: when jobs arrive, what is known of their run times, and what happens when they overrun.

use gridloom_base::text::parse_number;
use gridloom_schema::scenario::Fluctuation;
use yew::prelude::*;

use crate::parts::form::{Check, Editor, Section, TextField, bind, part, typing, use_editor};

#[derive(PartialEq, Properties)]
pub struct RulesFormProps {
    #[prop_or_default]
    pub is_always_offline: bool,
}

#[component]
pub fn RulesForm(props: &RulesFormProps) -> Html {
    let editor = use_editor();
    let fluctuation = bind!(editor, workload.fluctuation);
    let toggle_fluctuation =
        fluctuation.set.reform(|is_on: bool| is_on.then_some(Fluctuation::PAPER));
    html! {
        <Section title="Rules">
            if !props.is_always_offline {
                { bind!(editor, grid.offline)
                    .check("Offline", "Every job is submitted at time 0, in its original order.") }
            }
            { bind!(editor, workload.estimates).menu("Estimates") }
            { bind!(editor, grid.overrun).menu("Overrun") }
            { bind!(editor, workload.cut_overruns).check(
                "Cut run times to limits",
                "Each is first cut to the estimate in the log, so that every run does the same work.",
            ) }
            <Check label="Run times fluctuate" checked={fluctuation.value.is_some()}
                hint="Each run time becomes its estimate times a random factor." ontoggle={toggle_fluctuation} />
            if let Some(given) = fluctuation.value { { fluctuation_fields(given, &fluctuation.set.reform(Some)) } }
            { slowdown_bound_field(&editor) }
        </Section>
    }
}

pub fn slowdown_bound_field(editor: &Editor) -> Html {
    let hint = "A shorter job counts as this long in its bounded slowdown.";
    bind!(editor, slowdown_bound).field("Slowdown bound", "", hint)
}

fn fluctuation_fields(given: Fluctuation, set: &Callback<Fluctuation>) -> Html {
    let set_centre = part(&given, set, |given, centre| given.centre = centre);
    let set_range = part(&given, set, |given, range| given.range = range);
    html! {
        <>
            <TextField label="Centre" unit="×" value={given.centre.to_string()} hint="The factor's mean."
                ontype={typing(parse_number, set_centre)} />
            <TextField label="Range" unit="±" value={given.range.to_string()} setting="workload.fluctuation"
                hint="How far the factor strays either way." ontype={typing(parse_number, set_range)} />
        </>
    }
}
