//! Lists the times at which a replica could start on a node. The longer it waits, the more copies of its inputs it has,
//! and the likelier it is to succeed. Chances are logarithms.

use gridloom_schema::scenario::{Exposure, Starts};

use super::Position;
use crate::builder::{Builder, Copies};
use crate::chance::{NEVER, either};
use crate::schedule::by_input;

/// The arrival of one copy of an input.
struct Arrival {
    time: f64,
    /// Which of the task's inputs it is a copy of.
    input: usize,
    /// The chance that its channel carries it.
    chance: f64,
}

/// The starts that the present task can usefully have on a node, from equation 3 to equation 4, each with its chance by
/// equation 7. There is at least one. This takes O(c log c) for c copies of inputs.
pub(super) fn positions(builder: &mut Builder, node: usize, starts: Starts) -> Vec<Position> {
    builder.consider(node, Copies::All);
    let problem = &builder.problem;
    let mut arrivals = Vec::with_capacity(builder.arrivals().len());
    let mut input_count = 0;
    for copies in by_input(builder.arrivals()) {
        for copy in copies {
            let chance = -copy.hazard(problem, Exposure::Busy);
            arrivals.push(Arrival { time: copy.finish, input: input_count, chance });
        }
        input_count += 1;
    }
    arrivals.sort_by(|a, b| a.time.total_cmp(&b.time));

    let node_lasts = -problem.platform.nodes[node].failure_rate * builder.busy(node);
    let position = |start: f64, all_delivered: f64| Position {
        start,
        finish: start + builder.run_time(node),
        chance: node_lasts + all_delivered.min(0.0),
    };
    // These are the chances that each input has been delivered by `start`, and the sum of those that are not `NEVER`.
    let mut delivered = vec![NEVER; input_count];
    let mut all_delivered = 0.0;
    let mut missing_inputs = input_count;
    let mut start = builder.ready(node);
    let mut positions = Vec::new();
    for Arrival { time, input, chance } in arrivals {
        if time > start {
            if missing_inputs == 0 && starts == Starts::General {
                positions.push(position(start, all_delivered));
            }
            start = time;
        }
        if delivered[input] == NEVER {
            missing_inputs -= 1;
        } else {
            all_delivered -= delivered[input];
        }
        delivered[input] = either(delivered[input], chance);
        all_delivered += delivered[input];
    }
    positions.push(position(start, all_delivered));
    positions
}
