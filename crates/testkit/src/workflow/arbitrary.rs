//! Small graphs and platforms, rich in ties and in tasks and edges of no size.

use gridloom_schema::scenario::{Link, Node};
use gridloom_workflow::{Channel, Edge, Graph, Platform, Problem, Task};
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};

use crate::batch::arbitrary::named;

fn graph() -> impl Strategy<Value = Graph> {
    (vec(0..6_u32, 1..9), vec((0..9_usize, 0..9_usize, 0..5_u32), 0..20)).prop_map(
        |(works, ends)| {
            let edges = ends.into_iter().filter(|&(to, from, _)| to < from && from < works.len());
            let edges =
                edges.map(|(to, from, data)| Edge { from, to, data: data.into() }).collect();
            Graph::new(
                works
                    .iter()
                    .enumerate()
                    .map(|(id, &work)| Task::new(id.to_string(), work.into()))
                    .collect(),
                edges,
            )
            .unwrap()
        },
    )
}

fn platform() -> impl Strategy<Value = Platform> {
    let figures = || {
        (1..4_u32, 0..5_u32).prop_map(|(amount, rate)| (f64::from(amount), f64::from(rate) / 50.0))
    };
    (vec(figures(), 2..6), vec(figures(), 10)).prop_map(|(nodes, links)| {
        let nodes =
            nodes.into_iter().map(|(speed, failure_rate)| Node { speed, failure_rate }).collect();
        let mut platform = Platform::uniform(nodes, Channel { bandwidth: 1.0, failure_rate: 0.0 });
        let listed: Vec<Link> = platform
            .links()
            .zip(links)
            .map(|(link, (bandwidth, failure_rate))| Link { bandwidth, failure_rate, ..link })
            .collect();
        listed.into_iter().for_each(|link| platform.set(link));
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
