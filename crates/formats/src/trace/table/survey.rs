//! Looks at a table's first rows, to settle what its headings leave open. Each guess is reported as a doubt.

use gridloom_schema::limits::MAX_OTHER_COLUMNS;
use gridloom_schema::report::ColumnUse;

use super::fields::{FIELDS, Field, Kind};
use super::layout::{Binding, Layout, Writer};
use super::units::unix_unit;
use super::values::is_absent;
use crate::table::{Column, Splitter};

const ROWS_SURVEYED: usize = 200;
/// A column named `queue` holds waits, and not the numbers of queues, if it reaches this.
const LEAST_TOP_WAIT: f64 = 100.0;

pub(super) struct Survey {
    rows: Vec<Vec<String>>,
}

impl Survey {
    pub fn of(head: &str, layout: &Layout) -> Self {
        let header = &layout.header;
        let lines = head.lines().skip(header.line.max(layout.first_row.saturating_sub(1)) as usize);
        let lines = lines.filter(|line| line.contains(|c: char| c.is_ascii_digit()));
        let is_step = |row: &[String]| {
            let mut ids = layout.bindings(Field::Id).iter().map(|id| &row[id.column.index]);
            layout.is_slurm() && ids.any(|id| id.contains('.'))
        };
        let rows = lines
            .take(ROWS_SURVEYED)
            .map(|line| Splitter::cells_of(line, &header.separator))
            .filter(|row| (header.least_cells()..=header.columns.len()).contains(&row.len()))
            .map(|mut row| {
                row.resize(header.columns.len(), String::new());
                row
            });
        Self { rows: rows.filter(|row| !is_step(row)).collect() }
    }

    fn cells(&self, column: &Column) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().map(|row| row[column.index].as_str());
        cells.filter(|cell| !cell.is_empty() && !is_absent(cell))
    }

    /// The column's values, if it has some and they are all plain numbers.
    fn numbers(&self, column: &Column) -> Option<Vec<f64>> {
        let number = |cell: &str| cell.parse().ok().filter(|value: &f64| value.is_finite());
        let numbers: Vec<f64> = self.cells(column).map(number).collect::<Option<_>>()?;
        (!numbers.is_empty()).then_some(numbers)
    }

    fn largest(&self, binding: &Binding) -> Option<f64> {
        self.numbers(&binding.column)?.into_iter().reduce(f64::max)
    }

    /// Changes the layout as the rows suggest, and gives the doubts.
    pub fn settle(&self, layout: &mut Layout) -> Vec<String> {
        let queue = self.settle_queue(layout);
        let units = self.settle_unix_times(layout);
        [queue, units, doubt_about_widths(layout), doubt_about_duration(layout)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The logs of some GPU clusters have the wait under `queue`.
    fn settle_queue(&self, layout: &mut Layout) -> Option<String> {
        let is_open = !layout.is_chosen(Field::Partition) && !layout.is_chosen(Field::Wait);
        let column =
            layout.header.find(&["queue"]).filter(|_| is_open && !layout.has(Field::Wait))?.clone();
        let mut values = self.numbers(&column)?;
        values.sort_by(f64::total_cmp);
        values.dedup();
        if values.len() < 3 || values[values.len() - 1] < LEAST_TOP_WAIT {
            return None;
        }
        layout.bind(Field::Wait, Some(Binding::new(&column, Kind::Duration)));
        if layout.has(Field::Start) {
            // The starts give the waits beyond doubt.
            layout.bind(Field::Wait, None);
            return None;
        }
        let heading = &column.heading;
        Some(format!(
            "The column {heading:.40} holds large numbers, so it was read as each job's wait in seconds. \
             If it names partitions, use the columns partition={heading:.40}."
        ))
    }

    /// Unix times in milliseconds show by their size. Durations beside them are usually in milliseconds too.
    fn settle_unix_times(&self, layout: &mut Layout) -> Option<String> {
        let submit =
            layout.bindings(Field::Submit).first().filter(|submit| !submit.unit.is_stated)?;
        let unit = unix_unit(self.largest(submit)?)?;
        let submit_heading = submit.column.heading.clone();
        let of_kind = |kind| FIELDS.iter().copied().filter(move |field| field.kind() == kind);
        for field in of_kind(Kind::Instant) {
            layout.assume_unit(field, unit);
        }
        let agrees = self.run_agrees_with_instants(layout);
        if !agrees.unwrap_or(unit == "ms") {
            return None;
        }
        let run = layout.bindings(Field::Run).first().filter(|run| !run.unit.is_stated);
        let run_heading = run.map(|run| run.column.heading.clone());
        for field in of_kind(Kind::Duration) {
            layout.assume_unit(field, unit);
        }
        let is_opendc = layout.header.find(&["cpucapacity"]).is_some();
        let is_certain = agrees.is_some() || is_opendc || layout.writer == Writer::Nextflow;
        let run_heading = run_heading.filter(|_| !is_certain)?;
        Some(format!(
            "The column {submit_heading:.40} counts milliseconds from 1970, so durations were read in \
             milliseconds too. If they are seconds, use the columns runtime={run_heading:.40}:s."
        ))
    }

    /// Whether the run times, as bare numbers, add up to about the same as the ends less the starts.
    fn run_agrees_with_instants(&self, layout: &Layout) -> Option<bool> {
        let index = |field| Some(layout.bindings(field).first()?.column.index);
        let indices = [index(Field::Run)?, index(Field::Start)?, index(Field::End)?];
        let mut runs = 0.0;
        let mut spans = 0.0;
        for row in &self.rows {
            if let [Ok(run), Ok(start), Ok(end)] = indices.map(|index| row[index].parse::<f64>())
                && start > 0.0
                && end > start
            {
                runs += run;
                spans += end - start;
            }
        }
        (spans > 0.0).then_some(runs > spans / 10.0)
    }

    /// The largest submit in seconds, if the submits are bare numbers.
    pub fn latest_numeric_submit(&self, layout: &Layout) -> Option<f64> {
        let submit = layout.bindings(Field::Submit).first()?;
        Some(self.largest(submit)? * submit.unit.factor?)
    }

    /// The numeric columns that give no field.
    pub fn other_numbers(&self, layout: &Layout) -> Vec<Column> {
        let is_other = |column: &&Column| {
            !column.name.is_empty()
                && !layout.gives_a_field(column)
                && !layout.free_text.contains(&column.index)
                && self.numbers(column).is_some()
        };
        layout.header.columns.iter().filter(is_other).take(MAX_OTHER_COLUMNS).cloned().collect()
    }

    /// Says which column gives each field, and in which unit.
    pub fn column_uses(&self, layout: &Layout) -> Vec<ColumnUse> {
        let width = [Field::Width, Field::Requested, Field::Nodes]
            .into_iter()
            .find(|&field| layout.has(field));
        let mut uses = Vec::new();
        for &field in FIELDS {
            let Some(binding) = layout.bindings(field).first() else { continue };
            let is_width = Some(field) == width;
            let key = if is_width { Field::Width.key() } else { field.key() };
            let unit = match field {
                Field::Nodes if is_width => "nodes".into(),
                _ if is_width && !binding.unit.is_stated => "processors".into(),
                _ => self.unit_in_use(field, binding),
            };
            uses.push(ColumnUse {
                field: key.into(),
                heading: binding.column.heading.clone(),
                unit,
            });
        }
        uses
    }

    /// A column's own unit counts only for its bare numbers.
    fn unit_in_use(&self, field: Field, binding: &Binding) -> String {
        let is_bare = |cell: &str| cell.replace([',', ' '], "").parse::<f64>().is_ok();
        let has_bare_numbers = self.cells(&binding.column).next().is_none_or(is_bare);
        match field.kind() {
            Kind::Instant if !has_bare_numbers => "date or time".into(),
            Kind::Duration | Kind::Memory if !has_bare_numbers => "as written".into(),
            _ => binding.unit.name.clone(),
        }
    }
}

fn doubt_about_widths(layout: &Layout) -> Option<String> {
    if layout.has(Field::Width) {
        return None;
    }
    match layout.bindings(Field::Requested).first() {
        Some(used) if used.unit.name == "percent" => Some(format!(
            "No column counts processors, so a job's width is its {:.40}, rounded up. \
             Add cpus to the fields of the trace, for what each job held.",
            used.column.heading
        )),
        Some(_) => None,
        None => Some(format!(
            "No column counts processors, so the widths are nodes, from {:.40}. \
             Every figure in processors is then in nodes.",
            layout.bindings(Field::Nodes).first()?.column.heading
        )),
    }
}

fn doubt_about_duration(layout: &Layout) -> Option<String> {
    let run = layout.bindings(Field::Run).first()?;
    let includes_waits = layout.writer == Writer::Nextflow && run.column.name == "duration";
    (includes_waits && !layout.is_chosen(Field::Run)).then(|| {
        "Nextflow's duration includes each task's wait, so these run times are too long. \
         Add realtime to the fields of the trace."
            .into()
    })
}
