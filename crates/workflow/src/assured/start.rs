//! Layouts built by rule, from which the search sets out: HEFT over teams in place of nodes.

use serde::{Deserialize, Serialize};

use super::LARGEST_TEAM;
use super::layout::{Layout, Team, place_team, start_on};
use crate::Problem;
use crate::builder::Builder;

const TEAM_SIZES: [usize; 10] = [1, 2, 3, 4, 5, 6, 8, 10, 12, LARGEST_TEAM];
/// These numbers of teams are tried, as well as the most that fit.
const TEAM_COUNTS: [usize; 6] = [1, 2, 3, 4, 8, 16];
/// A rule spreads its teams over at most this many nodes.
const MOST_NODES: usize = 128;

/// A recipe for a layout: split the best nodes into `teams` teams of `size` nodes each.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Rule {
    teams: usize,
    size: usize,
    /// How much a node's failure rate counts against its speed.
    caution: f64,
    /// The patience of every task, as a share of HEFT's makespan.
    patience: f64,
}

/// Every size of team that fits the problem. The largest come first, as their layouts take longest to build.
pub(super) fn team_sizes(problem: &Problem) -> impl Iterator<Item = usize> {
    TEAM_SIZES.into_iter().rev().filter(|&size| size <= problem.most_replicas())
}

/// Every rule for teams of this size.
pub(super) fn rules(problem: &Problem, size: usize) -> Vec<Rule> {
    let nodes = problem.node_count().min(MOST_NODES);
    let most_teams = (nodes / size).min(problem.graph.tasks.len());
    let fewer_teams = TEAM_COUNTS.into_iter().filter(|&teams| teams < most_teams);
    let mut rules = Vec::new();
    for teams in fewer_teams.chain([most_teams]) {
        rules.push(Rule { teams, size, caution: 0.15, patience: 0.3 });
        rules.push(Rule { teams, size, caution: 0.6, patience: 1.0 });
        rules.push(Rule { teams, size, caution: 2.0, patience: 1e4 });
    }
    rules
}

/// The nodes, best first, by their time for one of `shares` equal parts of the work, raised for the risk of failing.
pub(super) fn ranked_nodes(problem: &Problem, shares: usize, caution: f64) -> Vec<usize> {
    let mut nodes: Vec<usize> = (0..problem.node_count()).collect();
    nodes.sort_by_cached_key(|&node| {
        let run_times = (0..problem.graph.tasks.len()).map(|task| problem.run_time(task, node));
        let time = run_times.sum::<f64>() / shares as f64;
        let failure_rate = problem.platform.nodes[node].failure_rate;
        // The bits of a float that is not negative sort as it does.
        (time * (1.0 + caution * time * failure_rate)).to_bits()
    });
    nodes
}

/// Gives each task in turn the team that finishes it first. The layout's schedule is left in `builder`.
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
        let mut last_finish = |team: &[usize]| {
            let finishes =
                team.iter().map(|&node| start_on(builder, node, patience) + builder.run_time(node));
            finishes.fold(0.0, f64::max)
        };
        let earliest = teams.iter().min_by_key(|team| last_finish(team).to_bits());
        layout.teams[task] = earliest.expect("a rule has teams").clone();
        place_team(builder, &layout.teams[task], patience);
    }
    layout
}
