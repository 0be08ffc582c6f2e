//! One walk of simulated annealing. A move touches at most two sites, and only those are run again.
//!
//! A world is one way in which the run times might turn out, and an allocation is scored by its mean over the worlds.

use gridloom_base::random::{self, Random};
use gridloom_schema::scenario::Weights;
use rand::RngExt;

use super::landscape::Landscape;
use super::moves::{Located, Move};
use super::norm::Norm;
use crate::allocate::site_easy::SiteOutcome;
use crate::allocate::{Allocation, Fitness, Front, SiteEasy};

/// This share of the moves changes a job's site, and the rest reorder one queue.
const SHARE_ACROSS_SITES: f64 = 0.65;
/// This many draws are allowed for each move across sites, as most fail where jobs fit few sites.
const DRAWS_PER_MOVE: usize = 10;
/// A change is judged after this many worlds, and again each time that their number doubles.
const FEWEST_WORLDS: usize = 8;
/// A change that promises to gain less than this share of the energy is not worth running in further worlds.
const LEAST_GAIN: f64 = 1e-4;

pub(super) struct Chain {
    weights: Weights,
    pub allocation: Allocation,
    /// The site of each job.
    site_of: Vec<usize>,
    /// Each site's outcome in each world, as `outcomes[site][world]`.
    outcomes: Vec<Vec<SiteOutcome>>,
    /// The norm of the sites' last finishes in each world.
    norms: Vec<Norm>,
    /// What the walk minimises: the weighted average of turnaround and makespan, with the norm in the makespan's place.
    pub energy: f64,
    easy: SiteEasy,
    /// The world that was run last. The worlds take turns, so that no few of them judge every change.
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

    /// Tries one move, and undoes it unless it is accepted. `temperature` is a share of the energy.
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
        let queues_before: Allocation =
            sites.iter().map(|&site| self.allocation[site].clone()).collect();
        change.apply(landscape, &mut self.allocation, random);
        let allowed_rise = self.energy * random::exponential(random, temperature);
        if let Some(mut outcomes) = self.try_in_worlds(landscape, &sites, allowed_rise) {
            self.swap_outcomes(&sites, &mut outcomes);
            let (energy, norms) = self.score(landscape, front);
            if energy <= self.energy + allowed_rise {
                self.energy = energy;
                self.norms = norms;
                for site in sites {
                    self.note_jobs_at(site);
                }
                return;
            }
            self.swap_outcomes(&sites, &mut outcomes);
        }
        for (site, queue) in sites.into_iter().zip(queues_before) {
            self.allocation[site] = queue;
        }
    }

    /// Puts the least work first in a site's queue, which shortens the turnaround and mostly lengthens the makespan.
    pub fn put_least_work_first(&mut self, landscape: &Landscape, site: usize, front: &mut Front) {
        self.allocation[site].sort_by(|&a, &b| landscape.work(a).total_cmp(&landscape.work(b)));
        self.outcomes[site] = self.run_site(landscape, site);
        (self.energy, self.norms) = self.score(landscape, front);
    }

    /// The changed sites' outcomes in every world, unless the first worlds already speak against the change.
    fn try_in_worlds(
        &mut self,
        landscape: &Landscape,
        sites: &[usize],
        allowed_rise: f64,
    ) -> Option<Vec<Vec<SiteOutcome>>> {
        let world_count = landscape.worlds.len();
        let mut outcomes: Vec<_> = sites.iter().map(|&site| self.outcomes[site].clone()).collect();
        let mut total_rise = 0.0;
        for tried in 0..world_count {
            let is_time_to_judge = tried >= FEWEST_WORLDS && tried.is_power_of_two();
            if is_time_to_judge
                && total_rise / tried as f64 >= allowed_rise - LEAST_GAIN * self.energy
            {
                return None;
            }
            let world = (self.last_world + 1) % world_count;
            self.last_world = world;
            let tasks = &landscape.worlds[world];
            let mut norm = self.norms[world];
            let mut rise_in_finishes = 0.0;
            for (&site, site_outcomes) in sites.iter().zip(&mut outcomes) {
                let new = self.easy.run(tasks, landscape.sites[site], &self.allocation[site]);
                let old = std::mem::replace(&mut site_outcomes[world], new);
                norm.replace(old.last_finish, new.last_finish);
                rise_in_finishes += new.sum_of_finishes - old.sum_of_finishes;
            }
            let rise_in_millis = Fitness {
                makespan: norm.value() - self.norms[world].value(),
                turnaround: rise_in_finishes / landscape.job_count as f64,
            };
            total_rise += rise_in_millis.owa(self.weights) / 1000.0;
        }
        Some(outcomes)
    }

    fn swap_outcomes(&mut self, sites: &[usize], others: &mut [Vec<SiteOutcome>]) {
        for (&site, other) in sites.iter().zip(others) {
            std::mem::swap(&mut self.outcomes[site], other);
        }
    }

    fn note_jobs_at(&mut self, site: usize) {
        for job in &self.allocation[site] {
            self.site_of[job.index()] = site;
        }
    }

    /// The outcome of a site's queue in each world.
    fn run_site(&mut self, landscape: &Landscape, site: usize) -> Vec<SiteOutcome> {
        landscape
            .worlds
            .iter()
            .map(|tasks| self.easy.run(tasks, landscape.sites[site], &self.allocation[site]))
            .collect()
    }

    /// Offers the allocation to the front, and returns its energy and norms.
    fn score(&self, landscape: &Landscape, front: &mut Front) -> (f64, Vec<Norm>) {
        let norm_in = |world: usize| {
            let last_finishes = self.outcomes.iter().map(|site| site[world].last_finish);
            Norm::new(last_finishes, landscape.tuning.squarings)
        };
        let norms: Vec<Norm> = (0..landscape.worlds.len()).map(norm_in).collect();
        let mean_seconds = |sum: f64| sum / (1000.0 * norms.len() as f64);
        let finishes: f64 =
            self.outcomes.iter().flatten().map(|outcome| outcome.sum_of_finishes).sum();
        let turnaround = mean_seconds(finishes) / landscape.job_count as f64;
        let makespan = mean_seconds(norms.iter().map(|norm| norm.latest).sum());
        front.offer(&self.allocation, Fitness { makespan, turnaround });
        let smooth_makespan = mean_seconds(norms.iter().map(Norm::value).sum());
        let energy = Fitness { makespan: smooth_makespan, turnaround }.owa(self.weights);
        (energy, norms)
    }

    fn propose(&self, landscape: &Landscape, random: &mut Random) -> Move {
        if landscape.sites.len() > 1
            && random.random_bool(SHARE_ACROSS_SITES)
            && let Some(change) = self.propose_across(landscape, random)
        {
            return change;
        }
        let job = landscape.jobs[self.draw_rank(landscape, random)];
        let site = self.site_of[job.index()];
        Move::within(Located { job, site }, &self.allocation, random)
    }

    /// Draws several moves across sites, and gives the one that looks best without running it.
    fn propose_across(&self, landscape: &Landscape, random: &mut Random) -> Option<Move> {
        let count = random::log_uniform(random, 1.0, landscape.tuning.screened) as usize;
        let drawn = (0..DRAWS_PER_MOVE * count).filter_map(|_| {
            let rank = self.draw_rank(landscape, random);
            Move::across(landscape, rank, &self.site_of, random)
        });
        let estimated =
            drawn.take(count).map(|change| (change, self.estimate_norms(landscape, change)));
        let (best, _) = estimated.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(best)
    }

    /// Draws an index into the landscape's jobs. Large jobs at sites that finish late are the likeliest.
    fn draw_rank(&self, landscape: &Landscape, random: &mut Random) -> usize {
        let entrants = random.random_range(1..=landscape.tuning.entrants);
        let world = random.random_range(0..self.norms.len());
        let lateness = |&rank: &usize| {
            let site = self.site_of[landscape.jobs[rank].index()];
            self.outcomes[site][world].last_finish
        };
        let drawn = (0..entrants).map(|_| landscape.draw_rank(random));
        drawn.max_by(|a, b| lateness(a).total_cmp(&lateness(b))).expect("at least one is drawn")
    }

    /// The sum of the norms after a move, if work spread evenly over a site's processors. This is far cheaper than
    /// running the sites.
    fn estimate_norms(&self, landscape: &Landscape, change: Move) -> f64 {
        let [from, to] = change.sites();
        let mut sum = 0.0;
        for (world, mut norm) in self.norms.iter().copied().enumerate() {
            let work = change.work_passed(landscape, world);
            for (site, gain) in [(from, -work), (to, work)] {
                let finish = self.outcomes[site][world].last_finish;
                let new_finish = finish + gain / landscape.sites[site].power();
                norm.replace(finish, new_finish.max(0.0));
            }
            sum += norm.value();
        }
        sum
    }
}
