use gridloom_schema::scenario::{Exposure, Starts};

use super::Position;
use crate::builder::{Builder, Copies};
use crate::chance::{NEVER, either};
use crate::schedule::by_input;

/// The starts that the present task can usefully have on a node, from equation 3 to equation 4,
/// each with its chance by equation 7. There is at least one. O(c log c) for c copies of inputs.
pub(super) fn positions(builder: &mut Builder, node: usize, starts: Starts) -> Vec<Position> {
    builder.consider(node, Copies::All);
    let problem = &builder.problem;
    let mut copies = Vec::new();
    let mut delivered = Vec::new();
    for input in by_input(builder.arrivals()) {
        copies.extend(
            input
                .iter()
                .map(|copy| (copy.finish, delivered.len(), -copy.hazard(problem, Exposure::Busy))),
        );
        delivered.push(NEVER);
    }
    copies.sort_by(|a, b| a.0.total_cmp(&b.0));

    let node_lasts = -problem.platform.nodes[node].failure_rate * builder.busy(node);
    let (mut start, mut missing, mut all_delivered) =
        (builder.ready(node), delivered.len(), 0.0_f64);
    let position = |start: f64, inputs: f64| Position {
        start,
        finish: start + builder.run_time(node),
        chance: node_lasts + inputs.min(0.0),
    };
    let mut positions = Vec::new();
    for (arrival, input, chance) in copies {
        if arrival > start {
            positions.extend(
                (missing == 0 && starts == Starts::General).then(|| position(start, all_delivered)),
            );
            start = arrival;
        }
        match delivered[input] {
            NEVER => missing -= 1,
            before => all_delivered -= before,
        }
        delivered[input] = either(delivered[input], chance);
        all_delivered += delivered[input];
    }
    positions.push(position(start, all_delivered));
    positions
}
