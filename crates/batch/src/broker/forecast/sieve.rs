//! Finds the waiting jobs that may fit a gap without looking at each one. Widths and estimates are rounded into
//! classes, and each class has a set of queue positions, with a bit for each.

use gridloom_base::Time;

use super::Gap;
use super::queue::Planned;

pub(super) const WORD: usize = u64::BITS as usize;
/// This many words are looked at together, with no branch between them.
pub(super) const STRIDE: usize = 4;
type Stride = [u64; STRIDE];

/// Each doubling of a value has as many classes as these bits can count.
const CLASS_BITS: u32 = 4;
/// Estimates count in units of 1,024 ms, and all beyond this many, which is twelve days, share a class.
const LONGEST: u32 = 1 << 20;

/// The class of a value, which never falls as the value rises.
#[inline]
fn class(value: u32) -> usize {
    let shift = (value | 1 << CLASS_BITS).ilog2() - CLASS_BITS;
    ((shift << CLASS_BITS) + (value >> shift)) as usize
}

/// A time in units of 1,024 ms, up to `LONGEST`.
#[inline]
fn coarse(time: Time) -> u32 {
    (time.millis() >> 10).min(LONGEST.into()) as u32
}

/// For each class, a row of the jobs of that class or less.
#[derive(Clone, Default)]
struct AtMost {
    rows: Vec<Stride>,
    /// The number of strides in each row.
    row_length: usize,
}

impl AtMost {
    fn new(largest: u32, row_length: usize) -> Self {
        Self { rows: vec![Stride::default(); (class(largest) + 1) * row_length], row_length }
    }

    /// Adds the values of the jobs from position `first` on.
    fn extend(&mut self, first: usize, values: impl ExactSizeIterator<Item = u32>) {
        let strides = first / (WORD * STRIDE)..(first + values.len()).div_ceil(WORD * STRIDE);
        for (position, value) in (first..).zip(values) {
            let row = self.rows[class(value) * self.row_length..].as_flattened_mut();
            row[position / WORD] |= 1 << (position % WORD);
        }
        // Each row takes in the jobs of the rows before it.
        for stride in strides {
            let mut so_far = Stride::default();
            for bits in self.rows[stride..].iter_mut().step_by(self.row_length) {
                so_far = std::array::from_fn(|word| so_far[word] | bits[word]);
                *bits = so_far;
            }
        }
    }

    /// The first `length` strides of the set of jobs whose class is at most that of `limit`.
    #[inline]
    fn row(&self, limit: u32, length: usize) -> &[Stride] {
        &self.rows[class(limit) * self.row_length..][..length]
    }
}

#[derive(Clone, Default)]
pub(super) struct Sieve {
    widths: AtMost,
    estimates: AtMost,
    /// The number of jobs that have been taken in.
    count: usize,
}

impl Sieve {
    /// Takes in the jobs that are new at the end of `jobs`.
    pub fn catch_up(&mut self, jobs: &[Planned], site_size: u32) {
        let needed = jobs.len().div_ceil(WORD * STRIDE);
        if needed > self.widths.row_length {
            let room = needed + needed / 4;
            *self = Self {
                widths: AtMost::new(site_size, room),
                estimates: AtMost::new(LONGEST, room),
                count: 0,
            };
        }
        let new = &jobs[self.count..];
        if !new.is_empty() {
            self.widths.extend(self.count, new.iter().map(|planned| planned.job.width));
            self.estimates
                .extend(self.count, new.iter().map(|planned| coarse(planned.job.estimate)));
            self.count = jobs.len();
        }
    }

    /// The first position in `waiting` that `fits`. None before `from` may fit, and `fits` must imply that the gap
    /// takes the job.
    #[inline(always)]
    pub fn first(
        &self,
        waiting: &[u64],
        from: usize,
        gap: &Gap,
        fits: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (waiting, _) = waiting.as_chunks::<STRIDE>();
        let within_free = self.widths.row(gap.free, waiting.len());
        let within_extra = self.widths.row(gap.extra, waiting.len());
        let ends_by_shadow = self.estimates.row(coarse(gap.shadow - gap.time), waiting.len());
        for stride in from / (WORD * STRIDE)..waiting.len() {
            // A class is coarse, so some of these are a little too wide or too long.
            let mut likely: Stride = std::array::from_fn(|word| {
                let spares_head = within_extra[stride][word] | ends_by_shadow[stride][word];
                waiting[stride][word] & within_free[stride][word] & spares_head
            });
            while likely.iter().fold(0, |any, bits| any | bits) != 0 {
                // A bit for each word that is not empty finds the first such word without a branch.
                let occupied =
                    likely.iter().rev().fold(0_u32, |set, &bits| set << 1 | u32::from(bits != 0));
                let word = occupied.trailing_zeros() as usize % STRIDE;
                let position =
                    (stride * STRIDE + word) * WORD + likely[word].trailing_zeros() as usize;
                if fits(position) {
                    return Some(position);
                }
                likely[word] &= likely[word] - 1;
            }
        }
        None
    }
}
