//! The task graph, level by level from left to right.

use gridloom_schema::view::WorkflowView;

use super::{level_count, short_name, task_inks, touches_focus};
use crate::{Chart, Ink, Label, Point, Rect, Scene, Shape};

const MARGIN: f64 = 20.0;
const LARGEST_RADIUS: f64 = 12.0;
const CURVE_POINTS: u32 = 12;

#[derive(Clone, Copy, Default)]
struct Disc {
    centre: Point,
    radius: f64,
}

/// The chart's spots hold the indices of the tasks.
pub fn graph(view: &WorkflowView, width: f64) -> Chart<u32> {
    let levels = levels(view);
    let most_in_a_level = levels.iter().map(Vec::len).max().unwrap_or(1) as f64;
    let height = (most_in_a_level * 30.0 + 2.0 * MARGIN).clamp(290.0, 400.0);
    let plot = Rect { left: MARGIN, top: 6.0, right: width - MARGIN, bottom: height - 6.0 };
    let discs = discs(&levels, view.tasks.len(), plot);

    let line = |(from, to): (u32, u32), ink, width| {
        let points = s_curve(discs[from as usize].centre, discs[to as usize].centre);
        Shape::Line { points, ink, width }
    };
    let mut shapes: Vec<_> = view.edges.iter().map(|&edge| line(edge, Ink::Lost, 0.8)).collect();
    for &edge in &view.edges {
        if touches_focus(view, edge) {
            shapes.push(line(edge, Ink::Queue, 1.6));
        }
    }

    let inks = task_inks(view);
    let mut spots = Vec::new();
    for (index, task) in view.tasks.iter().enumerate() {
        let Disc { centre, radius } = discs[index];
        let ink = if task.is_lost { Ink::Alarm } else { inks[index] };
        shapes.push(Shape::Dot { centre, radius, ink });
        let name = short_name(&task.id);
        if Label::width_of(&name).max(Label::SIZE) + 2.0 <= 2.0 * radius {
            shapes.push(Label::on(ink, name, centre).into());
        }
        spots.push((Rect::around(centre, radius + 1.0), index as u32));
    }
    Chart { scene: Scene { width, height, title: "Task graph".into(), shapes }, plot, spots }
}

/// Gives each task its disc. Each level is a column, in which the tasks are evenly spread.
fn discs(levels: &[Vec<usize>], task_count: usize, plot: Rect) -> Vec<Disc> {
    let column_width = plot.width() / levels.len() as f64;
    let mut discs = vec![Disc::default(); task_count];
    for (depth, level) in levels.iter().enumerate() {
        let row_height = plot.height() / level.len() as f64;
        let radius = (0.44 * row_height.min(column_width)).clamp(2.5, LARGEST_RADIUS);
        let x = plot.left + (depth as f64 + 0.5) * column_width;
        for (row, &task) in level.iter().enumerate() {
            let y = plot.top + (row as f64 + 0.5) * row_height;
            discs[task] = Disc { centre: (x, y), radius };
        }
    }
    discs
}

/// The tasks of each level, sorted by the mean height of their predecessors, which untangles most edges.
fn levels(view: &WorkflowView) -> Vec<Vec<usize>> {
    let mut levels = vec![Vec::new(); level_count(view)];
    for (index, task) in view.tasks.iter().enumerate() {
        levels[task.depth as usize].push(index);
    }
    let mut predecessors = vec![Vec::new(); view.tasks.len()];
    for &(from, to) in &view.edges {
        predecessors[to as usize].push(from as usize);
    }
    let mut heights = vec![0.0_f64; view.tasks.len()];
    for level in &mut levels {
        level.sort_by_cached_key(|&task| {
            let total = predecessors[task].iter().fold(0.0, |sum, &other| sum + heights[other]);
            let mean = total / predecessors[task].len().max(1) as f64;
            // The bits of floats that are not negative sort as the floats do.
            mean.to_bits()
        });
        for (row, &task) in level.iter().enumerate() {
            heights[task] = (row as f64 + 0.5) / level.len() as f64;
        }
    }
    levels
}

/// A curve that leaves and arrives horizontally.
fn s_curve((from_x, from_y): Point, (to_x, to_y): Point) -> Vec<Point> {
    let point = |step: u32| {
        let share = f64::from(step) / f64::from(CURVE_POINTS);
        let x = from_x + (to_x - from_x) * share;
        let y = from_y + (to_y - from_y) * share * share * (3.0 - 2.0 * share);
        (x, y)
    };
    (0..=CURVE_POINTS).map(point).collect()
}
