//! The settings of a generated workload.

use gridloom_base::text::parse_number;
use gridloom_schema::scenario::{Distribution, Generator, Lublin, Shape, Simple};
use yew::prelude::*;

use crate::parts::form::{
    Bound, Look, MenuOption, Select, TextField, choice, part, typing, use_editor,
};

#[derive(PartialEq, Properties)]
pub struct GeneratorFormProps {
    pub generator: Generator,
}

#[component]
pub fn GeneratorForm(&GeneratorFormProps { generator }: &GeneratorFormProps) -> Html {
    let set = use_editor().on(|scenario, generator| scenario.workload.generator = Some(generator));
    let options = vec![
        MenuOption::new("Lublin", "Lublin and Feitelson's model of real logs, with a daily cycle."),
        MenuOption::new("Simple", "Poisson arrivals, with distributions that you choose."),
    ];
    let models = [Generator::Lublin(Lublin::default()), Generator::Simple(Simple::default())];
    let (chosen, fields) = match generator {
        Generator::Lublin(model) => (0, lublin_fields(model, set.reform(Generator::Lublin))),
        Generator::Simple(model) => (1, simple_fields(model, set.reform(Generator::Simple))),
    };
    html! {
        <>
            <Select label="Model" {options} {chosen} onchoose={set.reform(move |index: usize| models[index])} />
            { fields }
        </>
    }
}

/// Shows the fields that both models have.
fn shared_fields(jobs: Bound<u32>, processors: Bound<u32>, inflation: Bound<f64>) -> Html {
    html! {
        <>
            { jobs.field("Jobs", "", "How many to generate.") }
            { processors.field("Machine", "processors", "No job is wider than this.") }
            { inflation.field("Inflation", "×", "Users ask for up to this many times what they need.") }
        </>
    }
}

fn lublin_fields(value: Lublin, set: Callback<Lublin>) -> Html {
    let model = Bound { value, setting: "workload.generator.lublin".into(), set };
    let jobs = model.part(".jobs", |model| &mut model.jobs);
    let processors = model.part(".processors", |model| &mut model.processors);
    let inflation = model.part(".inflation", |model| &mut model.inflation);
    let arrival_rate = model.part(".arrival_rate", |model| &mut model.arrival_rate);
    html! {
        <>
            { shared_fields(jobs, processors, inflation) }
            { arrival_rate.field("Arrival rate", "×", "1 is about 110 jobs a day.") }
        </>
    }
}

fn simple_fields(value: Simple, set: Callback<Simple>) -> Html {
    let model = Bound { value, setting: "workload.generator.simple".into(), set };
    let jobs = model.part(".jobs", |model| &mut model.jobs);
    let processors = model.part(".processors", |model| &mut model.processors);
    let inflation = model.part(".inflation", |model| &mut model.inflation);
    let mean_gap = model.part(".mean_gap", |model| &mut model.mean_gap);
    html! {
        <>
            { shared_fields(jobs, processors, inflation) }
            { mean_gap.field("Mean gap", "", "The mean time between arrivals, such as 10min.") }
            { distribution_fields("Width", "processors", model.part(".width", |model| &mut model.width)) }
            { distribution_fields("Run time", "s", model.part(".run_time", |model| &mut model.run_time)) }
            { distribution_fields("Priority", "", model.part(".priority", |model| &mut model.priority)) }
        </>
    }
}

/// Shows a distribution's shape, and its one or two numbers. A mistake in it shows under the last of them.
fn distribution_fields(
    name: &'static str,
    unit: &'static str,
    distribution: Bound<Distribution>,
) -> Html {
    let Bound { value: given, setting, set } = distribution;
    let type_low = typing(parse_number, part(&given, &set, |given, low| given.low = low));
    let type_high = typing(parse_number, part(&given, &set, |given, high| given.high = high));
    let set_shape = part(&given, &set, |given, shape: Shape| {
        given.shape = shape;
        given.high = given.high.max(given.low);
    });
    html! {
        <>
            { choice(name, Look::Beside, given.shape, set_shape) }
            if given.shape.has_range() {
                <TextField label="Lowest" {unit} value={given.low.to_string()} ontype={type_low} />
                <TextField label="Highest" {unit} value={given.high.to_string()} {setting} ontype={type_high} />
            } else {
                <TextField label={if given.shape == Shape::Fixed { "Value" } else { "Mean" }} {unit}
                    value={given.low.to_string()} {setting} ontype={type_low} />
            }
        </>
    }
}
