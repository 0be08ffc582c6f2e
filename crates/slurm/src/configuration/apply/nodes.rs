//! Adds, changes and removes nodes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::Edit;
use crate::configuration::hardware::{self, LAYOUT_KEYS};
use crate::configuration::hosts::{self, Members};
use crate::configuration::keys::NODE;
use crate::configuration::limits::{self, MOST_NODES};
use crate::configuration::settings::{Settings, is_among, items, quoted};
use crate::configuration::{Configuration, unknown};
use crate::edit::{Operator, Verb};

/// A new node does not copy these from the node that it is like.
const OWN_KEYS: [&str; 6] = ["State", "Reason", "NodeAddr", "NodeHostname", "BcastAddr", "Port"];

impl Configuration {
    pub(super) fn edit_nodes(&mut self, edit: &Edit) -> Result<(), String> {
        if is_among(&edit.names, "DEFAULT") {
            return Err(
                "DEFAULT has a meaning only in slurm.conf. Name the nodes, or write ALL.".into()
            );
        }
        let names = if is_among(&edit.names, "ALL") {
            self.nodes.keys().cloned().collect()
        } else {
            hosts::expand(&edit.names)?
        };
        if edit.verb == Verb::Delete {
            return self.delete_nodes(&names);
        }
        let (known, new): (Vec<_>, Vec<_>) = names.iter().partition(|name| self.has_node(name));
        limits::check(self.nodes.len() + new.len(), MOST_NODES, "nodes")?;
        let changes_nothing = edit.changes.iter().all(|change| change.key == "Like");
        if let Some(name) = known.first().filter(|_| changes_nothing) {
            return Err(format!(
                "the node {} exists, and the line changes nothing in it.",
                quoted(name)
            ));
        }

        let mut by_prefix: BTreeMap<&str, Vec<&String>> = BTreeMap::new();
        for name in new {
            by_prefix.entry(hosts::prefix(name)).or_default().push(name);
        }
        for alike in by_prefix.values() {
            self.add_nodes(alike, edit)?;
        }
        for name in known {
            let changed = changed_node(&self.nodes[name], edit)?;
            self.nodes.insert(name.clone(), Arc::new(changed));
        }
        self.move_between_partitions(&names, edit)
    }

    fn delete_nodes(&mut self, names: &[String]) -> Result<(), String> {
        names.iter().try_for_each(|name| self.require_node(name).map(drop))?;
        for name in names {
            self.nodes.remove(name);
        }
        let deleted: BTreeSet<&String> = names.iter().collect();
        for group in self.partitions.iter_mut().chain(&mut self.reservations) {
            if let Members::Named(members) = &mut group.members {
                members.retain(|member| !deleted.contains(member));
            }
        }
        Ok(())
    }

    /// Adds nodes whose names differ only in their numbers.
    fn add_nodes(&mut self, names: &[&String], edit: &Edit) -> Result<(), String> {
        let has = |key| edit.value(key).is_some();
        let gives_cpus = has("CPUs") || LAYOUT_KEYS.into_iter().any(has);
        let model = match edit.value("Like") {
            Some(name) => self.require_node(name).map(|_| Some(name.to_owned()))?,
            None => self.namesake(names[0]),
        };
        // `NodeName=n70 State=DOWN` is far more likely a slip than a wish for a new node that is down.
        let is_slip = has("State") && !gives_cpus && !has("Like") && edit.verb != Verb::Add;
        if is_slip || (model.is_none() && !gives_cpus) {
            let problem = unknown("node", names[0], self.nodes.keys());
            return Err(format!(
                "{problem} To add it, give its CPUs and RealMemory, or Like=NODE."
            ));
        }

        // A line that gives both the CPUs and the memory describes the whole node, as it would in slurm.conf.
        let is_complete = gives_cpus && has("RealMemory") && !has("Like");
        // With `add`, such a line takes nothing at all from other nodes, not even their partitions.
        let model = model.filter(|_| !is_complete || edit.verb != Verb::Add);
        let copied = model.as_ref().filter(|_| !is_complete).map(|name| &*self.nodes[name]);
        let mut settings = copied.cloned().unwrap_or_default();
        for key in OWN_KEYS {
            settings.remove(key);
        }
        let settings = Arc::new(changed_node(&settings, edit)?);
        for &name in names {
            self.nodes.insert(name.clone(), Arc::clone(&settings));
        }

        let sets_partitions =
            edit.changes.iter().any(|c| c.key == "Partitions" && c.operator == Operator::Set);
        if let Some(model) = model.filter(|_| !sets_partitions) {
            for partition in self.partitions.iter_mut().filter(|one| one.members.contains(&model)) {
                names.iter().for_each(|name| partition.members.insert(name));
            }
        }
        Ok(())
    }

    /// The last node whose name differs from this one only in its number.
    fn namesake(&self, name: &str) -> Option<String> {
        let prefix = hosts::prefix(name);
        // In the order of bytes, a colon comes right after the digits.
        let numbered = self.nodes.range(format!("{prefix}0")..format!("{prefix}:"));
        let namesakes = numbered.map(|(name, _)| name).filter(|name| hosts::prefix(name) == prefix);
        namesakes.max_by_key(|name| (name.len(), *name)).cloned()
    }

    /// `Partitions=` names all the partitions that the nodes are then in.
    fn move_between_partitions(&mut self, names: &[String], edit: &Edit) -> Result<(), String> {
        for change in edit.changes.iter().filter(|change| change.key == "Partitions") {
            let named = items(&change.value).map(|name| self.require_partition(name));
            let named: Vec<usize> = named.collect::<Result<_, _>>()?;
            for (index, partition) in self.partitions.iter_mut().enumerate() {
                let members = &mut partition.members;
                match (change.operator, named.contains(&index)) {
                    (Operator::Set | Operator::Extend, true) => {
                        names.iter().for_each(|name| members.insert(name));
                    }
                    (Operator::Set, false) | (Operator::Reduce, true) => {
                        members.remove(names, self.nodes.keys());
                    }
                    (Operator::Extend | Operator::Reduce, false) => {}
                }
            }
        }
        Ok(())
    }
}

fn changed_node(old: &Settings, edit: &Edit) -> Result<Settings, String> {
    let mut node = old.clone();
    for change in edit.changes.iter().filter(|change| NODE.find(change.key).is_some()) {
        change.apply_to(&mut node, &NODE);
    }
    if edit.value("State").is_some_and(|state| is_among(state, "IDLE UP RESUME UNDRAIN")) {
        node.remove("State");
        node.remove("Reason");
    }
    // The number of CPUs and their layout must agree, so the one that the edit leaves out gives way.
    let sets_layout = LAYOUT_KEYS.iter().any(|key| edit.value(key).is_some());
    let sets_cpus = edit.value("CPUs").is_some();
    if sets_layout && !sets_cpus {
        node.remove("CPUs");
    }
    let is_new_count = node.text("CPUs") != old.text("CPUs");
    if sets_cpus
        && !sets_layout
        && is_new_count
        && node.number("CPUs") != Some(hardware::threads(old))
    {
        let keeps_threads = hardware::cpus_per_core(old) > 1;
        for key in LAYOUT_KEYS.into_iter().filter(|&key| key != "ThreadsPerCore" || !keeps_threads)
        {
            node.remove(key);
        }
    }
    hardware::node_of(&node)?;
    Ok(node)
}
