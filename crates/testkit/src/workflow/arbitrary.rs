//! Small graphs and platforms, rich in ties and in tasks and edges of no size.

use gridloom_schema::scenario::{Link, Node};
use gridloom_workflow::{Channel, Edge, Graph, Platform, Problem, Task};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};

use crate::batch::arbitrary::named;

fn graph() -> impl Strategy<Value = Graph> {
    let works = vec(0..6_u32, 1..9);
    let possible_edges = vec((0..9_usize, 0..9_usize, 0..5_u32), 0..20);
    (works, possible_edges).prop_map(|(works, possible_edges)| {
        let tasks = works
            .iter()
            .enumerate()
            .map(|(id, &work)| Task::new(id.to_string(), work.into()))
            .collect();
        let mut edges = Vec::new();
        for (to, from, data) in possible_edges {
            // Edges lead only to lower numbers, so there is no cycle, and the tasks are not listed in topological
            // order.
            if to < from && from < works.len() {
                edges.push(Edge { from, to, data: data.into() });
            }
        }
        Graph::new(tasks, edges).unwrap()
    })
}

/// A speed or a bandwidth, and a failure rate.
fn hardware() -> impl Strategy<Value = (f64, f64)> {
    (1..4_u32, 0..5_u32).prop_map(|(amount, rate)| (f64::from(amount), f64::from(rate) / 50.0))
}

fn platform() -> impl Strategy<Value = Platform> {
    // Five nodes have ten links between them.
    let cores = prop_oneof![Just(1), 1..4_u32];
    (vec((hardware(), cores), 2..6), vec(hardware(), 10)).prop_map(|(nodes, links)| {
        let nodes = nodes
            .into_iter()
            .map(|((speed, failure_rate), cores)| Node { speed, failure_rate, cores })
            .collect();
        let mut platform = Platform::uniform(nodes, Channel { bandwidth: 1.0, failure_rate: 0.0 });
        let listed: Vec<Link> = platform
            .links()
            .zip(links)
            .map(|(link, (bandwidth, failure_rate))| Link { bandwidth, failure_rate, ..link })
            .collect();
        for link in listed {
            platform.set(link);
        }
        platform
    })
}

pub fn problem() -> impl Strategy<Value = Problem> {
    (graph(), platform(), any::<bool>(), named()).prop_map(
        |(graph, platform, contention, exposure)| Problem {
            graph: graph.into(),
            platform,
            contention,
            exposure,
        },
    )
}
