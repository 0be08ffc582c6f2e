//! Processor numbers. No policy depends on them, so they are worked out from a finished schedule,
//! and only when a chart or a file needs them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Job, Schedule};

/// The processors of each attempt, as half-open ranges numbered across the grid.
pub struct ProcessorMap {
    ranges: Vec<(u32, u32)>,
    /// Where each attempt's ranges begin, and where the last one's end.
    offsets: Vec<usize>,
}

impl ProcessorMap {
    /// A starting job takes the lowest-numbered free processors of its site.
    pub fn new(jobs: &[Job], sizes: &[u32], schedule: &Schedule) -> Self {
        let mut next_number = 0;
        let mut free: Vec<FreeRanges> = sizes
            .iter()
            .map(|size| {
                next_number += size;
                FreeRanges(vec![(next_number - size, next_number)])
            })
            .collect();
        let mut map = Self { ranges: Vec::new(), offsets: vec![0] };
        let mut running = BinaryHeap::new();
        for (index, attempt) in schedule.attempts.iter().enumerate() {
            while let Some(&Reverse((released, ended))) = running.peek()
                && released <= (attempt.start, attempt.round)
            {
                running.pop();
                let site = &mut free[schedule.attempts[ended as usize].site.index()];
                map.of(ended as usize).iter().for_each(|&range| site.give_back(range));
            }
            free[attempt.site.index()].take(jobs[attempt.job.index()].width, &mut map.ranges);
            map.offsets.push(map.ranges.len());
            let round = if attempt.finish == attempt.start { attempt.round + 1 } else { 0 };
            running.push(Reverse(((attempt.finish, round), index as u32)));
        }
        map
    }

    pub fn of(&self, attempt: usize) -> &[(u32, u32)] {
        &self.ranges[self.offsets[attempt]..self.offsets[attempt + 1]]
    }
}

/// Highest first, as the lowest are taken. No two touch.
struct FreeRanges(Vec<(u32, u32)>);

impl FreeRanges {
    fn take(&mut self, mut wanted: u32, into: &mut Vec<(u32, u32)>) {
        while wanted > 0 {
            let (low, high) = self.0.pop().expect("a schedule never exceeds a site");
            let taken = wanted.min(high - low);
            into.push((low, low + taken));
            if low + taken < high {
                self.0.push((low + taken, high));
            }
            wanted -= taken;
        }
    }

    fn give_back(&mut self, (low, high): (u32, u32)) {
        let below = self.0.partition_point(|&(other, _)| other > low);
        let joins_above = below > 0 && self.0[below - 1].0 == high;
        let joins_below = self.0.get(below).is_some_and(|&(_, other)| other == low);
        match (joins_above, joins_below) {
            (true, true) => self.0[below - 1].0 = self.0.remove(below).0,
            (true, false) => self.0[below - 1].0 = low,
            (false, true) => self.0[below].1 = high,
            (false, false) => self.0.insert(below, (low, high)),
        }
    }
}
