//! Checks any schedule, whatever made it.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_workflow::{Problem, Schedule};

/// The first broken rule, if there is one.
pub fn validate(problem: &Problem, schedule: &Schedule) -> Result<(), &'static str> {
    let places: BTreeSet<_> =
        schedule.replicas.iter().map(|replica| (replica.task, replica.node)).collect();
    require(places.len() == schedule.replicas.len(), "a task is twice on one node")?;
    require(
        places.iter().map(|place| place.0).collect::<BTreeSet<_>>().len()
            == problem.graph.tasks.len(),
        "a task has no replica",
    )?;
    inputs_arrive(problem, schedule)?;
    hardware_is_not_shared(problem, schedule)
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(1.0)
}

fn inputs_arrive(problem: &Problem, schedule: &Schedule) -> Result<(), &'static str> {
    for replica in &schedule.replicas {
        require(
            replica.start >= 0.0
                && is_near(
                    replica.finish,
                    replica.start + problem.run_time(replica.task, replica.node),
                ),
            "a replica runs for the wrong time",
        )?;
        let copies = &schedule.deliveries[replica.inputs.clone()];
        let edges: BTreeSet<&usize> = copies.iter().map(|copy| &copy.edge).collect();
        require(
            edges.into_iter().eq(&problem.graph.inputs[replica.task]),
            "a replica lacks an input",
        )?;
        for copy in copies {
            let (sender, edge) = (&schedule.replicas[copy.sender], problem.graph.edges[copy.edge]);
            require(
                (sender.task, sender.node, replica.node) == (edge.from, copy.from, copy.to),
                "a copy has the wrong ends",
            )?;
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

/// A node is the channel from itself to itself.
fn hardware_is_not_shared(problem: &Problem, schedule: &Schedule) -> Result<(), &'static str> {
    let mut uses: BTreeMap<(usize, usize), Vec<[f64; 3]>> = BTreeMap::new();
    for replica in &schedule.replicas {
        uses.entry((replica.node, replica.node)).or_default().push([
            replica.start,
            replica.finish,
            replica.busy,
        ]);
    }
    for copy in schedule.messages().filter(|_| problem.contention) {
        uses.entry((copy.from, copy.to)).or_default().push([copy.start, copy.finish, copy.busy]);
    }
    for stays in uses.values_mut() {
        stays.sort_by_key(|stay| stay.map(f64::to_bits));
        let (mut free_from, mut worked) = (0.0, 0.0);
        for &mut [start, finish, busy] in stays {
            require(start >= free_from, "a node or a channel does two things at once")?;
            (free_from, worked) = (finish, worked + finish - start);
            require(is_near(busy, worked), "a busy time is not the sum of what came before")?;
        }
    }
    Ok(())
}
