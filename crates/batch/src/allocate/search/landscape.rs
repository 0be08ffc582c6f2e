//! The problem as the search sees it: the sites, and the jobs' run times in each world that it thinks possible.

use std::sync::Arc;

use gridloom_base::JobId;
use gridloom_base::random::{self, Random, Stream};
use rand::RngExt;

use crate::allocate::{Allocation, Beliefs, Capacity, Problem, Task};

/// The number of worlds when run times are in doubt. With few, the search fits their luck: 32 flatter the result by 8%,
/// and these by 3%.
const WORLDS: usize = 256;

/// What differs between searching one known world and many possible ones.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// The norm that stands for the makespan has order 2 to this power.
    pub squarings: u32,
    /// The most moves that are screened for one that is run.
    pub screened: f64,
    /// The most jobs that are drawn in order to move the one whose site finishes last.
    pub entrants: u32,
    /// The temperature at the start, as a share of the energy.
    pub first_temperature: f64,
}

const CERTAIN: Tuning =
    Tuning { squarings: 8, screened: 30.0, entrants: 3, first_temperature: 6e-4 };
/// A softer norm keeps the search from fitting the luck of its own worlds.
const UNCERTAIN: Tuning =
    Tuning { squarings: 4, screened: 50.0, entrants: 2, first_temperature: 3e-5 };

#[derive(Clone)]
pub(super) struct Landscape {
    pub tuning: Tuning,
    pub sites: Vec<Capacity>,
    /// Ways in which the batch might turn out. Fitness is the mean over them.
    pub worlds: Arc<[Vec<Task>]>,
    /// Whether jobs may move to each site.
    is_open: Vec<bool>,
    /// The number of jobs that fit a site, over which the turnaround is a mean.
    pub job_count: usize,
    /// The jobs that may move, least work first. A job's index here is its rank.
    pub jobs: Vec<JobId>,
    /// Each job's run time in milliseconds, as a mean over the worlds.
    run_times: Vec<f64>,
    /// The running total of the weights of `jobs`, by which the large ones are drawn more often.
    cumulative_weights: Vec<f64>,
}

impl Landscape {
    pub fn new(problem: &Problem, beliefs: Beliefs, seed: u64) -> Self {
        let worlds = beliefs.worlds(problem, WORLDS, &mut random::stream(seed, Stream::Worlds));
        let mean_run = |job: usize| {
            worlds.iter().map(|world| world[job].run.millis() as f64).sum::<f64>()
                / worlds.len() as f64
        };
        let run_times = (0..problem.jobs.len()).map(mean_run).collect();
        let mut jobs = problem.accepted();
        let mut landscape = Self {
            tuning: if worlds.len() == 1 { CERTAIN } else { UNCERTAIN },
            sites: problem.sites().collect(),
            is_open: vec![true; problem.sizes.len()],
            job_count: jobs.len(),
            jobs: Vec::new(),
            worlds: worlds.into(),
            run_times,
            cumulative_weights: Vec::new(),
        };
        jobs.sort_by(|&a, &b| landscape.work(a).total_cmp(&landscape.work(b)));
        landscape.set_jobs(jobs);
        landscape
    }

    fn set_jobs(&mut self, jobs: Vec<JobId>) {
        self.cumulative_weights.clear();
        let mut total_weight = 0.0;
        for &job in &jobs {
            total_weight += (self.work(job) + 1.0).sqrt();
            self.cumulative_weights.push(total_weight);
        }
        self.jobs = jobs;
    }

    /// The landscape in which only the jobs that `allocation` has at `sites` may move, and only among those sites.
    pub fn confined_to(&self, sites: &[usize], allocation: &Allocation) -> Self {
        let mut confined = self.clone();
        confined.is_open.fill(false);
        let mut may_move = vec![false; self.run_times.len()];
        for &site in sites {
            confined.is_open[site] = true;
            for job in &allocation[site] {
                may_move[job.index()] = true;
            }
        }
        confined.set_jobs(self.jobs.iter().copied().filter(|job| may_move[job.index()]).collect());
        confined
    }

    pub fn width(&self, job: JobId) -> u32 {
        self.worlds[0][job.index()].width
    }

    pub fn run_time(&self, job: JobId) -> f64 {
        self.run_times[job.index()]
    }

    /// A job's work in processor-milliseconds, as a mean over the worlds.
    pub fn work(&self, job: JobId) -> f64 {
        self.run_time(job) * f64::from(self.width(job))
    }

    pub fn work_in(&self, job: JobId, world: usize) -> f64 {
        let task = &self.worlds[world][job.index()];
        task.run.millis() as f64 * f64::from(task.width)
    }

    /// Draws a job of about as much work as the one at `rank`.
    pub fn draw_similar(&self, rank: usize, random: &mut Random) -> JobId {
        self.jobs[super::moves::near(rank, self.jobs.len() - 1, random)]
    }

    pub fn fits(&self, job: JobId, site: usize) -> bool {
        self.is_open[site] && self.width(job) <= self.sites[site].size
    }

    /// Draws an index into `jobs`, with a chance that grows as the square root of the job's work.
    pub fn draw_rank(&self, random: &mut Random) -> usize {
        let point = random.random::<f64>() * self.cumulative_weights[self.jobs.len() - 1];
        self.cumulative_weights.partition_point(|&sum| sum < point)
    }
}
