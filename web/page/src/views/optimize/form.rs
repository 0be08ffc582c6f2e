use gridloom_base::text::{parse_number, parse_whole};
use gridloom_schema::scenario::{Command, Genetic, Method, Weights};
use yew::prelude::*;

use crate::form::{
    Editor, Look, More, Section, TextField, choice, optional, parsed, shown, typing, use_editor,
};
use crate::parts::switch;

#[component]
pub fn OptimiserForm() -> Html {
    let editor = use_editor();
    let (command, settings) = (editor.scenario.command, editor.scenario.optimize);
    let commands =
        [(Command::Optimize, "Optimise a batch"), (Command::Calibrate, "Calibrate the GA")];
    let is_calibration = command == Command::Calibrate;
    html! {
        <Section title="Optimiser">
            <div class="buttons">{ switch(commands, command, &editor.on(|s, command| s.command = command)) }</div>
            if is_calibration {
                <TextField label="Repeats" value={settings.repeats.to_string()} setting="optimize.repeats"
                    hint="Runs of each of the 18 pairs of crossover and mutation."
                    ontype={typing(parse_whole, editor.on(|s, repeats| s.optimize.repeats = repeats))} />
            } else {
                { choice("Method", Look::Beside, settings.method, editor.on(|s, method| s.optimize.method = method)) }
            }
            { choice("Knows", Look::Beside, settings.knows, editor.on(|s, knows| s.optimize.knows = knows)) }
            <TextField label="Weights" value={settings.weights.to_string()} setting="optimize.weights"
                hint="Of the makespan and the mean turnaround in OWA."
                ontype={typing(parsed::<Weights>, editor.on(|s, weights| s.optimize.weights = weights))} />
            if !is_calibration {
                <More title="When to stop" in_use={settings.evaluations.is_some() || settings.seconds.is_some()}>
                    <TextField label="Evaluations" placeholder="automatic" value={shown(settings.evaluations)}
                        setting="optimize.evaluations" hint="The same number always gives the same result."
                        ontype={typing(optional(parse_whole), editor.on(|s, most| s.optimize.evaluations = most))} />
                    <TextField label="Time limit" unit="s" placeholder="none" value={shown(settings.seconds)}
                        setting="optimize.seconds" hint="It stops at whichever limit comes first."
                        ontype={typing(optional(parse_number), editor.on(|s, most| s.optimize.seconds = most))} />
                </More>
            }
            if is_calibration || settings.method == Method::CalibGa || editor.mistakes.iter().any(|mistake| mistake.setting.contains("genetic")) {
                <More title="Genetic algorithm" in_use={!is_calibration || settings.genetic != Genetic::CALIB_GA}>
                    { genetic_fields(&editor, !is_calibration) }
                </More>
            }
        </Section>
    }
}

fn genetic_fields(editor: &Editor, with_operators: bool) -> Html {
    let genetic = editor.scenario.optimize.genetic;
    html! {
        <>
            <div class="buttons">
                { switch([(Genetic::CALIB_GA, "Calib_GA")], genetic, &editor.on(|s, all| s.optimize.genetic = all)) }
                <span class="hint">{ "The paper's settings." }</span>
            </div>
            <TextField label="Population" value={genetic.population.to_string()} setting="optimize.genetic.population"
                hint="Individuals in a generation."
                ontype={typing(parse_whole, editor.on(|s, size| s.optimize.genetic.population = size))} />
            <TextField label="Tournament" value={genetic.tournament.to_string()} setting="optimize.genetic.tournament"
                hint="Individuals that compete to be each parent."
                ontype={typing(parse_whole, editor.on(|s, size| s.optimize.genetic.tournament = size))} />
            if with_operators {
                { choice("Crossover", Look::Beside, genetic.crossover, editor.on(|s, kind| s.optimize.genetic.crossover = kind)) }
                { choice("Mutation", Look::Beside, genetic.mutation, editor.on(|s, kind| s.optimize.genetic.mutation = kind)) }
            }
            <TextField label="Crossover rate" value={genetic.crossover_rate.to_string()} setting="optimize.genetic.crossover_rate"
                hint="The chance that a child is a cross, and not a copy."
                ontype={typing(parse_number, editor.on(|s, rate| s.optimize.genetic.crossover_rate = rate))} />
            <TextField label="Mutation rate" value={genetic.mutation_rate.to_string()} setting="optimize.genetic.mutation_rate"
                hint="The chance that a child is mutated."
                ontype={typing(parse_number, editor.on(|s, rate| s.optimize.genetic.mutation_rate = rate))} />
            <TextField label="Patience" unit="generations" value={genetic.patience.to_string()} setting="optimize.genetic.patience"
                hint="It stops after this many without gain."
                ontype={typing(parse_whole, editor.on(|s, count| s.optimize.genetic.patience = count))} />
        </>
    }
}
