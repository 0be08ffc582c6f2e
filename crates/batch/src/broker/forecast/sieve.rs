//! Sets of queue positions, a bit for each, from which a few words pick the jobs that may fit a gap.

use gridloom_base::Time;

use super::Gap;
use crate::job::Waiting;

pub(super) const WORD: usize = u64::BITS as usize;
/// Words that are looked at together, with no branch between them.
pub(super) const STRIDE: usize = 4;
type Stride = [u64; STRIDE];

/// Each doubling of a value has as many classes as these bits can count.
const CLASS_BITS: u32 = 4;
/// Estimates count in units of 1,024 ms, and all beyond twelve days share a class.
const LONGEST: u32 = 1 << 20;

/// It never falls as the value rises.
#[inline]
fn class(value: u32) -> usize {
    let shift = (value | 1 << CLASS_BITS).ilog2() - CLASS_BITS;
    ((shift << CLASS_BITS) + (value >> shift)) as usize
}

#[inline]
fn coarse(time: Time) -> u32 {
    (time.millis() >> 10).min(LONGEST.into()) as u32
}

/// For each class, a row of the jobs of that class or less.
#[derive(Clone, Default)]
struct AtMost {
    rows: Vec<Stride>,
    row_length: usize,
}

impl AtMost {
    fn new(largest: u32, row_length: usize) -> Self {
        Self { rows: vec![Stride::default(); (class(largest) + 1) * row_length], row_length }
    }

    fn extend(&mut self, first: usize, values: impl ExactSizeIterator<Item = u32>) {
        let strides = first / (WORD * STRIDE)..(first + values.len()).div_ceil(WORD * STRIDE);
        for (position, value) in (first..).zip(values) {
            let row = self.rows[class(value) * self.row_length..].as_flattened_mut();
            row[position / WORD] |= 1 << (position % WORD);
        }
        for stride in strides {
            let mut so_far = Stride::default();
            for bits in self.rows[stride..].iter_mut().step_by(self.row_length) {
                so_far = std::array::from_fn(|word| so_far[word] | bits[word]);
                *bits = so_far;
            }
        }
    }

    #[inline]
    fn row(&self, limit: u32, length: usize) -> &[Stride] {
        &self.rows[class(limit) * self.row_length..][..length]
    }
}

#[derive(Clone, Default)]
pub(super) struct Sieve {
    widths: AtMost,
    estimates: AtMost,
    count: usize,
}

impl Sieve {
    /// Takes in the jobs that are new at the end of `jobs`.
    pub fn catch_up(&mut self, jobs: &[(Waiting, Time)], site_size: u32) {
        let needed = jobs.len().div_ceil(WORD * STRIDE);
        if needed > self.widths.row_length {
            let room = needed + needed / 4;
            *self = Self {
                widths: AtMost::new(site_size, room),
                estimates: AtMost::new(LONGEST, room),
                count: 0,
            };
        }
        if let new @ [_, ..] = &jobs[self.count..] {
            self.widths.extend(self.count, new.iter().map(|(job, _)| job.width));
            self.estimates.extend(self.count, new.iter().map(|(job, _)| coarse(job.estimate)));
            self.count = jobs.len();
        }
    }

    /// The first of `waiting` that `fits`, where none before `from` does. `fits` must imply that the gap takes it.
    #[inline(always)]
    pub fn first(
        &self,
        waiting: &[u64],
        from: usize,
        gap: &Gap,
        fits: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let waiting: &[Stride] = waiting.as_chunks().0;
        let [narrow, beside] =
            [gap.free, gap.extra].map(|limit| self.widths.row(limit, waiting.len()));
        let short = self.estimates.row(coarse(gap.shadow - gap.time), waiting.len());
        for at in from / (WORD * STRIDE)..waiting.len() {
            // A class is coarse, so some of these are a little too wide or too long.
            let mut likely: Stride = std::array::from_fn(|word| {
                waiting[at][word] & narrow[at][word] & (beside[at][word] | short[at][word])
            });
            while likely.iter().fold(0, |any, bits| any | bits) != 0 {
                let occupied =
                    likely.iter().rev().fold(0_u32, |set, &bits| set << 1 | u32::from(bits != 0));
                let word = occupied.trailing_zeros() as usize % STRIDE;
                let position = (at * STRIDE + word) * WORD + likely[word].trailing_zeros() as usize;
                if fits(position) {
                    return Some(position);
                }
                likely[word] &= likely[word] - 1;
            }
        }
        None
    }
}
