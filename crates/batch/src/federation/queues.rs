//! A scheduler's queues: the one that its sites share under FCFS, or those of their own policy.

use std::cmp::Reverse;

use gridloom_base::{SiteId, Speed, Time};
use gridloom_schedule::story::{Happening, Observer};

use super::Federating;
use super::scheduler::Ticket;
use crate::broker::Score;
use crate::engine::Request;

/// A job that is first in a line, and cannot start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Head {
    pub ticket: Ticket,
    /// The site whose queue it is in, or the one that stands for a shared queue.
    pub site: SiteId,
}

impl Federating {
    /// `event` words the arrival, from the job's estimate and its limit.
    pub(super) fn enqueue(
        &mut self,
        ticket: Ticket,
        index: usize,
        event: fn(Time, Time) -> Happening,
        observer: &mut impl Observer,
    ) {
        self.journeys[ticket.job.index()].scheduler = index as u32;
        self.awaiting_pass.push(index);
        if self.shares_queues {
            let Request { job, limit } = self.engine.request(ticket.job, Speed::ONE);
            let scheduler = &mut self.schedulers[index];
            scheduler.queue.push(Reverse(ticket));
            self.engine.tell(ticket.job, scheduler.home(), event(job.estimate, limit), observer);
        } else {
            self.engine.admit(ticket.job, self.site_to_queue_at(ticket, index), event, observer);
        }
    }

    /// A site that can start the job at once, or else the one with the least work per processor. A site that is down
    /// is chosen only if all that are wide enough are down.
    fn site_to_queue_at(&self, ticket: Ticket, index: usize) -> SiteId {
        let scheduler = &self.schedulers[index];
        let sites = self.engine.sites();
        let load = |&id: &SiteId| {
            let site = &sites[id.index()];
            let added = self.engine.request(ticket.job, site.speed).job.work();
            let work = site.remaining_work(self.engine.now()) + added;
            (!site.is_up, Score::Ratio(work, site.size.into()))
        };
        if scheduler.sites().len() == 1 {
            return scheduler.home();
        }
        scheduler.site_with_room(ticket.width, sites).unwrap_or_else(|| {
            let wide_enough = scheduler.sites().filter(|id| sites[id.index()].size >= ticket.width);
            wide_enough.min_by_key(load).expect("a job is queued only where it fits")
        })
    }

    /// Starts what can start at a scheduler, and gives the effort spent.
    pub(super) fn pass(&mut self, index: usize, observer: &mut impl Observer) -> u64 {
        let scheduler = &mut self.schedulers[index];
        let mut effort = 0;
        if self.shares_queues {
            while let Some(&Reverse(head)) = scheduler.queue.peek()
                && let Some(site) = scheduler.site_with_room(head.width, self.engine.sites())
            {
                scheduler.queue.pop();
                self.engine.start_now(head.job, site, observer);
            }
        } else {
            scheduler.touched_sites.sort_unstable();
            scheduler.touched_sites.dedup();
            for &site in &scheduler.touched_sites {
                effort += self.engine.pass_if_up(site, observer);
            }
        }
        scheduler.touched_sites.clear();
        self.waiting -= scheduler.waiting;
        scheduler.count_waiting(self.engine.sites(), self.engine.now());
        self.waiting += scheduler.waiting;
        effort
    }

    /// Appends the jobs that are first in a scheduler's lines.
    pub(super) fn list_heads(&mut self, index: usize, into: &mut Vec<Head>) {
        let scheduler = &self.schedulers[index];
        if self.shares_queues {
            let head = |&Reverse(ticket)| Head { ticket, site: scheduler.home() };
            into.extend(scheduler.queue.peek().map(head));
            return;
        }
        for site in scheduler.sites() {
            if let Some(first) = self.engine.first_in_line(site, false) {
                into.push(Head { ticket: self.ticket(first.job), site });
            }
        }
    }

    pub(super) fn take_head(&mut self, Head { site, .. }: Head) {
        let scheduler = &mut self.schedulers[self.owners[site.index()]];
        if self.shares_queues {
            scheduler.queue.pop();
        } else {
            self.engine.first_in_line(site, true);
            scheduler.touched_sites.push(site);
        }
    }
}
