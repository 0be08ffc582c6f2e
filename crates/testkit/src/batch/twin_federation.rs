//! The plain twin of a federation. Jobs, sites and schedulers are named by their indices.

use std::cmp::Reverse;
use std::ops::Range;

use gridloom_base::random::{self, Random, Stream};
use gridloom_base::{Speed, Time};
use gridloom_batch::Setup;
use gridloom_batch::federation::Entrant;
use gridloom_jobs::Job;
use gridloom_schema::Strategy;
use gridloom_schema::scenario::{Federation, Forwarding, Restart};
use rand::seq::IndexedRandom;

use super::twin::Placement;
use super::twin_broker::Fraction;
use super::twin_grid::Grid;
use super::twin_network::{Distance, distances};

/// Gives each job's attempts, and the number of forwards.
pub fn federate(
    jobs: &[Job],
    entrants: &[Entrant],
    setup: &Setup,
    settings: &Federation,
    rule: Forwarding,
) -> (Vec<Vec<Placement>>, u32) {
    let mut of_sites = Setup { strategy: Strategy::bare(settings.local), ..setup.clone() };
    if settings.shares_queues() {
        of_sites.outages.restart = Restart::Broker;
    }
    let groups = settings.groups(setup.sizes.len());
    let mut world = World {
        grid: Grid::new(jobs, &of_sites),
        entrants,
        setup,
        settings,
        distances: distances(settings, groups.len()),
        shared: vec![Vec::new(); groups.len()],
        groups,
        travelling: Vec::new(),
        forwards: vec![0; jobs.len()],
        all_forwards: 0,
        random: random::stream(setup.seed, Stream::Forwarding),
    };
    world.grid.priorities = entrants.iter().map(|entrant| entrant.priority).collect();
    let mut next_job = 0;
    while next_job < jobs.len() || world.holds_jobs() {
        let mut coming: Vec<Time> = world.travelling.iter().map(|trip| trip.landing).collect();
        coming.extend(world.grid.next_event());
        coming.extend(jobs.get(next_job).map(|job| job.submit));
        let now = coming.into_iter().min().expect("something is to come");

        world.grid.begin_round(now);
        world.take_back(now);
        world.land(now);
        while jobs.get(next_job).is_some_and(|job| job.submit == now) {
            world.enter(next_job, now);
            next_job += 1;
        }
        world.pass_everywhere(now);
        while rule != Forwarding::None && world.forward_a_head(rule, now) {
            world.pass_everywhere(now);
        }
    }
    (world.grid.placed, world.all_forwards)
}

#[derive(Clone, Copy)]
struct Trip {
    job: usize,
    to: usize,
    landing: Time,
    /// The work that the job was believed to hold when it set out, at a speed of 1.
    work: u128,
}

struct World<'a> {
    grid: Grid<'a>,
    entrants: &'a [Entrant],
    setup: &'a Setup,
    settings: &'a Federation,
    /// Each scheduler's sites.
    groups: Vec<Range<usize>>,
    distances: Vec<Vec<Option<Distance>>>,
    /// The jobs in each scheduler's shared queue, in any order.
    shared: Vec<Vec<usize>>,
    /// The trips are in the order in which they began.
    travelling: Vec<Trip>,
    /// How often each job has been forwarded since it entered.
    forwards: Vec<u32>,
    all_forwards: u32,
    random: Random,
}

impl World<'_> {
    fn holds_jobs(&self) -> bool {
        self.grid.holds_jobs() || !self.travelling.is_empty() || !self.shared.concat().is_empty()
    }

    fn width(&self, job: usize) -> u32 {
        self.grid.jobs[job].width
    }

    /// The least rank is first in line.
    fn rank(&self, job: usize) -> (Reverse<i32>, usize) {
        (Reverse(self.entrants[job].priority), job)
    }

    fn owner(&self, site: usize) -> usize {
        self.groups.iter().position(|own| own.contains(&site)).expect("each site has a scheduler")
    }

    fn take_back(&mut self, now: Time) {
        for job in std::mem::take(&mut self.grid.to_broker) {
            if self.setup.outages.restart == Restart::Broker {
                self.forwards[job] = 0;
                self.enter(job, now);
            } else {
                let site = self.grid.placed[job].last().expect("it has run").site;
                self.queue(job, self.owner(site), now);
            }
        }
    }

    fn land(&mut self, now: Time) {
        let mut landing: Vec<Trip> =
            self.travelling.extract_if(.., |trip| trip.landing == now).collect();
        landing.sort_by_key(|trip| self.rank(trip.job));
        for trip in landing {
            self.queue(trip.job, trip.to, now);
        }
    }

    fn enter(&mut self, job: usize, now: Time) {
        let home = self.entrants[job].scheduler as usize;
        let wide_sites = |to: usize| {
            self.groups[to].clone().filter(|&site| self.setup.sizes[site] >= self.width(job))
        };
        let can_take_it =
            |&to: &usize| self.distances[home][to].is_some() && wide_sites(to).count() > 0;
        let is_down = |to: usize| wide_sites(to).all(|site| self.grid.is_down[site]);
        let candidates = (0..self.groups.len()).filter(can_take_it);
        match candidates.min_by_key(|&to| (to != home, is_down(to), self.distances[home][to])) {
            Some(to) if to == home => self.queue(job, home, now),
            Some(to) => self.send(job, home, to, now),
            None => {}
        }
    }

    fn queue(&mut self, job: usize, scheduler: usize, now: Time) {
        if self.settings.shares_queues() {
            return self.shared[scheduler].push(job);
        }
        let mut loads = Vec::new();
        for site in self.groups[scheduler].clone() {
            if self.setup.sizes[site] >= self.width(job) {
                let work =
                    self.work_at(site, now) + self.believed_work(job, self.setup.speed(site), now);
                loads.push((
                    site,
                    self.grid.is_down[site],
                    Fraction::new(work, self.setup.sizes[site].into()),
                ));
            }
        }
        let least = loads.iter().min_by(|a, b| a.1.cmp(&b.1).then(a.2.compare(&b.2)));
        let (least_loaded, ..) = *least.expect("a site is wide enough");
        let site = self.site_for(scheduler, &self.spare(), job).unwrap_or(least_loaded);
        self.grid.admit(job, site, now);
    }

    fn believed_work(&mut self, job: usize, speed: Speed, now: Time) -> u128 {
        self.grid.size_up(job, speed);
        self.grid.believed_jobs(now)[job].estimate.on(self.width(job))
    }

    fn work_at(&self, site: usize, now: Time) -> u128 {
        let jobs = self.grid.believed_jobs(now);
        let site = self.grid.seen(site, &jobs);
        let queued = site.queue.iter().map(|&job| jobs[job].estimate.on(jobs[job].width));
        let running = site
            .running
            .iter()
            .map(|&run| (site.believed_end(run, now) - now).on(jobs[run.job].width));
        queued.chain(running).sum()
    }

    fn send(&mut self, job: usize, from: usize, to: usize, now: Time) {
        self.forwards[job] += 1;
        self.all_forwards += 1;
        let landing = now + self.distances[from][to].expect("it can be reached").delay;
        let work = self.believed_work(job, Speed::ONE, now);
        self.travelling.push(Trip { job, to, landing, work });
    }

    /// Gives the processors that each site has for a further job.
    fn spare(&self) -> Vec<u32> {
        let of_site = |index: usize| {
            let site = self.grid.seen(index, &self.grid.jobs);
            let held = site.queue.iter().copied().chain(site.running.iter().map(|run| run.job));
            let taken: u32 = held.map(|job| self.width(job)).sum();
            if self.grid.is_down[index] { 0 } else { site.size.saturating_sub(taken) }
        };
        (0..self.setup.sizes.len()).map(of_site).collect()
    }

    fn site_for(&self, scheduler: usize, spare: &[u32], job: usize) -> Option<usize> {
        let sufficient =
            self.groups[scheduler].clone().filter(|&site| spare[site] >= self.width(job));
        sufficient.min_by_key(|&site| (Reverse(self.setup.speed(site)), spare[site]))
    }

    fn shared_head(&self, scheduler: usize) -> Option<usize> {
        self.shared[scheduler].iter().copied().min_by_key(|&job| self.rank(job))
    }

    fn pass_everywhere(&mut self, now: Time) {
        for scheduler in 0..self.groups.len() {
            while let Some(job) = self.shared_head(scheduler)
                && let Some(site) = self.site_for(scheduler, &self.spare(), job)
            {
                self.shared[scheduler].retain(|&other| other != job);
                self.grid.admit(job, site, now);
                self.grid.pass(site, now);
            }
            for site in self.groups[scheduler].clone() {
                self.grid.pass(site, now);
            }
        }
    }

    /// Whether a scheduler could start `job` now, after all the jobs that are on their way to it.
    fn could_start(&self, scheduler: usize, job: usize) -> bool {
        let incoming = self.travelling.iter().filter(|trip| trip.to == scheduler);
        let mut spare = self.spare();
        for job in incoming.map(|trip| trip.job).chain([job]) {
            let Some(site) = self.site_for(scheduler, &spare, job) else { return false };
            spare[site] -= self.width(job);
        }
        self.shared[scheduler].is_empty()
    }

    /// Gives a scheduler's work over the power of its sites that are up, and the speed of the fastest of those.
    fn load(&self, scheduler: usize, now: Time) -> (Fraction, Option<Speed>) {
        let incoming = self.travelling.iter().filter(|trip| trip.to == scheduler);
        let mut work: u128 = incoming.map(|trip| trip.work * Speed::ONE.millionths()).sum();
        let sites = self.groups[scheduler].clone();
        work += sites
            .clone()
            .map(|site| self.work_at(site, now) * self.setup.speed(site).millionths())
            .sum::<u128>();
        let up = sites.filter(|&site| !self.grid.is_down[site]);
        let power = up
            .clone()
            .map(|site| u128::from(self.setup.sizes[site]) * self.setup.speed(site).millionths());
        (Fraction::new(work, power.sum()), up.map(|site| self.setup.speed(site)).max())
    }

    /// Gives the schedulers to which a blocked head could go, each with its hops, nearest first.
    fn targets(&self, job: usize, from: usize) -> Vec<(u32, usize)> {
        let mut targets = Vec::new();
        for to in (0..self.groups.len()).filter(|&to| to != from) {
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
        let of_schedulers =
            (0..self.groups.len()).filter_map(|from| Some((self.shared_head(from)?, from)));
        let of_sites = (0..self.setup.sizes.len())
            .filter_map(|site| Some((self.grid.first_in_line(site, now)?, self.owner(site))));
        let movable = of_schedulers.chain(of_sites).filter(|&(job, from)| {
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
            targets.iter().min_by(|&&(_, a), &&(_, b)| {
                let (a_load, a_speed) = self.load(a, now);
                let (b_load, b_speed) = self.load(b, now);
                a_load.compare(&b_load).then(b_speed.cmp(&a_speed))
            })
        };
        let &(_, to) = chosen.expect("there is a target");
        self.shared[from].retain(|&other| other != job);
        self.grid.withdraw(job);
        self.send(job, from, to, now);
        true
    }
}
