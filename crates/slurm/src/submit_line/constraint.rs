//! The expressions that `--constraint` takes, such as `ib&(intel|amd)`.

/// Each `&` of two choices multiplies the alternatives, so there is a limit.
const MOST_ALTERNATIVES: usize = 256;
const MOST_NESTING: usize = 16;
const LONGEST: usize = 2_000;

/// A node must have all the features of one of these lists.
type Alternatives = Vec<Vec<String>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Constraint {
    pub alternatives: Alternatives,
    /// Whether the expression says more than the alternatives do. Brackets and counts bind the nodes to each other.
    pub is_loosened: bool,
}

impl Constraint {
    /// An expression that cannot be read allows any node.
    pub fn parse(text: &str) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        let mut parser = Parser { rest: text };
        let alternatives = if text.len() <= LONGEST { parser.expression(0) } else { None };
        match alternatives.filter(|_| parser.rest.is_empty()) {
            Some(alternatives) => Self { alternatives, is_loosened: text.contains(['[', '*']) },
            None => Self { alternatives: Vec::new(), is_loosened: true },
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn take(&mut self, marks: &[char]) -> bool {
        let after = self.rest.strip_prefix(marks);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    /// Slurm gives `&` no precedence over `|`. It goes from left to right.
    fn expression(&mut self, depth: usize) -> Option<Alternatives> {
        let (mut all, mut has_count) = self.term(depth)?;
        loop {
            let is_and = self.take(&['&', ',']);
            if !is_and && !self.take(&['|']) {
                return Some(all);
            }
            let (next, next_has_count) = self.term(depth)?;
            has_count |= next_has_count;
            // `a*2&b*4` asks for some nodes with one feature, and for other nodes with the other.
            if is_and && !has_count {
                all = both(&all, &next);
            } else {
                all.extend(next);
            }
            if all.len() > MOST_ALTERNATIVES {
                return None;
            }
        }
    }

    /// Reads a feature or a group, and says whether a count of nodes follows it.
    fn term(&mut self, depth: usize) -> Option<(Alternatives, bool)> {
        let alternatives = if self.take(&['(', '[']) {
            let inner = if depth < MOST_NESTING { self.expression(depth + 1) } else { None };
            inner.filter(|_| self.take(&[')', ']']))?
        } else {
            vec![vec![self.word()?]]
        };
        let has_count = self.take(&['*']) && self.word().is_some();
        Some((alternatives, has_count))
    }

    fn word(&mut self) -> Option<String> {
        let end =
            self.rest.find(['&', ',', '|', '(', ')', '[', ']', '*']).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        Some(word.trim().to_string()).filter(|word| !word.is_empty())
    }
}

fn both(left: &Alternatives, right: &Alternatives) -> Alternatives {
    let with_each = |one| right.iter().map(move |other| [one, other.as_slice()].concat());
    left.iter().map(Vec::as_slice).flat_map(with_each).collect()
}
