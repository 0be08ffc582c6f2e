//! EASY on one offline queue, cut down to the two sums that fitness needs. An optimiser spends
//! nearly all its time here, so it allocates nothing and finds candidates in bit sets.

use gridloom_base::{JobId, Time};

use super::{Allocation, Capacity, Evaluate, Fitness, Problem, Task};

const WORD: usize = u64::BITS as usize;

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
    /// Rows as long as `waiting`. Row c has a bit for each job narrower than 2^(c + 1).
    narrow: Vec<u64>,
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

        let words = queue.len().div_ceil(WORD);
        let rows = size.ilog2() as usize + 1;
        self.narrow.clear();
        self.narrow.resize(rows * words, 0);
        for (position, task) in self.queue.iter().enumerate() {
            let row = task.width.ilog2() as usize;
            self.narrow[row * words + position / WORD] |= 1 << (position % WORD);
        }
        // Each row takes in the row before, so the last has every job.
        for index in words..rows * words {
            self.narrow[index] |= self.narrow[index - words];
        }
        self.waiting.clear();
        self.waiting.extend(&self.narrow[(rows - 1) * words..]);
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
        let words = self.waiting.len();
        // Most passes have no candidate, so the hole is worked out only for the first one.
        let mut hole = None;
        for word in head / WORD..words {
            let mut candidates = self.waiting[word] & self.narrow_enough(word);
            while candidates != 0 {
                let position = word * WORD + candidates.trailing_zeros() as usize;
                candidates &= candidates - 1;
                let Task { width, estimate, .. } = self.queue[position];
                if width > self.free {
                    continue;
                }
                let hole = hole.get_or_insert_with(|| self.hole_before(self.queue[head].width));
                if estimate <= hole.length || width <= hole.extra {
                    hole.extra -= if estimate > hole.length { width } else { 0 };
                    self.start(position);
                    candidates &= self.narrow_enough(word);
                }
            }
        }
    }

    /// One word of the set of jobs that fit the free processors, with some that are up to twice too wide.
    fn narrow_enough(&self, word: usize) -> u64 {
        match self.free.checked_ilog2() {
            Some(row) => self.narrow[row as usize * self.waiting.len() + word],
            None => 0,
        }
    }

    /// The hole that a reservation for a head of this width leaves.
    fn hole_before(&self, head_width: u32) -> Hole {
        let ends = self.running.iter().rev().map(|running| (running.planned_end, running.width));
        let (shadow_time, extra) = crate::local::reserve(head_width, self.now, self.free, ends);
        Hole { length: shadow_time - self.now, extra }
    }
}
