//! Which job moves, and where to.

use gridloom_base::Time;
use gridloom_schema::scenario::Forwarding;
use rand::seq::IndexedRandom;

use super::Federating;
use super::network::Route;
use super::scheduler::Ticket;
use crate::story::Happening;

impl Federating {
    /// Moves blocked heads, the first in rank first, until none can move. Gives the effort spent.
    pub(super) fn forward_heads(&mut self) -> u64 {
        let mut effort = 0;
        while self.rule != Forwarding::None && self.queued > 0 {
            effort += 1 + self.schedulers.len() as u64 / 8;
            let Some((ticket, from, to)) = self.next_move() else { break };
            self.schedulers[from].pop(self.timeline.now);
            self.queued -= 1;
            self.send(ticket, from, to);
            self.pass(from);
        }
        effort
    }

    fn next_move(&mut self) -> Option<(Ticket, usize, usize)> {
        let open: Vec<(usize, u32)> = self
            .schedulers
            .iter()
            .map(|scheduler| scheduler.room())
            .enumerate()
            .filter(|&(_, room)| room > 0)
            .collect();
        let most_room = open.iter().map(|&(_, room)| room).max()?;
        let heads = self
            .schedulers
            .iter()
            .enumerate()
            .filter_map(|(from, scheduler)| Some((scheduler.head()?, from)));
        let mut heads: Vec<_> = heads
            .filter(|(head, _)| head.job.width <= most_room && head.forwards < self.max_forwards)
            .collect();
        heads.sort_unstable();
        heads.into_iter().find_map(|(head, from)| {
            let roomy = open.iter().filter(|&&(_, room)| room >= head.job.width);
            let candidates = roomy
                .filter_map(|&(to, _)| {
                    Some((
                        self.network.route(from, to).filter(|route| route.hops <= self.radius)?,
                        to,
                    ))
                })
                .collect();
            Some((head, from, self.pick(candidates)?))
        })
    }

    fn pick(&mut self, mut candidates: Vec<(Route, usize)>) -> Option<usize> {
        if self.rule == Forwarding::JobLeastLoaded {
            let load = |to: usize| self.schedulers[to].work_per_processor(self.timeline.now);
            return candidates
                .into_iter()
                .map(|(route, to)| (load(to), route.hops, to))
                .min()
                .map(|(.., to)| to);
        }
        let nearest = candidates.iter().map(|(route, _)| route.hops).min()?;
        candidates.retain(|(route, _)| route.hops == nearest);
        candidates.choose(&mut self.random).map(|&(_, to)| to)
    }

    pub(super) fn nearest_wide_enough(&self, from: usize, width: u32) -> Option<usize> {
        let wide_enough =
            (0..self.schedulers.len()).filter(|&to| self.schedulers[to].widest >= width);
        wide_enough
            .filter_map(|to| Some((self.network.route(from, to)?, to)))
            .min()
            .map(|(_, to)| to)
    }

    pub(super) fn send(&mut self, ticket: Ticket, from: usize, to: usize) {
        let Route { hops, delay } =
            self.network.route(from, to).expect("a job is sent only where it can go");
        let landing: Time = self.timeline.now + delay;
        self.in_transit.push(std::cmp::Reverse((
            landing,
            Ticket { forwards: ticket.forwards + 1, ..ticket },
            to,
        )));
        self.schedulers[to].incoming.push(ticket.job);
        self.traffic.note(from, to, hops, ticket.forwards == 0);
        let has_queued = ticket.job.width <= self.schedulers[from].widest;
        let forwarded = Happening::Forwarded { to: self.schedulers[to].home(), hops, has_queued };
        self.record(ticket.job.job, Some(self.schedulers[from].home()), forwarded);
    }
}
