//! The plain twin of a federation.

use std::cmp::Reverse;

use gridloom_base::Time;
use gridloom_base::random::{self, Stream};
use gridloom_batch::Setup;
use gridloom_batch::federation::Entrant;
use gridloom_jobs::Job;
use gridloom_schema::scenario::{Federation, Forwarding, Topology};
use rand::seq::IndexedRandom;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unborn,
    /// With when it lands, and how many jobs were sent before it.
    Travelling(usize, Time, usize),
    Queued(usize),
    Running(usize, Time),
    Gone,
}

/// Hops and delay between all pairs, by Floyd and Warshall's algorithm.
fn distances(settings: &Federation, count: usize) -> Vec<Vec<Option<(u32, Time)>>> {
    let link = |a: usize, b: usize| {
        let (low, high) = (a.min(b), a.max(b));
        let listed = settings
            .links
            .iter()
            .filter(|link| (link.a.min(link.b), link.a.max(link.b)) == (low as u32, high as u32));
        let delay = match settings.topology {
            _ if a == b => return Some((0, Time::ZERO)),
            Topology::Links => listed.map(|link| link.delay.unwrap_or(settings.delay).into()).min(),
            Topology::Mesh => Some(settings.delay.into()),
            Topology::Ring => {
                (high - low == 1 || high - low == count - 1).then_some(settings.delay.into())
            }
            Topology::Tree => {
                ((high - 1) / settings.arity as usize == low).then_some(settings.delay.into())
            }
        };
        delay.map(|delay| (1, delay))
    };
    let mut table: Vec<Vec<_>> =
        (0..count).map(|a| (0..count).map(|b| link(a, b)).collect()).collect();
    for (via, a, b) in (0..count * count * count)
        .map(|code| (code / count / count, code / count % count, code % count))
    {
        let detour = table[a][via]
            .zip(table[via][b])
            .map(|(first, second)| (first.0 + second.0, first.1 + second.1));
        table[a][b] = table[a][b].into_iter().chain(detour).min();
    }
    table
}

struct World<'a> {
    jobs: &'a [Job],
    entrants: &'a [Entrant],
    sizes: &'a [u32],
    groups: Vec<std::ops::Range<usize>>,
    states: Vec<State>,
    starts: Vec<Option<(usize, Time)>>,
}

impl World<'_> {
    fn head(&self, scheduler: usize) -> Option<usize> {
        (0..self.jobs.len())
            .filter(|&job| self.states[job] == State::Queued(scheduler))
            .min_by_key(|&job| Reverse(self.entrants[job].priority))
    }

    fn free(&self) -> Vec<u32> {
        let busy = |site: usize| {
            self.states
                .iter()
                .zip(self.jobs)
                .filter(|(state, _)| matches!(state, State::Running(at, _) if *at == site))
                .map(|(_, job)| job.width)
                .sum::<u32>()
        };
        (0..self.sizes.len()).map(|site| self.sizes[site] - busy(site)).collect()
    }

    fn cluster_for(&self, scheduler: usize, free: &[u32], job: usize) -> Option<usize> {
        self.groups[scheduler]
            .clone()
            .filter(|&site| free[site] >= self.jobs[job].width)
            .min_by_key(|&site| free[site])
    }

    fn start_heads(&mut self, now: Time) {
        for scheduler in 0..self.groups.len() {
            while let Some(job) = self.head(scheduler)
                && let Some(site) = self.cluster_for(scheduler, &self.free(), job)
            {
                (self.states[job], self.starts[job]) =
                    (State::Running(site, now), Some((site, now)));
            }
        }
    }

    fn could_start(&self, scheduler: usize, job: usize) -> bool {
        let on_the_way = self.states.iter().enumerate().filter_map(|(other, state)| match *state {
            State::Travelling(to, _, turn) if to == scheduler => Some((turn, other)),
            _ => None,
        });
        let mut order: Vec<_> = on_the_way.chain([(usize::MAX, job)]).collect();
        order.sort_unstable();
        let mut free = self.free();
        self.head(scheduler).is_none()
            && order.into_iter().all(|(_, job)| {
                self.cluster_for(scheduler, &free, job)
                    .map(|site| free[site] -= self.jobs[job].width)
                    .is_some()
            })
    }

    /// Remaining work, and processors.
    fn load(&self, scheduler: usize, now: Time) -> (u128, u128) {
        let left = |(state, job): (&State, &Job)| match *state {
            State::Travelling(to, ..) if to == scheduler => job.estimate.on(job.width),
            State::Running(site, start) if self.groups[scheduler].contains(&site) => {
                ((start + job.estimate).max(now) - now).on(job.width)
            }
            _ => 0,
        };
        (
            self.states.iter().zip(self.jobs).map(left).sum(),
            self.groups[scheduler].clone().map(|site| u128::from(self.sizes[site])).sum(),
        )
    }
}

/// Each job's site and start, and how often it was forwarded.
pub fn federate(
    jobs: &[Job],
    entrants: &[Entrant],
    setup: &Setup,
    settings: &Federation,
    rule: Forwarding,
) -> (Vec<Option<(usize, Time)>>, Vec<u32>) {
    let groups = settings.groups(setup.sizes.len());
    let (count, mut forwards) = (groups.len(), vec![0; jobs.len()]);
    let (distance, mut random) =
        (distances(settings, count), random::stream(setup.seed, Stream::Forwarding));
    let mut world = World {
        jobs,
        entrants,
        sizes: &setup.sizes,
        groups,
        states: vec![State::Unborn; jobs.len()],
        starts: vec![None; jobs.len()],
    };
    let due = |state: State, job: &Job| match state {
        State::Unborn => Some(job.submit),
        State::Travelling(_, landing, _) => Some(landing),
        State::Running(_, start) => Some(start + job.time_run(setup.overrun)),
        State::Queued(_) | State::Gone => None,
    };
    while let Some(now) =
        world.states.iter().zip(jobs).filter_map(|(&state, job)| due(state, job)).min()
    {
        let send = |forwards: &mut [u32], job: usize, from: usize, to: usize| {
            forwards[job] += 1;
            State::Travelling(
                to,
                now + distance[from][to].expect("it can be reached").1,
                forwards.iter().sum::<u32>() as usize,
            )
        };
        for job in 0..jobs.len() {
            let home = entrants[job].scheduler as usize;
            let wide_enough = (0..count).filter(|&to| {
                distance[home][to].is_some()
                    && world.groups[to].clone().any(|site| setup.sizes[site] >= jobs[job].width)
            });
            world.states[job] =
                match (world.states[job], wide_enough.min_by_key(|&to| distance[home][to])) {
                    (state, _) if due(state, &jobs[job]) != Some(now) => state,
                    (State::Travelling(to, ..), _) => State::Queued(to),
                    (State::Unborn, Some(to)) if to == home => State::Queued(home),
                    (State::Unborn, Some(to)) => send(&mut forwards, job, home, to),
                    _ => State::Gone,
                };
        }
        loop {
            world.start_heads(now);
            let hops = |from: usize, to: usize| {
                distance[from][to]
                    .map(|(hops, _)| hops)
                    .filter(|&hops| hops <= settings.radius.unwrap_or(u32::MAX))
            };
            let candidates = |job: usize, from: usize| -> Vec<usize> {
                (0..count)
                    .filter(|&to| hops(from, to).is_some() && world.could_start(to, job))
                    .collect()
            };
            let heads = (0..count).filter_map(|from| Some((world.head(from)?, from)));
            let movable = heads.filter(|&(job, from)| {
                rule != Forwarding::None
                    && forwards[job] < settings.max_forwards
                    && !candidates(job, from).is_empty()
            });
            let Some((job, from)) =
                movable.min_by_key(|&(job, _)| (Reverse(entrants[job].priority), job))
            else {
                break;
            };
            let mut choices = candidates(job, from);
            choices.sort_by_key(|&to| hops(from, to));
            let nearest: Vec<usize> = choices
                .iter()
                .copied()
                .filter(|&to| hops(from, to) == hops(from, choices[0]))
                .collect();
            let to = match rule {
                Forwarding::JobRandom => nearest.choose(&mut random).copied(),
                _ => choices
                    .into_iter()
                    .map(|to| (to, world.load(to, now)))
                    .min_by(|(_, a), (_, b)| (a.0 * b.1).cmp(&(b.0 * a.1)))
                    .map(|(to, _)| to),
            };
            world.states[job] = send(&mut forwards, job, from, to.expect("there is a candidate"));
        }
    }
    (world.starts, forwards)
}
