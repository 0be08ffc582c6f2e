//! A genetic operator at work, for the classroom.

use gridloom_schema::message::{Reply, Request};
use gridloom_schema::report::{Demonstration, Panel, Tone};
use gridloom_schema::scenario::{Crossover, Operator};
use yew::prelude::*;

use crate::app::use_services;
use crate::parts::{Card, switch};

#[component]
pub fn Operators() -> Html {
    let (operator, seed) =
        (use_state_eq(|| Operator::Crossover(Crossover::Obxm)), use_state(|| 0_u64));
    let (services, shown) = (use_services(), use_state(|| None::<Demonstration>));
    use_effect_with((*operator, *seed), {
        let shown = shown.setter();
        move |&(operator, seed)| {
            services.ask(Request::Demonstrate { operator, seed }, move |reply| {
                if let Reply::Demonstration(demonstration) = reply {
                    shown.set(Some(demonstration));
                }
            });
        }
    });
    let choices =
        Operator::all().into_iter().map(|operator| (operator, operator.name_and_summary().0));
    let actions =
        html! { <button onclick={move |_| seed.set(*seed + 1)}>{ "Draw again" }</button> };
    html! {
        <Card title="Genetic operators" subtitle="A row is a site's queue. A cell is a job, with its width in small type." {actions}>
            <div class="card-body">
                <div class="buttons">{ switch(choices, *operator, &Callback::from(move |chosen| operator.set(chosen))) }</div>
                if let Some(shown) = &*shown {
                    <p>{ &shown.explanation }</p>
                    <div class="individuals">{ for shown.panels.iter().map(|panel| individual(shown, panel)) }</div>
                }
            </div>
        </Card>
    }
}

fn individual(shown: &Demonstration, panel: &Panel) -> Html {
    let cell = |&(job, tone): &(u32, Tone)| {
        let (class, width) = (
            match tone {
                Tone::First => "first",
                Tone::Second => "second",
                Tone::Plain => "plain",
            },
            shown.widths[job as usize],
        );
        html! { <span class={classes!("gene", class)} title={format!("Job {job}, of width {width}")}>{ job }<sub>{ width }</sub></span> }
    };
    html! {
        <figure class="individual" aria-label={panel.title.clone()}>
            <div><figcaption>{ &panel.title }</figcaption>for heading in &panel.headings { <span class="faint">{ heading }</span> }</div>
            for (site, queue) in panel.queues.iter().enumerate() {
                <div><span class="faint">{ format!("Site {site} ({})", shown.sizes[site]) }</span>{ for queue.iter().map(cell) }</div>
            }
        </figure>
    }
}
