//! Sets of queue positions, from which one look-up gives the jobs that are small enough by some measure.

pub(super) const WORD: usize = u64::BITS as usize;

/// Row r has a bit for each position whose class is at most r.
#[derive(Default)]
pub(super) struct BitRows {
    bits: Vec<u64>,
    words: usize,
    last_row: usize,
}

impl BitRows {
    /// `classes` has one for each position, and none is above `last_row`.
    pub fn fill(&mut self, last_row: usize, classes: impl ExactSizeIterator<Item = usize>) {
        self.words = classes.len().div_ceil(WORD);
        self.last_row = last_row;
        self.bits.clear();
        self.bits.resize((last_row + 1) * self.words, 0);
        for (position, class) in classes.enumerate() {
            self.bits[class * self.words + position / WORD] |= 1 << (position % WORD);
        }
        // Each row takes in the row before, so the last has every position.
        for index in self.words..self.bits.len() {
            self.bits[index] |= self.bits[index - self.words];
        }
    }

    /// The positions whose class is at most this one.
    pub fn up_to(&self, class: usize) -> &[u64] {
        &self.bits[class.min(self.last_row) * self.words..][..self.words]
    }
}
