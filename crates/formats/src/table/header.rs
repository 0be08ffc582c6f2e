use super::{Sample, Splitter};

/// In order of preference. A space stands for any run of them.
pub(super) const SEPARATORS: [&str; 6] = ["\t", ";", "|#", "|", ",", " "];
const UNIT_SUFFIXES: &[&str] =
    &["ms", "s", "sec", "secs", "seconds", "min", "mins", "minutes", "h", "hrs", "hours", "days"];
/// The header is looked for among this many lines that are not empty.
const MOST_TITLE_LINES: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// From 1.
    pub line: u32,
    pub separator: &'static str,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub index: usize,
    /// In lower case, with letters and digits only.
    pub name: String,
    /// As in `runtime (min)` or `runtime_min`.
    pub unit: String,
}

impl Column {
    fn new(index: usize, heading: &str) -> Self {
        let suffixed = heading
            .rsplit_once(['_', ' '])
            .filter(|(_, last)| UNIT_SUFFIXES.contains(&last.to_lowercase().as_str()));
        let (name, unit) = heading.split_once(['(', '[']).or(suffixed).unwrap_or((heading, ""));
        let folded = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        Self { index, name: folded(name), unit: folded(unit) }
    }
}

impl Header {
    /// The line that names the most columns of `vocabulary`, at least `least`, before the rows begin.
    pub fn locate(head: &str, vocabulary: &[&[&str]], least: usize) -> Option<Self> {
        let mut best: Option<(usize, Self)> = None;
        let lines =
            (1..).zip(head.lines()).filter(|(_, text)| text.contains(char::is_alphanumeric));
        for (line, text) in lines.take(MOST_TITLE_LINES) {
            let present = SEPARATORS.iter().filter(|&&separator| {
                text.contains(char::is_alphabetic)
                    && (separator == "\t" || text.contains(separator))
            });
            let readings = present.rev().map(|separator| Self::read(line, text, separator));
            let scored = readings.map(|header| (header.score(vocabulary), header));
            match scored.max_by_key(|&(score, _)| score).filter(|&(score, _)| score >= least) {
                Some(found) if best.as_ref().is_none_or(|best| found.0 >= best.0) => {
                    best = Some(found)
                }
                None if best.is_some() => break,
                _ => {}
            }
        }
        best.map(|(_, header)| header)
    }

    fn read(line: u32, text: &str, separator: &'static str) -> Self {
        let columns = Splitter::cells_of(text, separator)
            .iter()
            .enumerate()
            .map(|(index, heading)| Column::new(index, heading))
            .collect();
        Self { line, separator, columns }
    }

    /// For a table with no header. Further columns have no names.
    pub fn given(names: &[String], sample: &Sample) -> Self {
        let columns = (0..sample.columns())
            .map(|index| Column::new(index, names.get(index).map_or("", String::as_str)));
        Self { line: 0, separator: sample.separator, columns: columns.collect() }
    }

    /// The cells that a row needs to reach every column that has a name.
    pub fn least_cells(&self) -> usize {
        self.columns.iter().rposition(|column| !column.name.is_empty()).map_or(0, |last| last + 1)
    }

    fn score(&self, vocabulary: &[&[&str]]) -> usize {
        let is_known =
            |column: &&Column| vocabulary.iter().any(|names| names.contains(&column.name.as_str()));
        let known = self.columns.iter().filter(is_known).count();
        // Spaces part the words of a title too, and of a heading such as "run time".
        if self.separator == " " && known < self.columns.len() { 0 } else { known }
    }

    /// `names` are in order of preference.
    pub fn find(&self, names: &[&str]) -> Option<&Column> {
        names.iter().find_map(|name| self.columns.iter().find(|column| column.name == *name))
    }
}
