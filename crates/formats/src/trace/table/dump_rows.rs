//! Makes the rows of a dump from the rows of a table.

use gridloom_jobs::Labels;
use gridloom_schema::scenario::Status;

use super::destination::Destination;
use super::fields::Field;
use super::rows::{self, RowParser, RowReader};
use super::slurm;
use super::values::{Cell, Cells};
use crate::Cause;
use crate::number::{Fault, decimal};
use crate::slurm::{DumpCollector, DumpRow, JobState, RequestedMemory, Resources};
use crate::table::{Row, Separator};
use crate::trace::accounted::Accounted;
use crate::trace::amounts::{memory_mib, stored};
use crate::trace::collector::Collector;

const COMMANDS: [&str; 3] = ["sbatch", "srun", "salloc"];

impl Destination for DumpCollector {
    fn take(&mut self, reader: &mut RowReader, row: &Row<'_>) -> Result<(), Cause> {
        self.end_record();
        match row_of(reader, row, self) {
            Ok(dump_row) => self.add(dump_row),
            Err(fault) => rows::refuse(&reader.layout, fault, row.line, &mut self.account),
        }
    }

    /// A submit line in the last column can span lines. Those after its first do not begin as a row does.
    fn continues_record(&mut self, reader: &RowReader, row: &Row<'_>, text: &str) -> bool {
        let layout = &reader.layout;
        let index_of = |field| layout.bindings(field).first().map(|bound| bound.column.index);
        let is_last = index_of(Field::SubmitLine) == layout.header.least_cells().checked_sub(1);
        let is_id = |cell: &str| {
            cell.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_whitespace)
        };
        let has_id = index_of(Field::Id).is_none_or(|index| is_id(row.cell(index)));
        let begins_row = has_id && row.cell_count() > 1;
        let continues = is_last && !begins_row && self.account.ledger.read > 0;
        if continues {
            self.continue_submit_line(text);
        }
        continues
    }

    fn account(&mut self) -> &mut Collector {
        &mut self.account
    }
}

fn row_of(
    reader: &mut RowReader,
    row: &Row<'_>,
    rows: &mut DumpCollector,
) -> Result<DumpRow, Fault> {
    let layout = &reader.layout;
    let cells = &Cells::new(layout, row, reader.date_order)?;
    let mut parser =
        RowParser { cells, zone: reader.zone.as_ref(), evidence: &mut reader.evidence };
    refuse_exponents(cells)?;
    parser.check_is_job()?;
    if layout.header.separator == Separator::Quoted(b';') {
        cells.check_points()?;
    }
    let record_number = (rows.account.ledger.read + 1).to_string();
    let mut job = Accounted {
        id: cells.first(Field::Id).map_or(&record_number, Cell::label),
        labels: Labels {
            user: cells.label(Field::User),
            account: cells.label(Field::Account),
            partition: cells.label(Field::Partition),
            qos: cells.label(Field::Qos),
            origin: cells.label(Field::Site),
            ..Labels::default()
        },
        ..Accounted::default()
    };
    parser.read_times(&mut job)?;
    reader.evidence.note_job(&job, layout);
    // A list that ends in a plus was cut to fit its column.
    let node_list = cells.first(Field::NodeList).map(Cell::label);
    job.details.node_list = node_list.filter(|list| !list.ends_with('+')).unwrap_or_default();

    let (constraints, submit_line) = constraints_and_submit_line(cells);
    let whole = |heading| decimal(text(cells, heading)).ok().map(|number| number as u32);
    let (requested, requested_memory) = requested(cells, rows)?;
    Ok(DumpRow {
        raw_id: whole("jobidraw"),
        name: rows.text(free_text(cells, "jobname")),
        requested,
        requested_memory,
        allocated: allocated(cells, rows)?,
        priority: whole("priority"),
        reason: rows.text(text(cells, "reason")),
        reservation: rows.text(text(cells, "reservation")),
        constraints: rows.text(constraints),
        submit_line: rows.text(submit_line),
        line: row.line,
        ..rows.row_of(&job, state(cells, &job))?
    })
}

/// A spreadsheet may save a long id as `1.23E+07`, which has lost digits and would pass for a step.
fn refuse_exponents(cells: &Cells<'_>) -> Result<(), Fault> {
    let has_exponent =
        |id: &&str| id.contains(['E', 'e']) && id.contains('.') && id.parse::<f64>().is_ok();
    match cells.all(Field::Id).map(|cell| cell.text).find(has_exponent) {
        Some(id) => Err(Fault::Refuse(format!(
            "the job id {id:.30} has an exponent. Use the file as sacct wrote it, or format the column as text."
        ))),
        None => Ok(()),
    }
}

/// Without a state, the words that Slurm writes for a time that has not come show how far the job is.
fn state(cells: &Cells<'_>, job: &Accounted<'_>) -> Option<JobState> {
    if let Some(cell) = cells.first(Field::Status) {
        return Some(slurm::job_state(cell.text));
    }
    match (job.start, job.end) {
        (None, Some(_)) if cells.layout.has(Field::Start) => {
            Some(JobState::Ended(Status::Cancelled))
        }
        _ if !text_of(cells, Field::End).eq_ignore_ascii_case("Unknown") => None,
        (Some(_), _) => Some(JobState::Running),
        (None, _) => Some(JobState::Pending),
    }
}

fn text_of<'a>(cells: &Cells<'a>, field: Field) -> &'a str {
    cells.layout.bindings(field).first().map_or("", |bound| cells.text(bound.column.index))
}

fn index_of(cells: &Cells<'_>, heading: &str) -> Option<usize> {
    cells.layout.header.find(&[heading]).map(|column| column.index)
}

fn text<'a>(cells: &Cells<'a>, heading: &str) -> &'a str {
    index_of(cells, heading).map_or("", |index| cells.text(index))
}

fn free_text<'a>(cells: &Cells<'a>, heading: &str) -> &'a str {
    index_of(cells, heading).map_or("", |index| cells.whole_text(index))
}

/// Both can hold the separator, as in `intel|amd`. Where they are neighbours, the command shows where they part.
fn constraints_and_submit_line<'a>(cells: &Cells<'a>) -> (&'a str, &'a str) {
    let as_cut = (free_text(cells, "constraints"), cells.submit_line());
    let (Some(first), Some(second)) =
        (index_of(cells, "constraints"), index_of(cells, "submitline"))
    else {
        return as_cut;
    };
    let header = &cells.layout.header;
    let has_extra_cells = cells.row.cell_count() > header.columns.len();
    if second != first + 1 || !has_extra_cells || !header.separator.is_slurms() {
        return as_cut;
    }
    let last_cell_of_line = cells.row.cell_count() - (header.columns.len() - second);
    let both = cells.row.stretch(cells.cell_index(first), last_cell_of_line);
    let begins_line = |rest: &str| {
        let path = rest.split([' ', '|']).next().unwrap_or_default();
        rest.is_empty() || COMMANDS.contains(&path.rsplit('/').next().unwrap_or(path))
    };
    let mut bars = both.match_indices('|').map(|(at, _)| at);
    let bar = bars.find(|&at| begins_line(&both[at + 1..]));
    bar.map_or(as_cut, |at| (&both[..at], &both[at + 1..]))
}

fn listed(cells: &Cells<'_>, heading: &str, rows: &mut DumpCollector) -> Resources {
    let amount = |(name, value)| {
        let is_memory = "mem".eq_ignore_ascii_case(name);
        Some((name, if is_memory { memory_mib(value, 1.0)? } else { slurm::count(value).ok()? }))
    };
    rows.resources(slurm::items(text(cells, heading)).filter_map(amount))
}

/// The first count of nodes that is above 0, in the columns that give the request or else in the others.
fn node_count(cells: &Cells<'_>, of_request: bool) -> Option<u32> {
    let is_wanted = |cell: &Cell<'_>| cell.binding.column.name.contains("req") == of_request;
    // A pending job's request may be a range, such as `2-4`.
    let least = |cell: Cell<'_>| slurm::count(cell.text.split('-').next()?).ok();
    cells.all(Field::Nodes).filter(is_wanted).filter_map(least).map(stored).find(|&count| count > 0)
}

/// Fills in an amount that Slurm's list lacks, or for which the user chose a column.
fn fill(amount: &mut u32, cells: &Cells<'_>, field: Field, from_column: Option<u32>) {
    if *amount == 0 || cells.layout.is_chosen(field) {
        *amount = from_column.unwrap_or(*amount);
    }
}

/// Before 20.11, `ReqGRES` gave the GPUs of each node, and `AllocGRES` those of the whole job.
fn gpus(cell: Cell<'_>, nodes: u32) -> u32 {
    let count = decimal(cell.text).unwrap_or_else(|_| slurm::gpus_in_gres(cell.text));
    let times = if cell.binding.column.name == "reqgres" { nodes.max(1) } else { 1 };
    stored(count * f64::from(times))
}

fn requested(
    cells: &Cells<'_>,
    rows: &mut DumpCollector,
) -> Result<(Resources, Option<RequestedMemory>), Fault> {
    let mut resources = listed(cells, "reqtres", rows);
    fill(&mut resources.cpus, cells, Field::Requested, cells.count(Field::Requested)?.map(stored));
    fill(&mut resources.nodes, cells, Field::Nodes, node_count(cells, true));
    let gpus = cells.first(Field::Gpus).map(|cell| gpus(cell, resources.nodes));
    fill(&mut resources.gpus, cells, Field::Gpus, gpus);

    let Some(cell) = cells.first(Field::Memory) else {
        return Ok((resources, None));
    };
    let size = |text: &str| Some(stored(memory_mib(text, cell.binding.unit.factor?)?));
    // Before 21.08, Slurm ended a request for each CPU with `c`, and one for each node with `n`.
    let per_cpu = cell.text.strip_suffix('c').and_then(size).map(RequestedMemory::PerCpu);
    let per_node = cell.text.strip_suffix('n').and_then(size).map(RequestedMemory::PerNode);
    fill(&mut resources.memory_mib, cells, Field::Memory, size(cell.text));
    Ok((resources, per_cpu.or(per_node)))
}

fn allocated(cells: &Cells<'_>, rows: &mut DumpCollector) -> Result<Resources, Fault> {
    let mut resources = listed(cells, "alloctres", rows);
    fill(&mut resources.cpus, cells, Field::Width, cells.count(Field::Width)?.map(stored));
    fill(&mut resources.nodes, cells, Field::Nodes, node_count(cells, false));
    Ok(resources)
}
