//! Makes the engine's cluster of a configuration.

mod accounting;
mod idle;
mod machine;
mod remarks;
mod scheduler;

use gridloom_cluster::Cluster;
use gridloom_formats::slurm::DumpClock;
pub(super) use machine::{check_reservation_times, reserved_times_meet};

use super::{Built, Configuration, JobDefaults};
use crate::SiteError;

impl Configuration {
    /// The clock turns the dates of reservations into times.
    pub fn build(&self, clock: &DumpClock) -> Result<Built, SiteError> {
        self.try_build(clock).map_err(SiteError::Whole)
    }

    fn try_build(&self, clock: &DumpClock) -> Result<Built, String> {
        let qos_order = self.qos_order();
        let machine = self.machine(&qos_order, clock)?;
        let tree = self.association_tree(&qos_order)?;
        let defaults = JobDefaults {
            partition: self.partitions.iter().position(|one| one.settings.is_yes("Default")),
            partitions: machine.defaults,
            qos: tree.default_qos,
            accounts: self.accounts_by_default(),
            can_requeue: self.globals.text("JobRequeue") != Some("0"),
        };
        let cluster = Cluster {
            nodes: machine.nodes,
            partitions: machine.partitions,
            reservations: machine.reservations,
            qos: self.qos_list(&qos_order),
            associations: tree.associations,
            priority: self.priority(),
            scheduler: self.scheduler_parameters(),
            selection: self.selection(),
            preempt_type: self.preempt_type(),
            preempt_mode: self.preempt_mode(),
            enforces_limits: self.enforces_limits(),
        };
        Ok(Built {
            not_modelled: self.not_modelled(&cluster),
            assumptions: self.assumptions(),
            reported_usage: tree.reported_usage,
            cluster,
            defaults,
        })
    }
}
