//! Counts the records of a file that were read, skipped and repaired.

use gridloom_schema::report::{ColumnUse, Repair, SkipReason, Tally};

/// Each tally names at most this many lines as examples.
const LINES_KEPT: usize = 5;
/// This line number stands for a record that has no line to name.
const NO_LINE: u32 = 0;

/// What became of a file's records.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub read: u32,
    pub skipped: Vec<Tally<SkipReason>>,
    pub repairs: Vec<Tally<Repair>>,
    pub columns: Vec<ColumnUse>,
    /// Each is a sentence on something that the reader had to guess, or found implausible.
    pub doubts: Vec<String>,
    /// The names of the files, if this is the account of several dumps of one cluster.
    pub dumps: Vec<String>,
}

impl Ledger {
    pub fn skip(&mut self, reason: SkipReason, line: u32) {
        note(&mut self.skipped, reason, line, 1);
    }

    pub fn repair(&mut self, repair: Repair, line: u32) {
        note(&mut self.repairs, repair, line, 1);
    }

    /// Skips a record for one of its cells. The first such cell is kept as an example.
    pub(crate) fn skip_for_cell(&mut self, reason: SkipReason, line: u32, cell: String) {
        note(&mut self.skipped, reason, line, 1).example.get_or_insert(cell);
    }

    pub(crate) fn repair_cell(&mut self, repair: Repair, line: u32, cell: String) {
        note(&mut self.repairs, repair, line, 1).example.get_or_insert(cell);
    }

    /// Adds another file's counts, without its line numbers.
    pub fn absorb(&mut self, other: &Self) {
        self.read += other.read;
        for tally in &other.skipped {
            let own = note(&mut self.skipped, tally.reason, NO_LINE, tally.count);
            own.example = own.example.take().or(tally.example.clone());
        }
        for tally in &other.repairs {
            note(&mut self.repairs, tally.reason, NO_LINE, tally.count);
        }
    }

    pub fn skipped_count(&self) -> u32 {
        self.skipped.iter().map(|tally| tally.count).sum()
    }
}

/// Adds `count` records to the tally for `reason`, and keeps the tallies sorted by reason.
fn note<R: Ord + Copy>(
    tallies: &mut Vec<Tally<R>>,
    reason: R,
    line: u32,
    count: u32,
) -> &mut Tally<R> {
    let index = match tallies.binary_search_by_key(&reason, |tally| tally.reason) {
        Ok(index) => index,
        Err(index) => {
            tallies.insert(index, Tally { reason, count: 0, lines: Vec::new(), example: None });
            index
        }
    };
    let tally = &mut tallies[index];
    tally.count += count;
    if line != NO_LINE && tally.lines.len() < LINES_KEPT {
        tally.lines.push(line);
    }
    tally
}
