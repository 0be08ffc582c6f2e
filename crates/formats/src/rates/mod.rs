//! Tables of carbon intensities and prices over time.
//!
//! A wrong row refuses the file, as every figure of carbon or cost would rest on it.

mod columns;
mod times;

use std::collections::BTreeMap;

use columns::Columns;
pub use columns::RateKind;
use gridloom_base::text::count;
use gridloom_schema::files::RateTable;
use gridloom_schema::limits::MAX_RATE_STEPS;
use gridloom_schema::scenario::{Rate, RateClock, RateStep};

use crate::lines::{Line, Lines};
use crate::number::{Fault, decimal};
use crate::table::{Column, Row, Splitter};
use crate::trace::table::dates::DateOrder;
use crate::{Cause, ReadError, Source};

const NEEDS_HEADER: &str = "a table of rates needs a header, such as time,carbon or time,price.";

pub(crate) fn has_header(head: &str) -> bool {
    Columns::locate(head).is_some_and(|columns| columns.names_a_rate())
}

/// Reads each kind of rate that the headings name.
pub fn read_table(source: Source) -> Result<RateTable, ReadError> {
    let [carbon, price] = read_kinds(source, [RateKind::Carbon, RateKind::Price])?;
    Ok(RateTable { carbon, price })
}

/// Reads one rate for all sites or, if the table has a column `site`, one for each.
pub fn read_rates(source: Source, kind: RateKind) -> Result<Vec<Rate>, ReadError> {
    let [rates] = read_kinds(source, [kind])?;
    Ok(rates)
}

fn read_kinds<const N: usize>(
    source: Source,
    kinds: [RateKind; N],
) -> Result<[Vec<Rate>; N], ReadError> {
    let name = source.name.clone();
    let read = || -> Result<[Vec<Rate>; N], Cause> {
        let columns = Columns::locate(&source.head).ok_or(Cause::Malformed(NEEDS_HEADER.into()))?;
        let mut reader = Reader::new(&columns, &kinds, DateOrder::shown_by(&source.head))
            .map_err(|problem| Cause::at_line(columns.header.line as usize, problem))?;
        reader.read_rows(source)?;
        let mut rates = kinds.map(|_| Vec::new());
        for (rates, kind) in rates.iter_mut().zip(kinds) {
            *rates = reader.rates(kind).map_err(Cause::Malformed)?;
        }
        Ok(rates)
    };
    read().map_err(|cause| cause.in_file(&name))
}

fn site_number(cell: &str) -> Result<u32, &'static str> {
    let number = decimal(cell).ok().filter(|&number| number == f64::from(number as u32));
    number.map(|number| number as u32).ok_or("give the site by its number, from 0.")
}

/// A column of values, and the steps that it has given for each site.
struct Values<'a> {
    kind: RateKind,
    column: &'a Column,
    by_site: BTreeMap<u32, Vec<RateStep>>,
}

struct Reader<'a> {
    columns: &'a Columns,
    order: Option<DateOrder>,
    values: Vec<Values<'a>>,
    /// The clock of the first row, which every other must have too.
    clock: Option<RateClock>,
    rows: usize,
}

impl<'a> Reader<'a> {
    fn new(
        columns: &'a Columns,
        kinds: &[RateKind],
        order: Option<DateOrder>,
    ) -> Result<Self, String> {
        let mut values = Vec::new();
        for &kind in kinds {
            if let Some(column) = columns.named(kind)?.or(columns.unnamed()) {
                values.push(Values { kind, column, by_site: BTreeMap::new() });
            }
        }
        if values.is_empty() {
            return Err(format!("no column holds a {}.", kinds[0].noun()));
        }
        Ok(Self { columns, order, values, clock: None, rows: 0 })
    }

    fn read_rows(&mut self, source: Source) -> Result<(), Cause> {
        let header = &self.columns.header;
        let mut splitter = Splitter::new(&header.separator);
        let mut take_line = |line: &Line<'_>| -> Result<(), Cause> {
            if line.number > header.line
                && let Some(row) = splitter.feed(line)?
                && !row.is_blank()
                && !row.is_total()
            {
                self.take_row(&row)
                    .map_err(|problem| Cause::at_line(row.line as usize, problem))?;
            }
            Ok(())
        };
        let mut lines = Lines::new(source);
        while !lines.read_some(&mut take_line)? {}
        splitter.check_quotes_closed()
    }

    fn take_row(&mut self, row: &Row<'_>) -> Result<(), String> {
        if row.overflows(self.columns.header.columns.len()) {
            return Err("the row has more cells than the header. Look for a decimal comma.".into());
        }
        self.rows += 1;
        if self.rows > MAX_RATE_STEPS {
            return Err(format!(
                "the table has more than the limit of {} rows.",
                count(MAX_RATE_STEPS as u64)
            ));
        }
        if self.rows == 1 {
            times::check_first(row, self.columns)?;
        }
        let (clock, seconds) = times::time_of(row, self.columns, self.order)?;
        if *self.clock.get_or_insert(clock) != clock {
            return Err("this is another kind of time than the first row has.".into());
        }
        let site = match &self.columns.site {
            Some(column) => site_number(row.cell(column.index))?,
            None => 0,
        };
        for Values { kind, column, by_site } in &mut self.values {
            let cell = row.cell(column.index);
            let value = match row.check_points(cell).and_then(|()| decimal(cell)) {
                Ok(value) => value * kind.scale(column),
                Err(Fault::Refuse(why)) => return Err(why),
                Err(_) if cell.is_empty() => {
                    return Err(format!("the {} is missing.", kind.noun()));
                }
                Err(_) => {
                    return Err(format!("the {} \"{cell:.60}\" is not a number.", kind.noun()));
                }
            };
            by_site.entry(site).or_default().push(RateStep { seconds, value });
        }
        Ok(())
    }

    /// There are none of a kind that the table lacks.
    fn rates(&self, kind: RateKind) -> Result<Vec<Rate>, String> {
        let clock = self.clock.ok_or("the table has a header, but no rows.")?;
        let Some(values) = self.values.iter().find(|values| values.kind == kind) else {
            return Ok(Vec::new());
        };
        let mut rates = Vec::new();
        for (expected, (&site, steps)) in (0..).zip(&values.by_site) {
            if site != expected {
                return Err(format!("site {expected} has no row. Sites are numbered from 0."));
            }
            let latest = steps.iter().map(|step| step.seconds).fold(0.0, f64::max);
            let clock = times::settled_clock(clock, self.columns, latest);
            rates.push(Rate::new(clock, steps.clone())?);
        }
        Ok(rates)
    }
}
