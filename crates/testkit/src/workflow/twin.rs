//! Plain twins of a schedule's two reliabilities, by formula and by trial, which take one replica and one trial at
//! a time.

use gridloom_base::random::{self, Random};
use gridloom_schema::scenario::Exposure;
use gridloom_workflow::{Delivery, Problem, Replica, Schedule};

/// The copies of one input that a replica waits for.
fn copies<'a>(
    schedule: &'a Schedule,
    replica: &Replica,
    edge: usize,
) -> impl Iterator<Item = &'a Delivery> {
    schedule.deliveries[replica.inputs.clone()].iter().filter(move |copy| copy.edge == edge)
}

/// The reliability by equations 5 to 11 of He et al., as a plain chance and not its logarithm.
pub fn formula(problem: &Problem, schedule: &Schedule) -> f64 {
    let platform = &problem.platform;
    let chance_of_loss = |copy: &Delivery| {
        if copy.from == copy.to {
            0.0
        } else {
            1.0 - libm::exp(-platform.channel(copy.from, copy.to).failure_rate * copy.busy)
        }
    };
    let succeeds = |replica: &Replica| {
        let inputs = problem.graph.inputs[replica.task].iter().map(|&edge| {
            1.0 - copies(schedule, replica, edge).map(chance_of_loss).product::<f64>()
        });
        libm::exp(-platform.nodes[replica.node].failure_rate * replica.busy)
            * inputs.product::<f64>()
    };
    let fails = |task: usize| {
        schedule
            .replicas
            .iter()
            .filter(|replica| replica.task == task)
            .map(|replica| 1.0 - succeeds(replica))
            .product::<f64>()
    };
    (0..problem.graph.tasks.len()).map(|task| 1.0 - fails(task)).product()
}

/// Runs one trial, and says whether every task succeeds. Hardware draws its lifetime when it is first needed.
pub fn trial(problem: &Problem, schedule: &Schedule, random: &mut Random) -> bool {
    let platform = &problem.platform;
    let nodes = problem.node_count();
    // A node is the channel from itself to itself.
    let mut lifetimes = vec![None; nodes * nodes];
    let mut lasts = |from: usize, to: usize, busy: f64, finish: f64| {
        let rate = if from == to {
            platform.nodes[from].failure_rate
        } else {
            platform.channel(from, to).failure_rate
        };
        let lifetime = *lifetimes[from * nodes + to]
            .get_or_insert_with(|| random::exponential(random, 1.0 / rate));
        let time_at_risk = if problem.exposure == Exposure::Busy { busy } else { finish };
        lifetime >= time_at_risk
    };
    let mut succeeded = Vec::new();
    let mut is_done = vec![false; problem.graph.tasks.len()];
    for replica in &schedule.replicas {
        let has_input = |&edge: &usize| {
            copies(schedule, replica, edge).any(|copy| {
                succeeded[copy.sender]
                    && (copy.from == copy.to || lasts(copy.from, copy.to, copy.busy, copy.finish))
            })
        };
        let succeeds = problem.graph.inputs[replica.task].iter().all(has_input)
            && lasts(replica.node, replica.node, replica.busy, replica.finish);
        is_done[replica.task] |= succeeds;
        succeeded.push(succeeds);
    }
    is_done.into_iter().all(|is_done| is_done)
}
