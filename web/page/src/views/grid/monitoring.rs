//! What the schedulers of a federation did: a map of the jobs that they forwarded, and tables of their loads.

use std::rc::Rc;

use gridloom_base::text::{count, counted, percent};
use gridloom_charts::federation::{Thing, topology};
use gridloom_present::federation;
use gridloom_schema::report::Monitoring;
use gridloom_schema::scenario::Topology;
use yew::prelude::*;

use crate::parts::canvas_chart::CanvasChart;
use crate::parts::card::Card;
use crate::parts::gantt::TooltipText;
use crate::parts::table::{as_table, text_table};

fn tooltip_text(monitoring: &Monitoring, item: Thing) -> TooltipText {
    match item {
        Thing::Flow(index) => {
            let flow = monitoring.flows[index];
            TooltipText {
                heading: federation::route(monitoring, flow),
                line: counted(flow.jobs, "job"),
            }
        }
        Thing::Scheduler(index) => {
            let load = &monitoring.schedulers[index];
            let line = format!(
                "{} used. Sent {}, received {}, ran {}.",
                percent(load.utilization),
                count(load.sent),
                count(load.received),
                count(load.ran)
            );
            TooltipText { heading: load.name.clone(), line }
        }
    }
}

pub fn map(monitoring: &Monitoring, kind: Topology) -> Html {
    let shared = Rc::new(monitoring.clone());
    let describe = {
        let shared = Rc::clone(&shared);
        move |item| tooltip_text(&shared, item)
    };
    let draw = move |(width, _)| topology(&shared, kind, width);
    html! {
        <CanvasChart<Thing> title="Topology" subtitle={federation::summary(monitoring)} name="topology"
            {draw} {describe}>
            { as_table(text_table(federation::flow_table(monitoring))) }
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
