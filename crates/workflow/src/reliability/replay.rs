//! Draws the faults of a single trial, and works out which parts of a schedule survive given faults.

use std::collections::BTreeMap;

use gridloom_base::random::{self, Stream};
use gridloom_schema::fault::{Fault, Part};
use gridloom_schema::scenario::Exposure;

use super::{Hardware, Survival};
use crate::{Delivery, Problem, Schedule};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survivors {
    /// Whether each replica succeeds.
    pub replicas: Vec<bool>,
    /// Whether each copy of an input arrives.
    pub deliveries: Vec<bool>,
    /// The tasks that have no replica that succeeds.
    pub lost_tasks: Vec<usize>,
}

/// When each piece of hardware fails, in the form of a single trial for [`Survival`].
struct Deaths<'a> {
    schedule: &'a Schedule,
    /// The first failure of each channel, by its two ends. A node is the channel from itself to itself.
    times: BTreeMap<(usize, usize), f64>,
}

/// The one trial is the lowest bit of one word.
const LASTS: [u64; 1] = [1];
const FAILS: [u64; 1] = [0];

impl Deaths<'_> {
    fn record(&mut self, from: u32, to: u32, time: f64) {
        let first = self.times.entry((from as usize, to as usize)).or_insert(time);
        *first = first.min(time);
    }
    fn lasts(&self, resource: (usize, usize), finish: f64) -> &[u64; 1] {
        if self.times.get(&resource).is_some_and(|&death| death < finish) { &FAILS } else { &LASTS }
    }
}

impl Hardware<1> for Deaths<'_> {
    fn node_lasts(&self, replica: usize) -> &[u64; 1] {
        let replica = &self.schedule.replicas[replica];
        self.lasts((replica.node, replica.node), replica.finish)
    }

    fn channel_lasts(&self, delivery: usize) -> &[u64; 1] {
        let copy = &self.schedule.deliveries[delivery];
        if copy.is_message() { self.lasts((copy.from, copy.to), copy.finish) } else { &LASTS }
    }
}

/// Works out what survives `faults`. A fault kills what has not finished on its hardware, and what depends on that.
pub fn replay(schedule: &Schedule, faults: &[Fault]) -> Survivors {
    let mut deaths = Deaths { schedule, times: BTreeMap::new() };
    for &Fault { part, time } in faults {
        match part {
            Part::Node(node) => deaths.record(node, node, time),
            Part::Channel(from, to) => deaths.record(from, to, time),
            Part::Link(a, b) => {
                deaths.record(a, b, time);
                deaths.record(b, a, time);
            }
        }
    }
    let mut survival = Survival::default();
    survival.run(schedule, &deaths);
    let replicas: Vec<bool> = survival.succeeds.iter().map(|&bits| bits == LASTS).collect();
    let arrives = |(index, copy): (usize, &Delivery)| {
        replicas[copy.sender] && *deaths.channel_lasts(index) == LASTS
    };
    let deliveries = schedule.deliveries.iter().enumerate().map(arrives).collect();

    let mut lost_tasks = Vec::new();
    let mut first = 0;
    for own in schedule.by_task() {
        if !replicas[first..first + own.len()].contains(&true) {
            lost_tasks.push(own[0].task);
        }
        first += own.len();
    }
    Survivors { replicas, deliveries, lost_tasks }
}

/// A message's use of its channel, or a replica's use of its node, which is the channel from itself to itself.
struct Use {
    from: usize,
    to: usize,
    /// The hardware's busy time, up to the finish.
    busy: f64,
    finish: f64,
}

/// The faults that strike a schedule in one trial, in order of time. Hardware has the same lifetimes
/// in that trial under every schedule.
pub fn draw_faults(problem: &Problem, schedule: &Schedule, seed: u64, trial: u32) -> Vec<Fault> {
    let mut uses = Vec::new();
    for replica in &schedule.replicas {
        uses.push(Use {
            from: replica.node,
            to: replica.node,
            busy: replica.busy,
            finish: replica.finish,
        });
    }
    for message in schedule.messages() {
        uses.push(Use {
            from: message.from,
            to: message.to,
            busy: message.busy,
            finish: message.finish,
        });
    }
    uses.sort_by_key(|used| (used.from, used.to, used.busy.to_bits(), used.finish.to_bits()));

    let platform = &problem.platform;
    let mut random = random::stream(random::derived_seed(seed, trial as usize), Stream::Replay);
    let mut faults = Vec::new();
    for own_uses in uses.chunk_by(|a, b| a.from == b.from && a.to == b.to) {
        let Use { from, to, .. } = own_uses[0];
        let (part, rate) = if from == to {
            (Part::Node(from as u32), platform.nodes[from].failure_rate)
        } else {
            (Part::Channel(from as u32, to as u32), platform.channel(from, to).failure_rate)
        };
        // Each piece of hardware has its own two words of the stream, whatever else the schedule uses.
        random.set_word_pos(2 * platform.channel_index(from, to) as u128);
        let lifetime = random::exponential(&mut random, 1.0 / rate);
        if let Some(time) = time_of_failure(own_uses, lifetime, problem.exposure) {
            faults.push(Fault { part, time });
        }
    }
    faults.sort_by(|a, b| a.time.total_cmp(&b.time));
    faults
}

/// When hardware with this lifetime fails, unless it outlasts all of its uses.
fn time_of_failure(uses: &[Use], lifetime: f64, exposure: Exposure) -> Option<f64> {
    match exposure {
        Exposure::Busy => {
            let fatal = uses.iter().find(|used| used.busy > lifetime)?;
            let work_left = fatal.busy - lifetime;
            Some((fatal.finish - work_left).max(0.0))
        }
        Exposure::Always => uses.iter().any(|used| used.finish > lifetime).then_some(lifetime),
    }
}
