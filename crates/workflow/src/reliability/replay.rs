//! One trial, in full.

use std::collections::BTreeMap;

use gridloom_base::random::{self, Stream};
use gridloom_schema::fault::{Fault, Part};
use gridloom_schema::scenario::Exposure;

use super::{Hardware, Survival};
use crate::{Problem, Schedule};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survivors {
    /// Whether each succeeds.
    pub replicas: Vec<bool>,
    pub deliveries: Vec<bool>,
    /// Those with no replica that succeeds.
    pub lost_tasks: Vec<usize>,
}

/// A node is the channel from itself to itself.
struct Deaths<'a> {
    schedule: &'a Schedule,
    times: BTreeMap<(usize, usize), f64>,
}

impl Deaths<'_> {
    fn lasts(&self, resource: (usize, usize), finish: f64) -> &[u64; 1] {
        if self.times.get(&resource).is_some_and(|&death| death < finish) { &[0] } else { &[1] }
    }
}

impl Hardware<1> for Deaths<'_> {
    fn node_lasts(&self, replica: usize) -> &[u64; 1] {
        let replica = &self.schedule.replicas[replica];
        self.lasts((replica.node, replica.node), replica.finish)
    }

    fn channel_lasts(&self, delivery: usize) -> &[u64; 1] {
        let copy = &self.schedule.deliveries[delivery];
        if copy.is_message() { self.lasts((copy.from, copy.to), copy.finish) } else { &[1] }
    }
}

pub fn replay(schedule: &Schedule, faults: &[Fault]) -> Survivors {
    let mut deaths = Deaths { schedule, times: BTreeMap::new() };
    for &Fault { part, time } in faults {
        let resources = match part {
            Part::Node(node) => [(node, node); 2],
            Part::Link(a, b) => [(a, b), (b, a)],
            Part::Channel(from, to) => [(from, to); 2],
        };
        for (from, to) in resources {
            deaths
                .times
                .entry((from as usize, to as usize))
                .and_modify(|first| *first = first.min(time))
                .or_insert(time);
        }
    }
    let mut survival = Survival::default();
    survival.run(schedule, &deaths);
    let replicas: Vec<bool> = survival.succeeds.iter().map(|&bits| bits == [1]).collect();
    let deliveries = schedule
        .deliveries
        .iter()
        .enumerate()
        .map(|(index, copy)| replicas[copy.sender] && *deaths.channel_lasts(index) == [1])
        .collect();
    let mut fates = replicas.iter();
    let lost = schedule
        .by_task()
        .filter(|own| fates.by_ref().take(own.len()).filter(|&&succeeds| succeeds).count() == 0);
    Survivors { lost_tasks: lost.map(|own| own[0].task).collect(), replicas, deliveries }
}

/// The faults that strike a schedule in one trial, in order of time. Hardware has the same lifetimes
/// in that trial under every schedule.
pub fn draw_faults(problem: &Problem, schedule: &Schedule, seed: u64, trial: u32) -> Vec<Fault> {
    let mut random = random::stream(random::derived_seed(seed, trial as usize), Stream::Replay);
    let replicas = schedule
        .replicas
        .iter()
        .map(|replica| (replica.node, replica.node, replica.busy, replica.finish));
    let mut uses: Vec<_> = replicas
        .chain(schedule.messages().map(|copy| (copy.from, copy.to, copy.busy, copy.finish)))
        .collect();
    uses.sort_by_key(|&(from, to, busy, finish)| (from, to, busy.to_bits(), finish.to_bits()));
    let strike = |uses: &[(usize, usize, f64, f64)]| {
        let (from, to, ..) = uses[0];
        let (part, rate) = match from == to {
            true => (Part::Node(from as u32), problem.platform.nodes[from].failure_rate),
            false => (
                Part::Channel(from as u32, to as u32),
                problem.platform.channel(from, to).failure_rate,
            ),
        };
        random.set_word_pos(2 * problem.platform.channel_index(from, to) as u128);
        let lifetime = random::exponential(&mut random, 1.0 / rate);
        let time = uses.iter().find_map(|&(.., busy, finish)| match problem.exposure {
            Exposure::Busy => (busy > lifetime).then(|| (finish - (busy - lifetime)).max(0.0)),
            Exposure::Always => (finish > lifetime).then_some(lifetime),
        });
        Some(Fault { part, time: time? })
    };
    let mut faults: Vec<Fault> =
        uses.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter_map(strike).collect();
    faults.sort_by(|a, b| a.time.total_cmp(&b.time));
    faults
}
