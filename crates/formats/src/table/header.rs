use super::Splitter;
use crate::lines::Line;

/// In order of preference. A space stands for any run of them.
const SEPARATORS: [&str; 6] = ["\t", ";", "|#", "|", ",", " "];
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
    /// What stands in brackets after the name.
    pub unit: String,
}

impl Column {
    fn new(index: usize, heading: &str) -> Self {
        let (name, unit) = heading.split_once(['(', '[']).unwrap_or((heading, ""));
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
            let readings =
                SEPARATORS.iter().rev().map(|separator| Self::read(line, text, separator));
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
        let mut splitter = Splitter::new(separator);
        let row = splitter.feed(&Line { text, number: line, is_ended: true }).ok().flatten();
        let headings = row.iter().flat_map(|row| row.cells());
        Self {
            line,
            separator,
            columns: headings
                .enumerate()
                .map(|(index, heading)| Column::new(index, heading))
                .collect(),
        }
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
