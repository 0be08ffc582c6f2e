use std::rc::Rc;

use gridloom_base::text::{count, counted, percent};
use gridloom_charts::federation::{Thing, topology};
use gridloom_present::federation;
use gridloom_schema::report::{Flow, Monitoring};
use gridloom_schema::scenario::Topology;
use yew::prelude::*;

use crate::canvas_chart::CanvasChart;
use crate::parts::{Card, as_table, plain_table, text_table};

const MOST_FLOWS_LISTED: usize = 500;

fn route(monitoring: &Monitoring, flow: Flow) -> String {
    format!(
        "{} → {}",
        monitoring.schedulers[flow.from as usize].name,
        monitoring.schedulers[flow.to as usize].name
    )
}

pub fn map(monitoring: &Monitoring, kind: Topology) -> Html {
    let drawn = Rc::new(monitoring.clone());
    let told = Rc::clone(&drawn);
    let describe = move |thing| match thing {
        Thing::Flow(index) => {
            [route(&told, told.flows[index]), counted(told.flows[index].jobs, "job")]
        }
        Thing::Scheduler(index) => {
            let load = &told.schedulers[index];
            [
                load.name.clone(),
                format!(
                    "{} used. Sent {}, received {}, ran {}.",
                    percent(load.utilization),
                    count(load.sent),
                    count(load.received),
                    count(load.ran)
                ),
            ]
        }
    };
    let mut flows = monitoring.flows.clone();
    flows.sort_by_key(|flow| std::cmp::Reverse(flow.jobs));
    let rows = flows
        .into_iter()
        .take(MOST_FLOWS_LISTED)
        .map(|flow| (route(monitoring, flow), vec![count(flow.jobs)]));
    html! {
        <CanvasChart<Thing> title="Topology" subtitle={federation::summary(monitoring)} name="topology" draw={move |(width, _)| topology(&drawn, kind, width)} {describe}>
            { as_table(plain_table(["Largest flows", "Jobs"], rows)) }
        </CanvasChart<Thing>>
    }
}

pub fn tables(monitoring: &Monitoring) -> Html {
    html! {
        <>
            <Card title="By scheduler">{ text_table(federation::scheduler_table(monitoring)) }</Card>
            if monitoring.priorities.len() > 1 {
                <Card title="By priority">{ text_table(federation::priority_table(monitoring)) }</Card>
            }
        </>
    }
}
