//! A queue with each job's start under EASY, which can be simulated again from any moment.

use gridloom_base::Time;

use super::sieve::{STRIDE, Sieve, WORD};
use super::{Delays, Gap, Moment};
use crate::Waiting;
use crate::broker::planned_machine::PlannedMachine;
use crate::site::Site;

/// A queued job, and when it starts in the tentative schedule.
#[derive(Clone)]
pub(super) struct Planned {
    pub job: Waiting,
    pub start: Time,
}

/// Sets of jobs have a bit for each position in the queue, so a word of jobs is 64 adjacent ones.
#[derive(Clone)]
pub(super) struct PlannedQueue {
    now: Time,
    /// The number of processors at the site.
    size: u32,
    /// The site's machine as it is now, before any queued job starts.
    machine: PlannedMachine,
    jobs: Vec<Planned>,
    sieve: Sieve,
    /// Entry n has the totals of the first n words of jobs. Later entries are worked out when they are needed.
    sums: Vec<Delays>,
    /// A bit for each job that a run has yet to start.
    waiting: Vec<u64>,
    /// The work done since the forecast last reported it, counted in events.
    pub effort: u64,
}

impl PlannedQueue {
    pub fn new(site: &Site, now: Time, no_delays: Delays) -> Self {
        Self {
            now,
            size: site.size,
            machine: PlannedMachine::of(&site.machine),
            jobs: Vec::new(),
            sieve: Sieve::default(),
            sums: vec![no_delays],
            waiting: Vec::new(),
            effort: 0,
        }
    }

    pub fn push(&mut self, job: Waiting, start: Time) {
        self.jobs.push(Planned { job, start });
    }

    /// The totals if a further job started at `start`, which is at most `from`, and the schedule from `from` on were
    /// simulated again. The planned starts stay as they are.
    pub fn try_from(&mut self, from: Time, job: &Waiting, start: Time) -> Delays {
        // Jobs of no length give an instant several passes, and the new job must take its turn in them.
        if start == from {
            let mut longer = self.clone();
            longer.push(*job, start);
            return longer.redo_from(from, &mut Vec::new()).delays;
        }
        let mut site = self.rewind(from);
        site.machine.start(job, start);
        site.delays.add(job, start, self.now);
        self.run(site, None).delays
    }

    /// Simulates again from `from` on, keeps the new starts, and appends what each pass left over to `gaps`.
    pub fn redo_from(&mut self, from: Time, gaps: &mut Vec<Gap>) -> Moment {
        let site = self.rewind(from);
        let first_moved = self.next_head(0).unwrap_or(0);
        self.sums.truncate(1 + first_moved / WORD);
        self.run(site, Some(gaps))
    }

    /// Extends `sums` until it covers a job that ends at `from` or later, or every whole word of jobs.
    #[inline]
    fn extend_sums(&mut self, from: Time) {
        let (words, _) = self.jobs.as_chunks::<WORD>();
        for word in words.iter().skip(self.sums.len() - 1) {
            let mut sum = self.sums[self.sums.len() - 1];
            if sum.last_finish >= from {
                break;
            }
            for Planned { job, start } in word {
                sum.add(job, *start, self.now);
            }
            self.sums.push(sum);
        }
    }

    /// Gives the site as it is before its passes at `from`, and marks the jobs that have yet to start as waiting.
    fn rewind(&mut self, from: Time) -> Moment {
        self.extend_sums(from);
        // The jobs of these leading words have all ended, so only their totals matter.
        let ended_words = self.sums[1..].partition_point(|sum| sum.last_finish < from);
        let mut delays = self.sums[ended_words];
        let mut machine = self.machine.clone();
        machine.release_due(from);
        self.sieve.catch_up(&self.jobs, self.size);
        self.waiting.clear();
        self.waiting.resize(self.jobs.len().div_ceil(WORD).next_multiple_of(STRIDE), 0);
        for (position, Planned { job, start }) in
            self.jobs.iter().enumerate().skip(ended_words * WORD)
        {
            if *start >= from {
                self.waiting[position / WORD] |= 1 << (position % WORD);
            } else {
                delays.add(job, *start, self.now);
                if *start + job.estimate > from {
                    machine.start(job, *start);
                }
            }
        }
        Moment { machine, clock: from, delays }
    }

    /// The position of the first waiting job. None may be waiting before `after`.
    #[inline]
    fn next_head(&self, after: usize) -> Option<usize> {
        let word = (after / WORD..self.waiting.len()).find(|&word| self.waiting[word] != 0)?;
        Some(word * WORD + self.waiting[word].trailing_zeros() as usize)
    }

    #[inline(always)]
    fn start(&mut self, position: usize, site: &mut Moment, keeps_starts: bool) {
        let Planned { job, start } = &mut self.jobs[position];
        self.waiting[position / WORD] &= !(1 << (position % WORD));
        site.machine.start(job, site.clock);
        site.delays.add(job, site.clock, self.now);
        if keeps_starts {
            *start = site.clock;
        }
    }

    /// Runs EASY until every waiting job has started. With `gaps`, it records each pass there and keeps the starts.
    #[inline(always)]
    fn run(&mut self, mut site: Moment, mut gaps: Option<&mut Vec<Gap>>) -> Moment {
        let keeps_starts = gaps.is_some();
        let mut head = 0;
        while let Some(next) = self.next_head(head) {
            head = next;
            let width = self.jobs[head].job.width;
            if width > site.machine.free {
                // Every job ends as planned, so the reservation holds until the head starts.
                let (shadow, extra) = site.machine.reservation(width, site.clock);
                let mut gap = Gap { time: site.clock, shadow, free: site.machine.free, extra };
                while width > gap.free {
                    self.backfill(head, &mut gap, &mut site, keeps_starts);
                    if let Some(gaps) = &mut gaps {
                        gaps.push(gap);
                    }
                    site.clock = site.machine.next_end();
                    site.machine.release_due(site.clock);
                    gap.time = site.clock;
                    gap.free = site.machine.free;
                    self.effort += 1;
                }
            }
            self.start(head, &mut site, keeps_starts);
        }
        if let Some(gaps) = gaps {
            gaps.push(Gap {
                time: site.clock,
                shadow: Time::MAX,
                free: site.machine.free,
                extra: 0,
            });
        }
        site
    }

    /// Starts, in the queue's order, every waiting job behind `head` that `gap` takes.
    #[inline(always)]
    fn backfill(&mut self, head: usize, gap: &mut Gap, site: &mut Moment, keeps_starts: bool) {
        let mut last = head;
        while gap.free > 0 {
            let fits = |position: usize| {
                let job = &self.jobs[position].job;
                gap.takes(job.width, gap.time + job.estimate)
            };
            let Some(position) = self.sieve.first(&self.waiting, last, gap, fits) else { break };
            let job = &self.jobs[position].job;
            gap.fill(job.width, gap.time + job.estimate);
            self.start(position, site, keeps_starts);
            last = position;
        }
    }
}
