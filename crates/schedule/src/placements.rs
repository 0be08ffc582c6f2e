//! Which processors each attempt ran on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Schedule;

/// A half-open range of processors, which are numbered across the grid.
pub type ProcessorRange = (u32, u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placements {
    /// The ranges of all attempts, one attempt after another.
    ranges: Vec<ProcessorRange>,
    /// Where each attempt's ranges end.
    ends: Vec<usize>,
}

impl Placements {
    /// Adds the processors of the next attempt.
    pub fn push(&mut self, ranges: &[ProcessorRange]) {
        self.ranges.extend_from_slice(ranges);
        self.ends.push(self.ranges.len());
    }

    pub fn of(&self, attempt: usize) -> &[ProcessorRange] {
        let start = if attempt == 0 { 0 } else { self.ends[attempt - 1] };
        &self.ranges[start..self.ends[attempt]]
    }

    /// Gives each starting job the lowest-numbered free processors of its site.
    pub(crate) fn lowest_free(schedule: &Schedule) -> Self {
        let mut free = Vec::new();
        let mut first = 0;
        for size in &schedule.sizes {
            free.push(FreeRanges::new((first, first + size)));
            first += size;
        }
        let mut placements = Self::default();
        // Each running attempt is listed under the time and the round in which it ends.
        let mut running = BinaryHeap::new();
        let mut taken = Vec::new();
        for (index, attempt) in schedule.attempts.iter().enumerate() {
            while let Some(&Reverse((end, ended))) = running.peek()
                && end <= (attempt.start, attempt.round)
            {
                running.pop();
                let site = schedule.attempts[ended as usize].site;
                for &range in placements.of(ended as usize) {
                    free[site.index()].give_back(range);
                }
            }
            taken.clear();
            free[attempt.site.index()].take(schedule.job(attempt.job).width, &mut taken);
            placements.push(&taken);
            let end_round = if attempt.finish == attempt.start { attempt.round + 1 } else { 0 };
            running.push(Reverse(((attempt.finish, end_round), index as u32)));
        }
        placements
    }
}

/// The free processors of one site. No two ranges touch, and the lowest is last, as it is taken first.
pub struct FreeRanges(Vec<ProcessorRange>);

impl FreeRanges {
    pub fn new(all: ProcessorRange) -> Self {
        Self(vec![all])
    }

    /// A log can record more in use than there is, and then a job gets only what is left.
    pub fn take(&mut self, mut wanted: u32, into: &mut Vec<ProcessorRange>) {
        while wanted > 0
            && let Some((low, high)) = self.0.pop()
        {
            let taken = wanted.min(high - low);
            into.push((low, low + taken));
            if low + taken < high {
                self.0.push((low + taken, high));
            }
            wanted -= taken;
        }
    }

    pub fn give_back(&mut self, (low, high): ProcessorRange) {
        let ranges = &mut self.0;
        let below = ranges.partition_point(|&(other_low, _)| other_low > low);
        let joins_above = below > 0 && matches!(ranges[below - 1], (start, _) if start == high);
        let joins_below = ranges.get(below).is_some_and(|&(_, end)| end == low);
        let new_low = if joins_below { ranges.remove(below).0 } else { low };
        if joins_above {
            let (_, end) = ranges[below - 1];
            ranges[below - 1] = (new_low, end);
        } else {
            ranges.insert(below, (new_low, high));
        }
    }
}
