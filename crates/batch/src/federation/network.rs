//! Which schedulers are linked, and how far apart they are.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_base::Time;
use gridloom_schema::scenario::{Federation, Topology};

/// The fewest hops, and the least delay among such routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    pub hops: u32,
    pub delay: Time,
}

pub(super) struct Network {
    /// Empty for a mesh.
    pub links: Vec<(u32, u32, Time)>,
    mesh_delay: Option<Time>,
    /// From each scheduler, once it first forwards.
    routes: Vec<OnceCell<Vec<Option<Route>>>>,
}

impl Network {
    pub fn new(settings: &Federation, schedulers: u32) -> Self {
        let usual = Time::from(settings.delay);
        let links = match settings.topology {
            Topology::Ring => (1..schedulers)
                .map(|next| (next - 1, next, usual))
                .chain((schedulers > 2).then_some((schedulers - 1, 0, usual)))
                .collect(),
            Topology::Tree => {
                (1..schedulers).map(|child| ((child - 1) / settings.arity, child, usual)).collect()
            }
            Topology::Mesh => Vec::new(),
            Topology::Links => settings
                .links
                .iter()
                .map(|link| (link.a, link.b, link.delay.map_or(usual, Time::from)))
                .collect(),
        };
        Self {
            links,
            mesh_delay: (settings.topology == Topology::Mesh).then_some(usual),
            routes: vec![OnceCell::new(); schedulers as usize],
        }
    }

    pub fn route(&self, from: usize, to: usize) -> Option<Route> {
        match self.mesh_delay {
            Some(delay) => Some(Route { hops: 1, delay }),
            None => self.routes[from].get_or_init(|| self.routes_from(from))[to],
        }
    }

    /// Dijkstra's algorithm.
    fn routes_from(&self, from: usize) -> Vec<Option<Route>> {
        let mut neighbours = vec![Vec::new(); self.routes.len()];
        for &(a, b, delay) in &self.links {
            neighbours[a as usize].push((b as usize, delay));
            neighbours[b as usize].push((a as usize, delay));
        }
        let mut routes = vec![None; self.routes.len()];
        let mut frontier =
            BinaryHeap::from([Reverse((Route { hops: 0, delay: Time::ZERO }, from))]);
        while let Some(Reverse((route, reached))) = frontier.pop() {
            if routes[reached].is_none() {
                routes[reached] = Some(route);
                frontier.extend(neighbours[reached].iter().map(|&(next, delay)| {
                    Reverse((Route { hops: route.hops + 1, delay: route.delay + delay }, next))
                }));
            }
        }
        routes
    }
}
