//! A workflow's graph, the timeline of its replicas, and makespan against reliability.

mod graph;
mod timeline;

pub use graph::graph;
use gridloom_schema::report::Tradeoff;
use gridloom_schema::view::WorkflowView;
pub use timeline::{Target, timeline};

use crate::legend::Entry;
use crate::plot::{Axis, Plot, Scale};
use crate::{Ink, Scene};

fn level_count(view: &WorkflowView) -> usize {
    1 + view.tasks.iter().map(|task| task.depth as usize).max().unwrap_or(0)
}

/// Each task's colour, in the graph and on the timeline alike. A deeper task is stronger.
fn task_inks(view: &WorkflowView) -> Vec<Ink> {
    let levels = level_count(view);
    let mut inks = Vec::new();
    for (index, task) in (0..).zip(&view.tasks) {
        if view.focus == Some(index) {
            inks.push(Ink::Queue);
        } else {
            inks.push(Ink::Ramp(task.depth as usize * Ink::RAMP_STEPS / levels));
        }
    }
    inks
}

/// Whether an edge or a message leads from or to the task in focus.
fn touches_focus(view: &WorkflowView, (from_task, to_task): (u32, u32)) -> bool {
    view.focus == Some(from_task) || view.focus == Some(to_task)
}

/// Shortens a long id that ends in a number to that number, so that `mProject_ID0000021` becomes `21`.
fn short_name(id: &str) -> String {
    let stem = id.trim_end_matches(|c: char| c.is_ascii_digit());
    match id[stem.len()..].parse::<u64>() {
        Ok(number) if id.len() > 3 => number.to_string(),
        _ => id.into(),
    }
}

/// A curve of makespan against reliability for each strategy.
pub fn tradeoff(report: &Tradeoff) -> Scene<'static> {
    let curves: Vec<_> = report.points.chunk_by(|a, b| a.strategy == b.strategy).collect();
    let mut entries = Vec::new();
    for (index, curve) in curves.iter().enumerate() {
        entries.push(Entry::swatch(Ink::Series(index), curve[0].strategy.to_string()));
    }
    let makespans = report.points.iter().map(|point| point.makespan);
    let x = Axis::new("Simulated reliability", Scale::Share, []);
    let y = Axis::new("Makespan", Scale::Duration, makespans.chain([0.0]));
    let mut plot = Plot::new(x, y, &entries, 0.0);

    // The first curve is drawn last, so that it lies on top.
    for (index, curve) in curves.iter().enumerate().rev() {
        let ink = Ink::Series(index);
        let values: Vec<_> = curve.iter().map(|point| (point.simulated, point.makespan)).collect();
        plot.line(values.iter().copied(), ink, 1.5);
        let radius = if curve.len() == 1 { 5.0 } else { 3.0 };
        for value in values {
            plot.dot(value, radius, ink);
        }
    }
    plot.finish("Makespan against reliability")
}
