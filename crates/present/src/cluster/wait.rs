//! Why one job waited: Slurm's reasons over time, and the parts of its priority.

use gridloom_base::{Unit, text};
use gridloom_schema::report::Report;
use gridloom_schema::view::{PriorityPart, WaitSpan};

use super::moment_cell;
use crate::{Cell, Heading, Table};

pub fn reason_table(report: &Report, reasons: &[WaitSpan]) -> Table {
    let reason = Heading::from("Reason").explained("As squeue names it.");
    let mut table = Table::new([reason, "From".into(), Heading::with_unit("For", Unit::Seconds)]);
    for span in reasons {
        let name = Cell::term(&span.reason, format!("It waited because {}.", span.meaning));
        let length = Cell::formatted(span.to - span.from, text::exact_duration);
        table.push(name, [moment_cell(report, span.from), length]);
    }
    table
}

pub fn priority_table(parts: &[PriorityPart]) -> Table {
    let mut table = Table::new(["Priority", "At first", "When last pending"]);
    let show = |value: f64| {
        let size = text::whole(value.abs());
        if value.round() < 0.0 { format!("−{size}") } else { size }
    };
    for part in parts {
        let values = [part.at_submit, part.at_start];
        table.push(&part.name, values.map(|value| Cell::formatted(value, show)));
    }
    if parts.len() > 1 {
        // Slurm truncates the sum, and gives no job less than 1.
        let total = |value: fn(&PriorityPart) -> f64| {
            Cell::formatted(parts.iter().map(value).sum::<f64>().floor().max(1.0), show)
        };
        table.push("Total", [total(|part| part.at_submit), total(|part| part.at_start)]);
    }
    table
}
