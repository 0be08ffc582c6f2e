use gridloom_schema::report::{Repair, SkipReason, Tally};

const LINES_KEPT: usize = 5;

/// What became of a file's records.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub read: u32,
    pub skipped: Vec<Tally<SkipReason>>,
    pub repairs: Vec<Tally<Repair>>,
}

impl Ledger {
    pub fn skip(&mut self, reason: SkipReason, line: u32) {
        note(&mut self.skipped, reason, line, 1);
    }

    pub fn repair(&mut self, repair: Repair, line: u32) {
        note(&mut self.repairs, repair, line, 1);
    }

    /// Adds another file's counts, without its line numbers.
    pub fn absorb(&mut self, other: &Self) {
        self.read += other.read;
        other
            .skipped
            .iter()
            .for_each(|tally| note(&mut self.skipped, tally.reason, 0, tally.count));
        other
            .repairs
            .iter()
            .for_each(|tally| note(&mut self.repairs, tally.reason, 0, tally.count));
    }

    pub fn skipped_count(&self) -> u32 {
        self.skipped.iter().map(|tally| tally.count).sum()
    }
}

/// Line 0 stands for a record that came from no file.
fn note<R: Ord + Copy>(tallies: &mut Vec<Tally<R>>, reason: R, line: u32, count: u32) {
    let index =
        tallies.binary_search_by_key(&reason, |tally| tally.reason).unwrap_or_else(|index| {
            tallies.insert(index, Tally { reason, count: 0, lines: Vec::new() });
            index
        });
    let tally = &mut tallies[index];
    tally.count += count;
    if line > 0 && tally.lines.len() < LINES_KEPT {
        tally.lines.push(line);
    }
}
