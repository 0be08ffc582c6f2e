//! The task graph, level by level from left to right.

use gridloom_schema::view::WorkflowView;

use super::{short_name, task_inks};
use crate::{Anchor, Chart, Ink, Label, Rect, Scene, Shape};

const MARGIN: f64 = 20.0;
const LARGEST_RADIUS: f64 = 12.0;
const CURVE_POINTS: u32 = 12;

/// Its spots are the tasks.
pub fn graph(view: &WorkflowView, width: f64) -> Chart<u32> {
    let levels = levels(view);
    let widest = levels.iter().map(Vec::len).max().unwrap_or(1) as f64;
    let height = (widest * 30.0 + 2.0 * MARGIN).clamp(290.0, 400.0);
    let plot = Rect { left: MARGIN, top: 6.0, right: width - MARGIN, bottom: height - 6.0 };
    let column = plot.width() / levels.len() as f64;
    let mut discs = vec![((0.0, 0.0), 0.0); view.tasks.len()];
    for (depth, level) in levels.iter().enumerate() {
        let row = plot.height() / level.len() as f64;
        for (place, &task) in level.iter().enumerate() {
            let centre =
                (plot.left + (depth as f64 + 0.5) * column, plot.top + (place as f64 + 0.5) * row);
            discs[task] = (centre, (0.44 * row.min(column)).clamp(2.5, LARGEST_RADIUS));
        }
    }
    let is_in_focus = |&&(from, to): &&(u32, u32)| [Some(from), Some(to)].contains(&view.focus);
    let line = |&(from, to): &(u32, u32), ink, width| Shape::Line {
        points: curve(discs[from as usize].0, discs[to as usize].0),
        ink,
        width,
    };
    let mut shapes: Vec<_> = view.edges.iter().map(|edge| line(edge, Ink::Lost, 0.8)).collect();
    shapes.extend(view.edges.iter().filter(is_in_focus).map(|edge| line(edge, Ink::Queue, 1.6)));
    for ((task, ink), &(centre, radius)) in view.tasks.iter().zip(task_inks(view)).zip(&discs) {
        let (ink, name) = (if task.is_lost { Ink::Alarm } else { ink }, short_name(&task.id));
        shapes.push(Shape::Dot { centre, radius, ink });
        if Label::width_of(&name).max(Label::SIZE) + 2.0 <= 2.0 * radius {
            shapes.push(
                Label { ink: ink.contrast(), ..Label::new(name, centre, Anchor::Middle) }.into(),
            );
        }
    }
    let spots = discs
        .iter()
        .zip(0..)
        .map(|(&(centre, radius), task)| (Rect::around(centre, radius + 1.0), task))
        .collect();
    Chart { scene: Scene { width, height, title: "Task graph".into(), shapes }, plot, spots }
}

/// Each level is sorted by the mean place of its tasks' predecessors, which untangles most edges.
fn levels(view: &WorkflowView) -> Vec<Vec<usize>> {
    let mut levels =
        vec![Vec::new(); 1 + view.tasks.iter().map(|task| task.depth as usize).max().unwrap_or(0)];
    view.tasks.iter().enumerate().for_each(|(index, task)| levels[task.depth as usize].push(index));
    let mut predecessors = vec![Vec::new(); view.tasks.len()];
    view.edges.iter().for_each(|&(from, to)| predecessors[to as usize].push(from as usize));
    let mut places = vec![0.0_f64; view.tasks.len()];
    for level in &mut levels {
        level.sort_by_cached_key(|&task| {
            let before = &predecessors[task];
            (before.iter().fold(0.0, |sum, &other| sum + places[other])
                / before.len().max(1) as f64)
                .to_bits()
        });
        level
            .iter()
            .enumerate()
            .for_each(|(place, &task)| places[task] = (place as f64 + 0.5) / level.len() as f64);
    }
    levels
}

fn curve(from: (f64, f64), to: (f64, f64)) -> Vec<(f64, f64)> {
    let point = |share: f64| {
        (
            from.0 + (to.0 - from.0) * share,
            from.1 + (to.1 - from.1) * share * share * (3.0 - 2.0 * share),
        )
    };
    (0..=CURVE_POINTS).map(|step| point(f64::from(step) / f64::from(CURVE_POINTS))).collect()
}
