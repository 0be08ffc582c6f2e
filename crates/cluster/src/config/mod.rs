//! A cluster as its configuration and its accounting database describe it.
//!
//! Things refer to each other by their positions in the lists of [`Cluster`]. Each default is Slurm's own.

mod accounting;
mod machine;
mod scheduler;

pub use accounting::{Association, Limits, Qos, Shares, TresLimit};
pub use machine::{BillingWeights, Gpus, Node, Partition, Reservation};
pub use scheduler::{
    Multifactor, PreemptMode, PreemptType, Priority, SchedulerParameters, Selection, TresWeights,
};

/// A position in [`Cluster::nodes`].
pub type NodeIndex = usize;
/// A position in [`Cluster::partitions`].
pub type PartitionIndex = usize;
/// A position in [`Cluster::qos`].
pub type QosIndex = usize;
/// A position in [`Cluster::associations`].
pub type AssociationIndex = usize;
/// A position in [`Cluster::reservations`].
pub type ReservationIndex = usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cluster {
    /// The nodes are in Slurm's order, which is by name, with `n9` before `n10`.
    pub nodes: Vec<Node>,
    pub partitions: Vec<Partition>,
    pub qos: Vec<Qos>,
    /// The first is the account `root`, and each parent comes before its children.
    pub associations: Vec<Association>,
    pub reservations: Vec<Reservation>,
    pub priority: Priority,
    pub scheduler: SchedulerParameters,
    pub selection: Selection,
    pub preempt_type: PreemptType,
    /// What becomes of a preempted job, unless its partition or its QOS says otherwise.
    pub preempt_mode: PreemptMode,
    /// Whether `AccountingStorageEnforce` includes `limits`.
    pub enforces_limits: bool,
}

impl Cluster {
    /// A cluster with Slurm's defaults, whose one partition has all the nodes.
    pub fn of_nodes(nodes: Vec<Node>) -> Self {
        Self {
            partitions: vec![Partition::new("batch", (0..nodes.len()).collect())],
            nodes,
            qos: vec![Qos::new("normal")],
            associations: vec![Association::new("root", None, None)],
            enforces_limits: true,
            ..Self::default()
        }
    }
}
