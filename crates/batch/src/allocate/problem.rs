//! The problem that the optimisers solve, the form of a solution, and how one is measured.

use gridloom_base::random::Random;
use gridloom_base::{JobId, SiteId, Speed, Time};
use gridloom_jobs::Job;
use gridloom_schedule::{Attempt, Schedule};
use gridloom_schema::scenario::Weights;
use gridloom_schema::{Overrun, Strategy};
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use crate::bounds::{WidthClass, width_classes};
use crate::{Setup, simulate};

/// Each site's queue. Every job that fits a site is in exactly one, at a site wide enough.
pub type Allocation = Vec<Vec<JobId>>;

/// An allocation's makespan and mean turnaround, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitness {
    pub makespan: f64,
    pub turnaround: f64,
}

impl Fitness {
    /// The ordered weighted average, by equation 1 of Yaurima et al. Offline, the makespan is always the larger value.
    pub fn owa(self, weights: Weights) -> f64 {
        weights.makespan * self.makespan + weights.turnaround * self.turnaround
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub allocation: Allocation,
    pub fitness: Fitness,
}

/// A job as an optimiser takes it to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task {
    pub width: u32,
    /// EASY plans with this time, while the job takes `run`.
    pub estimate: Time,
    pub run: Time,
}

impl Task {
    #[inline]
    pub fn at(self, speed: Speed) -> Self {
        Self { estimate: speed.time_for(self.estimate), run: speed.time_for(self.run), ..self }
    }
}

/// A site as an optimiser sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// The number of its processors.
    pub size: u32,
    pub speed: Speed,
}

impl Capacity {
    /// The work that it does in a unit of time.
    pub fn power(self) -> f64 {
        f64::from(self.size) * self.speed.factor()
    }
}

/// A batch of jobs, all submitted at time 0, and the sites for them.
#[derive(Clone, Debug)]
pub struct Problem {
    pub jobs: Vec<Job>,
    /// The number of processors at each site.
    pub sizes: Vec<u32>,
    /// The speed of each site, or of all. Without any, the sites have a speed of 1.
    pub speeds: Vec<Speed>,
    pub overrun: Overrun,
    pub weights: Weights,
}

impl Problem {
    pub fn site(&self, site: usize) -> Capacity {
        Capacity { size: self.sizes[site], speed: Speed::of_site(&self.speeds, site) }
    }

    pub fn sites(&self) -> impl Iterator<Item = Capacity> {
        (0..self.sizes.len()).map(|site| self.site(site))
    }

    /// The sites that are wide enough for `job`.
    pub fn sites_for(&self, job: JobId) -> impl Iterator<Item = usize> + Clone {
        let width = self.jobs[job.index()].width;
        (0..self.sizes.len()).filter(move |&site| self.sizes[site] >= width)
    }

    fn ids(&self) -> impl Iterator<Item = JobId> + use<> {
        (0..self.jobs.len()).map(JobId::new)
    }

    /// The jobs that fit some site.
    pub fn accepted(&self) -> Vec<JobId> {
        self.ids().filter(|&job| self.sites_for(job).next().is_some()).collect()
    }

    pub fn random_allocation(&self, random: &mut Random) -> Allocation {
        let mut order = self.accepted();
        order.shuffle(random);
        let mut allocation = vec![Vec::new(); self.sizes.len()];
        let mut sites = Vec::new();
        for job in order {
            sites.clear();
            sites.extend(self.sites_for(job));
            let site = *sites.choose(random).expect("an accepted job fits");
            allocation[site].push(job);
        }
        allocation
    }

    /// What the engine's EASY makes of each queue, with the actual run times.
    pub fn schedule(&self, allocation: &Allocation) -> Schedule {
        let mut schedule = Schedule::new(self.jobs.clone().into(), &self.sizes);
        schedule.speeds.clone_from(&self.speeds);
        for (site, queue) in allocation.iter().enumerate() {
            let jobs: Vec<Job> = queue.iter().map(|job| self.jobs[job.index()]).collect();
            let Capacity { size, speed } = self.site(site);
            let setup = Setup {
                overrun: self.overrun,
                speeds: vec![speed],
                ..Setup::new(&[size], Strategy::EASY)
            };
            let in_grid = |attempt: Attempt| Attempt {
                job: queue[attempt.job.index()],
                site: SiteId::new(site),
                ..attempt
            };
            schedule.attempts.extend(simulate(jobs, &setup).attempts.into_iter().map(in_grid));
        }
        schedule.attempts.sort_by_key(|attempt| (attempt.start, attempt.round));
        schedule.rejected =
            self.ids().filter(|&job| self.sites_for(job).next().is_none()).collect();
        schedule
    }

    /// No allocation does better on either count, with the actual run times.
    pub fn lower_bound(&self) -> Fitness {
        let accepted: Vec<Job> = self.accepted().iter().map(|job| self.jobs[job.index()]).collect();
        let least_length = |job: &Job| {
            let speeds = self.sites().filter(|site| site.size >= job.width).map(|site| site.speed);
            speeds.max().unwrap_or(Speed::ONE).time_for(job.time_run(self.overrun)).secs()
        };
        let lengths = accepted.iter().map(least_length);
        let classes = width_classes(&accepted, &self.sizes, &self.speeds, self.overrun);
        let makespan =
            classes.iter().map(WidthClass::seconds).chain(lengths.clone()).fold(0.0, f64::max);

        // The k-th job to finish cannot do so before the whole grid has done the k least works.
        let mut works: Vec<u128> =
            accepted.iter().map(|job| job.time_run(self.overrun).on(job.width)).collect();
        works.sort_unstable();
        // So the k-th largest work delays k jobs, counting its own.
        let delays = works
            .iter()
            .rev()
            .zip(1_u32..)
            .map(|(&work, delayed)| work as f64 * f64::from(delayed));
        let power: f64 = self.sites().map(Capacity::power).sum();
        let total_on_one_machine = delays.sum::<f64>() / power / 1000.0;
        let total_without_waits: f64 = lengths.sum();
        let turnaround =
            total_on_one_machine.max(total_without_waits) / accepted.len().max(1) as f64;
        Fitness { makespan, turnaround }
    }
}
