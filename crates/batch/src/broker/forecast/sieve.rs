//! Sets of queue positions, a bit for each, from which a few words pick the jobs that may fit a gap.

use gridloom_base::Time;

use crate::job::Waiting;

pub(super) const WORD: usize = u64::BITS as usize;

/// Classes of values, so many to each doubling as these bits can count.
const CLASS_BITS: u32 = 3;

/// It never falls as the value rises.
#[inline]
fn class(value: u32) -> usize {
    let shift = (value | 1 << CLASS_BITS).ilog2() - CLASS_BITS;
    ((shift << CLASS_BITS) + (value >> shift)) as usize
}

/// In about seconds.
#[inline]
fn coarse(time: Time) -> u32 {
    (time.millis() >> 10).min(u32::MAX.into()) as u32
}

/// Row c has the jobs of class c or less. The last row has them all.
#[derive(Default)]
struct AtMost(Vec<Vec<u64>>);

impl AtMost {
    fn push(&mut self, position: usize, value: u32) {
        let class = class(value);
        if class >= self.0.len() {
            self.0.resize(class + 1, self.0.last().cloned().unwrap_or_default());
        }
        if position.is_multiple_of(WORD) {
            self.0.iter_mut().for_each(|row| row.push(0));
        }
        self.0[class..].iter_mut().for_each(|row| row[position / WORD] |= 1 << (position % WORD));
    }

    #[inline]
    fn row(&self, limit: u32) -> &[u64] {
        &self.0[class(limit).min(self.0.len() - 1)]
    }
}

#[derive(Default)]
pub(super) struct Sieve {
    widths: AtMost,
    estimates: AtMost,
}

impl Sieve {
    pub fn push(&mut self, position: usize, job: &Waiting) {
        self.widths.push(position, job.width);
        self.estimates.push(position, coarse(job.estimate));
    }

    /// The first of `waiting`, from the word `from` on, that fits the gap.
    #[inline]
    pub fn first_to_fit(
        &self,
        waiting: &[u64],
        from: usize,
        gap: &super::Gap,
        fits: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let words = waiting.len();
        let narrow = &self.widths.row(gap.free)[..words];
        let beside = &self.widths.row(gap.extra)[..words];
        let short = &self.estimates.row(coarse(gap.shadow - gap.time))[..words];
        for word in from..words {
            // A class is coarse, so some of these are a little too wide or too long.
            let mut likely = waiting[word] & narrow[word] & (beside[word] | short[word]);
            while likely != 0 {
                let position = word * WORD + likely.trailing_zeros() as usize;
                if fits(position) {
                    return Some(position);
                }
                likely &= likely - 1;
            }
        }
        None
    }
}
