//! A site's settings, in Slurm's own words.
//!
//! `load` reads them from files, `apply` edits them, `build` makes a cluster of them, and `instructions` writes what
//! has changed. `keys` says which keys there are, and what the model makes of each.

mod apply;
mod build;
mod built;
mod hardware;
mod hosts;
mod instructions;
pub(crate) mod keys;
mod limits;
mod load;
pub(crate) mod options;
pub(crate) mod settings;
mod tres;
pub(crate) mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use built::{Built, Instructions, JobDefaults, PartitionDefaults};
use gridloom_base::text::did_you_mean;
use gridloom_formats::slurm::Part;
use hosts::Members;
pub(crate) use load::OCCURRENCE_MARK;
use settings::{Settings, quoted};

use crate::edit::Subject;

/// Every cluster has this account, with a user of the same name.
const ROOT: &str = "root";
/// Every cluster has this QOS.
const NORMAL: &str = "normal";

#[derive(Clone, Debug)]
pub struct Configuration {
    globals: Settings,
    /// The nodes of one line share their settings.
    nodes: BTreeMap<String, Arc<Settings>>,
    partitions: Vec<NodeGroup>,
    reservations: Vec<NodeGroup>,
    qos: BTreeMap<String, Settings>,
    accounts: BTreeMap<String, Settings>,
    /// The settings of each user, in each of the user's accounts.
    users: BTreeMap<String, BTreeMap<String, Settings>>,
    default_accounts: BTreeMap<String, String>,
    /// The `RawUsage` that `sshare` gave for each user and account.
    reported_usage: BTreeMap<(String, String), f64>,
    /// The kinds of file that were given.
    parts: Vec<Part>,
    /// A command that failed leaves an empty file, so these are named.
    empty_files: BTreeSet<String>,
    /// The keys and options that edits have set. Another setting may keep one of them from having any effect.
    edited_keys: BTreeSet<(Subject, &'static str)>,
}

/// A partition or a reservation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct NodeGroup {
    name: String,
    members: Members,
    /// These are all its keys but `Nodes`.
    settings: Settings,
}

impl Default for Configuration {
    fn default() -> Self {
        let only = |name: &str| BTreeMap::from([(name.to_owned(), Settings::default())]);
        Self {
            globals: Settings::default(),
            nodes: BTreeMap::new(),
            partitions: Vec::new(),
            reservations: Vec::new(),
            qos: only(NORMAL),
            accounts: only(ROOT),
            users: BTreeMap::from([(ROOT.into(), only(ROOT))]),
            default_accounts: BTreeMap::new(),
            reported_usage: BTreeMap::new(),
            parts: Vec::new(),
            empty_files: BTreeSet::new(),
            edited_keys: BTreeSet::new(),
        }
    }
}

impl Configuration {
    pub fn has_nodes(&self) -> bool {
        !self.nodes.is_empty()
    }

    pub fn has_node(&self, name: &str) -> bool {
        self.nodes.contains_key(name)
    }

    pub fn has_partitions(&self) -> bool {
        !self.partitions.is_empty()
    }

    pub fn has_partition(&self, name: &str) -> bool {
        position_of(&self.partitions, name).is_some()
    }

    pub fn has_reservation(&self, name: &str) -> bool {
        position_of(&self.reservations, name).is_some()
    }

    pub fn has_account(&self, name: &str) -> bool {
        self.accounts.contains_key(name)
    }

    pub fn has_association(&self, user: &str, account: &str) -> bool {
        self.users.get(user).is_some_and(|accounts| accounts.contains_key(account))
    }

    /// Whether anything has been set for the whole cluster.
    pub fn has_scheduler_settings(&self) -> bool {
        !self.globals.is_empty()
    }

    /// Whether the files include the table of `sacctmgr show assoc`.
    pub fn has_associations(&self) -> bool {
        self.parts.contains(&Part::Associations)
    }

    /// Whether the files include the table of `sacctmgr show qos`.
    pub fn has_qos_table(&self) -> bool {
        self.parts.contains(&Part::Qos)
    }

    /// Whether limits hold. Slurm's default is that they do not, but only a whole slurm.conf can be said to want that.
    pub fn enforces_limits(&self) -> bool {
        const KEY: &str = "AccountingStorageEnforce";
        if self.globals.has(KEY) {
            return ["limits", "safe", "all", "2"].iter().any(|word| self.globals.lists(KEY, word));
        }
        !["ClusterName", "SlurmctldHost", "ControlMachine"].iter().any(|key| self.globals.has(key))
    }

    /// The name under which a QOS is kept. Slurm keeps it in lower case, and takes it in any.
    fn qos_name(&self, typed: &str) -> Option<&str> {
        let exact = self.qos.get_key_value(typed);
        exact
            .or_else(|| self.qos.get_key_value(&typed.to_lowercase()))
            .map(|(name, _)| name.as_str())
    }

    fn require_qos(&self, name: &str) -> Result<&str, String> {
        self.qos_name(name).ok_or_else(|| unknown("QOS", name, self.qos.keys()))
    }

    fn require_node(&self, name: &str) -> Result<&Arc<Settings>, String> {
        self.nodes.get(name).ok_or_else(|| unknown("node", name, self.nodes.keys()))
    }

    fn require_partition(&self, name: &str) -> Result<usize, String> {
        let names = self.partitions.iter().map(|partition| &partition.name);
        position_of(&self.partitions, name).ok_or_else(|| unknown("partition", name, names))
    }

    /// Sets one key of a partition, but not `Nodes`.
    fn set_in_partition(&mut self, index: usize, key: &'static str, value: &str) {
        if key == "Default" && value == "YES" {
            for partition in &mut self.partitions {
                partition.settings.remove(key);
            }
        }
        let settings = &mut self.partitions[index].settings;
        if key == "Priority" {
            // This old key stands for the two that replaced it.
            settings.set("PriorityJobFactor", value);
            settings.set("PriorityTier", value);
        } else {
            settings.set(key, value);
        }
    }
}

fn position_of(groups: &[NodeGroup], name: &str) -> Option<usize> {
    groups.iter().position(|group| group.name == name)
}

/// Finds a partition or a reservation, or adds an empty one if there are fewer than `most`.
fn find_or_add(
    groups: &mut Vec<NodeGroup>,
    name: &str,
    most: usize,
    things: &str,
) -> Result<usize, String> {
    if let Some(index) = position_of(groups, name) {
        return Ok(index);
    }
    if name.is_empty() {
        return Err("the name is missing.".into());
    }
    limits::check(groups.len() + 1, most, things)?;
    groups.push(NodeGroup { name: name.into(), ..NodeGroup::default() });
    Ok(groups.len() - 1)
}

/// Says that there is no such thing, and which one may have been meant.
fn unknown<'a>(thing: &str, name: &str, names: impl Iterator<Item = &'a String>) -> String {
    let hint = did_you_mean(name, names.map(String::as_str));
    format!("there is no {thing} {}.{hint}", quoted(name))
}
