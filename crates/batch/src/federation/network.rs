//! Which schedulers are linked, and how far apart they are.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_base::Time;
use gridloom_schema::scenario::{Federation, Topology};

/// The best way between two schedulers has the fewest hops, and the least delay among such ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    pub hops: u32,
    pub delay: Time,
}

/// It joins two schedulers in both directions.
pub(super) struct Link {
    pub a: u32,
    pub b: u32,
    delay: Time,
}

pub(super) struct Network {
    /// A mesh has every link, and lists none.
    pub links: Vec<Link>,
    /// The delay of every link, if this is a mesh.
    mesh_delay: Option<Time>,
    /// Each scheduler's routes to all the others, which are found when it first forwards a job.
    routes: Vec<OnceCell<Vec<Option<Route>>>>,
}

impl Network {
    pub fn new(settings: &Federation, schedulers: u32) -> Self {
        let usual_delay = Time::from(settings.delay);
        let link = |a, b| Link { a, b, delay: usual_delay };
        let mut links = Vec::new();
        match settings.topology {
            Topology::Ring => {
                links.extend((1..schedulers).map(|next| link(next - 1, next)));
                if schedulers > 2 {
                    links.push(link(schedulers - 1, 0));
                }
            }
            Topology::Tree => {
                links
                    .extend((1..schedulers).map(|child| link((child - 1) / settings.arity, child)));
            }
            Topology::Mesh => {}
            Topology::Links => {
                for given in &settings.links {
                    let delay = given.delay.map_or(usual_delay, Time::from);
                    links.push(Link { a: given.a, b: given.b, delay });
                }
            }
        }
        Self {
            links,
            mesh_delay: (settings.topology == Topology::Mesh).then_some(usual_delay),
            routes: vec![OnceCell::new(); schedulers as usize],
        }
    }

    pub fn route(&self, from: usize, to: usize) -> Option<Route> {
        match self.mesh_delay {
            Some(delay) => Some(Route { hops: 1, delay }),
            None => self.routes[from].get_or_init(|| self.routes_from(from))[to],
        }
    }

    /// This is Dijkstra's algorithm.
    fn routes_from(&self, from: usize) -> Vec<Option<Route>> {
        let mut neighbours = vec![Vec::new(); self.routes.len()];
        for &Link { a, b, delay } in &self.links {
            neighbours[a as usize].push((b as usize, delay));
            neighbours[b as usize].push((a as usize, delay));
        }
        let mut routes = vec![None; self.routes.len()];
        let mut frontier = BinaryHeap::new();
        frontier.push(Reverse((Route { hops: 0, delay: Time::ZERO }, from)));
        while let Some(Reverse((route, reached))) = frontier.pop() {
            if routes[reached].is_some() {
                continue;
            }
            routes[reached] = Some(route);
            for &(next, delay) in &neighbours[reached] {
                let longer = Route { hops: route.hops + 1, delay: route.delay + delay };
                frontier.push(Reverse((longer, next)));
            }
        }
        routes
    }
}
