//! What parts the cells of a table.

/// A delimiter of `sacct` has at most this many bytes.
const LONGEST_DELIMITER: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// A spreadsheet's mark, which a cell may hold between quotes.
    Quoted(u8),
    /// Any run of spaces.
    Spaces,
    /// A delimiter of Slurm's, which quotes nothing.
    Unquoted(String),
    /// Columns of fixed widths. Each but the last ends at one of these bytes, which is a space.
    Ruler(Vec<usize>),
}

impl Separator {
    /// The separators that are tried on any table, in order of preference.
    pub fn usual() -> [Self; 6] {
        let unquoted = |mark: &str| Self::Unquoted(mark.into());
        [
            Self::Quoted(b'\t'),
            Self::Quoted(b';'),
            unquoted("|#"),
            unquoted("|"),
            Self::Quoted(b','),
            Self::Spaces,
        ]
    }

    /// Reads the line of dashes that `sacct` prints under its headings.
    pub fn of_ruler(line: &str) -> Option<Self> {
        let line = line.trim_end();
        let is_ruler = line.starts_with("--") && line.bytes().all(|byte| b"- ".contains(&byte));
        let gaps: Vec<usize> = line.match_indices("- ").map(|(dash, _)| dash + 1).collect();
        (is_ruler && !gaps.is_empty()).then_some(Self::Ruler(gaps))
    }

    /// Finds what `sacct --delimiter` was given: the one mark that stands between all the words of a header.
    pub fn of_delimited_header(line: &str) -> Option<Self> {
        let is_in_word = |c: char| c.is_alphanumeric();
        let after_first_word = line.trim_start_matches(is_in_word);
        let mark = after_first_word.split(is_in_word).next()?;
        let is_usual = ["", "|", "|#", ",", ";"].contains(&mark.trim());
        let parts_all_words = || line.split(mark).all(|word| word.chars().all(is_in_word));
        let is_delimiter = !is_usual && mark.len() <= LONGEST_DELIMITER && parts_all_words();
        is_delimiter.then(|| Self::Unquoted(mark.into()))
    }

    pub fn is_in(&self, line: &str) -> bool {
        match self {
            Self::Quoted(mark) => line.as_bytes().contains(mark),
            Self::Spaces | Self::Ruler(_) => line.contains(' '),
            Self::Unquoted(mark) => line.contains(mark),
        }
    }

    /// Whether `sacct` parts its cells like this.
    pub fn is_slurms(&self) -> bool {
        matches!(self, Self::Unquoted(_) | Self::Ruler(_))
    }
}
