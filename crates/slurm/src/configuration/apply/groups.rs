//! Adds, changes and removes partitions and reservations.

use super::with_advice_to_add;
use crate::Edit;
use crate::configuration::build::check_reservation_times;
use crate::configuration::hosts::{self, Members};
use crate::configuration::keys::{PARTITION, RESERVATION};
use crate::configuration::limits::{MOST_PARTITIONS, MOST_RESERVATIONS};
use crate::configuration::settings::{is_among, items};
use crate::configuration::{Configuration, find_or_add, position_of, unknown};
use crate::edit::{Change, Operator, Verb};

impl Configuration {
    pub(super) fn edit_partition(&mut self, edit: &Edit) -> Result<(), String> {
        for name in items(&edit.names) {
            let index = match edit.verb {
                Verb::Change => self.require_partition(name).map_err(with_advice_to_add)?,
                Verb::Add => {
                    find_or_add(&mut self.partitions, name, MOST_PARTITIONS, "partitions")?
                }
                Verb::Delete => {
                    return Err("its jobs would have nowhere to go. Set State=DOWN instead.".into());
                }
            };
            for change in &edit.changes {
                self.change_partition(index, change)?;
            }
        }
        Ok(())
    }

    fn change_partition(&mut self, index: usize, change: &Change) -> Result<(), String> {
        if change.key == "Nodes" {
            let members = std::mem::take(&mut self.partitions[index].members);
            self.partitions[index].members = self.changed_members(members, change)?;
            return Ok(());
        }
        if is_among(change.key, "QOS AllowQos DenyQos") && change.operator != Operator::Reduce {
            for name in items(&change.value).filter(|name| !is_among(name, "ALL")) {
                self.require_qos(name)?;
            }
        }
        let value = change.new_value(&self.partitions[index].settings, &PARTITION);
        self.set_in_partition(index, change.key, &value);
        Ok(())
    }

    fn changed_members(&self, mut members: Members, change: &Change) -> Result<Members, String> {
        if is_among(&change.value, "ALL") {
            let is_emptied = change.operator == Operator::Reduce;
            return Ok(if is_emptied { Members::default() } else { Members::All });
        }
        let names = hosts::expand(&change.value)?;
        names.iter().try_for_each(|name| self.require_node(name).map(drop))?;
        match change.operator {
            Operator::Set => members = Members::Named(names.into_iter().collect()),
            Operator::Extend => names.iter().for_each(|name| members.insert(name)),
            Operator::Reduce => members.remove(&names, self.nodes.keys()),
        }
        Ok(members)
    }

    /// A reservation is made without `add`, as a line that makes one cannot be taken for a slip in a name.
    pub(super) fn edit_reservation(&mut self, edit: &Edit) -> Result<(), String> {
        let known = position_of(&self.reservations, &edit.names);
        let not_known =
            || unknown("reservation", &edit.names, self.reservations.iter().map(|one| &one.name));
        if edit.verb == Verb::Delete {
            let index = known.ok_or_else(not_known)?;
            self.reservations.remove(index);
            return Ok(());
        }
        let has_nodes = edit.value("Nodes").or(edit.value("PartitionName")).is_some();
        if known.is_none() && !(has_nodes && edit.value("StartTime").is_some()) {
            return Err(format!("{} A new one needs StartTime, Duration and Nodes.", not_known()));
        }

        let mut reservation =
            known.map(|index| self.reservations[index].clone()).unwrap_or_default();
        reservation.name.clone_from(&edit.names);
        if let Some(partition) = edit.value("PartitionName").filter(|name| !name.is_empty()) {
            self.require_partition(partition)?;
            reservation.members = Members::All;
        }
        for change in &edit.changes {
            if change.key == "Nodes" {
                reservation.members = self.changed_members(reservation.members, change)?;
            } else {
                change.apply_to(&mut reservation.settings, &RESERVATION);
            }
        }
        check_reservation_times(&reservation.settings)?;
        let index =
            find_or_add(&mut self.reservations, &edit.names, MOST_RESERVATIONS, "reservations")?;
        self.reservations[index] = reservation;
        Ok(())
    }
}
