//! The Workflow view's settings: the task graph, the reliability target and the strategies.

use gridloom_schema::report::WorkflowReport;
use gridloom_schema::scenario::Target;
use yew::prelude::*;

use crate::parts::card::switch;
use crate::parts::files::drop_zone;
use crate::parts::form::{Editor, ExampleMenu, More, Section, bind, mistake_line, slider};

/// The slider of the reliability target has these stops.
const TARGETS: [f64; 15] =
    [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999];

pub fn graph(editor: &Editor) -> Html {
    let file = &editor.scenario.workflow.file;
    html! {
        <Section title="Workflow">
            { drop_zone(file.as_slice(), "workflow", "WfFormat, DAX, STG, DOT or Gridloom's JSON") }
            <ExampleMenu />
            if file.is_none() || editor.is_wrong("workflow.generator") {
                { bind!(editor, workflow.generator.tasks).field("Tasks", "", "How many to generate.") }
                { bind!(editor, workflow.generator.ccr)
                    .field("CCR", "", "An edge's mean data over a task's mean work.") }
            }
            if file.is_some() || editor.scenario.workflow.ccr.is_some() {
                { bind!(editor, workflow.ccr).field_or(
                    "as it is", "Scale to CCR", "",
                    "An edge's mean time to send, over a task's mean time to run.",
                ) }
            }
        </Section>
    }
}

pub fn target(editor: &Editor, report: Option<&WorkflowReport>) -> Html {
    let target = bind!(editor, workflow.reliability);
    let chance = match target.value {
        Target::Chance(chance) => chance,
        // Until a run has found what ftsa reaches, the slider stands at a typical target.
        Target::OfFtsa => report.map_or(0.9, |report| report.target),
    };
    html! {
        <Section title="Reliability">
            { bind!(editor, workflow.failures).check("Hardware fails", "Turn it off to compare makespans alone.") }
            { target.clone().field("Target R", "", "The chance that the whole workflow succeeds.") }
            { slider("Slide the target", TARGETS.into(), chance, target.set.reform(Target::Chance)) }
            <div class="buttons">
                { switch([(Target::OfFtsa, "As ftsa reaches")], target.value, &target.set) }
                <span class="hint">{ "The paper's choice of R." }</span>
            </div>
            <More title="Trials">
                { bind!(editor, workflow.trials).field("Trials", "", "Runs with random failures, for each schedule.") }
                { bind!(editor, workflow.exposure).menu("Exposure") }
            </More>
        </Section>
    }
}

pub fn strategies(editor: &Editor) -> Html {
    html! {
        <Section title="Strategies">
            { bind!(editor, workflow.strategies).checks() }
            { mistake_line(editor.mistake("workflow.strategies")) }
            { bind!(editor, workflow.faults).field("Faults ε", "", "ftsa gives each task one replica more than this.") }
            <More title="Fine settings">
                { bind!(editor, workflow.contention)
                    .check("Link contention", "Each direction of a link carries one message at a time.") }
                { bind!(editor, workflow.effort).field("Effort", "×", "How long assured searches.") }
                { bind!(editor, workflow.starts).menu("Starts in exact") }
                { bind!(editor, workflow.prune)
                    .check("Prune ramd", "Drop the replicas that the target can spare. The paper does not.") }
                { bind!(editor, workflow.genetic.population).field("Population", "", "Of ramd's genetic algorithm.") }
                { bind!(editor, workflow.genetic.generations).field("Generations", "", "For each task.") }
                { bind!(editor, workflow.genetic.mates)
                    .field("Mates", "", "Individuals drawn to cross in a generation.") }
                { bind!(editor, workflow.genetic.crossover_rate)
                    .field("Crossover rate", "", "The chance that a pair of mates cross.") }
                { bind!(editor, workflow.genetic.mutation_rate)
                    .field("Mutation rate", "", "The chance that an individual is mutated.") }
            </More>
        </Section>
    }
}
