//! What `scontrol show` prints.

use std::sync::Arc;

use super::{Loader, Located};
use crate::SiteError;
use crate::configuration::hosts::Members;
use crate::configuration::keys::{GLOBAL, NODE, PARTITION, RESERVATION, Vocabulary, is_neutral};
use crate::configuration::limits::{self, MOST_NODES, MOST_PARTITIONS, MOST_RESERVATIONS};
use crate::configuration::settings::{Settings, is_among, items};
use crate::configuration::{find_or_add, hardware};

impl Loader {
    pub(super) fn read_shown_config(&mut self, lines: &[Located<'_>]) -> Result<(), SiteError> {
        for &line in lines {
            for (key, value) in with_job_defaults(line, &GLOBAL)? {
                self.configuration.globals.set(key, value);
            }
        }
        Ok(())
    }

    pub(super) fn read_shown_nodes(&mut self, records: &[Located<'_>]) -> Result<(), SiteError> {
        for &record in records {
            let name = &record.first().value;
            let known = self.configuration.nodes.get(name);
            let mut settings = known.map(|known| Settings::clone(known)).unwrap_or_default();
            read_shown_node(record, &mut settings)?;
            self.keep_shown_node(name, settings).map_err(|problem| record.error(problem))?;
        }
        Ok(())
    }

    fn keep_shown_node(&mut self, name: &str, settings: Settings) -> Result<(), String> {
        hardware::node_of(&settings)?;
        let settings = Arc::new(settings);
        for name in self.expand(name)? {
            self.configuration.nodes.insert(name, Arc::clone(&settings));
        }
        limits::check(self.configuration.nodes.len(), MOST_NODES, "nodes")
    }

    pub(super) fn read_shown_partitions(
        &mut self,
        records: &[Located<'_>],
    ) -> Result<(), SiteError> {
        for &record in records {
            let settings = with_job_defaults(record, &PARTITION)?;
            self.keep_shown_partition(&record.first().value, settings)
                .map_err(|problem| record.error(problem))?;
        }
        Ok(())
    }

    fn keep_shown_partition(
        &mut self,
        name: &str,
        settings: Vec<(&'static str, String)>,
    ) -> Result<(), String> {
        let partitions = &mut self.configuration.partitions;
        let index = find_or_add(partitions, name, MOST_PARTITIONS, "partitions")?;
        let has_all_nodes = partitions[index].members == Members::All;
        for (key, value) in settings {
            let value = if self.is_partition_default(key, &value) { "" } else { &value };
            self.set_in_partition(index, key, value)?;
        }
        // `scontrol` spells out the `Nodes=ALL` of slurm.conf, which should still take in new nodes.
        let members = &mut self.configuration.partitions[index].members;
        if has_all_nodes && self.configuration.nodes.keys().all(|node| members.contains(node)) {
            *members = Members::All;
        }
        Ok(())
    }

    /// `scontrol` shows every key. Those that say nothing are not kept, so that a partition follows the cluster.
    fn is_partition_default(&self, key: &str, value: &str) -> bool {
        match key {
            "Nodes" => false,
            "Priority" | "PriorityJobFactor" | "PriorityTier" => value == "1",
            "PreemptMode" => {
                let of_cluster = self.configuration.globals.text(key).unwrap_or("OFF");
                value.eq_ignore_ascii_case(of_cluster)
            }
            "QOS" => value.is_empty(),
            "State" => value == "UP",
            _ => is_neutral(value),
        }
    }

    pub(super) fn read_reservations(&mut self, records: &[Located<'_>]) -> Result<(), SiteError> {
        for &record in records {
            let mut settings = Settings::default();
            for (key, value) in record.printed(&RESERVATION)? {
                settings.set(key, value);
            }
            self.keep_reservation(&record.first().value, settings)
                .map_err(|problem| record.error(problem))?;
        }
        Ok(())
    }

    pub(super) fn keep_reservation(
        &mut self,
        name: &str,
        mut settings: Settings,
    ) -> Result<(), String> {
        crate::configuration::build::check_reservation_times(&settings)?;
        let list = settings.remove("Nodes").unwrap_or_default();
        let mut members = self.members(&list)?;
        if settings.lists("Flags", "ALL_NODES") && !settings.has("PartitionName") {
            members = Members::All;
        }
        let reservations = &mut self.configuration.reservations;
        let index = find_or_add(reservations, name, MOST_RESERVATIONS, "reservations")?;
        reservations[index].members = members;
        reservations[index].settings = settings;
        Ok(())
    }
}

/// `scontrol` shows `DefCpuPerGPU` and `DefMemPerGPU` as items of `JobDefaults`.
fn with_job_defaults(
    record: Located<'_>,
    keys: &Vocabulary,
) -> Result<Vec<(&'static str, String)>, SiteError> {
    let mut settings = record.printed(keys)?;
    let defaults = items(record.entry.value("JobDefaults").unwrap_or_default());
    for (name, value) in defaults.filter_map(|item| item.split_once('=')) {
        if let Some(key) = keys.find(name) {
            settings.push((key.name, key.read(value).map_err(|problem| record.error(problem))?));
        }
    }
    Ok(settings)
}

fn read_shown_node(record: Located<'_>, settings: &mut Settings) -> Result<(), SiteError> {
    for (key, value) in record.printed(&NODE)? {
        match key {
            // Most of a node's state passes with its jobs. Only being out of service lasts.
            "State" if hardware::is_out_of_service(&value) => settings.set(key, "DOWN"),
            "State" => settings.set(key, ""),
            "Boards" | "Weight" if value == "1" => settings.set(key, ""),
            _ if is_among(key, NODE.harmless) => {}
            _ => settings.set(key, value),
        }
    }
    for (shown_key, key) in [("CPUTot", "CPUs"), ("AvailableFeatures", "Features")] {
        if let Some(field) = record.entry.field(shown_key) {
            let value = NODE.require(key).and_then(|key| key.read_printed(&field.value));
            settings.set(key, value.map_err(|problem| record.error_in(field, problem))?);
        }
    }
    Ok(())
}
