//! The market's tables. A wrong row refuses the file: with a task or a resource left out, every figure would be wrong.

use std::io::{self, Write};
use std::sync::Arc;

use gridloom_base::text::count;
use gridloom_schema::limits::{MAX_MARKET_TASKS, MAX_RESOURCES};
use gridloom_schema::report::Assignment;
use gridloom_schema::scenario::{InputKind, Resource, Task};

use crate::lines::Lines;
use crate::number::{Fault, decimal};
use crate::table::{Column, Header, Row, Splitter};
use crate::{Cause, ReadError, Source};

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

pub fn read_tasks(source: Source) -> Result<TaskFile, ReadError> {
    let name = source.name.clone();
    source.format.expect(InputKind::Tasks).map_err(|cause| cause.of(&name))?;
    let header =
        task_header(&source.head).ok_or_else(|| Cause::NotA(InputKind::Tasks).of(&name))?;
    if header.find(LENGTH).is_some_and(|column| !["", "mi"].contains(&column.unit.as_str())) {
        return Err(Cause::at_line(
            header.line as usize,
            "lengths must be in MI, millions of instructions.",
        )
        .of(&name));
    }
    let tasks = read_rows(source, &header, (MAX_MARKET_TASKS, "tasks"), LENGTH, |row, _| {
        let sizes = [DATA, INPUT, OUTPUT].map(|names| optional(row, header.find(names)));
        let [data, input, output] = sizes.map(|size| size.map(Option::unwrap_or_default));
        let (length, parts) = (required(row, &header, LENGTH)?, [input?, output?]);
        let data = if header.find(DATA).is_some() { data? } else { parts.iter().sum() };
        let mistake =
            parts.into_iter().chain([data]).find_map(|data| Task { length, data }.mistake());
        mistake.map_or(Ok(Task { length, data }), |mistake| Err(mistake.message))
    })?;
    Ok(TaskFile { name, tasks: tasks.into() })
}

pub fn read_resources(source: Source) -> Result<Vec<Resource>, ReadError> {
    let lacking = || {
        Cause::Malformed(
            "a table of resources needs a header with the columns name, pes, mips and price."
                .into(),
        )
        .of(&source.name)
    };
    let header = resource_header(&source.head).ok_or_else(lacking)?;
    read_rows(source, &header, (MAX_RESOURCES, "resources"), PES, |row, index| {
        let pes = required(row, &header, PES)?;
        if pes.fract() != 0.0 {
            return Err(format!("{pes} is not a whole number of PEs."));
        }
        let resource = Resource {
            name: header.find(NAME).map_or("", |column| row.cell(column.index)).into(),
            pes: pes as u32,
            mips: required(row, &header, MIPS)?,
            price: required(row, &header, PRICE)?,
            bandwidth: optional(row, header.find(BANDWIDTH))?,
        };
        resource.mistake(index).map_or(Ok(resource), |mistake| Err(mistake.message))
    })
}

/// A row of totals is known by its label, and by the sum in the column `summed`.
fn read_rows<T>(
    source: Source,
    header: &Header,
    (limit, noun): (u32, &str),
    summed: &[&str],
    parse: impl Fn(&Row<'_>, usize) -> Result<T, String>,
) -> Result<Vec<T>, ReadError> {
    let (mut lines, mut splitter, mut items) =
        (Lines::new(source), Splitter::new(header.separator), Vec::new());
    let mut sum = 0.0;
    let mut take = |row: Row<'_>| {
        let figure = required(&row, header, summed).ok();
        if row.is_total() {
            let adds_up = figure.is_none_or(|figure| (figure - sum).abs() <= SUM_TOLERANCE * sum);
            let problem = format!(
                "\"{}\" could be a row of totals, but does not hold the sum of the {} above. Rename it or delete it.",
                row.cell(0),
                summed[0]
            );
            return adds_up.then_some(()).ok_or_else(|| Cause::at_line(row.line as usize, problem));
        }
        sum += figure.unwrap_or_default();

        let item = match row.overflows(header.columns.len()) {
            true => Err("the row has more cells than the header. Look for a decimal comma.".into()),
            false if items.len() == limit as usize => {
                Err(format!("the file has more than the limit of {} {noun}.", count(limit)))
            }
            false => parse(&row, items.len()),
        };
        item.map(|item| items.push(item))
            .map_err(|problem| Cause::at_line(row.line as usize, problem))
    };
    let mut read = || {
        while !lines.read_some(|line| match line.number > header.line {
            true => splitter.feed(line)?.filter(|row| !row.is_blank()).map_or(Ok(()), &mut take),
            false => Ok(()),
        })? {}
        splitter.finish()
    };
    let checked = read().and_then(|()| {
        if items.is_empty() {
            Err(Cause::Malformed(format!("the table has a header, but no {noun}.")))
        } else {
            Ok(items)
        }
    });
    checked.map_err(|cause| cause.of(&lines.source.name))
}

fn optional(row: &Row<'_>, column: Option<&Column>) -> Result<Option<f64>, String> {
    let Some(column) = column.filter(|column| !row.cell(column.index).is_empty()) else {
        return Ok(None);
    };
    row.check_points(row.cell(column.index))
        .and_then(|()| decimal(row.cell(column.index)))
        .map(Some)
        .map_err(|fault| match fault {
            Fault::Refuse(why) => why,
            Fault::Skip(_) => {
                format!("the {} \"{:.60}\" is not a number.", column.name, row.cell(column.index))
            }
        })
}

fn required(row: &Row<'_>, header: &Header, names: &[&str]) -> Result<f64, String> {
    let column =
        header.find(names).ok_or_else(|| format!("the header has no \"{}\" column.", names[0]))?;
    optional(row, Some(column))?.ok_or_else(|| format!("the {} is missing.", names[0]))
}

pub fn write_assignments(out: impl Write, assignments: &[Assignment]) -> io::Result<()> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    table.write_record(["task", "resource", "pe", "start", "finish"])?;
    assignments.iter().try_for_each(|assignment| table.serialize(assignment))?;
    table.flush()
}
