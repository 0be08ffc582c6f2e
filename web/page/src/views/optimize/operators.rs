//! A genetic operator at work, for the classroom.

use gridloom_messages::{Reply, Request};
use gridloom_schema::report::{Demonstration, Panel, Tone};
use gridloom_schema::scenario::{Crossover, Operator};
use yew::prelude::*;

use crate::parts::card::{Card, switch};
use crate::parts::services::use_services;

#[component]
pub fn Operators() -> Html {
    let operator = use_state_eq(|| Operator::Crossover(Crossover::Obxm));
    let seed = use_state(|| 0_u64);
    let services = use_services();
    let shown = use_state(|| None::<Demonstration>);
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
    let choices = Operator::all().into_iter().map(|operator| {
        let (name, _) = operator.name_and_summary();
        (operator, name)
    });
    let chosen = *operator;
    let choose = Callback::from(move |choice| operator.set(choice));
    let subtitle = "A row is a site's queue. A cell is a job, with its width in small type.";
    let actions =
        html! { <button onclick={move |_| seed.set(*seed + 1)}>{ "Draw again" }</button> };
    html! {
        <Card title="Genetic operators" {subtitle} {actions}>
            <div class="card-body">
                <div class="buttons">{ switch(choices, chosen, &choose) }</div>
                if let Some(shown) = &*shown {
                    <p>{ &shown.explanation }</p>
                    <div class="individuals">{ for shown.panels.iter().map(|panel| individual(shown, panel)) }</div>
                }
            </div>
        </Card>
    }
}

/// Shows one individual, which is a queue of jobs for each site.
fn individual(shown: &Demonstration, panel: &Panel) -> Html {
    let gene = |&(job, tone): &(u32, Tone)| {
        let class = match tone {
            Tone::First => "first",
            Tone::Second => "second",
            Tone::Plain => "plain",
        };
        let width = shown.widths[job as usize];
        let title = format!("Job {job}, of width {width}");
        html! { <span class={classes!("gene", class)} {title}>{ job }<sub>{ width }</sub></span> }
    };
    html! {
        <figure class="individual" aria-label={panel.title.clone()}>
            <div>
                <figcaption>{ &panel.title }</figcaption>
                for heading in &panel.headings { <span class="faint">{ heading }</span> }
            </div>
            for (site, queue) in panel.queues.iter().enumerate() {
                <div>
                    <span class="faint">{ format!("Site {site} ({})", shown.sizes[site]) }</span>
                    { for queue.iter().map(gene) }
                </div>
            }
        </figure>
    }
}
