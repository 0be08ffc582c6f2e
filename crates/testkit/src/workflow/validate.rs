//! Checks any schedule, whatever made it.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_workflow::{Delivery, Problem, Replica, Schedule};

/// Checks a schedule, and names the first rule that it breaks.
pub fn validate(problem: &Problem, schedule: &Schedule) -> Result<(), &'static str> {
    let places: BTreeSet<_> =
        schedule.replicas.iter().map(|replica| (replica.task, replica.node)).collect();
    require(places.len() == schedule.replicas.len(), "a task is twice on one node")?;
    let tasks: BTreeSet<_> = schedule.replicas.iter().map(|replica| replica.task).collect();
    require(tasks.len() == problem.graph.tasks.len(), "a task has no replica")?;
    inputs_arrive(problem, schedule)?;
    hardware_is_not_overloaded(problem, schedule)
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(1.0)
}

fn inputs_arrive(problem: &Problem, schedule: &Schedule) -> Result<(), &'static str> {
    for replica in &schedule.replicas {
        let due = replica.start + problem.run_time(replica.task, replica.node);
        require(
            replica.start >= 0.0 && is_near(replica.finish, due),
            "a replica runs for the wrong time",
        )?;
        let copies = &schedule.deliveries[replica.inputs.clone()];
        let edges: BTreeSet<&usize> = copies.iter().map(|copy| &copy.edge).collect();
        require(
            edges.into_iter().eq(&problem.graph.inputs[replica.task]),
            "a replica lacks an input",
        )?;
        for copy in copies {
            let sender = &schedule.replicas[copy.sender];
            let edge = problem.graph.edges[copy.edge];
            let has_right_ends =
                sender.task == edge.from && sender.node == copy.from && replica.node == copy.to;
            require(has_right_ends, "a copy has the wrong ends")?;
            require(
                sender.finish <= copy.start && copy.finish <= replica.start,
                "a copy leaves too soon or comes too late",
            )?;
            let length = if copy.from == copy.to {
                0.0
            } else {
                edge.data / problem.platform.channel(copy.from, copy.to).bandwidth
            };
            require(is_near(copy.finish, copy.start + length), "a message takes the wrong time")?;
        }
    }
    Ok(())
}

/// A replica's use of its node, or a message's use of its channel.
struct Use {
    start: f64,
    finish: f64,
    busy: f64,
}

fn hardware_is_not_overloaded(problem: &Problem, schedule: &Schedule) -> Result<(), &'static str> {
    // A node is the channel from itself to itself.
    let mut by_channel: BTreeMap<(usize, usize), Vec<Use>> = BTreeMap::new();
    for &Replica { node, start, finish, busy, .. } in &schedule.replicas {
        by_channel.entry((node, node)).or_default().push(Use { start, finish, busy });
    }
    if problem.contention {
        for &Delivery { from, to, start, finish, busy, .. } in schedule.messages() {
            by_channel.entry((from, to)).or_default().push(Use { start, finish, busy });
        }
    }
    for ((from, to), uses) in by_channel {
        let at_once = if from == to { problem.platform.nodes[from].cores as usize } else { 1 };
        for (index, used) in uses.iter().enumerate() {
            let lasts_over_its_start = |&(other_index, other): &(usize, &Use)| {
                // What takes no time may come between two others, but not in the middle of one.
                let has_begun = other.start < used.start
                    || (other.start == used.start && used.finish > used.start);
                other_index != index && has_begun && other.finish > used.start
            };
            let others = uses.iter().enumerate().filter(lasts_over_its_start).count();
            require(others < at_once, "a node or a channel does too much at once")?;
            require(
                is_near(used.busy, time_in_use(&uses, used.finish)),
                "a busy time is not the time in use before it",
            )?;
        }
    }
    Ok(())
}

/// For how long, up to `until`, at least one of the uses goes on.
fn time_in_use(uses: &[Use], until: f64) -> f64 {
    let mut moments: Vec<f64> = uses.iter().flat_map(|used| [used.start, used.finish]).collect();
    moments.retain(|&moment| moment <= until);
    moments.sort_by(f64::total_cmp);
    let is_in_use =
        |span: &&[f64]| uses.iter().any(|used| used.start <= span[0] && span[1] <= used.finish);
    moments.windows(2).filter(is_in_use).map(|span| span[1] - span[0]).sum()
}
