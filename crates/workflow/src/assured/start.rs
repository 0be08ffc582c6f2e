//! Layouts built by rule, from which the search sets out: HEFT over teams in place of nodes.

use super::LARGEST_TEAM;
use super::layout::{Layout, Team, place_team, start_on};
use crate::Problem;
use crate::builder::Builder;

const SIZES: [usize; 10] = [1, 2, 3, 4, 5, 6, 8, 10, 12, LARGEST_TEAM];
const MOST_NODES: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Rule {
    teams: usize,
    size: usize,
    /// How much a node's failure rate counts against its speed.
    caution: f64,
    /// As a share of HEFT's makespan.
    patience: f64,
}

pub(super) fn rules(problem: &Problem) -> Vec<Rule> {
    let (nodes, mut rules) = (problem.node_count().min(MOST_NODES), Vec::new());
    for size in SIZES.into_iter().filter(|&size| size <= problem.most_replicas()) {
        let most = (nodes / size).min(problem.graph.tasks.len());
        let counts = [1, 2, 3, 4, 8, 16].into_iter().filter(|&teams| teams < most).chain([most]);
        for teams in counts {
            rules.extend([(0.15, 0.3), (0.6, 1.0), (2.0, 1e4)].map(|(caution, patience)| Rule {
                teams,
                size,
                caution,
                patience,
            }));
        }
    }
    rules
}

/// Best first, for nodes that each do one of `shares` equal parts of the work.
pub(super) fn ranked_nodes(problem: &Problem, shares: usize, caution: f64) -> Vec<usize> {
    let mut nodes: Vec<usize> = (0..problem.node_count()).collect();
    nodes.sort_by_cached_key(|&node| {
        let time =
            (0..problem.graph.tasks.len()).map(|task| problem.run_time(task, node)).sum::<f64>()
                / shares as f64;
        (time * (1.0 + caution * time * problem.platform.nodes[node].failure_rate)).to_bits()
    });
    nodes
}

/// Leaves the layout's schedule in `builder`.
pub(super) fn build(builder: &mut Builder, order: &[usize], rule: Rule, time_scale: f64) -> Layout {
    let nodes = ranked_nodes(&builder.problem, rule.teams, rule.caution);
    let team = |members: &[usize]| {
        let mut members = members.to_vec();
        members.sort_unstable();
        Team::from(members)
    };
    let teams: Vec<Team> = nodes.chunks_exact(rule.size).take(rule.teams).map(team).collect();
    let patience = rule.patience * time_scale;
    let mut layout = Layout {
        order: order.into(),
        teams: vec![teams[0].clone(); order.len()],
        patience: vec![patience; order.len()],
    };
    builder.clear();
    for &task in order {
        builder.begin(task);
        let mut finish = |team: &[usize]| {
            team.iter()
                .map(|&node| start_on(builder, node, patience) + builder.run_time(node))
                .fold(0.0, f64::max)
        };
        layout.teams[task] = teams
            .iter()
            .min_by_key(|team| finish(team).to_bits())
            .expect("a rule has teams")
            .clone();
        place_team(builder, &layout.teams[task], patience);
    }
    layout
}
