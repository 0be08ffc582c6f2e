//! The QOS, and the tree of accounts and users.

use std::collections::BTreeMap;

use gridloom_base::Time;
use gridloom_cluster::{Association, AssociationIndex, Limits, Qos, QosIndex, Shares};

use super::scheduler::own_preempt_mode;
use crate::configuration::limits::MOST_ACCOUNT_LEVELS;
use crate::configuration::settings::{Settings, quoted};
use crate::configuration::{Configuration, NORMAL, ROOT};

/// Older versions print `Fairshare=parent` as this number.
const PARENT_AS_NUMBER: u32 = 0x7fff_ffff;

/// The names of the QOS, as the cluster lists them: `normal`, and then the others by name.
pub(super) struct QosOrder<'a> {
    configuration: &'a Configuration,
    names: Vec<&'a str>,
}

impl QosOrder<'_> {
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn position(&self, typed: &str) -> Option<QosIndex> {
        match self.configuration.qos_name(typed)? {
            NORMAL => Some(0),
            name => self.names[1..].binary_search(&name).ok().map(|index| index + 1),
        }
    }

    /// The positions are in ascending order. As in Slurm, a name that is no QOS's is passed over.
    pub fn positions<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<QosIndex> {
        let mut positions: Vec<_> = names.filter_map(|name| self.position(name)).collect();
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}

/// Each list has one item for each association.
#[derive(Default)]
pub(super) struct AssociationTree {
    pub associations: Vec<Association>,
    pub default_qos: Vec<QosIndex>,
    pub reported_usage: Vec<Option<f64>>,
}

impl Configuration {
    pub(super) fn qos_order(&self) -> QosOrder<'_> {
        let others = self.qos.keys().map(String::as_str).filter(|&name| name != NORMAL);
        QosOrder { configuration: self, names: [NORMAL].into_iter().chain(others).collect() }
    }

    pub(super) fn qos_list(&self, order: &QosOrder<'_>) -> Vec<Qos> {
        order.names.iter().map(|&name| qos_of(name, &self.qos[name], order)).collect()
    }

    /// Walks the tree depth first. Under each account come its users and then its accounts, each by name.
    pub(super) fn association_tree(&self, qos: &QosOrder<'_>) -> Result<AssociationTree, String> {
        let mut accounts_in: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for name in self.accounts.keys() {
            self.check_ancestry(name)?;
            if let Some(parent) = self.parent_of(name) {
                accounts_in.entry(parent).or_default().push(name);
            }
        }
        let mut users_in: BTreeMap<&str, Vec<(&str, &Settings)>> = BTreeMap::new();
        for (user, accounts) in &self.users {
            for (account, settings) in accounts {
                users_in.entry(account).or_default().push((user, settings));
            }
        }

        let mut tree = AssociationTree::default();
        let mut waiting = vec![(ROOT, None)];
        while let Some((account, parent)) = waiting.pop() {
            let index = tree.associations.len();
            tree.push(Association::new(account, None, parent), &self.accounts[account], qos);
            tree.reported_usage.push(None);
            for (user, settings) in users_in.remove(account).unwrap_or_default() {
                tree.push(Association::new(account, Some(user), Some(index)), settings, qos);
                let reported = self.reported_usage.get(&(user.into(), account.into()));
                // Usage that an edit has set is for the start of the run, and needs no working out.
                tree.reported_usage.push(reported.copied().filter(|_| !settings.has("RawUsage")));
            }
            let beneath = accounts_in.remove(account).unwrap_or_default();
            waiting.extend(beneath.into_iter().rev().map(|child| (child, Some(index))));
        }
        Ok(tree)
    }

    fn parent_of(&self, account: &str) -> Option<&str> {
        let settings = self.accounts.get(account).filter(|_| account != ROOT)?;
        Some(settings.text("Parent").unwrap_or(ROOT))
    }

    /// Fails unless the parents of an account lead to `root`.
    pub(in crate::configuration) fn check_ancestry(&self, account: &str) -> Result<(), String> {
        let ancestors = std::iter::successors(Some(account), |name| self.parent_of(name));
        if ancestors.take(MOST_ACCOUNT_LEVELS + 1).any(|name| name == ROOT) {
            return Ok(());
        }
        Err(format!(
            "the parents of the account {} go round in a circle, or pass the limit of {MOST_ACCOUNT_LEVELS} levels.",
            quoted(account)
        ))
    }

    pub(super) fn accounts_by_default(&self) -> BTreeMap<String, String> {
        let mut defaults = BTreeMap::new();
        for (user, accounts) in &self.users {
            let stated =
                self.default_accounts.get(user).filter(|name| accounts.contains_key(*name));
            if let Some(account) = stated.or_else(|| accounts.keys().next()) {
                defaults.insert(user.clone(), account.clone());
            }
        }
        defaults
    }
}

impl AssociationTree {
    fn push(&mut self, named: Association, settings: &Settings, qos: &QosOrder<'_>) {
        let parent: Option<AssociationIndex> = named.parent;
        let inherited_priority = parent.map_or(0, |parent| self.associations[parent].priority);
        let inherited_qos = parent.map_or(0, |parent| self.default_qos[parent]);
        let allowed = qos.positions(settings.list("QOS"));
        let only_qos = Some(&allowed).filter(|all| all.len() == 1).map(|all| all[0]);
        let default_qos = settings.text("DefaultQOS").and_then(|name| qos.position(name));
        self.default_qos.push(default_qos.or(only_qos).unwrap_or(inherited_qos));

        let shares = match settings.number("Fairshare") {
            Some(PARENT_AS_NUMBER) => Shares::Parent,
            Some(shares) => Shares::Own(shares),
            None if settings.has("Fairshare") => Shares::Parent,
            None => Shares::Own(1),
        };
        self.associations.push(Association {
            shares,
            priority: settings.number("Priority").unwrap_or(inherited_priority),
            usage: settings.number("RawUsage").filter(|_| named.user.is_some()).unwrap_or(0.0),
            group: limits(settings, "GrpJobs", "GrpTRES"),
            max_jobs: settings.number("MaxJobs"),
            per_job: settings.tres_limit("MaxTRES"),
            max_wall: settings.minutes("MaxWall"),
            ..named
        });
    }
}

fn qos_of(name: &str, settings: &Settings, order: &QosOrder<'_>) -> Qos {
    Qos {
        name: name.into(),
        priority: settings.number("Priority").unwrap_or(0),
        usage_factor: settings.number("UsageFactor").unwrap_or(1.0),
        group: limits(settings, "GrpJobs", "GrpTRES"),
        per_user: limits(settings, "MaxJobsPerUser", "MaxTRESPerUser"),
        per_account: limits(settings, "MaxJobsPerAccount", "MaxTRESPerAccount"),
        per_job: settings.tres_limit("MaxTRES"),
        max_wall: settings.minutes("MaxWall"),
        overrides_partition_qos: settings.lists("Flags", "OverPartQOS"),
        overrides_partition_time: settings.lists("Flags", "PartitionTimeLimit"),
        preempts: order.positions(settings.list("Preempt")),
        // For a QOS, `OFF` means the same as `CLUSTER`.
        preempt_mode: own_preempt_mode(settings).filter(|_| !settings.lists("PreemptMode", "OFF")),
        grace_time: settings.seconds("GraceTime").unwrap_or(Time::ZERO),
    }
}

fn limits(settings: &Settings, jobs_key: &str, tres_key: &str) -> Limits {
    Limits { jobs: settings.number(jobs_key), tres: settings.tres_limit(tres_key) }
}
