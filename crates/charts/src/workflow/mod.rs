//! A workflow's graph, the timeline of its replicas, and makespan against reliability.

mod graph;
mod timeline;

pub use graph::graph;
use gridloom_schema::report::Tradeoff;
use gridloom_schema::view::WorkflowView;
pub use timeline::{Target, timeline};

use crate::plot::{Axis, Plot, Scale};
use crate::{Ink, Scene};

/// A task has the same colour in the graph and on the timeline: darker as it lies deeper.
fn task_inks(view: &WorkflowView) -> Vec<Ink> {
    let levels = 1 + view.tasks.iter().map(|task| task.depth as usize).max().unwrap_or(0);
    let mut inks: Vec<Ink> =
        view.tasks.iter().map(|task| Ink::Ramp(task.depth as usize * 6 / levels)).collect();
    view.focus
        .and_then(|task| inks.get_mut(task as usize))
        .into_iter()
        .for_each(|ink| *ink = Ink::Queue);
    inks
}

/// `mProject_ID0000021` as `21`, where a long id ends in a number.
fn short_name(id: &str) -> String {
    let digits = &id[id.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    digits
        .parse::<u64>()
        .ok()
        .filter(|_| id.len() > 3)
        .map_or_else(|| id.into(), |number| number.to_string())
}

pub fn tradeoff(report: &Tradeoff) -> Scene<'static> {
    let curves: Vec<_> = report.points.chunk_by(|a, b| a.strategy == b.strategy).collect();
    let entries: Vec<_> = curves
        .iter()
        .enumerate()
        .map(|(index, points)| (Some(Ink::Series(index)), points[0].strategy.to_string()))
        .collect();
    let x = Axis::new("Simulated reliability", Scale::Share, []);
    let y = Axis::new(
        "Makespan",
        Scale::Duration,
        report.points.iter().map(|point| point.makespan).chain([0.0]),
    );
    let mut plot = Plot::new(x, y, &entries, 0.0);
    for (index, points) in curves.iter().enumerate().rev() {
        let places = || points.iter().map(|point| (point.simulated, point.makespan));
        plot.line(places(), Ink::Series(index), 1.5);
        places().for_each(|place| {
            plot.dot(place, if points.len() == 1 { 5.0 } else { 3.0 }, Ink::Series(index))
        });
    }
    plot.finish("Makespan against reliability")
}
