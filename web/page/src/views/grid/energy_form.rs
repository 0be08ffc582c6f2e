//! The settings of energy: what processors and GPUs draw, and what a kilowatt-hour emits and costs.

use gridloom_schema::Broker;
use gridloom_schema::scenario::Rate;
use yew::prelude::*;

use crate::parts::files::FileButton;
use crate::parts::form::{Bound, Editor, More, Section, bind, mistake_line};

/// A rate with more steps than this came from a file, and is not edited by hand.
const MOST_STEPS_TYPED: usize = 48;
const WATTS_HINT: &str = "What a processor draws when busy and when idle, such as 12:4. \
    Here and below, give one value for all sites, or one for each with commas between.";
const CARBON_HINT: &str = "A number, or steps through the day: 00:00=400; 09:00=150; 17:00=400.";
const WEIGHT_HINT: &str = "The delay that Min_CO2 accepts to save 1 kg.";

pub fn energy_form(editor: &Editor) -> Html {
    let settings = &editor.scenario.grid.energy;
    let is_in_use = settings.list_lengths().iter().any(|&(_, length)| length > 0);
    let has_gpus = !settings.gpu_watts.is_empty() || !settings.gpus.is_empty();
    let weighs_carbon = editor.scenario.all_strategies().any(|one| one.broker() == Broker::MinCo2);
    html! {
        <Section title="Energy">
            { bind!(editor, grid.energy.watts).field_or("not counted", "Watts", "busy:idle", WATTS_HINT) }
            if is_in_use {
                { rate_field(editor, bind!(editor, grid.energy.carbon), "Carbon", "g/kWh", CARBON_HINT) }
                { rate_field(editor, bind!(editor, grid.energy.price), "Price", "per kWh", "In the same forms.") }
                <div class="buttons">
                    <FileButton class={classes!("button")}>{ "Open a table of rates" }</FileButton>
                    <span class="hint">{ "Its columns are time, and carbon or price." }</span>
                </div>
                if weighs_carbon {
                    { bind!(editor, grid.energy.carbon_weight).field("Carbon weight", "", WEIGHT_HINT) }
                }
                <More title="GPUs" in_use={has_gpus}>
                    { bind!(editor, grid.energy.gpu_watts)
                        .field_or("not counted", "GPU watts", "busy:idle", "Such as 300:40.") }
                    { bind!(editor, grid.energy.gpus)
                        .field_or("those in use", "GPUs installed", "", "With their number, the idle ones count too.") }
                </More>
            }
        </Section>
    }
}

fn rate_field(
    editor: &Editor,
    rates: Bound<Vec<Rate>>,
    label: &'static str,
    unit: &'static str,
    hint: &'static str,
) -> Html {
    if rates.value.iter().all(|rate| rate.steps().len() <= MOST_STEPS_TYPED) {
        return rates.long_field_or("none", label, unit, hint);
    }
    let extents: Vec<String> = rates.value.iter().map(Rate::extent).collect();
    html! {
        <>
            <div class="buttons">
                <span class="hint">{ format!("{label}: a table of {}.", extents.join("; and ")) }</span>
                <button onclick={rates.on_click(Vec::clear)}>
                    { format!("Remove the {} table", label.to_lowercase()) }
                </button>
            </div>
            { mistake_line(editor.mistake(&rates.setting)) }
        </>
    }
}
