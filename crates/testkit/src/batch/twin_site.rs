//! One site and the local policies, with no index and no running totals.

use std::cmp::Reverse;

use gridloom_base::Time;
use gridloom_jobs::Job;
use gridloom_schema::LocalPolicy;

#[derive(Clone)]
pub struct Site<'a> {
    pub jobs: &'a [Job],
    pub size: u32,
    /// In order of arrival.
    pub queue: Vec<usize>,
    /// Job and start, in the order of starting.
    pub running: Vec<(usize, Time)>,
    /// Job and start. Only Conservative has any.
    pub reservations: Vec<(usize, Time)>,
}

impl<'a> Site<'a> {
    pub fn new(jobs: &'a [Job], size: u32) -> Self {
        Self { jobs, size, queue: Vec::new(), running: Vec::new(), reservations: Vec::new() }
    }

    pub fn believed_end(&self, (job, start): (usize, Time), now: Time) -> Time {
        (start + self.jobs[job].estimate).max(now)
    }

    fn fits(&self, job: usize) -> bool {
        let busy: u32 = self.running.iter().map(|&(job, _)| self.jobs[job].width).sum();
        busy + self.jobs[job].width <= self.size
    }

    fn start(&mut self, job: usize, now: Time) {
        self.queue.retain(|&other| other != job);
        self.reservations.retain(|&(other, _)| other != job);
        self.running.push((job, now));
    }

    /// Returns what it started.
    pub fn pass(&mut self, policy: LocalPolicy, now: Time) -> Vec<usize> {
        let already_running = self.running.len();
        let mut order = self.queue.clone();
        match policy {
            LocalPolicy::Lsf => order.sort_by_key(|&job| Reverse(self.jobs[job].width)),
            LocalPolicy::Sjf => order.sort_by_key(|&job| self.jobs[job].estimate),
            LocalPolicy::Formula => order.sort_by(|&a, &b| {
                self.default_formula(a, now).partial_cmp(&self.default_formula(b, now)).unwrap()
            }),
            _ => {}
        }
        if policy == LocalPolicy::Conservative {
            self.reserve_and_start(now);
        } else {
            for &job in &order {
                if !self.fits(job) {
                    break;
                }
                self.start(job, now);
            }
        }
        if matches!(policy, LocalPolicy::Easy | LocalPolicy::Sjbf | LocalPolicy::Formula)
            && !self.queue.is_empty()
        {
            order.drain(..self.running.len() - already_running);
            self.backfill(&order, policy, now);
        }
        self.running[already_running..].iter().map(|&(job, _)| job).collect()
    }

    fn believed_free(&self, time: Time, now: Time) -> u32 {
        let still_running = self.running.iter().filter(|&&run| self.believed_end(run, now) > time);
        self.size - still_running.map(|&(job, _)| self.jobs[job].width).sum::<u32>()
    }

    fn default_formula(&self, job: usize, now: Time) -> f64 {
        let Job { submit, estimate, width, .. } = self.jobs[job];
        let value = -libm::pow((now - submit).secs() / estimate.secs(), 3.0) * f64::from(width);
        if value.is_nan() { f64::INFINITY } else { value }
    }

    fn backfill(&mut self, order: &[usize], policy: LocalPolicy, now: Time) {
        let head_width = self.jobs[order[0]].width;
        let ends = self.running.iter().map(|&run| self.believed_end(run, now));
        let shadow = ends.filter(|&end| self.believed_free(end, now) >= head_width).min();
        let shadow = shadow.expect("the head fits an empty site");
        let mut extra = self.believed_free(shadow, now) - head_width;

        let mut candidates = order[1..].to_vec();
        if policy == LocalPolicy::Sjbf {
            candidates.sort_by_key(|&job| self.jobs[job].estimate);
        }
        for job in candidates {
            let Job { width, estimate, .. } = self.jobs[job];
            if self.fits(job) && now + estimate <= shadow {
                self.start(job, now);
            } else if self.fits(job) && width <= extra {
                extra -= width;
                self.start(job, now);
            }
        }
    }

    fn reserve_and_start(&mut self, now: Time) {
        let mut moved = true;
        while moved {
            moved = false;
            for job in self.queue.clone() {
                let place = (job, self.earliest_place(job, now));
                moved |= !self.reservations.contains(&place);
                self.reservations.retain(|&(other, _)| other != job);
                self.reservations.push(place);
            }
        }
        for job in self.queue.clone() {
            if self.reservations.contains(&(job, now)) && self.fits(job) {
                self.start(job, now);
            }
        }
    }

    fn earliest_place(&self, job: usize, now: Time) -> Time {
        let length = |job: usize| self.jobs[job].estimate.max(Time::TICK);
        let width = |job: usize| self.jobs[job].width;
        let running =
            self.running.iter().map(|&run| (now, self.believed_end(run, now), width(run.0)));
        let others = self.reservations.iter().filter(|&&(other, _)| other != job);
        let reserved = others.map(|&(other, start)| (start, start + length(other), width(other)));
        let taken: Vec<(Time, Time, u32)> = running.chain(reserved).collect();

        let busy_at = |time: Time| -> u32 {
            taken
                .iter()
                .filter(|(from, to, _)| (*from..*to).contains(&time))
                .map(|held| held.2)
                .sum()
        };
        let fits_from = |start: Time| {
            let span = start..start + length(job);
            let rises = taken.iter().map(|held| held.0).filter(|from| span.contains(from));
            rises.chain([start]).all(|time| busy_at(time) + width(job) <= self.size)
        };
        let starts = taken.iter().map(|held| held.1.max(now)).chain([now]);
        starts.filter(|&start| fits_from(start)).min().expect("a job fits after all the others")
    }
}
