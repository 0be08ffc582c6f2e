//! The plain twin of a federation. Jobs, sites and schedulers are named by their indices.

use std::cmp::Reverse;
use std::ops::Range;

use gridloom_base::Time;
use gridloom_base::random::{self, Random, Stream};
use gridloom_batch::Setup;
use gridloom_batch::federation::Entrant;
use gridloom_jobs::Job;
use gridloom_schema::scenario::{Federation, Forwarding, Topology};
use rand::seq::IndexedRandom;

use super::twin_broker::Fraction;

/// Gives each job's site and start, and how often each job was forwarded.
pub fn federate(
    jobs: &[Job],
    entrants: &[Entrant],
    setup: &Setup,
    settings: &Federation,
    rule: Forwarding,
) -> (Vec<Option<(usize, Time)>>, Vec<u32>) {
    let groups = settings.groups(setup.sizes.len());
    let mut world = World {
        jobs,
        entrants,
        setup,
        settings,
        distances: distances(settings, groups.len()),
        groups,
        states: vec![State::NotSubmitted; jobs.len()],
        starts: vec![None; jobs.len()],
        forwards: vec![0; jobs.len()],
        random: random::stream(setup.seed, Stream::Forwarding),
    };
    while let Some(now) = (0..jobs.len()).filter_map(|job| world.next_event(job)).min() {
        for job in 0..jobs.len() {
            if world.next_event(job) == Some(now) {
                world.handle_event(job, now);
            }
        }
        world.start_heads(now);
        while rule != Forwarding::None && world.forward_a_head(rule, now) {
            world.start_heads(now);
        }
    }
    (world.starts, world.forwards)
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    NotSubmitted,
    /// `turn` counts the forwards of all jobs so far.
    Travelling {
        to: usize,
        landing: Time,
        turn: u32,
    },
    Queued {
        scheduler: usize,
    },
    Running {
        site: usize,
        start: Time,
    },
    Gone,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    hops: u32,
    delay: Time,
}

/// Gives the delay of the link between two different schedulers, if they have one.
fn link(settings: &Federation, count: usize, a: usize, b: usize) -> Option<Time> {
    let low = a.min(b);
    let high = a.max(b);
    let usual = Time::from(settings.delay);
    match settings.topology {
        Topology::Mesh => Some(usual),
        Topology::Ring => (high - low == 1 || high - low == count - 1).then_some(usual),
        Topology::Tree => ((high - 1) / settings.arity as usize == low).then_some(usual),
        Topology::Links => {
            let listed = settings.links.iter().filter(|link| {
                link.a.min(link.b) as usize == low && link.a.max(link.b) as usize == high
            });
            listed.map(|link| link.delay.map_or(usual, Time::from)).min()
        }
    }
}

/// Finds the distances between all pairs, by Floyd and Warshall's algorithm.
fn distances(settings: &Federation, count: usize) -> Vec<Vec<Option<Distance>>> {
    let direct = |a: usize, b: usize| {
        if a == b {
            return Some(Distance { hops: 0, delay: Time::ZERO });
        }
        link(settings, count, a, b).map(|delay| Distance { hops: 1, delay })
    };
    let mut table: Vec<Vec<_>> =
        (0..count).map(|a| (0..count).map(|b| direct(a, b)).collect()).collect();
    for via in 0..count {
        for a in 0..count {
            for b in 0..count {
                let (Some(first), Some(second)) = (table[a][via], table[via][b]) else { continue };
                let detour =
                    Distance { hops: first.hops + second.hops, delay: first.delay + second.delay };
                if table[a][b].is_none_or(|known| detour < known) {
                    table[a][b] = Some(detour);
                }
            }
        }
    }
    table
}

struct World<'a> {
    jobs: &'a [Job],
    entrants: &'a [Entrant],
    setup: &'a Setup,
    settings: &'a Federation,
    /// Each scheduler's sites.
    groups: Vec<Range<usize>>,
    distances: Vec<Vec<Option<Distance>>>,
    states: Vec<State>,
    starts: Vec<Option<(usize, Time)>>,
    forwards: Vec<u32>,
    random: Random,
}

impl World<'_> {
    /// The time at which a job's state changes of itself.
    fn next_event(&self, job: usize) -> Option<Time> {
        match self.states[job] {
            State::NotSubmitted => Some(self.jobs[job].submit),
            State::Travelling { landing, .. } => Some(landing),
            State::Running { start, .. } => {
                Some(start + self.jobs[job].time_run(self.setup.overrun))
            }
            State::Queued { .. } | State::Gone => None,
        }
    }

    fn handle_event(&mut self, job: usize, now: Time) {
        match self.states[job] {
            State::NotSubmitted => self.submit(job, now),
            State::Travelling { to, .. } => self.states[job] = State::Queued { scheduler: to },
            State::Running { .. } => self.states[job] = State::Gone,
            State::Queued { .. } | State::Gone => {}
        }
    }

    fn submit(&mut self, job: usize, now: Time) {
        let home = self.entrants[job].scheduler as usize;
        let is_wide_enough = |site: usize| self.setup.sizes[site] >= self.jobs[job].width;
        let can_take_it = |&to: &usize| {
            self.distances[home][to].is_some() && self.groups[to].clone().any(is_wide_enough)
        };
        let nearest =
            (0..self.groups.len()).filter(can_take_it).min_by_key(|&to| self.distances[home][to]);
        match nearest {
            Some(to) if to == home => self.states[job] = State::Queued { scheduler: home },
            Some(to) => self.send(job, home, to, now),
            None => self.states[job] = State::Gone,
        }
    }

    fn send(&mut self, job: usize, from: usize, to: usize, now: Time) {
        self.forwards[job] += 1;
        let landing = now + self.distances[from][to].expect("it can be reached").delay;
        self.states[job] = State::Travelling { to, landing, turn: self.forwards.iter().sum() };
    }

    /// The least rank is first in line.
    fn rank(&self, job: usize) -> (Reverse<i32>, usize) {
        (Reverse(self.entrants[job].priority), job)
    }

    fn head(&self, scheduler: usize) -> Option<usize> {
        let queued =
            (0..self.jobs.len()).filter(|&job| self.states[job] == State::Queued { scheduler });
        queued.min_by_key(|&job| self.rank(job))
    }

    /// Gives each site's free processors.
    fn free(&self) -> Vec<u32> {
        let mut free = self.setup.sizes.clone();
        for (state, job) in self.states.iter().zip(self.jobs) {
            if let State::Running { site, .. } = *state {
                free[site] -= job.width;
            }
        }
        free
    }

    fn cluster_for(&self, scheduler: usize, free: &[u32], job: usize) -> Option<usize> {
        let sufficient =
            self.groups[scheduler].clone().filter(|&site| free[site] >= self.jobs[job].width);
        sufficient.min_by_key(|&site| free[site])
    }

    fn start_heads(&mut self, now: Time) {
        for scheduler in 0..self.groups.len() {
            while let Some(job) = self.head(scheduler)
                && let Some(site) = self.cluster_for(scheduler, &self.free(), job)
            {
                self.states[job] = State::Running { site, start: now };
                self.starts[job] = Some((site, now));
            }
        }
    }

    /// Whether a scheduler could start `job` now, after all the jobs that are on their way to it.
    fn could_start(&self, scheduler: usize, job: usize) -> bool {
        if self.head(scheduler).is_some() {
            return false;
        }
        let mut by_turn = vec![(u32::MAX, job)];
        for (other, state) in self.states.iter().enumerate() {
            if let State::Travelling { to, turn, .. } = *state
                && to == scheduler
            {
                by_turn.push((turn, other));
            }
        }
        by_turn.sort_unstable();
        let mut free = self.free();
        for (_, job) in by_turn {
            let Some(site) = self.cluster_for(scheduler, &free, job) else { return false };
            free[site] -= self.jobs[job].width;
        }
        true
    }

    fn work_per_processor(&self, scheduler: usize, now: Time) -> Fraction {
        let sites = &self.groups[scheduler];
        let mut work = 0;
        for (state, job) in self.states.iter().zip(self.jobs) {
            match *state {
                State::Travelling { to, .. } if to == scheduler => {
                    work += job.estimate.on(job.width)
                }
                State::Running { site, start } if sites.contains(&site) => {
                    work += ((start + job.estimate).max(now) - now).on(job.width);
                }
                _ => {}
            }
        }
        let processors: u32 = self.setup.sizes[sites.clone()].iter().sum();
        Fraction::new(work, processors.into())
    }

    /// Gives the schedulers to which a blocked head could go, each with its hops, nearest first.
    fn targets(&self, job: usize, from: usize) -> Vec<(u32, usize)> {
        let mut targets = Vec::new();
        for to in 0..self.groups.len() {
            if let Some(Distance { hops, .. }) = self.distances[from][to]
                && self.settings.radius.is_none_or(|radius| hops <= radius)
                && self.could_start(to, job)
            {
                targets.push((hops, to));
            }
        }
        targets.sort_unstable();
        targets
    }

    /// Says whether any head could move.
    fn forward_a_head(&mut self, rule: Forwarding, now: Time) -> bool {
        let heads = (0..self.groups.len()).filter_map(|from| Some((self.head(from)?, from)));
        let movable = heads.filter(|&(job, from)| {
            self.forwards[job] < self.settings.max_forwards && !self.targets(job, from).is_empty()
        });
        let Some((job, from)) = movable.min_by_key(|&(job, _)| self.rank(job)) else {
            return false;
        };
        let mut targets = self.targets(job, from);
        let chosen = if rule == Forwarding::JobRandom {
            let (fewest_hops, _) = targets[0];
            targets.retain(|&(hops, _)| hops == fewest_hops);
            targets.choose(&mut self.random)
        } else {
            let load = |&(_, to): &(u32, usize)| self.work_per_processor(to, now);
            targets.iter().min_by(|a, b| load(a).compare(&load(b)))
        };
        let &(_, to) = chosen.expect("there is a target");
        self.send(job, from, to, now);
        true
    }
}
