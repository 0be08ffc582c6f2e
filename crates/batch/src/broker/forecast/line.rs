//! A queue with each job's start under EASY, which can be simulated again from any moment.

use gridloom_base::Time;

use super::ends::Ends;
use super::sieve::{STRIDE, Sieve, WORD};
use super::{Delays, Gap, Tail};
use crate::job::Waiting;
use crate::site::Site;

#[derive(Clone)]
pub(super) struct Line {
    now: Time,
    size: u32,
    /// The site's, as it is now.
    machine: Ends,
    jobs: Vec<(Waiting, Time)>,
    sieve: Sieve,
    /// Entry n sums the first n words of jobs. Later ones are worked out when they are needed.
    sums: Vec<Delays>,
    /// A bit for each job that a run has yet to start.
    waiting: Vec<u64>,
    pub effort: u64,
}

impl Line {
    pub fn new(site: &Site, now: Time, none: Delays) -> Self {
        Self {
            now,
            size: site.size,
            machine: Ends::of(&site.machine),
            jobs: Vec::new(),
            sieve: Sieve::default(),
            sums: vec![none],
            waiting: Vec::new(),
            effort: 0,
        }
    }

    pub fn push(&mut self, job: Waiting, start: Time) {
        self.jobs.push((job, start));
    }

    /// What a further job, which starts by `from`, makes of all that starts then or later.
    pub fn try_from(&mut self, from: Time, job: &Waiting, start: Time) -> Delays {
        // Jobs of no length give an instant several passes, and the new job must take its turn in them.
        if start == from {
            let mut longer = self.clone();
            longer.push(*job, start);
            return longer.redo_from(from, &mut Vec::new()).delays;
        }
        let mut tail = self.rewind(from);
        tail.machine.start(job, start);
        tail.delays.add(job, start, self.now);
        self.run(tail, None).delays
    }

    /// Keeps the new starts, and appends the passes to `gaps`.
    pub fn redo_from(&mut self, from: Time, gaps: &mut Vec<Gap>) -> Tail {
        let tail = self.rewind(from);
        self.sums.truncate(1 + self.next_head(0).unwrap_or(0) / WORD);
        self.run(tail, Some(gaps))
    }

    /// The site before its passes at `from`.
    fn rewind(&mut self, from: Time) -> Tail {
        for word in self.jobs.as_chunks::<WORD>().0.iter().skip(self.sums.len() - 1) {
            let mut sum = self.sums[self.sums.len() - 1];
            if sum.last_finish >= from {
                break;
            }
            word.iter().for_each(|(job, start)| sum.add(job, *start, self.now));
            self.sums.push(sum);
        }
        let ended = self.sums[1..].partition_point(|sum| sum.last_finish < from);
        let (mut machine, mut delays) = (self.machine.clone(), self.sums[ended]);
        machine.release_due(from);
        self.sieve.catch_up(&self.jobs, self.size);
        self.waiting.clear();
        self.waiting.resize(self.jobs.len().div_ceil(WORD).next_multiple_of(STRIDE), 0);
        for (position, (job, start)) in self.jobs.iter().enumerate().skip(ended * WORD) {
            if *start >= from {
                self.waiting[position / WORD] |= 1 << (position % WORD);
            } else {
                delays.add(job, *start, self.now);
                if *start + job.estimate > from {
                    machine.start(job, *start);
                }
            }
        }
        Tail { machine, clock: from, delays }
    }

    #[inline]
    fn next_head(&self, after: usize) -> Option<usize> {
        let word = (after / WORD..self.waiting.len()).find(|&word| self.waiting[word] != 0)?;
        Some(word * WORD + self.waiting[word].trailing_zeros() as usize)
    }

    #[inline(always)]
    fn start(&mut self, position: usize, site: &mut Tail, records: bool) {
        let (job, start) = &mut self.jobs[position];
        self.waiting[position / WORD] &= !(1 << (position % WORD));
        site.machine.start(job, site.clock);
        site.delays.add(job, site.clock, self.now);
        if records {
            *start = site.clock;
        }
    }

    #[inline(always)]
    fn run(&mut self, mut site: Tail, mut gaps: Option<&mut Vec<Gap>>) -> Tail {
        let mut head = 0;
        while let Some(next) = self.next_head(head) {
            head = next;
            let width = self.jobs[head].0.width;
            if width > site.machine.free {
                // Every job ends as planned, so the reservation holds until the head starts.
                let (shadow, extra) = site.machine.reservation(width, site.clock);
                let mut gap = Gap { time: site.clock, shadow, free: site.machine.free, extra };
                while width > gap.free {
                    self.backfill(head, &mut gap, &mut site, gaps.is_some());
                    gaps.iter_mut().for_each(|gaps| gaps.push(gap));
                    site.clock = site.machine.next_end();
                    site.machine.release_due(site.clock);
                    (gap.time, gap.free) = (site.clock, site.machine.free);
                    self.effort += 1;
                }
            }
            self.start(head, &mut site, gaps.is_some());
        }
        gaps.iter_mut().for_each(|gaps| {
            gaps.push(Gap {
                time: site.clock,
                shadow: Time::MAX,
                free: site.machine.free,
                extra: 0,
            })
        });
        site
    }

    #[inline(always)]
    fn backfill(&mut self, head: usize, gap: &mut Gap, site: &mut Tail, records: bool) {
        let mut last = head;
        while gap.free > 0
            && let Some(position) = self.sieve.first(&self.waiting, last, gap, |position| {
                let job = &self.jobs[position].0;
                gap.takes(job.width, gap.time + job.estimate)
            })
        {
            let job = &self.jobs[position].0;
            gap.fill(job.width, gap.time + job.estimate);
            self.start(position, site, records);
            last = position;
        }
    }
}
