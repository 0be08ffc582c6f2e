//! The order of the queue.

use std::cmp::Reverse;

use gridloom_cluster::{Cluster, Multifactor, PreemptType, Priority, Shares};

use super::main_loop::cpus_of;
use super::{Bid, Slurm, State};

/// What priorities are worked out from, as of the last time that they were.
pub(super) struct Accounts {
    usage: Vec<f64>,
    charged_until: i64,
    fair_shares: Vec<f64>,
    /// The weighted age of each job.
    pub ages: Vec<f64>,
    /// When each job's array last had room again.
    unthrottled_at: Vec<i64>,
}

impl Accounts {
    pub fn new(cluster: &Cluster, job_count: usize, now: i64) -> Self {
        let usage = vec![0.0; cluster.associations.len()];
        Self {
            fair_shares: fair_tree(cluster, &usage),
            usage,
            charged_until: now,
            ages: vec![0.0; job_count],
            unthrottled_at: vec![0; job_count],
        }
    }
}

/// With accounts under the root and users under those, a user ranks by its account's level and then by its own.
fn fair_tree(cluster: &Cluster, usage: &[f64]) -> Vec<f64> {
    let all = &cluster.associations;
    let children =
        |parent: usize| (0..all.len()).filter(move |&index| all[index].parent == Some(parent));
    let of_account =
        |account: usize| usage[account] + children(account).map(|user| usage[user]).sum::<f64>();
    let shares = |index: usize| match all[index].shares {
        Shares::Own(shares) => f64::from(shares),
        Shares::Parent => 0.0,
    };
    let level = |index: usize| {
        let siblings = children(all[index].parent.unwrap());
        let part_of_shares = shares(index) / siblings.clone().map(shares).sum::<f64>();
        let part_of_usage = of_account(index) / siblings.map(of_account).sum::<f64>();
        if of_account(index) == 0.0 { f64::INFINITY } else { part_of_shares / part_of_usage }
    };
    let levels = |user: usize| (level(all[user].parent.unwrap()), level(user));
    let users: Vec<usize> = (0..all.len()).filter(|&index| all[index].user.is_some()).collect();
    let mut factors = vec![0.0; all.len()];
    for &user in &users {
        let ahead = users.iter().filter(|&&other| levels(other) > levels(user)).count();
        factors[user] = (users.len() - ahead) as f64 / users.len() as f64;
    }
    factors
}

impl<'a> Slurm<'a> {
    fn multifactor(&self) -> Option<&'a Multifactor> {
        match &self.cluster.priority {
            Priority::Basic => None,
            Priority::Multifactor(settings) => Some(settings),
        }
    }

    fn part_left_after(&self, seconds: i64) -> f64 {
        let half_life = self.multifactor().map_or(0.0, |settings| settings.decay_half_life.secs());
        if half_life == 0.0 { 1.0 } else { libm::exp2(-seconds as f64 / half_life) }
    }

    pub(super) fn charge(&mut self, index: usize) {
        let run = &self.runs[index];
        let seconds = self.now - run.start.max(self.accounts.charged_until);
        let cost = cpus_of(&run.shares) as f64 * seconds as f64 * self.part_left_after(seconds);
        self.accounts.usage[self.jobs[run.job].association] += cost;
    }

    pub(super) fn note_room_in_array(&mut self, job: usize) {
        for other in 0..self.jobs.len() {
            if self.jobs[other].array == self.jobs[job].array {
                self.accounts.unthrottled_at[other] = self.now;
            }
        }
    }

    pub(super) fn time_in_queue(&self, job: usize) -> i64 {
        match self.states[job] {
            State::Queued { since } => self.now - since,
            _ => 0,
        }
    }

    pub(super) fn update_priorities_if_due(&mut self) {
        let Some(settings) = self.multifactor() else { return };
        if !self.is_due(self.phases.priorities, settings.calc_period) {
            return;
        }
        let part_left = self.part_left_after(self.now - self.accounts.charged_until);
        for usage in &mut self.accounts.usage {
            *usage *= part_left;
        }
        for index in self.running.clone() {
            self.charge(index);
        }
        self.accounts.charged_until = self.now;
        self.accounts.fair_shares = fair_tree(self.cluster, &self.accounts.usage);
        for job in 0..self.jobs.len() {
            let age = self.time_in_queue(job).min(self.now - self.accounts.unthrottled_at[job]);
            let age = if self.is_throttled(job) { 0.0 } else { age as f64 };
            self.accounts.ages[job] =
                (age / settings.max_age.secs()).min(1.0) * f64::from(settings.weight_age);
        }
        self.has_news_for_backfill |= self.has_queue() && !self.running.is_empty();
    }

    fn priority(&self, bid: Bid) -> u32 {
        let Some(settings) = self.multifactor() else { return 0 };
        let cluster = self.cluster;
        let job = &self.jobs[bid.job];
        let of_nodes = f64::from(job.request.min_nodes) / cluster.nodes.len() as f64;
        let all_cpus: u32 = cluster.nodes.iter().map(|node| node.cpus).sum();
        let of_cpus = self.asked_cpus(bid.job) as f64 / f64::from(all_cpus);
        let largest_factor = cluster.partitions.iter().map(|one| one.job_factor).max().unwrap();
        let partition =
            f64::from(cluster.partitions[bid.partition].job_factor) / f64::from(largest_factor);
        let largest_qos = cluster.qos.iter().map(|one| one.priority).max().unwrap();
        let qos = f64::from(cluster.qos[job.qos].priority) / f64::from(largest_qos);

        let fixed = (of_nodes + of_cpus) / 2.0 * f64::from(settings.weight_job_size)
            + partition * f64::from(settings.weight_partition)
            + qos * f64::from(settings.weight_qos);
        let fair_share =
            self.accounts.fair_shares[job.association] * f64::from(settings.weight_fair_share);
        ((self.accounts.ages[bid.job] + fair_share + fixed) as u32).max(1)
    }

    pub(super) fn queue(&self) -> Vec<Bid> {
        let queued =
            (0..self.jobs.len()).filter(|&job| matches!(self.states[job], State::Queued { .. }));
        let mut bids: Vec<Bid> = queued.flat_map(|job| self.bids_of(job)).collect();
        bids.sort_by_cached_key(|&bid| {
            let job = &self.jobs[bid.job];
            let preempts = self.cluster.preempt_type == PreemptType::Qos
                && !self.cluster.qos[job.qos].preempts.is_empty();
            let tier = self.cluster.partitions[bid.partition].tier;
            Reverse((preempts, job.reservation.is_some(), tier, self.priority(bid)))
        });
        bids
    }
}
