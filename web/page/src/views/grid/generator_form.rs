use gridloom_base::text::{parse_number, parse_whole};
use gridloom_schema::scenario::{Distribution, Generator, Lublin, Shape, Simple};
use yew::prelude::*;

use crate::form::{Look, Select, TextField, choice, parsed, part, typing, use_editor};

#[derive(PartialEq, Properties)]
pub struct GeneratorFormProps {
    pub generator: Generator,
}

#[component]
pub fn GeneratorForm(&GeneratorFormProps { generator }: &GeneratorFormProps) -> Html {
    let set = use_editor().on(|scenario, generator| scenario.workload.generator = Some(generator));
    let options = vec![
        ("Lublin".into(), "Lublin and Feitelson's model of real logs, with a daily cycle.".into()),
        ("Simple".into(), "Poisson arrivals, with distributions that you choose.".into()),
    ];
    let models = [Generator::Lublin(Lublin::default()), Generator::Simple(Simple::default())];
    let (chosen, fields) = match generator {
        Generator::Lublin(model) => (0, lublin_fields(model, &set.reform(Generator::Lublin))),
        Generator::Simple(model) => (1, simple_fields(model, &set.reform(Generator::Simple))),
    };
    html! {
        <>
            <Select label="Model" {options} {chosen} onchoose={set.reform(move |index: usize| models[index])} />
            { fields }
        </>
    }
}

/// The fields that both models have, each as its value and its setter.
fn size_fields(
    model: &str,
    jobs: (u32, Callback<u32>),
    processors: (u32, Callback<u32>),
    inflation: (f64, Callback<f64>),
) -> Html {
    let setting = |key: &str| format!("workload.generator.{model}.{key}");
    html! {
        <>
            <TextField label="Jobs" value={jobs.0.to_string()} setting={setting("jobs")}
                hint="How many to generate." ontype={typing(parse_whole, jobs.1)} />
            <TextField label="Machine" unit="processors" value={processors.0.to_string()} setting={setting("processors")}
                hint="No job is wider than this." ontype={typing(parse_whole, processors.1)} />
            <TextField label="Inflation" unit="×" value={inflation.0.to_string()} setting={setting("inflation")}
                hint="Users ask for up to this many times what they need." ontype={typing(parse_number, inflation.1)} />
        </>
    }
}

fn lublin_fields(model: Lublin, set: &Callback<Lublin>) -> Html {
    html! {
        <>
            { size_fields(
                "lublin",
                (model.jobs, part(&model, set, |model, jobs| model.jobs = jobs)),
                (model.processors, part(&model, set, |model, size| model.processors = size)),
                (model.inflation, part(&model, set, |model, factor| model.inflation = factor)),
            ) }
            <TextField label="Arrival rate" unit="×" value={model.arrival_rate.to_string()}
                setting="workload.generator.lublin.arrival_rate" hint="1 is about 110 jobs a day."
                ontype={typing(parse_number, part(&model, set, |model, rate| model.arrival_rate = rate))} />
        </>
    }
}

fn simple_fields(model: Simple, set: &Callback<Simple>) -> Html {
    html! {
        <>
            { size_fields(
                "simple",
                (model.jobs, part(&model, set, |model, jobs| model.jobs = jobs)),
                (model.processors, part(&model, set, |model, size| model.processors = size)),
                (model.inflation, part(&model, set, |model, factor| model.inflation = factor)),
            ) }
            <TextField label="Mean gap" value={model.mean_gap.to_string()} setting="workload.generator.simple.mean_gap"
                hint="The mean time between arrivals, such as 10min."
                ontype={typing(parsed, part(&model, set, |model, gap| model.mean_gap = gap))} />
            { distribution_fields("Width", "processors", model.width, part(&model, set, |model, d| model.width = d)) }
            { distribution_fields("Run time", "s", model.run_time, part(&model, set, |model, d| model.run_time = d)) }
            { distribution_fields("Priority", "", model.priority, part(&model, set, |model, d| model.priority = d)) }
        </>
    }
}

fn distribution_fields(
    name: &'static str,
    unit: &'static str,
    given: Distribution,
    set: Callback<Distribution>,
) -> Html {
    let setting = format!("workload.generator.simple.{}", name.to_lowercase().replace(' ', "_"));
    let low = typing(parse_number, part(&given, &set, |given, low| given.low = low));
    let high = typing(parse_number, part(&given, &set, |given, high| given.high = high));
    let shape = part(&given, &set, |given, shape: Shape| {
        (given.shape, given.high) = (shape, given.high.max(given.low))
    });
    html! {
        <>
            { choice(name, Look::Beside, given.shape, shape) }
            if given.shape.has_range() {
                <TextField label="Lowest" {unit} value={given.low.to_string()} ontype={low} />
                <TextField label="Highest" {unit} value={given.high.to_string()} {setting} ontype={high} />
            } else {
                <TextField label={if given.shape == Shape::Fixed { "Value" } else { "Mean" }} {unit}
                    value={given.low.to_string()} {setting} ontype={low} />
            }
        </>
    }
}
