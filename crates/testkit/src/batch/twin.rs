//! The plain twin of the engine.

use gridloom_base::Time;
use gridloom_base::random::{self, Random, Stream};
use gridloom_batch::{DownTimes, Setup};
use gridloom_jobs::Job;
use gridloom_schedule::{Ending, Schedule};
use gridloom_schema::Overrun;
use gridloom_schema::scenario::Restart;

use super::twin_broker::score;
use super::twin_site::Site;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub site: usize,
    pub start: Time,
    pub finish: Time,
    pub ending: Ending,
    pub processors: Vec<u32>,
}

/// Each job's attempts. A rejected job has none.
pub fn simulate(jobs: &[Job], setup: &Setup) -> Vec<Vec<Placement>> {
    let origin = jobs.first().map_or(Time::ZERO, |job| job.submit);
    let mut grid = Grid {
        setup,
        jobs: jobs.iter().map(|&job| with_checkpoints(job, setup)).collect(),
        sites: setup.sizes.iter().map(|&size| Site::new(&[], size)).collect(),
        is_down: vec![false; setup.sizes.len()],
        touched: vec![false; setup.sizes.len()],
        placed: vec![Vec::new(); jobs.len()],
        random: random::stream(setup.seed, Stream::Broker),
    };
    let mut calendars: Vec<_> = (0..setup.sizes.len())
        .map(|site| {
            DownTimes::new(&setup.outages, setup.seed, site, origin)
                .flat_map(<[Time; 2]>::from)
                .peekable()
        })
        .collect();
    let mut next = 0;
    while next < jobs.len()
        || grid.sites.iter().any(|site| site.queue.len() + site.running.len() > 0)
    {
        let finishes =
            grid.sites.iter().flat_map(|site| &site.running).map(|&(job, _)| grid.last(job).finish);
        let changes = calendars.iter_mut().filter_map(|calendar| calendar.peek().copied());
        let now = finishes
            .chain(changes)
            .chain(jobs.get(next).map(|job| job.submit))
            .min()
            .expect("something is to come");
        grid.finish(now);
        let mut arrivals = Vec::new();
        for (site, calendar) in calendars.iter_mut().enumerate() {
            if calendar.next_if_eq(&now).is_some() {
                arrivals.extend(grid.fail_or_repair(site, now));
            }
        }
        while jobs.get(next).is_some_and(|job| job.submit == now) {
            arrivals.push(next);
            next += 1;
        }
        arrivals.into_iter().for_each(|job| grid.arrive(job, now));
        (0..grid.sites.len()).for_each(|site| grid.pass(site, now));
    }
    grid.placed
}

/// The interval and the cost.
fn checkpoints(setup: &Setup) -> Option<(Time, Time)> {
    Some((
        setup.outages.checkpoint_interval.filter(|_| setup.outages.can_occur())?.into(),
        setup.outages.checkpoint_cost.into(),
    ))
}

fn with_checkpoints(job: Job, setup: &Setup) -> Job {
    let Some((interval, cost)) = checkpoints(setup) else { return job };
    let padded = |time: Time| {
        (1..)
            .map(|count| interval.scaled(count.into()))
            .take_while(|&at| at < time)
            .fold(time, |sum, _| sum + cost)
    };
    Job { run: padded(job.run), estimate: padded(job.estimate), ..job }
}

struct Grid<'a> {
    setup: &'a Setup,
    /// What is left of each.
    jobs: Vec<Job>,
    /// They are lent the jobs only while they decide.
    sites: Vec<Site<'static>>,
    is_down: Vec<bool>,
    touched: Vec<bool>,
    placed: Vec<Vec<Placement>>,
    random: Random,
}

impl Grid<'_> {
    fn last(&self, job: usize) -> &Placement {
        self.placed[job].last().expect("a running job is placed")
    }

    fn finish(&mut self, now: Time) {
        for site in 0..self.sites.len() {
            let left: Vec<_> = self.sites[site]
                .running
                .iter()
                .copied()
                .filter(|&(job, _)| self.last(job).finish > now)
                .collect();
            self.touched[site] = left.len() < self.sites[site].running.len();
            self.sites[site].running = left;
        }
    }

    /// Gives the jobs that go back to the broker.
    fn fail_or_repair(&mut self, site: usize, now: Time) -> Vec<usize> {
        (self.is_down[site], self.touched[site]) = (!self.is_down[site], true);
        let mut returning = Vec::new();
        for (job, start) in std::mem::take(&mut self.sites[site].running) {
            let has_retry = self.placed[job].len() <= self.setup.outages.retries as usize;
            let attempt = self.placed[job].last_mut().expect("a running job is placed");
            (attempt.finish, attempt.ending) =
                (now, if has_retry { Ending::Interrupted } else { Ending::Failed });
            let mut saved = Time::ZERO;
            while let Some((interval, cost)) = checkpoints(self.setup)
                && start + saved + interval + cost <= now
            {
                saved += interval + cost;
            }
            let Job { run, estimate, .. } = self.jobs[job];
            (self.jobs[job].run, self.jobs[job].estimate) =
                (run - saved, (estimate - saved).max(Time::ZERO));
            returning.extend(has_retry.then_some(job));
        }
        returning.sort_unstable();
        if self.setup.outages.restart == Restart::Site && !returning.is_empty() {
            self.sites[site].reservations.clear();
            self.sites[site].queue.splice(..0, returning.drain(..));
        }
        returning
    }

    fn arrive(&mut self, job: usize, now: Time) {
        let mut eligible: Vec<usize> = (0..self.sites.len())
            .filter(|&site| self.sites[site].size >= self.jobs[job].width)
            .collect();
        if eligible.iter().any(|&site| !self.is_down[site]) {
            eligible.retain(|&site| !self.is_down[site]);
        }
        let scored = eligible.iter().map(|&site| {
            (
                site,
                score(
                    &Site { jobs: &self.jobs, ..self.sites[site].clone() },
                    job,
                    now,
                    self.setup.strategy,
                    &mut self.random,
                ),
            )
        });
        let chosen = if eligible.len() == 1 {
            Some(eligible[0])
        } else {
            scored.min_by(|(_, a), (_, b)| (a.0 * b.1).cmp(&(b.0 * a.1))).map(|(site, _)| site)
        };
        if let Some(site) = chosen {
            self.sites[site].queue.push(job);
            self.touched[site] = true;
        }
    }

    fn pass(&mut self, index: usize, now: Time) {
        if !self.touched[index] || self.is_down[index] {
            return;
        }
        let mut taken: Vec<u32> = self.sites[index]
            .running
            .iter()
            .flat_map(|&(job, _)| self.last(job).processors.clone())
            .collect();
        let mut site = Site { jobs: &self.jobs, ..self.sites[index].clone() };
        for job in site.pass(self.setup.strategy.local(), now) {
            let Job { run, estimate, width, .. } = self.jobs[job];
            let (length, ending) = if self.setup.overrun == Overrun::Kill && run > estimate {
                (estimate, Ending::Killed)
            } else {
                (run, Ending::Completed)
            };
            let lowest: u32 = self.setup.sizes[..index].iter().sum();
            let processors: Vec<u32> =
                (lowest..).filter(|number| !taken.contains(number)).take(width as usize).collect();
            taken.extend(&processors);
            self.placed[job].push(Placement {
                site: index,
                start: now,
                finish: now + length,
                ending,
                processors,
            });
        }
        let Site { size, queue, running, reservations, .. } = site;
        self.sites[index] = Site { jobs: &[], size, queue, running, reservations };
    }
}

/// The engine's schedule in the twin's form.
pub fn placements(schedule: &Schedule) -> Vec<Vec<Placement>> {
    let processors = schedule.placements();
    let mut placed = vec![Vec::new(); schedule.jobs.len()];
    for (index, attempt) in schedule.attempts.iter().enumerate() {
        placed[attempt.job.index()].push(Placement {
            site: attempt.site.index(),
            start: attempt.start,
            finish: attempt.finish,
            ending: attempt.ending,
            processors: processors.of(index).iter().flat_map(|&(low, high)| low..high).collect(),
        });
    }
    placed
}
