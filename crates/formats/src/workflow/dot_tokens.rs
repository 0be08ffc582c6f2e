//! The words and marks of a DOT file.

const CUT_OFF: &str = "the graph has no end, so the file looks cut off.";
/// Each kind of comment has a mark that starts it and a mark that ends it.
const COMMENT_MARKS: [(&str, &str); 3] = [("//", "\n"), ("#", "\n"), ("/*", "*/")];

#[derive(Clone, Copy, Default)]
pub(super) struct Tokens<'a> {
    /// The text that is still to be read.
    pub rest: &'a str,
}

impl<'a> Tokens<'a> {
    /// Moves past `keyword`, in any letter case, if it comes next. In quotes it is an ordinary name.
    pub fn takes_keyword(&mut self, keyword: &str) -> bool {
        self.skip_comments();
        let Some((word, rest)) = self.rest.split_at_checked(keyword.len()) else { return false };
        let is_next = word.eq_ignore_ascii_case(keyword)
            && !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        if is_next {
            self.rest = rest;
        }
        is_next
    }

    /// Moves past an attribute of the graph, such as `rankdir=LR`, if one comes next.
    pub fn takes_setting(&mut self) -> Result<bool, String> {
        let mut ahead = *self;
        if ahead.id().is_err() || !ahead.takes("=") {
            return Ok(false);
        }
        *self = ahead;
        self.id()?;
        Ok(true)
    }

    /// Reads the rest of a label in HTML, whose angle brackets nest.
    fn html(&mut self) -> Result<&'a str, String> {
        let mut open = 1;
        for (at, bracket) in self.rest.match_indices(['<', '>']) {
            open += if bracket == "<" { 1 } else { -1 };
            if open == 0 {
                let label = &self.rest[..at];
                self.rest = &self.rest[at + 1..];
                return Ok(label);
            }
        }
        Err(CUT_OFF.into())
    }

    /// Moves past `mark` if it comes next, and says whether it did.
    pub fn takes(&mut self, mark: &str) -> bool {
        self.skip_comments();
        let Some(rest) = self.rest.strip_prefix(mark) else { return false };
        self.rest = rest;
        true
    }

    /// Reads a name or a value, with or without quotes.
    pub fn id(&mut self) -> Result<&'a str, String> {
        if self.takes("<") {
            return self.html();
        }
        let is_quoted = self.takes("\"");
        let rest = self.rest;
        let ends = |&(at, c): &(usize, char)| {
            if is_quoted {
                c == '"' && !rest[..at].ends_with('\\')
            } else {
                !(c.is_alphanumeric() || "_.+-".contains(c)) || rest[at..].starts_with("->")
            }
        };
        let (length, last) = rest.char_indices().find(ends).ok_or(CUT_OFF)?;
        if length == 0 && !is_quoted {
            return Err(format!("a name or a value belongs where \"{last}\" is."));
        }
        self.rest = &rest[length + usize::from(is_quoted)..];
        Ok(&rest[..length])
    }

    fn skip_comments(&mut self) {
        self.rest = self.rest.trim_start();
        while let Some((_, end)) =
            COMMENT_MARKS.into_iter().find(|(start, _)| self.rest.starts_with(start))
        {
            self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest.trim_start());
        }
    }
}
