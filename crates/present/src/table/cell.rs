//! One cell of a table: what it says, and the data behind that.

use gridloom_base::{Unit, text};

use super::or_dash;

/// One field of a CSV file.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Words(String),
    /// An unrounded figure in its heading's unit, or None if it is undefined.
    Number(Option<f64>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub text: String,
    /// There is one datum for each of the heading's `saved_as`, so `3 s ± 1 s` has two.
    pub data: Vec<Datum>,
    /// Explains a name, or says more about a figure. It may be empty.
    pub summary: String,
    pub is_best: bool,
}

impl Cell {
    pub fn new(text: impl Into<String>, data: impl Into<Vec<Datum>>) -> Self {
        Self { text: text.into(), data: data.into(), summary: String::new(), is_best: false }
    }

    /// A figure in the usual format of its unit.
    pub fn figure(unit: Unit, value: impl Into<Option<f64>>) -> Self {
        Self::formatted(value, |value| unit.show(value))
    }

    /// A figure in a format of its own. An undefined one shows as a dash.
    pub fn formatted(value: impl Into<Option<f64>>, show: impl FnOnce(f64) -> String) -> Self {
        let value = value.into();
        Self::new(or_dash(value.map(show)), [Datum::Number(value)])
    }

    pub fn count(count: u32) -> Self {
        Self::figure(Unit::Count, f64::from(count))
    }

    /// A distance from the best value, which reports give in percent.
    pub fn from_best(percent: Option<f64>) -> Self {
        Self::formatted(percent, |percent| text::percent(percent / 100.0))
    }

    /// A name, such as a strategy's, with what it means.
    pub fn term(name: impl Into<String>, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..Self::from(name.into()) }
    }

    /// The cell's main figure, if it has one.
    pub fn value(&self) -> Option<f64> {
        match self.data.first()? {
            Datum::Number(value) => *value,
            Datum::Words(_) => None,
        }
    }
}

impl From<String> for Cell {
    fn from(words: String) -> Self {
        Self::new(words.clone(), [Datum::Words(words)])
    }
}

impl From<&String> for Cell {
    fn from(words: &String) -> Self {
        words.clone().into()
    }
}

impl From<&str> for Cell {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl PartialEq<&str> for Cell {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}
