//! One site and the local policies, with no index and no running totals.

use std::cmp::Reverse;

use gridloom_base::Time;
use gridloom_jobs::Job;
use gridloom_schema::LocalPolicy;

/// When a job has started, or is to start.
#[derive(Clone, Copy, PartialEq)]
pub struct Start {
    pub job: usize,
    pub time: Time,
}

/// Processors that a running job or a reservation holds over `[from, to)`.
struct Hold {
    from: Time,
    to: Time,
    width: u32,
}

#[derive(Clone)]
pub struct Site<'a> {
    pub jobs: &'a [Job],
    pub index: usize,
    pub size: u32,
    /// The queue is in order of arrival.
    pub queue: Vec<usize>,
    /// The running jobs are in the order in which they started.
    pub running: Vec<Start>,
    /// Only Conservative makes reservations that outlast a pass.
    pub reservations: Vec<Start>,
}

impl<'a> Site<'a> {
    pub fn new(jobs: &'a [Job], index: usize, size: u32) -> Self {
        Self { jobs, index, size, queue: Vec::new(), running: Vec::new(), reservations: Vec::new() }
    }

    pub fn believed_end(&self, start: Start, now: Time) -> Time {
        (start.time + self.jobs[start.job].estimate).max(now)
    }

    fn fits(&self, job: usize) -> bool {
        let busy: u32 = self.running.iter().map(|start| self.jobs[start.job].width).sum();
        busy + self.jobs[job].width <= self.size
    }

    pub fn start(&mut self, job: usize, now: Time) {
        self.queue.retain(|&other| other != job);
        self.reservations.retain(|reserved| reserved.job != job);
        self.running.push(Start { job, time: now });
    }

    /// Gives the jobs that it started, or nothing for a policy that only its parts define.
    pub fn pass(&mut self, policy: LocalPolicy, now: Time) -> Option<Vec<usize>> {
        let already_running = self.running.len();
        let mut order = self.queue.clone();
        match policy {
            LocalPolicy::Fcfs => self.start_in_order(&mut order, now),
            LocalPolicy::Lsf => {
                order.sort_by_key(|&job| Reverse(self.jobs[job].width));
                self.start_in_order(&mut order, now);
            }
            LocalPolicy::Sjf => {
                order.sort_by_key(|&job| self.jobs[job].estimate);
                self.start_in_order(&mut order, now);
            }
            LocalPolicy::Easy | LocalPolicy::Green => {
                self.start_in_order(&mut order, now);
                self.backfill(&order, now);
            }
            LocalPolicy::Sjbf => {
                self.start_in_order(&mut order, now);
                if let Some(candidates) = order.get_mut(1..) {
                    candidates.sort_by_key(|&job| self.jobs[job].estimate);
                }
                self.backfill(&order, now);
            }
            LocalPolicy::Conservative => self.reserve_and_start(now),
            LocalPolicy::Formula
            | LocalPolicy::EasyPlusPlus
            | LocalPolicy::Saf
            | LocalPolicy::Wfp3
            | LocalPolicy::Unicep
            | LocalPolicy::F1
            | LocalPolicy::F2
            | LocalPolicy::F3
            | LocalPolicy::F4 => return None,
        }
        Some(self.running[already_running..].iter().map(|start| start.job).collect())
    }

    /// Whether a job fits, and would delay no reservation.
    pub fn can_start_now(&self, job: usize, now: Time) -> bool {
        let has_no_length = self.jobs[job].estimate == Time::ZERO;
        self.fits(job) && (has_no_length || self.earliest_start(job, now) == now)
    }

    /// Starts jobs until one does not fit, and leaves in `order` that one and all behind it.
    pub fn start_in_order(&mut self, order: &mut Vec<usize>, now: Time) {
        while order.first().is_some_and(|&head| self.fits(head)) {
            self.start(order.remove(0), now);
        }
    }

    fn believed_free(&self, time: Time, now: Time) -> u32 {
        let still_running =
            self.running.iter().filter(|&&start| self.believed_end(start, now) > time);
        self.size - still_running.map(|start| self.jobs[start.job].width).sum::<u32>()
    }

    /// `order` has the blocked head, and then the candidates.
    fn backfill(&mut self, order: &[usize], now: Time) {
        let [head, candidates @ ..] = order else { return };
        let head_width = self.jobs[*head].width;
        let ends = self.running.iter().map(|&start| self.believed_end(start, now));
        let shadow_time = ends.filter(|&end| self.believed_free(end, now) >= head_width).min();
        let shadow_time = shadow_time.expect("the head fits an empty site");
        let mut extra = self.believed_free(shadow_time, now) - head_width;

        for &job in candidates {
            let Job { width, estimate, .. } = self.jobs[job];
            if self.fits(job) && now + estimate <= shadow_time {
                self.start(job, now);
            } else if self.fits(job) && width <= extra {
                extra -= width;
                self.start(job, now);
            }
        }
    }

    fn reserve_and_start(&mut self, now: Time) {
        let mut has_moved = true;
        while has_moved {
            has_moved = false;
            for job in self.queue.clone() {
                let earliest = Start { job, time: self.earliest_start(job, now) };
                has_moved |= !self.reservations.contains(&earliest);
                self.reservations.retain(|reserved| reserved.job != job);
                self.reservations.push(earliest);
            }
        }
        for job in self.queue.clone() {
            if self.reservations.contains(&Start { job, time: now }) && self.fits(job) {
                self.start(job, now);
            }
        }
    }

    /// Finds the first time at which a job fits beside the running jobs and all other reservations.
    pub fn earliest_start(&self, job: usize, now: Time) -> Time {
        let length = |job: usize| self.jobs[job].estimate.max(Time::TICK);
        let width = |job: usize| self.jobs[job].width;
        let mut holds = Vec::new();
        for &start in &self.running {
            holds.push(Hold {
                from: now,
                to: self.believed_end(start, now),
                width: width(start.job),
            });
        }
        for other in self.reservations.iter().filter(|reserved| reserved.job != job) {
            holds.push(Hold {
                from: other.time,
                to: other.time + length(other.job),
                width: width(other.job),
            });
        }

        let busy_at = |time: Time| -> u32 {
            holds
                .iter()
                .filter(|hold| (hold.from..hold.to).contains(&time))
                .map(|hold| hold.width)
                .sum()
        };
        let fits_from = |start: Time| {
            let span = start..start + length(job);
            let rises = holds.iter().map(|hold| hold.from).filter(|from| span.contains(from));
            rises.chain([start]).all(|time| busy_at(time) + width(job) <= self.size)
        };
        let starts = holds.iter().map(|hold| hold.to.max(now)).chain([now]);
        starts.filter(|&start| fits_from(start)).min().expect("a job fits after all the others")
    }
}
