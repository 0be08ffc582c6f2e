//! Finds the things that a dump names among those of a cluster.

use gridloom_base::Time;
use gridloom_cluster::{AssociationIndex, NodeIndex, PartitionIndex, QosIndex, ReservationIndex};
use gridloom_schedule::recorded::hostlist;
use gridloom_schema::limits::MAX_NODE_USES;
use rustc_hash::FxHashMap;

use super::log::Job;
use crate::Built;
use crate::configuration::OCCURRENCE_MARK;

/// These stand in where a dump names no user, and where nothing gives a user an account.
const NO_USER: &str = "nobody";
const NO_ACCOUNT: &str = "default";

pub(crate) struct Names<'a> {
    built: &'a Built,
    partitions: FxHashMap<&'a str, PartitionIndex>,
    qos: FxHashMap<&'a str, QosIndex>,
    /// Each name has one reservation for each time that it recurs.
    reservations: FxHashMap<&'a str, Vec<ReservationIndex>>,
    /// The key is a user and an account.
    associations: FxHashMap<(&'a str, &'a str), AssociationIndex>,
    nodes: FxHashMap<&'a str, NodeIndex>,
    node_lists: FxHashMap<&'a str, Vec<NodeIndex>>,
    expander: Expander,
}

fn positions<'a>(names: impl Iterator<Item = &'a String>) -> FxHashMap<&'a str, usize> {
    names.map(String::as_str).zip(0..).collect()
}

impl<'a> Names<'a> {
    pub fn new(built: &'a Built) -> Self {
        let cluster = &built.cluster;
        let mut associations = FxHashMap::default();
        for (index, association) in cluster.associations.iter().enumerate() {
            if let Some(user) = &association.user {
                associations.entry((user.as_str(), association.account.as_str())).or_insert(index);
            }
        }
        let mut reservations: FxHashMap<&str, Vec<ReservationIndex>> = FxHashMap::default();
        for (index, reservation) in cluster.reservations.iter().enumerate() {
            let name = reservation.name.split(OCCURRENCE_MARK).next().unwrap_or_default();
            reservations.entry(name).or_default().push(index);
        }
        Self {
            built,
            partitions: positions(cluster.partitions.iter().map(|partition| &partition.name)),
            qos: positions(cluster.qos.iter().map(|qos| &qos.name)),
            reservations,
            associations,
            nodes: positions(cluster.nodes.iter().map(|node| &node.name)),
            node_lists: FxHashMap::default(),
            expander: Expander::default(),
        }
    }

    pub fn partition(&self, name: &str) -> Option<PartitionIndex> {
        self.partitions.get(name).copied()
    }

    /// Slurm's database keeps names in lower case, however they were typed.
    pub fn qos(&self, name: &str) -> Option<QosIndex> {
        self.qos.get(name).or_else(|| self.qos.get(&*name.to_lowercase())).copied()
    }

    /// Of a reservation that recurs, this is the first time that was not over at `submit`.
    pub fn reservation(&self, name: &str, submit: Time) -> Option<ReservationIndex> {
        let end_of = |index: ReservationIndex| self.built.cluster.reservations[index].during.end;
        let occurrences = self.reservations.get(name)?.iter().copied();
        occurrences.min_by_key(|&index| (end_of(index) <= submit, end_of(index)))
    }

    pub fn user_and_account(&self, job: &Job<'a>) -> (&'a str, &'a str) {
        let user = if job.last.user.is_empty() { NO_USER } else { &job.last.user };
        let account = job.label(&job.last.account, |line| line.account);
        if !account.is_empty() {
            return (user, account);
        }
        (user, self.built.defaults.accounts.get(user).map_or(NO_ACCOUNT, String::as_str))
    }

    pub fn association(&self, user: &str, account: &str) -> Option<AssociationIndex> {
        let find = |user: &str, account: &str| self.associations.get(&(user, account)).copied();
        find(user, account)
            .or_else(|| find(user, &account.to_lowercase()))
            .or_else(|| find(&user.to_lowercase(), &account.to_lowercase()))
    }

    /// The nodes of a list that the cluster has, in ascending order.
    pub fn nodes(&mut self, list: &'a str) -> &[NodeIndex] {
        self.node_lists.entry(list).or_insert_with(|| {
            let names = self.expander.expand(list);
            let known = names.iter().filter_map(|name| self.nodes.get(name.as_str()).copied());
            let mut nodes: Vec<NodeIndex> = known.collect();
            nodes.sort_unstable();
            nodes.dedup();
            nodes
        })
    }
}

/// Expands lists of nodes. A short text can name very many, so past a limit in all they count as unknown.
#[derive(Default)]
pub(crate) struct Expander {
    names_given: usize,
}

impl Expander {
    pub fn expand(&mut self, list: &str) -> Vec<String> {
        if self.names_given > MAX_NODE_USES {
            return Vec::new();
        }
        let hosts = hostlist::expand(list).unwrap_or_default();
        self.names_given += hosts.len();
        hosts.into_iter().map(|host| host.name).collect()
    }
}
