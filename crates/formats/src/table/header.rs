//! Finds a table's header, and the names and units of its columns.

use super::{Sample, Separator, Splitter};

const UNIT_SUFFIXES: &[&str] =
    &["ms", "s", "sec", "secs", "seconds", "min", "mins", "minutes", "h", "hrs", "hours", "days"];
/// The header is looked for among this many lines that are not empty.
const MOST_TITLE_LINES: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// The header's line, from 1. It is 0 if the user named the columns.
    pub line: u32,
    pub separator: Separator,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub index: usize,
    /// The heading as the file has it.
    pub heading: String,
    /// The heading in lower case, with letters and digits only.
    pub name: String,
    /// The unit in a heading such as `runtime (min)` or `runtime_min`, or else nothing.
    pub unit: String,
}

impl Column {
    pub fn new(index: usize, heading: &str) -> Self {
        let suffixed = heading
            .rsplit_once(['_', ' '])
            .filter(|(_, last)| UNIT_SUFFIXES.contains(&last.to_lowercase().as_str()));
        let (name, unit) = heading.split_once(['(', '[']).or(suffixed).unwrap_or((heading, ""));
        let folded = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        Self { index, heading: heading.into(), name: folded(name), unit: folded(unit) }
    }
}

impl Header {
    /// Finds the line above the rows that names the most columns of `vocabulary`, and at least `least` of them.
    pub fn locate(head: &str, vocabulary: &[&[&str]], least: usize) -> Option<Self> {
        let mut best = None;
        let mut best_score = 0;
        let with_next = head.lines().zip(head.lines().skip(1).chain([""]));
        let lines =
            (1..).zip(with_next).filter(|(_, (text, _))| text.contains(char::is_alphanumeric));
        for (line, (text, next)) in lines.take(MOST_TITLE_LINES) {
            let reading = Self::best_reading(line, text, next, vocabulary);
            if let Some(header) = reading.filter(|header| header.score(vocabulary) >= least) {
                let score = header.score(vocabulary);
                if score >= best_score {
                    best = Some(header);
                    best_score = score;
                }
            } else if best.is_some() {
                // The rows have begun.
                break;
            }
        }
        best
    }

    /// Reads a line as a header, with the separator that gives the most columns of `vocabulary`.
    fn best_reading(line: u32, text: &str, next: &str, vocabulary: &[&[&str]]) -> Option<Self> {
        if !text.contains(char::is_alphabetic) {
            return None;
        }
        // A tab is always tried, so that a table of one column has a reading.
        let usual = Separator::usual()
            .into_iter()
            .filter(|separator| *separator == Separator::Quoted(b'\t') || separator.is_in(text));
        let of_slurm = Separator::of_ruler(next).or(Separator::of_delimited_header(text));
        let separators = of_slurm.into_iter().chain(usual);
        // Of equal readings `max_by_key` takes the last, so the preferred separator must come last.
        let readings = separators.rev().map(|separator| Self::read(line, text, separator));
        readings.max_by_key(|header| header.score(vocabulary))
    }

    fn read(line: u32, text: &str, separator: Separator) -> Self {
        let columns = Splitter::cells_of(text, &separator)
            .iter()
            .enumerate()
            .map(|(index, heading)| Column::new(index, heading))
            .collect();
        Self { line, separator, columns }
    }

    /// Makes a header from the user's names, for a table that has none. Any further columns have no names.
    pub fn given(names: &[String], sample: &Sample) -> Self {
        let columns = (0..sample.columns())
            .map(|index| Column::new(index, names.get(index).map_or("", String::as_str)));
        Self { line: 0, separator: sample.separator.clone(), columns: columns.collect() }
    }

    /// The cells that a row needs to reach every column that has a name.
    pub fn least_cells(&self) -> usize {
        self.columns.iter().rposition(|column| !column.name.is_empty()).map_or(0, |last| last + 1)
    }

    /// The number of columns whose names are in `vocabulary`.
    fn score(&self, vocabulary: &[&[&str]]) -> usize {
        let is_known =
            |column: &&Column| vocabulary.iter().any(|names| names.contains(&column.name.as_str()));
        let known = self.columns.iter().filter(is_known).count();
        // Spaces part the words of a title too, and of a heading such as "run time".
        if self.separator == Separator::Spaces && known < self.columns.len() { 0 } else { known }
    }

    /// The column with the first of `names` that the table has.
    pub fn find(&self, names: &[&str]) -> Option<&Column> {
        names.iter().find_map(|name| self.columns.iter().find(|column| column.name == *name))
    }
}
