use gridloom_base::text::parse_number;
use gridloom_schema::scenario::Fluctuation;
use yew::prelude::*;

use crate::form::{Check, Look, Section, TextField, choice, part, typing, use_editor};

#[derive(PartialEq, Properties)]
pub struct RulesFormProps {
    #[prop_or_default]
    pub is_always_offline: bool,
}

#[component]
pub fn RulesForm(props: &RulesFormProps) -> Html {
    let editor = use_editor();
    let (grid, workload) = (&editor.scenario.grid, &editor.scenario.workload);
    let set_fluctuation = editor.on(|s, fluctuation| s.workload.fluctuation = fluctuation);
    let set = set_fluctuation.reform(Some);
    html! {
        <Section title="Rules">
            if !props.is_always_offline {
                <Check label="Offline" checked={grid.offline} hint="Every job is submitted at time 0, in its original order."
                ontoggle={editor.on(|s, offline| s.grid.offline = offline)} />
            }
            { choice("Estimates", Look::Beside, workload.estimates, editor.on(|s, kind| s.workload.estimates = kind)) }
            { choice("Overrun", Look::Beside, grid.overrun, editor.on(|s, rule| s.grid.overrun = rule)) }
            <Check label="Cut run times to limits" checked={workload.cut_overruns}
                hint="Each is first cut to the estimate in the log, so that every run does the same work."
                ontoggle={editor.on(|s, is_cut| s.workload.cut_overruns = is_cut)} />
            <Check label="Run times fluctuate" checked={workload.fluctuation.is_some()}
                hint="Each run time becomes its estimate times a random factor."
                ontoggle={set_fluctuation.reform(|is_on: bool| is_on.then_some(Fluctuation::PAPER))} />
            if let Some(given) = workload.fluctuation {
                <TextField label="Centre" unit="×" value={given.centre.to_string()} hint="The factor's mean."
                    ontype={typing(parse_number, part(&given, &set, |given, centre| given.centre = centre))} />
                <TextField label="Range" unit="±" value={given.range.to_string()} setting="workload.fluctuation"
                    hint="How far the factor strays either way."
                    ontype={typing(parse_number, part(&given, &set, |given, range| given.range = range))} />
            }
        </Section>
    }
}
