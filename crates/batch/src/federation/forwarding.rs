//! Which job moves, and where to.

use std::cmp::Reverse;

use gridloom_schedule::story::{Happening, Observer};
use gridloom_schema::scenario::Forwarding;
use rand::seq::IndexedRandom;

use super::network::Route;
use super::scheduler::Ticket;
use super::{Federating, Transit};

struct Move {
    ticket: Ticket,
    from: usize,
    to: usize,
}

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
    /// Moves the blocked head that ranks first among those that can move, and says whether there was one.
    pub(super) fn forward_a_head(&mut self, observer: &mut impl Observer) -> bool {
        if self.rule == Forwarding::None || self.queued == 0 {
            return false;
        }
        let Some(Move { ticket, from, to }) = self.next_move() else { return false };
        self.schedulers[from].pop(self.timeline.now);
        self.queued -= 1;
        self.send(ticket, from, to, observer);
        self.pass(from, observer);
        true
    }

    fn next_move(&mut self) -> Option<Move> {
        let mut openings = Vec::new();
        for (index, scheduler) in self.schedulers.iter().enumerate() {
            let room = scheduler.room();
            if room > 0 {
                openings.push(Opening { scheduler: index, room });
            }
        }
        let most_room = openings.iter().map(|opening| opening.room).max()?;

        let mut heads = Vec::new();
        for (from, scheduler) in self.schedulers.iter().enumerate() {
            if let Some(head) = scheduler.head()
                && head.job.width <= most_room
                && head.forwards < self.max_forwards
            {
                heads.push((head, from));
            }
        }
        heads.sort_unstable();
        for (ticket, from) in heads {
            let targets = self.targets(from, ticket.job.width, &openings);
            if let Some(to) = self.pick(targets) {
                return Some(Move { ticket, from, to });
            }
        }
        None
    }

    /// Finds the schedulers within reach of `from` that have room for a job of this width.
    fn targets(&self, from: usize, width: u32, openings: &[Opening]) -> Vec<Target> {
        let mut targets = Vec::new();
        for &Opening { scheduler, room } in openings {
            if room >= width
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
                let load = self.schedulers[target.scheduler].work_per_processor(self.timeline.now);
                (load, target.route.hops, target.scheduler)
            }),
            Forwarding::JobRandom => {
                let nearest = targets.iter().map(|target| target.route.hops).min()?;
                targets.retain(|target| target.route.hops == nearest);
                targets.choose(&mut self.random)
            }
        };
        chosen.map(|target| target.scheduler)
    }

    pub(super) fn nearest_wide_enough(&self, from: usize, width: u32) -> Option<usize> {
        let wide_enough =
            (0..self.schedulers.len()).filter(|&to| self.schedulers[to].widest >= width);
        let reachable = wide_enough.filter_map(|to| Some((self.network.route(from, to)?, to)));
        let (_, nearest) = reachable.min()?;
        Some(nearest)
    }

    pub(super) fn send(
        &mut self,
        ticket: Ticket,
        from: usize,
        to: usize,
        observer: &mut impl Observer,
    ) {
        let Route { hops, delay } =
            self.network.route(from, to).expect("a job is sent only where it can go");
        self.in_transit.push(Reverse(Transit {
            landing: self.timeline.now + delay,
            ticket: Ticket { forwards: ticket.forwards + 1, ..ticket },
            to,
            number: self.schedulers[to].expect(ticket.job),
        }));
        self.traffic.note(from, to, hops, ticket.forwards == 0);
        let has_queued = ticket.job.width <= self.schedulers[from].widest;
        let forwarded = Happening::Forwarded { to: self.schedulers[to].home(), hops, has_queued };
        observer.event(self.timeline.event(
            ticket.job.job,
            Some(self.schedulers[from].home()),
            forwarded,
        ));
    }
}
