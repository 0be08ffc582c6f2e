//! Backfill, which here plans every job, with a plain list of promises.

use super::main_loop::Attempt;
use super::{Bid, Slurm};

struct Promise {
    from: i64,
    to: i64,
    nodes: Vec<usize>,
}

struct Plan {
    now: i64,
    window_end: i64,
    promises: Vec<Promise>,
}

impl Plan {
    fn promised_at(&self, time: i64) -> Vec<usize> {
        let promises =
            self.promises.iter().filter(|promise| (promise.from..promise.to).contains(&time));
        let mut nodes: Vec<usize> = promises.flat_map(|promise| promise.nodes.clone()).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// The times within the window at which the promised nodes change, in order.
    fn changes(&self) -> Vec<i64> {
        let mut times: Vec<i64> =
            self.promises.iter().flat_map(|promise| [promise.from, promise.to]).collect();
        times.retain(|&time| {
            time > self.now && self.promised_at(time) != self.promised_at(time - 1)
        });
        times.retain(|&time| time < self.window_end);
        times.sort_unstable();
        times.dedup();
        times
    }

    fn is_free(&self, node: usize, from: i64, last: i64) -> bool {
        let is_in_the_way = |promise: &Promise| promise.from <= last && from < promise.to;
        !self.promises.iter().any(|promise| is_in_the_way(promise) && promise.nodes.contains(&node))
    }

    /// Slurm looks for a release at the changes up to `last`, and at two more.
    fn next_release(&self, from: i64, last: i64, nodes: &[usize]) -> Option<i64> {
        let mut changes = self.changes();
        changes.truncate(changes.iter().filter(|&&time| time <= last).count() + 2);
        let is_released = |node: &usize, time: i64| {
            self.promised_at(time - 1).contains(node) && !self.promised_at(time).contains(node)
        };
        changes
            .into_iter()
            .find(|&time| time > from && nodes.iter().any(|node| is_released(node, time)))
    }

    fn add(&mut self, from: i64, to: i64, nodes: Vec<usize>) {
        let from = from.max(self.now);
        if from >= to.min(self.window_end) {
            return;
        }
        let to = if to < self.window_end { to } else { i64::MAX };
        self.promises.push(Promise { from, to, nodes });
    }
}

#[derive(PartialEq)]
enum Tested {
    Started,
    Planned,
    Refused,
    /// Such a job does not count against `bf_max_job_test`.
    CrowdedOut,
}

impl Slurm<'_> {
    pub(super) fn backfill_pass(&mut self) {
        let settings = &self.cluster.scheduler;
        let window_end = self.now + settings.bf_window.whole_secs();
        let mut plan = Plan { now: self.now, window_end, promises: Vec::new() };
        let mut tested: Vec<(Bid, Tested)> = Vec::new();
        let mut done_arrays: Vec<Bid> = Vec::new();
        for bid in self.queue() {
            let count = |counts: &dyn Fn(Bid, &Tested) -> bool| {
                Some(tested.iter().filter(|(other, outcome)| counts(*other, outcome)).count() as u32)
            };
            let is_over = count(&|_, outcome| *outcome != Tested::CrowdedOut)
                >= Some(settings.bf_max_job_test)
                || plan.changes().len() + 1 >= settings.bf_max_job_test as usize
                || count(&|_, outcome| *outcome == Tested::Started) == settings.bf_max_job_start;
            if is_over {
                return;
            }
            if !self.is_queued(bid)
                || done_arrays.iter().any(|&other| self.are_siblings(bid, other))
            {
                continue;
            }
            let user = self.jobs[bid.job].association;
            let is_passed_over = self.is_throttled(bid.job)
                || self.has_too_many_jobs(bid.job)
                || count(&|other, _| self.jobs[other.job].association == user)
                    == settings.bf_max_job_user
                || count(&|other, _| other.partition == bid.partition) == settings.bf_max_job_part;
            if is_passed_over {
                continue;
            }
            let plans = count(&|other, outcome| {
                self.are_siblings(bid, other) && *outcome == Tested::Planned
            });
            let outcome = self.test(bid, &mut plan);
            let most_plans = settings.bf_max_job_array_resv.min(self.room_in_array(bid.job));
            if matches!(outcome, Tested::Refused | Tested::CrowdedOut)
                || (outcome == Tested::Planned && plans >= Some(most_plans - 1))
            {
                done_arrays.push(bid);
            }
            tested.push((bid, outcome));
        }
    }

    fn test(&mut self, bid: Bid, plan: &mut Plan) -> Tested {
        if self.passes_a_limit(bid.job, self.asked_cpus(bid.job)) {
            return Tested::Refused;
        }
        let settings = &self.cluster.scheduler;
        let resolution = settings.bf_resolution.whole_secs();
        let limit = self.limit(bid.job);
        let mut outcome = Tested::CrowdedOut;
        let mut next_try = self.first_start(bid.job, self.now);
        while let Some(from) = next_try.filter(|&from| from <= plan.window_end) {
            let mut nodes = self.nodes_for(bid, from);
            let reservations = self.reservations_in_the_way(bid.job, from);
            let reservation_ends = reservations.iter().map(|other| other.during.end.whole_secs());
            let release =
                reservation_ends.chain(plan.next_release(from, from + limit, &nodes)).min();
            next_try = release.and_then(|time| self.first_start(bid.job, time));
            nodes.retain(|&node| plan.is_free(node, from, from + limit));
            if nodes.len() >= self.jobs[bid.job].request.min_nodes as usize {
                outcome = Tested::Refused;
            }

            let Some((start, chosen)) = self.opening(bid, &nodes) else { continue };
            let start = start.max(from);
            if start == self.now {
                match self.try_to_start(bid, &nodes) {
                    Attempt::Started => return Tested::Started,
                    Attempt::Barred | Attempt::NoRoom => return Tested::Refused,
                    Attempt::AwaitsVictims => {}
                }
            }
            if self.time_in_queue(bid.job) < settings.bf_min_age_reserve.whole_secs() {
                return Tested::Refused;
            }
            if next_try.is_some_and(|time| time < start) {
                continue;
            }
            if start > plan.window_end {
                return Tested::Refused;
            }
            let round_down = |time: i64| {
                time - (time - self.phases.resolution.whole_secs()).rem_euclid(resolution)
            };
            let begin = round_down(start);
            let end = round_down(
                start + limit + if settings.rounds_plan_ends_up { resolution - 1 } else { 0 },
            );
            if start == self.now || chosen.iter().all(|&node| plan.is_free(node, begin, end - 1)) {
                plan.add(begin, end, chosen);
                return Tested::Planned;
            }
            next_try =
                self.first_start(bid.job, if start == from { start + resolution } else { start });
        }
        outcome
    }

    /// When the job will have room on `nodes`, and on which.
    fn opening(&self, bid: Bid, nodes: &[usize]) -> Option<(i64, Vec<usize>)> {
        let chosen_beside = |runs: &[usize]| -> Option<Vec<usize>> {
            Some(self.choose(bid, nodes, runs)?.iter().map(|share| share.node).collect())
        };
        let mut left = self.running.clone();
        let preemptable = self.preemptable(bid, nodes);
        left.retain(|index| !preemptable.contains(index));
        if let Some(chosen) = chosen_beside(&self.running).or_else(|| chosen_beside(&left)) {
            return Some((self.now, chosen));
        }

        let end_of = |index: &usize| {
            let run = &self.runs[*index];
            (run.start + self.limit(run.job), run.job)
        };
        let is_on_nodes = |index: &&usize| {
            self.runs[**index].shares.iter().any(|share| nodes.contains(&share.node))
        };
        let next_end = |runs: &[usize]| runs.iter().filter(is_on_nodes).map(end_of).min();
        let (first, _) = next_end(&left)?;
        let anchor = first + 30 - (first - self.phases.resolution.whole_secs()).rem_euclid(30);
        let mut window = 30;
        loop {
            let mut last = next_end(&left)?;
            left.retain(|index| end_of(index) > last);
            while left.iter().any(|index| end_of(index).0 <= anchor + window) {
                let Some(next) = next_end(&left) else { break };
                last = next;
                left.retain(|index| end_of(index) > last);
            }
            if let Some(chosen) = chosen_beside(&left) {
                let (last, _) = last;
                let start = if last > self.now { last } else { (last + 30).max(self.now + 1) };
                return Some((start, chosen));
            }
            window *= 2;
            while left.iter().map(end_of).min()?.0 > anchor + window {
                window *= 2;
            }
        }
    }
}
