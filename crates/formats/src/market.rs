//! The market's tables of tasks, resources and assignments.
//!
//! A wrong row refuses the file: with a task or a resource left out, every figure would be wrong.

use std::io::{self, Write};
use std::sync::Arc;

use gridloom_base::text::count;
use gridloom_schema::limits::{MAX_MARKET_TASKS, MAX_RESOURCES};
use gridloom_schema::report::Assignment;
use gridloom_schema::scenario::{InputKind, Resource, Task};

use crate::lines::{Line, Lines};
use crate::number::{Fault, decimal};
use crate::table::{Column, Header, Row, Splitter};
use crate::{Cause, ReadError, Source};

// Each list holds the headings that one column may have, in order of preference.
const LENGTH: &[&str] = &["length", "tasklength", "lengthmi", "mi"];
const DATA: &[&str] = &["data", "datasize"];
const INPUT: &[&str] = &["input", "inputsize"];
const OUTPUT: &[&str] = &["output", "outputsize"];
const NAME: &[&str] = &["name", "resource", "task", "id"];
const PES: &[&str] = &["pes", "pe", "processors", "cpus", "cores"];
const MIPS: &[&str] = &["mips", "speed"];
const PRICE: &[&str] = &["price", "cost"];
const BANDWIDTH: &[&str] = &["bandwidth"];

/// A spreadsheet saves its figures rounded.
const SUM_TOLERANCE: f64 = 1e-3;

#[derive(Debug)]
pub struct TaskFile {
    pub name: String,
    pub tasks: Arc<[Task]>,
}

pub(crate) fn task_header(head: &str) -> Option<Header> {
    Header::locate(head, &[LENGTH, DATA, INPUT, OUTPUT, NAME], 1)
        .filter(|header| header.find(LENGTH).is_some())
}

pub(crate) fn resource_header(head: &str) -> Option<Header> {
    Header::locate(head, &[NAME, PES, MIPS, PRICE, BANDWIDTH], 2)
        .filter(|header| header.find(MIPS).or(header.find(PRICE)).is_some())
}

/// What tells a table of tasks from a table of resources, as its rows are read.
struct TableKind {
    /// What a message calls the rows.
    noun: &'static str,
    most_rows: u32,
    /// A row of totals is known by its label, and by the sum in this column.
    summed: &'static [&'static str],
}

const TASK_TABLE: TableKind =
    TableKind { noun: "tasks", most_rows: MAX_MARKET_TASKS, summed: LENGTH };
const RESOURCE_TABLE: TableKind =
    TableKind { noun: "resources", most_rows: MAX_RESOURCES, summed: PES };

pub fn read_tasks(source: Source) -> Result<TaskFile, ReadError> {
    let name = source.name.clone();
    match tasks_of(source) {
        Ok(tasks) => Ok(TaskFile { name, tasks: tasks.into() }),
        Err(cause) => Err(cause.in_file(&name)),
    }
}

fn tasks_of(source: Source) -> Result<Vec<Task>, Cause> {
    source.format.expect(InputKind::Tasks)?;
    let header = task_header(&source.head).ok_or(Cause::NotA(InputKind::Tasks))?;
    if header.find(LENGTH).is_some_and(|column| !["", "mi"].contains(&column.unit.as_str())) {
        let problem = "lengths must be in MI, millions of instructions.";
        return Err(Cause::at_line(header.line as usize, problem));
    }
    read_rows(source, &header, &TASK_TABLE, |row, _| parse_task(row, &header))
}

fn parse_task(row: &Row<'_>, header: &Header) -> Result<Task, String> {
    let size = |names| optional(row, header.find(names)).map(Option::unwrap_or_default);
    let length = required(row, header, LENGTH)?;
    let input = size(INPUT)?;
    let output = size(OUTPUT)?;
    let data = if header.find(DATA).is_some() { size(DATA)? } else { input + output };
    // Each part is checked too, as a sum could hide a negative one.
    for data in [input, output, data] {
        if let Some(mistake) = (Task { length, data }).mistake() {
            return Err(mistake.message);
        }
    }
    Ok(Task { length, data })
}

pub fn read_resources(source: Source) -> Result<Vec<Resource>, ReadError> {
    let name = source.name.clone();
    let Some(header) = resource_header(&source.head) else {
        let problem =
            "a table of resources needs a header with the columns name, pes, mips and price.";
        return Err(Cause::Malformed(problem.into()).in_file(&name));
    };
    read_rows(source, &header, &RESOURCE_TABLE, |row, index| parse_resource(row, &header, index))
        .map_err(|cause| cause.in_file(&name))
}

fn parse_resource(row: &Row<'_>, header: &Header, index: usize) -> Result<Resource, String> {
    let pes = required(row, header, PES)?;
    if pes.fract() != 0.0 {
        return Err(format!("{pes} is not a whole number of PEs."));
    }
    let resource = Resource {
        name: header.find(NAME).map_or("", |column| row.cell(column.index)).into(),
        pes: pes as u32,
        mips: required(row, header, MIPS)?,
        price: required(row, header, PRICE)?,
        bandwidth: optional(row, header.find(BANDWIDTH))?,
    };
    match resource.mistake(index) {
        Some(mistake) => Err(mistake.message),
        None => Ok(resource),
    }
}

/// Parses each row below the header, except blank rows and totals. `parse` is also given the item's index.
fn read_rows<T>(
    source: Source,
    header: &Header,
    kind: &TableKind,
    parse: impl Fn(&Row<'_>, usize) -> Result<T, String>,
) -> Result<Vec<T>, Cause> {
    let &TableKind { noun, most_rows, summed } = kind;
    let mut items = Vec::new();
    let mut sum = 0.0;
    let mut take_row = |row: &Row<'_>| -> Result<(), String> {
        let figure = required(row, header, summed).ok();
        if row.is_total() {
            return check_total(row, figure, sum, summed[0]);
        }
        sum += figure.unwrap_or_default();
        if row.overflows(header.columns.len()) {
            return Err("the row has more cells than the header. Look for a decimal comma.".into());
        }
        if items.len() == most_rows as usize {
            return Err(format!(
                "the file has more than the limit of {} {noun}.",
                count(most_rows)
            ));
        }
        items.push(parse(row, items.len())?);
        Ok(())
    };

    let mut splitter = Splitter::new(&header.separator);
    let mut take_line = |line: &Line<'_>| -> Result<(), Cause> {
        if line.number > header.line
            && let Some(row) = splitter.feed(line)?
            && !row.is_blank()
        {
            take_row(&row).map_err(|problem| Cause::at_line(row.line as usize, problem))?;
        }
        Ok(())
    };
    let mut lines = Lines::new(source);
    while !lines.read_some(&mut take_line)? {}
    splitter.check_quotes_closed()?;

    if items.is_empty() {
        return Err(Cause::Malformed(format!("the table has a header, but no {noun}.")));
    }
    Ok(items)
}

/// A row that is labelled as totals but does not add up could be a real item, so it is not skipped in silence.
fn check_total(row: &Row<'_>, total: Option<f64>, sum: f64, column: &str) -> Result<(), String> {
    if total.is_none_or(|total| (total - sum).abs() <= SUM_TOLERANCE * sum) {
        return Ok(());
    }
    let label = row.cell(0);
    Err(format!(
        "\"{label}\" could be a row of totals, but does not hold the sum of the {column} above. \
         Rename it or delete it."
    ))
}

/// The number in a column, or `None` if the table lacks the column or the cell is empty.
fn optional(row: &Row<'_>, column: Option<&Column>) -> Result<Option<f64>, String> {
    let Some(column) = column else { return Ok(None) };
    let cell = row.cell(column.index);
    if cell.is_empty() {
        return Ok(None);
    }
    match row.check_points(cell).and_then(|()| decimal(cell)) {
        Ok(number) => Ok(Some(number)),
        Err(Fault::Refuse(why)) => Err(why),
        Err(Fault::Skip(_) | Fault::Cell(..)) => {
            Err(format!("the {} \"{cell:.60}\" is not a number.", column.name))
        }
    }
}

fn required(row: &Row<'_>, header: &Header, names: &[&str]) -> Result<f64, String> {
    let name = names[0];
    let column =
        header.find(names).ok_or_else(|| format!("the header has no \"{name}\" column."))?;
    optional(row, Some(column))?.ok_or_else(|| format!("the {name} is missing."))
}

pub fn write_assignments(out: impl Write, assignments: &[Assignment]) -> io::Result<()> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    table.write_record(["task", "resource", "pe", "start", "finish"])?;
    for assignment in assignments {
        table.serialize(assignment)?;
    }
    table.flush()
}
