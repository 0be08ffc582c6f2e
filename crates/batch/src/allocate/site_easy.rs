//! EASY on one offline queue, cut down to the two sums that fitness needs. An optimiser spends
//! nearly all its time here, so it allocates nothing and finds candidates in bit sets.

use gridloom_base::{JobId, Time};

use super::{Allocation, Evaluate, Fitness, Task};

const WORD: usize = u64::BITS as usize;

/// In milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SiteOutcome {
    pub last_finish: f64,
    pub finishes: f64,
}

#[derive(Clone, Copy)]
struct Running {
    finish: Time,
    planned_end: Time,
    width: u32,
}

#[derive(Default)]
pub struct SiteEasy {
    queue: Vec<Task>,
    /// A bit for each position of the queue that has not started.
    waiting: Vec<u64>,
    /// Row c has a bit for each job narrower than 2^(c + 1).
    narrow: Vec<u64>,
    /// Latest planned end first.
    running: Vec<Running>,
    now: Time,
    free: u32,
    finishes: u128,
}

impl Evaluate for SiteEasy {
    fn evaluate(&mut self, tasks: &[Task], sizes: &[u32], allocation: &Allocation) -> Fitness {
        let (mut last_finish, mut finishes, mut count) = (0.0_f64, 0.0, 0);
        for (queue, &size) in allocation.iter().zip(sizes) {
            let site = self.run(tasks, size, queue);
            last_finish = last_finish.max(site.last_finish);
            finishes += site.finishes;
            count += queue.len();
        }
        Fitness {
            makespan: last_finish / 1000.0,
            turnaround: finishes / (1000.0 * count.max(1) as f64),
        }
    }
}

impl SiteEasy {
    pub(super) fn run(&mut self, tasks: &[Task], size: u32, queue: &[JobId]) -> SiteOutcome {
        self.load(tasks, size, queue);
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
        SiteOutcome { last_finish: last_finish.millis() as f64, finishes: self.finishes as f64 }
    }

    fn load(&mut self, tasks: &[Task], size: u32, queue: &[JobId]) {
        (self.now, self.free, self.finishes) = (Time::ZERO, size, 0);
        self.running.clear();
        self.queue.clear();
        self.queue.extend(queue.iter().map(|job| tasks[job.index()]));
        let (words, rows) = (queue.len().div_ceil(WORD), size.ilog2() as usize + 1);
        self.narrow.clear();
        self.narrow.resize(rows * words, 0);
        for (position, task) in self.queue.iter().enumerate() {
            self.narrow[task.width.ilog2() as usize * words + position / WORD] |=
                1 << (position % WORD);
        }
        for index in words..rows * words {
            self.narrow[index] |= self.narrow[index - words];
        }
        self.waiting.clear();
        self.waiting.extend(&self.narrow[(rows - 1) * words..]);
    }

    fn head(&self) -> Option<usize> {
        let word = self.waiting.iter().position(|&bits| bits != 0)?;
        Some(word * WORD + self.waiting[word].trailing_zeros() as usize)
    }

    fn start(&mut self, position: usize) {
        let Task { width, estimate, run } = self.queue[position];
        let started = Running { finish: self.now + run, planned_end: self.now + estimate, width };
        self.waiting[position / WORD] &= !(1 << (position % WORD));
        self.free -= width;
        self.finishes += started.finish.wide();
        let mut place = self.running.len();
        self.running.push(started);
        while place > 0 && self.running[place - 1].planned_end < started.planned_end {
            self.running[place] = self.running[place - 1];
            place -= 1;
        }
        self.running[place] = started;
    }

    fn finish_next(&mut self) {
        let now = self.running.iter().map(|running| running.finish).fold(Time::MAX, Time::min);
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

    fn backfill(&mut self, head: usize) {
        let words = self.waiting.len();
        // Most passes have no candidate, so the shadow time waits for the first.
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
                let (length, extra) =
                    hole.get_or_insert_with(|| self.reserve(self.queue[head].width));
                if estimate <= *length || width <= *extra {
                    *extra -= if estimate > *length { width } else { 0 };
                    self.start(position);
                    candidates &= self.narrow_enough(word);
                }
            }
        }
    }

    /// Those that fit now, and some that are up to twice too wide.
    fn narrow_enough(&self, word: usize) -> u64 {
        self.free
            .checked_ilog2()
            .map_or(0, |row| self.narrow[row as usize * self.waiting.len() + word])
    }

    /// The time until the shadow time, and the extra processors.
    fn reserve(&self, head_width: u32) -> (Time, u32) {
        let ends = self.running.iter().rev().map(|running| (running.planned_end, running.width));
        let (shadow_time, extra) = crate::local::reserve(head_width, self.now, self.free, ends);
        (shadow_time - self.now, extra)
    }
}
