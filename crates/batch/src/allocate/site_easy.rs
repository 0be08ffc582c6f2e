//! EASY on one offline queue, cut down to the two sums that fitness needs. An optimiser spends
//! nearly all its time here, so it allocates nothing and finds candidates in bit sets.

use gridloom_base::{JobId, Time};

use super::bit_rows::{BitRows, WORD};
use super::{Allocation, Capacity, Evaluate, Fitness, Problem, Task};

/// Lengths have four classes for each doubling, from this many milliseconds to some days.
const SHORTEST_CLASS: f32 = 131_072.0;
const LAST_LENGTH_CLASS: usize = 47;

/// Class 0 has no job, as no job has a width of 0. Each later one spans a doubling.
fn width_class(width: u32) -> usize {
    (u32::BITS - width.leading_zeros()) as usize
}

/// The leading bits of a float are its exponent and then its fraction, so they rise as its logarithm does.
fn length_class(length: Time) -> usize {
    let quarter_doublings = |millis: f32| (millis.to_bits() >> 21) as usize;
    let class = quarter_doublings((length.millis() as f32).max(SHORTEST_CLASS));
    (class - quarter_doublings(SHORTEST_CLASS)).min(LAST_LENGTH_CLASS)
}

/// When a site's jobs finish, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SiteOutcome {
    pub last_finish: f64,
    pub sum_of_finishes: f64,
}

#[derive(Clone, Copy)]
struct Running {
    finish: Time,
    planned_end: Time,
    width: u32,
}

/// What a backfilled job may use without delaying the head of the queue.
#[derive(Clone, Copy)]
struct Hole {
    /// The time from now until the shadow time.
    length: Time,
    /// The extra processors, which the head does not need even then.
    extra: u32,
}

/// Runs one queue after another, and keeps its buffers between them.
#[derive(Default)]
pub struct SiteEasy {
    queue: Vec<Task>,
    /// A bit for each position of the queue that has not started.
    waiting: Vec<u64>,
    by_width: BitRows,
    by_length: BitRows,
    /// The running jobs, with the latest planned end first.
    running: Vec<Running>,
    now: Time,
    free: u32,
    sum_of_finishes: u128,
}

impl Evaluate for SiteEasy {
    fn evaluate(&mut self, tasks: &[Task], problem: &Problem, allocation: &Allocation) -> Fitness {
        let mut last_finish = 0.0_f64;
        let mut finishes = 0.0;
        let mut count = 0;
        for (queue, capacity) in allocation.iter().zip(problem.sites()) {
            let site = self.run(tasks, capacity, queue);
            last_finish = last_finish.max(site.last_finish);
            finishes += site.sum_of_finishes;
            count += queue.len();
        }
        Fitness {
            makespan: last_finish / 1000.0,
            turnaround: finishes / (1000.0 * count.max(1) as f64),
        }
    }
}

impl SiteEasy {
    /// Runs `queue` on an empty site.
    pub(super) fn run(&mut self, tasks: &[Task], site: Capacity, queue: &[JobId]) -> SiteOutcome {
        self.load(tasks, site, queue);
        while let Some(head) = self.head() {
            if self.queue[head].width <= self.free {
                self.start(head);
            } else {
                self.backfill(head);
                self.finish_next();
            }
        }
        let last_finish =
            self.running.iter().map(|running| running.finish).fold(self.now, Time::max);
        SiteOutcome {
            last_finish: last_finish.millis() as f64,
            sum_of_finishes: self.sum_of_finishes as f64,
        }
    }

    fn load(&mut self, tasks: &[Task], Capacity { size, speed }: Capacity, queue: &[JobId]) {
        self.now = Time::ZERO;
        self.free = size;
        self.sum_of_finishes = 0;
        self.running.clear();
        self.queue.clear();
        self.queue.extend(queue.iter().map(|job| tasks[job.index()].at(speed)));

        let jobs = self.queue.iter();
        self.by_width.fill(width_class(size), jobs.clone().map(|task| width_class(task.width)));
        self.by_length.fill(LAST_LENGTH_CLASS, jobs.map(|task| length_class(task.estimate)));
        self.waiting.clear();
        self.waiting.extend(self.by_width.up_to(width_class(size)));
    }

    /// The position of the first job that is waiting.
    fn head(&self) -> Option<usize> {
        let word = self.waiting.iter().position(|&bits| bits != 0)?;
        Some(word * WORD + self.waiting[word].trailing_zeros() as usize)
    }

    fn start(&mut self, position: usize) {
        let Task { width, estimate, run } = self.queue[position];
        let started = Running { finish: self.now + run, planned_end: self.now + estimate, width };
        self.waiting[position / WORD] &= !(1 << (position % WORD));
        self.free -= width;
        self.sum_of_finishes += started.finish.wide();
        // One pass of insertion sort keeps `running` in order.
        let mut place = self.running.len();
        self.running.push(started);
        while place > 0 && self.running[place - 1].planned_end < started.planned_end {
            self.running[place] = self.running[place - 1];
            place -= 1;
        }
        self.running[place] = started;
    }

    /// Moves the clock to the next finish, and frees the processors of all jobs that end then.
    fn finish_next(&mut self) {
        let now = self.running.iter().map(|running| running.finish).fold(Time::MAX, Time::min);
        // The loop is written without branches, as which jobs end is hard for the processor to predict.
        let mut kept = 0;
        for index in 0..self.running.len() {
            let running = self.running[index];
            self.running[kept] = running;
            kept += usize::from(running.finish != now);
            self.free += if running.finish == now { running.width } else { 0 };
        }
        self.running.truncate(kept);
        self.now = now;
    }

    /// Starts every job that fits now and does not delay the one at `head`.
    fn backfill(&mut self, head: usize) {
        // Most passes have no job that is narrow enough, and need no hole.
        let narrow = self.by_width.up_to(width_class(self.free));
        let mut words = head / WORD..self.waiting.len();
        let Some(mut word) = words.find(|&word| self.waiting[word] & narrow[word] != 0) else {
            return;
        };
        let mut hole = self.hole_before(self.queue[head].width);
        while let Some(position) = self.first_that_fits(word, hole) {
            let Task { width, estimate, .. } = self.queue[position];
            if estimate > hole.length {
                hole.extra -= width;
            }
            self.start(position);
            word = position / WORD;
        }
    }

    /// The first job from this word on that may be backfilled. The classes rule out most, and the rest are looked at.
    fn first_that_fits(&self, first_word: usize, hole: Hole) -> Option<usize> {
        let narrow = self.by_width.up_to(width_class(self.free));
        let within_extra = self.by_width.up_to(width_class(hole.extra));
        let short = self.by_length.up_to(length_class(hole.length));
        for word in first_word..self.waiting.len() {
            let mut candidates =
                self.waiting[word] & narrow[word] & (short[word] | within_extra[word]);
            while candidates != 0 {
                let position = word * WORD + candidates.trailing_zeros() as usize;
                let Task { width, estimate, .. } = self.queue[position];
                if width <= self.free && (estimate <= hole.length || width <= hole.extra) {
                    return Some(position);
                }
                candidates &= candidates - 1;
            }
        }
        None
    }

    /// The hole that a reservation for a head of this width leaves.
    fn hole_before(&self, head_width: u32) -> Hole {
        let ends = self.running.iter().rev().map(|running| (running.planned_end, running.width));
        let (shadow_time, extra) = crate::local::reserve(head_width, self.now, self.free, ends);
        Hole { length: shadow_time - self.now, extra }
    }
}
