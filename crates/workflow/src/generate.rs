//! Generates random task graphs, as in section 7.1 of the paper that the crate's front page names.

use gridloom_base::random::{self, Random, Stream, uniform};
use gridloom_schema::scenario::GraphModel;
use rand::RngExt;
use rand::seq::index::sample;

use crate::{Edge, Graph, Task};

const MOST_CHILDREN: usize = 5;

/// Draws a graph with one entry and one exit. Each other task has a parent in the level above, and up to five children
/// anywhere below.
pub fn generate(model: GraphModel, seed: u64) -> Graph {
    let count = model.tasks as usize;
    let random = &mut random::stream(seed, Stream::Graph);
    let mean_work = uniform(random, 1_000.0, 2_000.0);
    let widths = draw_level_widths(count, random);
    let children = draw_children(count, &widths, random);

    let mut tasks = Vec::with_capacity(count);
    for task in 0..count {
        tasks.push(Task::new(task.to_string(), uniform(random, 0.0, 2.0 * mean_work)));
    }
    let mut edges = Vec::new();
    for (from, own_children) in children.iter().enumerate() {
        for &to in own_children {
            edges.push(Edge { from, to, data: uniform(random, 0.0, 2.0 * model.ccr * mean_work) });
        }
    }
    Graph::new(tasks, edges).expect("edges lead down, and the settings are within the limits")
}

/// How many of `count` tasks each level has. The first and the last have one.
fn draw_level_widths(count: usize, random: &mut Random) -> Vec<usize> {
    // The paper's shape parameter α makes a graph wider and shallower as it grows.
    let alpha = f64::from(random.random_range(3..=8_u32)) / 10.0;
    let height = ((count as f64).sqrt() / alpha).round() as usize;
    let levels = height.max(3).min(count);
    let mut widths = vec![1; levels];
    for _ in levels..count {
        widths[random.random_range(1..levels - 1)] += 1;
    }
    widths
}

/// The children of each task. Tasks are numbered level by level.
fn draw_children(count: usize, widths: &[usize], random: &mut Random) -> Vec<Vec<usize>> {
    let mut children: Vec<Vec<usize>> = vec![Vec::new(); count];
    let mut first = 0;
    for (&width, &next_width) in widths.iter().zip(widths.iter().skip(1)) {
        let first_below = first + width;
        let level = first..first_below;
        // Each task of the next level gets a parent in this one.
        for child in first_below..first_below + next_width {
            let open: Vec<usize> =
                level.clone().filter(|&task| children[task].len() < MOST_CHILDREN).collect();
            let parent = if open.is_empty() {
                random.random_range(level.clone())
            } else {
                open[random.random_range(0..open.len())]
            };
            children[parent].push(child);
        }
        // Each task of this level then gets further children, up to a random number.
        let tasks_below = count - first_below;
        for task in level {
            let degree = random.random_range(1..=MOST_CHILDREN).min(tasks_below);
            for offset in sample(random, tasks_below, degree) {
                let child = first_below + offset;
                if children[task].len() < degree && !children[task].contains(&child) {
                    children[task].push(child);
                }
            }
        }
        first = first_below;
    }
    children
}
