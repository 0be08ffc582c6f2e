//! The limits of QOS and associations, and what the running jobs use of them.

mod rules;

use gridloom_base::Time;
pub(crate) use rules::Owner;
use rules::{Group, Rule};
use rustc_hash::FxHashMap;

use crate::{Amounts, Cluster, Limited, NodeIndex, NodeShare, Submission, WaitReason};

pub(crate) type OwnerIndex = usize;
type GroupIndex = usize;

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    owner_indices: FxHashMap<Owner, OwnerIndex>,
    owners: Vec<OwnerLimits>,
    groups: Vec<GroupUse>,
}

#[derive(Clone, Default)]
struct OwnerLimits {
    rules: Vec<Rule<GroupIndex>>,
    /// The limited groups in which the owner's jobs count.
    groups: Vec<GroupIndex>,
}

#[derive(Clone, Default)]
struct GroupUse {
    jobs: u64,
    held: Amounts,
    /// The number of the group's jobs on each node, as a node that several of them share counts once.
    jobs_by_node: FxHashMap<NodeIndex, u32>,
}

impl Ledger {
    pub fn new(cluster: &Cluster, submissions: &[Submission]) -> Self {
        let mut owner_indices = FxHashMap::default();
        let mut owners = Vec::new();
        for job in submissions {
            for &partition in &job.partitions {
                let owner = Owner { association: job.association, qos: job.qos, partition };
                owner_indices.entry(owner).or_insert_with(|| {
                    owners.push(owner);
                    owners.len() - 1
                });
            }
        }
        let mut limits = vec![OwnerLimits::default(); owners.len()];
        if !cluster.enforces_limits {
            return Self { owner_indices, owners: limits, groups: Vec::new() };
        }

        let mut group_indices: FxHashMap<Group<'_>, GroupIndex> = FxHashMap::default();
        for (owner, limits) in owners.iter().zip(&mut limits) {
            for Rule { group, scope, limited, most } in owner.rules(cluster) {
                let next = group_indices.len();
                let group = group.map(|group| *group_indices.entry(group).or_insert(next));
                limits.rules.push(Rule { group, scope, limited, most });
            }
        }
        for (owner, limits) in owners.iter().zip(&mut limits) {
            let groups = owner.groups(cluster);
            limits.groups.extend(groups.iter().filter_map(|group| group_indices.get(group)));
        }
        let groups = vec![GroupUse::default(); group_indices.len()];
        Self { owner_indices, owners: limits, groups }
    }

    pub fn index_of(&self, owner: Owner) -> OwnerIndex {
        self.owner_indices[&owner]
    }

    /// Names a limit that the job would pass even if nothing else ran.
    pub fn bars_for_good(
        &self,
        owner: OwnerIndex,
        asked: &Amounts,
        limit: Time,
    ) -> Option<WaitReason> {
        let is_passed = |rule: &&Rule<GroupIndex>| match rule.limited {
            Limited::WallTime => limit.whole_secs() as u64 > rule.most,
            limited => amount(asked, 1, limited) > rule.most,
        };
        self.owners[owner].rules.iter().find(is_passed).map(Rule::reason)
    }

    /// Names a limit that the job would pass now. `shares` are its nodes, if they have been chosen.
    #[inline]
    pub fn bars(
        &self,
        owner: OwnerIndex,
        asked: &Amounts,
        shares: &[NodeShare],
    ) -> Option<WaitReason> {
        let is_passed = |rule: &&Rule<GroupIndex>| {
            let mut total = amount(asked, 1, rule.limited);
            if let Some(group) = rule.group {
                let group = &self.groups[group];
                total = total.saturating_add(amount(&group.held, group.jobs, rule.limited));
                if rule.limited == Limited::Nodes {
                    let is_held = |share: &&NodeShare| group.jobs_by_node.contains_key(&share.node);
                    total -= shares.iter().filter(is_held).count() as u64;
                }
            }
            total > rule.most
        };
        self.owners[owner].rules.iter().find(is_passed).map(Rule::reason)
    }

    pub fn take(&mut self, owner: OwnerIndex, shares: &[NodeShare]) {
        for &index in &self.owners[owner].groups {
            let group = &mut self.groups[index];
            group.jobs += 1;
            for share in shares {
                group.held.cpus += u64::from(share.cpus);
                group.held.memory_mib += share.memory_mib;
                group.held.gpus += u64::from(share.gpus.count_ones());
                *group.jobs_by_node.entry(share.node).or_default() += 1;
            }
            group.held.nodes = group.jobs_by_node.len() as u64;
        }
    }

    pub fn give_back(&mut self, owner: OwnerIndex, shares: &[NodeShare]) {
        for &index in &self.owners[owner].groups {
            let group = &mut self.groups[index];
            group.jobs -= 1;
            for share in shares {
                group.held.cpus -= u64::from(share.cpus);
                group.held.memory_mib -= share.memory_mib;
                group.held.gpus -= u64::from(share.gpus.count_ones());
                let jobs_there = group.jobs_by_node.entry(share.node).or_default();
                *jobs_there -= 1;
                if *jobs_there == 0 {
                    group.jobs_by_node.remove(&share.node);
                }
            }
            group.held.nodes = group.jobs_by_node.len() as u64;
        }
    }
}

fn amount(amounts: &Amounts, jobs: u64, limited: Limited) -> u64 {
    match limited {
        Limited::Jobs => jobs,
        Limited::Cpus => amounts.cpus,
        Limited::Memory => amounts.memory_mib,
        Limited::Nodes => amounts.nodes,
        Limited::Gpus => amounts.gpus,
        // A wall time is checked once, when the job is submitted.
        Limited::WallTime => 0,
    }
}
