//! The settings of the optimiser, and of the genetic algorithm's calibration.

use gridloom_schema::scenario::{Command, Genetic, Method};
use yew::prelude::*;

use crate::parts::card::switch;
use crate::parts::form::{Editor, More, Section, bind, use_editor};

#[component]
pub fn OptimiserForm() -> Html {
    let editor = use_editor();
    let command = editor.scenario.command;
    let settings = editor.scenario.optimize;
    let commands =
        [(Command::Optimize, "Optimise a batch"), (Command::Calibrate, "Calibrate the GA")];
    let is_calibration = command == Command::Calibrate;
    let set_command = editor.on(|scenario, command| scenario.command = command);
    let has_genetic_mistake = editor.is_wrong("optimize.genetic");
    let has_wrong_limit =
        editor.is_wrong("optimize.evaluations") || editor.is_wrong("optimize.seconds");
    let has_chains = !is_calibration && settings.method == Method::Search;
    html! {
        <Section title="Optimiser">
            <div class="buttons">{ switch(commands, command, &set_command) }</div>
            if is_calibration || editor.is_wrong("optimize.repeats") {
                { bind!(editor, optimize.repeats)
                    .field("Repeats", "", "Runs of each of the 18 pairs of crossover and mutation.") }
            }
            if !is_calibration { { bind!(editor, optimize.method).menu("Method") } }
            { bind!(editor, optimize.knows).menu("Knows") }
            { bind!(editor, optimize.weights).field("Weights", "", "Of the makespan and the mean turnaround in OWA.") }
            if has_chains || editor.is_wrong("optimize.chains") {
                { bind!(editor, optimize.chains).field_or(
                    settings.chain_count().to_string(), "Chains", "",
                    "Each can have a core. The result does not depend on the cores.",
                ) }
            }
            if !is_calibration || has_wrong_limit {
                <More title="When to stop" in_use={settings.evaluations.is_some() || settings.seconds.is_some()}>
                    { bind!(editor, optimize.evaluations)
                        .field_or("automatic", "Evaluations", "", "The same number always gives the same result.") }
                    { bind!(editor, optimize.seconds)
                        .field_or("none", "Time limit", "s", "It stops at whichever limit comes first.") }
                </More>
            }
            if is_calibration || settings.method == Method::CalibGa || has_genetic_mistake {
                <More title="Genetic algorithm" in_use={!is_calibration || settings.genetic != Genetic::CALIB_GA}>
                    { genetic_fields(&editor, !is_calibration) }
                </More>
            }
        </Section>
    }
}

fn genetic_fields(editor: &Editor, with_operators: bool) -> Html {
    let genetic = bind!(editor, optimize.genetic);
    html! {
        <>
            <div class="buttons">
                { switch([(Genetic::CALIB_GA, "Calib_GA")], genetic.value, &genetic.set) }
                <span class="hint">{ "The paper's settings." }</span>
            </div>
            { bind!(editor, optimize.genetic.population).field("Population", "", "Individuals in a generation.") }
            { bind!(editor, optimize.genetic.tournament)
                .field("Tournament", "", "Individuals that compete to be each parent.") }
            if with_operators {
                { bind!(editor, optimize.genetic.crossover).menu("Crossover") }
                { bind!(editor, optimize.genetic.mutation).menu("Mutation") }
            }
            { bind!(editor, optimize.genetic.crossover_rate)
                .field("Crossover rate", "", "The chance that a child is a cross, and not a copy.") }
            { bind!(editor, optimize.genetic.mutation_rate)
                .field("Mutation rate", "", "The chance that a child is mutated.") }
            { bind!(editor, optimize.genetic.patience)
                .field("Patience", "generations", "It stops after this many without gain.") }
        </>
    }
}
