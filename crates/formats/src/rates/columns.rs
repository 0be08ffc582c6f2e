//! Finds the columns of a table of carbon intensities or prices.

use crate::table::{Column, Header, Separator, Splitter};

/// The headings that the column of times may have, in order of preference.
const TIME: &[&str] = &[
    "datetime",
    "timestamp",
    "datetimeutc",
    "time",
    "timeofday",
    "hour",
    "hourofday",
    "from",
    "start",
    "date",
    "day",
];
const SITE: &[&str] = &["site"];
/// The header is looked for among this many lines.
const MOST_TITLE_LINES: usize = 200;
const GRAMS_IN_A_POUND: f64 = 453.592_37;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RateKind {
    Carbon,
    Price,
}

impl RateKind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Carbon => "carbon intensity",
            Self::Price => "price",
        }
    }

    fn is_named_by(self, column: &Column) -> bool {
        let heading = column.heading.to_lowercase();
        let has_any = |words: &[&str]| words.iter().any(|word| heading.contains(word));
        match self {
            Self::Carbon => {
                has_any(&["carbon", "intensity", "co2", "co₂", "emission"])
                    && !has_any(&["percent", "%", "index"])
            }
            Self::Price => has_any(&["price", "tariff", "cost"]),
        }
    }

    /// What a value under this heading is multiplied by, to give grams or money for a kilowatt-hour.
    pub(super) fn scale(self, column: &Column) -> f64 {
        let heading = column.heading.to_lowercase();
        let (amount, _) = heading.rsplit_once(['/']).unwrap_or((&heading, ""));
        let mut words = amount.split(|letter: char| !letter.is_alphanumeric());
        let of_mass = words.find_map(|word| match word.split("co").next()? {
            "t" | "tonne" | "tonnes" => Some(1e6),
            "kg" => Some(1e3),
            "lb" | "lbs" => Some(GRAMS_IN_A_POUND),
            _ => None,
        });
        let mass = of_mass.filter(|_| self == Self::Carbon).unwrap_or(1.0);
        if heading.contains("mwh") { mass / 1_000.0 } else { mass }
    }
}

pub(super) struct Columns {
    pub header: Header,
    pub time: Column,
    /// Some tables give the day and the time of day apart.
    pub date: Option<Column>,
    pub site: Option<Column>,
}

impl Columns {
    /// Finds the first line that heads a column of times, and at least one other.
    pub fn locate(head: &str) -> Option<Self> {
        (1..).zip(head.lines().take(MOST_TITLE_LINES)).find_map(|(line, text)| {
            let separators = Separator::usual().into_iter().filter(|one| one.is_in(text));
            separators.filter_map(|separator| Self::of_line(line, text, separator)).next()
        })
    }

    fn of_line(line: u32, text: &str, separator: Separator) -> Option<Self> {
        let cells = Splitter::cells_of(text, &separator);
        let columns = cells.iter().enumerate().map(|(index, cell)| Column::new(index, cell));
        let header = Header { line, columns: columns.collect(), separator };
        // Spaces part the words of a title too.
        let most_columns = if header.separator == Separator::Spaces { 2 } else { usize::MAX };
        if !(2..=most_columns).contains(&header.columns.len()) {
            return None;
        }
        let time = header.find(TIME)?.clone();
        let is_part_of_a_day =
            ["time", "timeofday", "hour", "hourofday"].contains(&time.name.as_str());
        let date = header.find(&["date", "day"]).filter(|_| is_part_of_a_day).cloned();
        Some(Self { time, date, site: header.find(SITE).cloned(), header })
    }

    /// The column whose heading names this kind of rate. Of direct and life-cycle intensities, it is the latter.
    pub fn named(&self, kind: RateKind) -> Result<Option<&Column>, String> {
        let mut found: Vec<&Column> = self.others().filter(|one| kind.is_named_by(one)).collect();
        let is_life_cycle = |column: &&Column| ["lca", "lifecycle"].contains(&column.unit.as_str());
        if found.iter().any(is_life_cycle) {
            found.retain(is_life_cycle);
        }
        match found[..] {
            [first, second, ..] => Err(format!(
                "either \"{}\" or \"{}\" could be the {}. Keep one of them.",
                first.heading,
                second.heading,
                kind.noun()
            )),
            _ => Ok(found.first().copied()),
        }
    }

    /// The only column that could hold values, if its heading names no kind of rate.
    pub fn unnamed(&self) -> Option<&Column> {
        let others: Vec<&Column> = self.others().collect();
        let [only] = others[..] else { return None };
        (!self.names_a_rate()).then_some(only)
    }

    pub fn names_a_rate(&self) -> bool {
        self.others()
            .any(|one| RateKind::Carbon.is_named_by(one) || RateKind::Price.is_named_by(one))
    }

    fn others(&self) -> impl Iterator<Item = &Column> {
        let taken = [Some(&self.time), self.date.as_ref(), self.site.as_ref()];
        self.header.columns.iter().filter(move |column| {
            !column.name.is_empty() && taken.iter().flatten().all(|one| one.index != column.index)
        })
    }
}
