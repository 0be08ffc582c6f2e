//! Which job moves, and where to.

use std::cmp::Reverse;

use gridloom_base::{SiteId, Speed};
use gridloom_schedule::story::{Happening, Observer};
use gridloom_schema::scenario::Forwarding;
use rand::seq::IndexedRandom;

use super::network::Route;
use super::queues::Head;
use super::scheduler::Ticket;
use super::{Federating, Transit};

/// A scheduler that could start a job at once.
struct Opening {
    scheduler: usize,
    /// The widest such job.
    room: u32,
}

#[derive(Clone, Copy)]
struct Target {
    scheduler: usize,
    route: Route,
}

impl Federating {
    /// Moves the blocked head that ranks first among those that can move, if there is one, and gives the effort spent.
    pub(super) fn forward_a_head(&mut self, observer: &mut impl Observer) -> Option<u64> {
        if self.rule == Forwarding::None || self.waiting == 0 {
            return None;
        }
        let (head, to) = self.next_move()?;
        self.take_head(head);
        self.send(head.ticket, head.site, to, observer);
        Some(self.pass(self.owners[head.site.index()], observer))
    }

    /// Gives a head, and the scheduler that it goes to.
    fn next_move(&mut self) -> Option<(Head, usize)> {
        let mut openings = Vec::new();
        for (index, scheduler) in self.schedulers.iter().enumerate() {
            let room = scheduler.room(self.engine.sites());
            if room > 0 {
                openings.push(Opening { scheduler: index, room });
            }
        }
        let most_room = openings.iter().map(|opening| opening.room).max()?;

        let mut heads = Vec::new();
        for index in 0..self.schedulers.len() {
            if self.schedulers[index].waiting > 0 {
                self.list_heads(index, &mut heads);
            }
        }
        heads.retain(|Head { ticket, .. }| {
            let forwards = self.journeys[ticket.job.index()].forwards;
            ticket.width <= most_room && u32::from(forwards) < self.max_forwards
        });
        heads.sort_unstable();
        for head in heads {
            let targets =
                self.targets(self.owners[head.site.index()], head.ticket.width, &openings);
            if let Some(to) = self.pick(targets) {
                return Some((head, to));
            }
        }
        None
    }

    /// Finds the other schedulers within reach of `from` that have room for a job of this width.
    fn targets(&self, from: usize, width: u32, openings: &[Opening]) -> Vec<Target> {
        let mut targets = Vec::new();
        for &Opening { scheduler, room } in openings {
            if room >= width
                && scheduler != from
                && let Some(route) = self.network.route(from, scheduler)
                && route.hops <= self.radius
            {
                targets.push(Target { scheduler, route });
            }
        }
        targets
    }

    fn pick(&mut self, mut targets: Vec<Target>) -> Option<usize> {
        let chosen = match self.rule {
            Forwarding::None => None,
            Forwarding::JobLeastLoaded => targets.iter().min_by_key(|target| {
                let scheduler = &self.schedulers[target.scheduler];
                let load = scheduler.work_per_processor(self.engine.sites(), self.engine.now());
                let speed = scheduler.top_speed(self.engine.sites());
                (load, Reverse(speed), target.route.hops, target.scheduler)
            }),
            Forwarding::JobRandom => {
                let nearest = targets.iter().map(|target| target.route.hops).min()?;
                targets.retain(|target| target.route.hops == nearest);
                targets.choose(&mut self.random)
            }
        };
        chosen.map(|target| target.scheduler)
    }

    /// A scheduler whose wide clusters are all down is chosen only if every other one's are too.
    pub(super) fn nearest_wide_enough(&self, from: usize, width: u32) -> Option<usize> {
        let is_down = |to: usize| {
            let own = self.schedulers[to].own(self.engine.sites());
            !own.iter().any(|site| site.is_up && site.size >= width)
        };
        let wide_enough =
            (0..self.schedulers.len()).filter(|&to| self.schedulers[to].widest >= width);
        let reachable =
            wide_enough.filter_map(|to| Some((is_down(to), self.network.route(from, to)?, to)));
        let (_, _, nearest) = reachable.min()?;
        Some(nearest)
    }

    /// Forwards a job from the scheduler of `site`.
    pub(super) fn send(
        &mut self,
        ticket: Ticket,
        site: SiteId,
        to: usize,
        observer: &mut impl Observer,
    ) {
        let from = self.owners[site.index()];
        let Route { hops, delay } =
            self.network.route(from, to).expect("a job is sent only where it can go");
        self.in_transit.push(Reverse(Transit {
            landing: self.engine.now() + delay,
            ticket,
            to,
            number: self.schedulers[to].expect(self.engine.request(ticket.job, Speed::ONE).job),
        }));
        let journey = &mut self.journeys[ticket.job.index()];
        self.traffic.note(from, to, hops, !journey.has_moved);
        journey.forwards += 1;
        journey.has_moved = true;
        let has_queued = ticket.width <= self.schedulers[from].widest;
        let forwarded = Happening::Forwarded { to: self.schedulers[to].home(), hops, has_queued };
        self.engine.tell(ticket.job, site, forwarded, observer);
    }
}
