//! Which limits apply to a job. For each kind of limit, the first to set it wins: the partition's QOS, the job's QOS,
//! the user, and then the accounts upwards.

use crate::{
    AssociationIndex, Cluster, LimitScope, Limited, Limits, PartitionIndex, QosIndex, TresLimit,
    WaitReason,
};

/// A set of running jobs whose use is limited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Group<'a> {
    Qos(QosIndex),
    QosAccount(QosIndex, &'a str),
    QosUser(QosIndex, Option<&'a str>),
    Association(AssociationIndex),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rule<G> {
    /// A limit on each single job has no group.
    pub group: Option<G>,
    pub scope: LimitScope,
    pub limited: Limited,
    /// A wall time is in seconds, and memory in MiB.
    pub most: u64,
}

impl<G> Rule<G> {
    pub fn reason(&self) -> WaitReason {
        WaitReason::Limit(self.scope, self.limited)
    }
}

/// Whose job it is, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Owner {
    pub association: AssociationIndex,
    pub qos: QosIndex,
    pub partition: PartitionIndex,
}

impl Owner {
    /// The QOS whose limits apply, with the one that wins first.
    fn qos_in_order(self, cluster: &Cluster) -> Vec<QosIndex> {
        match cluster.partitions[self.partition].qos {
            Some(other) if other == self.qos => vec![self.qos],
            Some(other) if cluster.qos[self.qos].overrides_partition_qos => vec![self.qos, other],
            Some(other) => vec![other, self.qos],
            None => vec![self.qos],
        }
    }

    fn associations_upwards(self, cluster: &Cluster) -> impl Iterator<Item = AssociationIndex> {
        std::iter::successors(Some(self.association), |&index| cluster.associations[index].parent)
    }

    /// Every group in which the job counts, even where another's limit wins.
    pub(super) fn groups(self, cluster: &Cluster) -> Vec<Group<'_>> {
        let association = &cluster.associations[self.association];
        let mut groups = Vec::new();
        for qos in self.qos_in_order(cluster) {
            groups.push(Group::Qos(qos));
            groups.push(Group::QosAccount(qos, &association.account));
            groups.push(Group::QosUser(qos, association.user.as_deref()));
        }
        groups.extend(self.associations_upwards(cluster).map(Group::Association));
        groups
    }

    pub(super) fn rules(self, cluster: &Cluster) -> Vec<Rule<Group<'_>>> {
        let own = &cluster.associations[self.association];
        let mut rules = Vec::new();
        for index in self.qos_in_order(cluster) {
            let qos = &cluster.qos[index];
            let mut own_rules = Vec::new();
            let account = Group::QosAccount(index, &own.account);
            let user = Group::QosUser(index, own.user.as_deref());
            add(&mut own_rules, Some(Group::Qos(index)), LimitScope::QosGroup, qos.group);
            add(&mut own_rules, Some(account), LimitScope::QosPerAccount, qos.per_account);
            add(&mut own_rules, Some(user), LimitScope::QosPerUser, qos.per_user);
            add_per_job(&mut own_rules, LimitScope::QosPerJob, qos.per_job, qos.max_wall);
            add_unless_overridden(&mut rules, own_rules);
        }
        for index in self.associations_upwards(cluster) {
            let association = &cluster.associations[index];
            let mut own_rules = Vec::new();
            let group = Some(Group::Association(index));
            add(&mut own_rules, group, LimitScope::AssociationGroup, association.group);
            let user = Some(Group::Association(self.association));
            let max_jobs = Limits { jobs: association.max_jobs, tres: TresLimit::default() };
            let scope = LimitScope::Association;
            add(&mut own_rules, user, scope, max_jobs);
            add_per_job(&mut own_rules, scope, association.per_job, association.max_wall);
            add_unless_overridden(&mut rules, own_rules);
        }
        rules
    }
}

fn add<G: Copy>(rules: &mut Vec<Rule<G>>, group: Option<G>, scope: LimitScope, limits: Limits) {
    let kinds = [
        (Limited::Jobs, limits.jobs.map(u64::from)),
        (Limited::Cpus, limits.tres.cpus),
        (Limited::Memory, limits.tres.memory_mib),
        (Limited::Nodes, limits.tres.nodes),
        (Limited::Gpus, limits.tres.gpus),
    ];
    for (limited, most) in kinds {
        if let Some(most) = most {
            rules.push(Rule { group, scope, limited, most });
        }
    }
}

fn add_per_job<G: Copy>(
    rules: &mut Vec<Rule<G>>,
    scope: LimitScope,
    tres: TresLimit,
    max_wall: Option<gridloom_base::Time>,
) {
    add(rules, None, scope, Limits { jobs: None, tres });
    if let Some(max_wall) = max_wall {
        let most = max_wall.whole_secs().max(0) as u64;
        rules.push(Rule { group: None, scope, limited: Limited::WallTime, most });
    }
}

fn add_unless_overridden<G>(rules: &mut Vec<Rule<G>>, mut later: Vec<Rule<G>>) {
    later.retain(|rule| !rules.iter().any(|earlier| overrides(earlier, rule)));
    rules.append(&mut later);
}

fn overrides<G>(earlier: &Rule<G>, later: &Rule<G>) -> bool {
    if earlier.limited != later.limited {
        return false;
    }
    match later.scope {
        // Each account's joint limit holds beside those of the accounts below it.
        LimitScope::AssociationGroup => earlier.scope == LimitScope::QosGroup,
        LimitScope::Association if later.limited == Limited::Jobs => {
            matches!(earlier.scope, LimitScope::QosPerUser | LimitScope::Association)
        }
        LimitScope::Association => {
            matches!(earlier.scope, LimitScope::QosPerJob | LimitScope::Association)
        }
        LimitScope::QosGroup
        | LimitScope::QosPerAccount
        | LimitScope::QosPerUser
        | LimitScope::QosPerJob => earlier.scope == later.scope,
    }
}
