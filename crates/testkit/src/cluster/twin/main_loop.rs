//! The main loop, and the rules that it shares with backfill.

use gridloom_base::Time;
use gridloom_cluster::{Limits, NodeShare, Reservation, Submission};

use super::{Bid, Slurm, State};

#[derive(PartialEq)]
pub(super) enum Attempt {
    Started,
    Barred,
    NoRoom,
    AwaitsVictims,
}

impl Slurm<'_> {
    pub(super) fn main_pass(&mut self, is_full: bool) {
        let settings = &self.cluster.scheduler;
        let mut seen: Vec<Bid> = Vec::new();
        let mut refused: Vec<Bid> = Vec::new();
        let mut closed_partitions: Vec<usize> = Vec::new();
        let mut closed_reservations: Vec<usize> = Vec::new();
        for bid in self.queue() {
            let in_partition = seen.iter().filter(|other| other.partition == bid.partition).count();
            let is_passed_over = !self.is_queued(bid)
                || self.is_throttled(bid.job)
                || refused.iter().any(|&other| self.are_siblings(bid, other))
                || settings.partition_job_depth == Some(in_partition as u32);
            if is_passed_over {
                continue;
            }
            if !is_full && seen.len() > settings.default_queue_depth as usize {
                return;
            }
            seen.push(bid);

            let reservation = self.jobs[bid.job].reservation;
            let is_closed = match reservation {
                Some(own) => closed_reservations.contains(&own),
                None => closed_partitions.contains(&bid.partition),
            };
            let mut nodes = self.nodes_for(bid, self.now);
            for &closed in &closed_partitions {
                nodes.retain(|node| !self.cluster.partitions[closed].nodes.contains(node));
            }
            let has_its_turn = !is_closed
                && !self.passes_a_limit(bid.job, self.asked_cpus(bid.job))
                && self.first_start(bid.job, self.now) == Some(self.now)
                && self.choose(bid, &nodes, &[]).is_some();
            match (has_its_turn.then(|| self.try_to_start(bid, &nodes)), reservation) {
                (Some(Attempt::Started), _) => continue,
                (None | Some(Attempt::Barred), _) => {}
                (Some(_), Some(own)) => closed_reservations.push(own),
                (Some(_), None) => closed_partitions.push(bid.partition),
            }
            refused.push(bid);
        }
    }

    pub(super) fn try_to_start(&mut self, bid: Bid, nodes: &[usize]) -> Attempt {
        let Some(shares) = self.choose(bid, nodes, &self.running) else {
            return self.try_to_preempt(bid, nodes);
        };
        if self.passes_a_limit(bid.job, cpus_of(&shares)) {
            return Attempt::Barred;
        }
        self.start(bid, shares);
        Attempt::Started
    }

    pub(super) fn is_queued(&self, bid: Bid) -> bool {
        matches!(self.states[bid.job], State::Queued { .. })
    }

    pub(super) fn are_siblings(&self, a: Bid, b: Bid) -> bool {
        let array = self.jobs[a.job].array;
        array.is_some() && array == self.jobs[b.job].array && a.partition == b.partition
    }

    /// A job's bids in those of its partitions that could ever start it.
    pub(super) fn bids_of(&self, job: usize) -> Vec<Bid> {
        let is_possible = |bid: &Bid| {
            let partition = &self.cluster.partitions[bid.partition];
            let is_too_large = |(limits, _, _): &(Limits, u32, u64)| {
                limits.tres.cpus.is_some_and(|most| self.asked_cpus(job) > most)
            };
            partition.max_time.is_none_or(|most| self.jobs[job].limit <= most)
                && self.choose(*bid, &partition.nodes, &[]).is_some()
                && !self.limits_of(job).iter().any(is_too_large)
        };
        let bids = self.jobs[job].partitions.iter().map(|&partition| Bid { job, partition });
        bids.filter(is_possible).collect()
    }

    /// How many more tasks of the job's array may run.
    pub(super) fn room_in_array(&self, job: usize) -> u32 {
        let Some(throttle) = self.jobs[job].array.and_then(|task| task.throttle) else {
            return u32::MAX;
        };
        throttle - self.use_by(|other| other.array == self.jobs[job].array).0
    }

    pub(super) fn is_throttled(&self, job: usize) -> bool {
        self.room_in_array(job) == 0
    }

    pub(super) fn asked_cpus(&self, job: usize) -> u64 {
        let request = &self.jobs[job].request;
        u64::from(request.tasks * request.cpus_per_task)
    }

    /// The number of the running jobs that count, and their CPUs.
    fn use_by(&self, counts: impl Fn(&Submission) -> bool) -> (u32, u64) {
        let runs = self.running.iter().map(|&index| &self.runs[index]);
        let counted = runs.filter(|run| counts(&self.jobs[run.job]));
        counted.fold((0, 0), |(jobs, cpus), run| (jobs + 1, cpus + cpus_of(&run.shares)))
    }

    /// Each limit on the job, with the jobs and the CPUs that count against it. A QOS's limit hides an association's.
    fn limits_of(&self, job: usize) -> Vec<(Limits, u32, u64)> {
        let job = &self.jobs[job];
        let qos = &self.cluster.qos[job.qos];
        let user = &self.cluster.associations[job.association];
        let mut account_limits = self.cluster.associations[user.parent.unwrap()].group;
        account_limits.jobs = account_limits.jobs.filter(|_| qos.group.jobs.is_none());
        account_limits.tres.cpus =
            account_limits.tres.cpus.filter(|_| qos.group.tres.cpus.is_none());
        let max_jobs = user.max_jobs.filter(|_| qos.per_user.jobs.is_none());

        let is_own = |other: &Submission| other.association == job.association;
        let is_accounts =
            |other: &Submission| self.cluster.associations[other.association].parent == user.parent;
        let limits = [
            (qos.group, self.use_by(|other| other.qos == job.qos)),
            (qos.per_user, self.use_by(|other| other.qos == job.qos && is_own(other))),
            (Limits { jobs: max_jobs, ..Limits::default() }, self.use_by(is_own)),
            (account_limits, self.use_by(is_accounts)),
        ];
        limits.map(|(limits, (jobs, cpus))| (limits, jobs, cpus)).to_vec()
    }

    pub(super) fn has_too_many_jobs(&self, job: usize) -> bool {
        self.limits_of(job)
            .iter()
            .any(|(limits, jobs, _)| limits.jobs.is_some_and(|most| *jobs >= most))
    }

    pub(super) fn passes_a_limit(&self, job: usize, more_cpus: u64) -> bool {
        let has_too_many_cpus = |(limits, _, cpus): &(Limits, u32, u64)| {
            limits.tres.cpus.is_some_and(|most| cpus + more_cpus > most)
        };
        self.has_too_many_jobs(job) || self.limits_of(job).iter().any(has_too_many_cpus)
    }

    /// The first time from `time` on at which the job's own reservation, if it has one, is in force.
    pub(super) fn first_start(&self, job: usize, time: i64) -> Option<i64> {
        let Some(own) = self.jobs[job].reservation else { return Some(time) };
        let during = &self.cluster.reservations[own].during;
        (time < during.end.whole_secs()).then_some(time.max(during.start.whole_secs()))
    }

    pub(super) fn reservations_in_the_way(&self, job: usize, start: i64) -> Vec<&Reservation> {
        let start = Time::from_secs(start);
        let own = self.jobs[job].reservation;
        let is_in_the_way = |&(index, other): &(usize, &Reservation)| {
            let applies = own.is_none() || (own != Some(index) && other.is_maintenance);
            applies && other.during.start < start + self.jobs[job].limit && start < other.during.end
        };
        let all = self.cluster.reservations.iter().enumerate();
        all.filter(is_in_the_way).map(|(_, other)| other).collect()
    }

    /// The nodes on which a part of the job could run from `start` on, if they were idle.
    pub(super) fn nodes_for(&self, bid: Bid, start: i64) -> Vec<usize> {
        let mut nodes = self.cluster.partitions[bid.partition].nodes.clone();
        nodes.retain(|&node| self.offer(bid, node, &[]).is_some());
        if let Some(own) = self.jobs[bid.job].reservation {
            nodes.retain(|node| self.cluster.reservations[own].nodes.contains(node));
        }
        for other in self.reservations_in_the_way(bid.job, start) {
            nodes.retain(|node| !other.nodes.contains(node));
        }
        nodes
    }
}

pub(super) fn cpus_of(shares: &[NodeShare]) -> u64 {
    shares.iter().map(|share| u64::from(share.cpus)).sum()
}
