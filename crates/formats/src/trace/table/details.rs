//! A row's nodes, memory and GPUs. No simulation needs these, so a cell that cannot be read loses no job.

use gridloom_jobs::Details;

use super::fields::Field;
use super::slurm::{self, Resources};
use super::values::{Cell, Cells};
use crate::number::decimal;
use crate::trace::amounts::{memory_mib, milli_gpus, stored};

/// Reads the details of a job of this width. It gives the first cell that could not be read, too.
pub(super) fn read<'a>(cells: &Cells<'a>, width: f64) -> (Details<'a>, Option<Cell<'a>>) {
    let mut unread = None;
    let mut amount = |field, parse: &dyn Fn(Cell<'a>) -> Option<f64>| {
        let cell = cells.first(field)?;
        let amount = parse(cell);
        if amount.is_none() {
            unread.get_or_insert(cell);
        }
        amount
    };
    let listed = cells.first(Field::Resources).map(|cell| Resources::parse(cell.text));
    let listed = listed.unwrap_or_default();
    // A column that the user chose comes before Slurm's own list.
    let unless_chosen =
        |field, listed: Option<f64>| listed.filter(|_| !cells.layout.is_chosen(field));

    let nodes = unless_chosen(Field::Nodes, listed.nodes)
        .or_else(|| amount(Field::Nodes, &|cell| slurm::count(cell.text).ok()));
    let nodes = nodes.unwrap_or(0.0);
    let memory = unless_chosen(Field::Memory, listed.memory_mib)
        .or_else(|| amount(Field::Memory, &|cell| memory(cell, width, nodes)));
    let gpus = unless_chosen(Field::Gpus, listed.gpus).or_else(|| amount(Field::Gpus, &gpus));
    let gpu_share = amount(Field::GpuShare, &scaled).unwrap_or(1.0);
    // A list that ends in a plus was cut to fit its column.
    let node_list =
        cells.first(Field::NodeList).map(Cell::label).filter(|list| !list.ends_with('+'));
    let details = Details {
        node_count: stored(nodes),
        node_list: node_list.unwrap_or_default(),
        memory_mib: memory.map_or(0, stored),
        milli_gpus: gpus.map_or(0, |gpus| milli_gpus(gpus * gpu_share)),
        submit_line: cells.submit_line(),
        ..Details::default()
    };
    (details, unread)
}

fn scaled(cell: Cell<'_>) -> Option<f64> {
    Some(decimal(cell.text).ok()? * cell.binding.unit.factor?)
}

/// Before 21.08, Slurm ended a request for each CPU with `c`, and one for each node with `n`. `0?` is none at all.
fn memory(cell: Cell<'_>, width: f64, nodes: f64) -> Option<f64> {
    let text = cell.text.trim_end_matches('?');
    let (size, times) = match (text.strip_suffix('c'), text.strip_suffix('n')) {
        (Some(size), _) => (size, width),
        (_, Some(size)) => (size, nodes.max(1.0)),
        _ => (text, 1.0),
    };
    Some(times * memory_mib(size, cell.binding.unit.factor?)?)
}

fn gpus(cell: Cell<'_>) -> Option<f64> {
    if cell.text.contains(':') { Some(slurm::gpus_in_gres(cell.text)) } else { scaled(cell) }
}
