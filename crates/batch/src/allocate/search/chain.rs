//! One walk of simulated annealing. A move touches at most two sites, and only those are run again.

use gridloom_base::random::{self, Random};
use gridloom_schema::scenario::Weights;
use rand::RngExt;

use super::landscape::Landscape;
use super::moves::{Located, Move};
use super::norm::Norm;
use crate::allocate::site_easy::SiteOutcome;
use crate::allocate::{Allocation, Fitness, Front, SiteEasy};

const SHARE_ACROSS_SITES: f64 = 0.65;
/// Most draws fail where jobs fit few sites.
const DRAWS_PER_MOVE: usize = 10;
/// A change is judged after this many worlds, and again each time that their number doubles.
const FEWEST_WORLDS: usize = 8;
/// As a share of the energy. A change that promises less is not worth running in further worlds.
const LEAST_GAIN: f64 = 1e-4;

pub(super) struct Chain {
    weights: Weights,
    allocation: Allocation,
    site_of: Vec<usize>,
    /// By site, then by world.
    outcomes: Vec<Vec<SiteOutcome>>,
    /// By world.
    norms: Vec<Norm>,
    /// OWA, with a norm of the sites' finishes for the makespan.
    pub energy: f64,
    easy: SiteEasy,
    /// The worlds take turns, so that none always speaks first.
    last_world: usize,
}

impl Chain {
    pub fn new(
        landscape: &Landscape,
        allocation: Allocation,
        weights: Weights,
        front: &mut Front,
    ) -> Self {
        let mut chain = Self {
            weights,
            site_of: vec![0; landscape.worlds[0].len()],
            outcomes: Vec::new(),
            allocation,
            norms: Vec::new(),
            energy: 0.0,
            last_world: 0,
            easy: SiteEasy::default(),
        };
        for site in 0..chain.allocation.len() {
            let outcomes = chain.run_site(landscape, site);
            chain.outcomes.push(outcomes);
            chain.note_jobs_at(site);
        }
        (chain.energy, chain.norms) = chain.score(landscape, front);
        chain
    }

    /// `temperature` is a share of the energy.
    pub fn step(
        &mut self,
        landscape: &Landscape,
        temperature: f64,
        random: &mut Random,
        front: &mut Front,
    ) {
        let change = self.propose(landscape, random);
        let mut sites = change.sites().to_vec();
        sites.dedup();
        let queues: Allocation = sites.iter().map(|&site| self.allocation[site].clone()).collect();
        change.apply(landscape, &mut self.allocation, random);
        let allowed = self.energy * random::exponential(random, temperature);
        if let Some(mut outcomes) = self.try_in_worlds(landscape, &sites, allowed) {
            self.swap_outcomes(&sites, &mut outcomes);
            let (energy, norms) = self.score(landscape, front);
            if energy <= self.energy + allowed {
                (self.energy, self.norms) = (energy, norms);
                return sites.into_iter().for_each(|site| self.note_jobs_at(site));
            }
            self.swap_outcomes(&sites, &mut outcomes);
        }
        sites.into_iter().zip(queues).for_each(|(site, before)| self.allocation[site] = before);
    }

    /// The changed sites' outcomes in every world, unless the first worlds already speak against the change.
    fn try_in_worlds(
        &mut self,
        landscape: &Landscape,
        sites: &[usize],
        allowed: f64,
    ) -> Option<Vec<Vec<SiteOutcome>>> {
        let (count, mut rises) = (landscape.worlds.len(), 0.0);
        let mut outcomes: Vec<_> = sites.iter().map(|&site| self.outcomes[site].clone()).collect();
        for tried in 0..count {
            if tried >= FEWEST_WORLDS
                && tried.is_power_of_two()
                && rises / tried as f64 >= allowed - LEAST_GAIN * self.energy
            {
                return None;
            }
            self.last_world = (self.last_world + 1) % count;
            let (world, mut norm, mut finishes) =
                (self.last_world, self.norms[self.last_world], 0.0);
            for (&site, outcomes) in sites.iter().zip(&mut outcomes) {
                let new = self.easy.run(
                    &landscape.worlds[world],
                    landscape.sizes[site],
                    &self.allocation[site],
                );
                let old = std::mem::replace(&mut outcomes[world], new);
                norm.replace(old.last_finish, new.last_finish);
                finishes += new.finishes - old.finishes;
            }
            let rise = Fitness {
                makespan: norm.value() - self.norms[world].value(),
                turnaround: finishes / landscape.jobs.len() as f64,
            };
            rises += rise.owa(self.weights) / 1000.0;
        }
        Some(outcomes)
    }

    fn swap_outcomes(&mut self, sites: &[usize], others: &mut [Vec<SiteOutcome>]) {
        sites
            .iter()
            .zip(others)
            .for_each(|(&site, other)| std::mem::swap(&mut self.outcomes[site], other));
    }

    fn note_jobs_at(&mut self, site: usize) {
        self.allocation[site].iter().for_each(|job| self.site_of[job.index()] = site);
    }

    fn run_site(&mut self, landscape: &Landscape, site: usize) -> Vec<SiteOutcome> {
        landscape
            .worlds
            .iter()
            .map(|tasks| self.easy.run(tasks, landscape.sizes[site], &self.allocation[site]))
            .collect()
    }

    /// Offers the allocation to the front, and returns its energy and norms.
    fn score(&self, landscape: &Landscape, front: &mut Front) -> (f64, Vec<Norm>) {
        let norm_in = |world: usize| {
            Norm::new(
                self.outcomes.iter().map(|site| site[world].last_finish),
                landscape.tuning.squarings,
            )
        };
        let norms: Vec<Norm> = (0..landscape.worlds.len()).map(norm_in).collect();
        let mean_seconds = |sum: f64| sum / (1000.0 * norms.len() as f64);
        let finishes: f64 = self.outcomes.iter().flatten().map(|outcome| outcome.finishes).sum();
        let turnaround = mean_seconds(finishes) / landscape.jobs.len() as f64;
        let makespan = mean_seconds(norms.iter().map(|norm| norm.latest).sum());
        front.offer(&self.allocation, Fitness { makespan, turnaround });
        let makespan = mean_seconds(norms.iter().map(Norm::value).sum());
        (Fitness { makespan, turnaround }.owa(self.weights), norms)
    }

    fn propose(&self, landscape: &Landscape, random: &mut Random) -> Move {
        if landscape.sizes.len() > 1 && random.random_bool(SHARE_ACROSS_SITES) {
            let count = random::log_uniform(random, 1.0, landscape.tuning.screened) as usize;
            let drawn = (0..DRAWS_PER_MOVE * count).filter_map(|_| {
                Move::across(landscape, self.draw_rank(landscape, random), &self.site_of, random)
            });
            let screened =
                drawn.take(count).map(|change| (self.promise(landscape, change), change));
            if let Some((_, change)) = screened.min_by(|a, b| a.0.total_cmp(&b.0)) {
                return change;
            }
        }
        let job = landscape.jobs[self.draw_rank(landscape, random)];
        Move::within(Located { job, site: self.site_of[job.index()] }, &self.allocation, random)
    }

    /// Large jobs at late sites are the likeliest.
    fn draw_rank(&self, landscape: &Landscape, random: &mut Random) -> usize {
        let (entrants, world) = (
            random.random_range(1..=landscape.tuning.entrants),
            random.random_range(0..self.norms.len()),
        );
        let lateness = |&rank: &usize| {
            self.outcomes[self.site_of[landscape.jobs[rank].index()]][world].last_finish
        };
        let drawn = (0..entrants).map(|_| landscape.draw_rank(random));
        drawn.max_by(|a, b| lateness(a).total_cmp(&lateness(b))).expect("at least one is drawn")
    }

    /// The norms after a move, if work flowed like water. Far cheaper than running the sites.
    fn promise(&self, landscape: &Landscape, change: Move) -> f64 {
        let [from, to] = change.sites();
        let in_world = |(world, &(mut norm)): (usize, &Norm)| {
            let work = change.work_passed(landscape, world);
            for (site, gain) in [(from, -work), (to, work)] {
                let finish = self.outcomes[site][world].last_finish;
                norm.replace(finish, (finish + gain / f64::from(landscape.sizes[site])).max(0.0));
            }
            norm.value()
        };
        self.norms.iter().enumerate().map(in_world).sum()
    }
}
