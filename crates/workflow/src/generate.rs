//! The random graphs of section 7.1.

use gridloom_base::random::{self, Stream, uniform};
use gridloom_schema::scenario::GraphModel;
use rand::RngExt;
use rand::seq::index::sample;

use crate::{Edge, Graph, Task};

const MOST_CHILDREN: usize = 5;

/// One entry and one exit. Each other task has a parent in the level above, and up to five children
/// anywhere below.
pub fn generate(model: GraphModel, seed: u64) -> Graph {
    let (count, random) = (model.tasks as usize, &mut random::stream(seed, Stream::Graph));
    let mean_work = uniform(random, 1_000.0, 2_000.0);
    let alpha = f64::from(random.random_range(3..=8_u32)) / 10.0;
    let levels = (((count as f64).sqrt() / alpha).round() as usize).max(3).min(count);
    let mut widths = vec![1; levels];
    for _ in levels..count {
        widths[random.random_range(1..levels - 1)] += 1;
    }

    let mut children: Vec<Vec<usize>> = vec![Vec::new(); count];
    let mut first = 0;
    for pair in widths.windows(2) {
        let (level, below) = (first..first + pair[0], first + pair[0]);
        for child in below..below + pair[1] {
            let open: Vec<usize> =
                level.clone().filter(|&task| children[task].len() < MOST_CHILDREN).collect();
            let parent = if open.is_empty() {
                random.random_range(level.clone())
            } else {
                open[random.random_range(0..open.len())]
            };
            children[parent].push(child);
        }
        for task in level {
            let degree = random.random_range(1..=MOST_CHILDREN).min(count - below);
            for child in
                sample(random, count - below, degree).into_iter().map(|offset| below + offset)
            {
                if children[task].len() < degree && !children[task].contains(&child) {
                    children[task].push(child);
                }
            }
        }
        first = below;
    }

    let tasks = (0..count)
        .map(|task| Task::new(task.to_string(), uniform(random, 0.0, 2.0 * mean_work)))
        .collect();
    let ends = children
        .iter()
        .enumerate()
        .flat_map(|(from, children)| children.iter().map(move |&to| (from, to)));
    let edges = ends
        .map(|(from, to)| Edge {
            from,
            to,
            data: uniform(random, 0.0, 2.0 * model.ccr * mean_work),
        })
        .collect();
    Graph::new(tasks, edges).expect("edges lead down, and the settings are within the limits")
}
