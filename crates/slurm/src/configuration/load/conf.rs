//! The lines of slurm.conf.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridloom_base::text::did_you_mean;

use super::{Loader, Located};
use crate::SiteError;
use crate::configuration::hosts::{self, Members};
use crate::configuration::keys::{GLOBAL, NODE, PARTITION};
use crate::configuration::limits::{self, MOST_NODES, MOST_PARTITIONS};
use crate::configuration::settings::{Settings, is_among, quoted};
use crate::configuration::{find_or_add, hardware};

/// A line that begins with one of these describes the thing that it names.
const SUBJECTS: &str = "NodeName PartitionName NodeSet DownNodes FrontendName";

impl Loader {
    pub(super) fn read_conf_globals_and_nodes(
        &mut self,
        lines: &[Located<'_>],
    ) -> Result<(), SiteError> {
        let mut defaults = Settings::default();
        for &line in lines {
            if line.first().is("NodeName") {
                self.read_node_line(line, &mut defaults)?;
            } else if !is_among(&line.first().key, SUBJECTS) {
                self.read_globals(line)?;
            }
        }
        for &line in lines.iter().filter(|line| line.first().is("DownNodes")) {
            self.read_down_nodes(line)?;
        }
        Ok(())
    }

    fn read_globals(&mut self, line: Located<'_>) -> Result<(), SiteError> {
        let first = &line.first().key;
        if GLOBAL.find(first).is_none() {
            let hint = did_you_mean(first, GLOBAL.names().chain(SUBJECTS.split(' ')));
            let is_continuation = NODE.find(first).or(PARTITION.find(first)).is_some();
            let hint =
                if is_continuation { " Should the line above end with a \\?" } else { &hint };
            return Err(
                line.error(format!("{} is not a setting of slurm.conf.{hint}", quoted(first)))
            );
        }
        for field in &line.entry.fields {
            let (key, value) = line.typed(field, &GLOBAL)?;
            self.configuration.globals.set(key, value);
        }
        Ok(())
    }

    /// A `DEFAULT` line adds to the defaults, which hold for the lines below it.
    fn read_node_line(
        &mut self,
        line: Located<'_>,
        defaults: &mut Settings,
    ) -> Result<(), SiteError> {
        let mut settings = defaults.clone();
        for field in &line.entry.fields[1..] {
            let (key, value) = line.typed(field, &NODE)?;
            settings.set(key, value);
        }
        let names = &line.first().value;
        if is_among(names, "DEFAULT") {
            *defaults = settings;
            return Ok(());
        }
        self.define_nodes(names, settings).map_err(|problem| line.error(problem))
    }

    fn define_nodes(&mut self, list: &str, mut settings: Settings) -> Result<(), String> {
        let names = self.expand(list)?;
        if names.is_empty() {
            return Err("the name is missing.".into());
        }
        let addresses = self.take_addresses(&mut settings, names.len())?;
        hardware::node_of(&settings)?;
        let shared = Arc::new(settings);
        let nodes = &mut self.configuration.nodes;
        for (index, name) in names.into_iter().enumerate() {
            if nodes.contains_key(&name) {
                return Err(format!("the node {} is defined a second time.", quoted(&name)));
            }
            let mut node = Arc::clone(&shared);
            for (key, list) in &addresses {
                Arc::make_mut(&mut node).set(key, list[index].as_str());
            }
            nodes.insert(name, node);
        }
        limits::check(nodes.len(), MOST_NODES, "nodes")
    }

    /// Takes out each list that has one address for each node, so that a line written for one node gets its own.
    fn take_addresses(
        &mut self,
        settings: &mut Settings,
        nodes: usize,
    ) -> Result<Vec<(&'static str, Vec<String>)>, String> {
        let mut lists = Vec::new();
        for key in ["NodeAddr", "NodeHostname", "BcastAddr"] {
            let list =
                settings.text(key).and_then(|list| hosts::expand(list).ok()).unwrap_or_default();
            self.count_listed(list.len())?;
            if nodes > 1 && list.len() == nodes {
                settings.remove(key);
                lists.push((key, list));
            }
        }
        Ok(lists)
    }

    fn read_down_nodes(&mut self, line: Located<'_>) -> Result<(), SiteError> {
        require_keys_among(line, "DownNodes Reason State")?;
        let state = match line.entry.field("State") {
            Some(field) => line.typed(field, &NODE)?.1,
            None => "DOWN".into(),
        };
        let names =
            self.listed_nodes_of(&line.first().value).map_err(|problem| line.error(problem))?;
        for name in names {
            if let Some(node) = self.configuration.nodes.get_mut(&name) {
                Arc::make_mut(node).set("State", state.as_str());
            }
        }
        Ok(())
    }

    fn listed_nodes_of(&mut self, list: &str) -> Result<BTreeSet<String>, String> {
        match self.members(list)? {
            Members::Named(names) => Ok(names),
            Members::All => {
                self.count_listed(self.configuration.nodes.len())?;
                Ok(self.configuration.nodes.keys().cloned().collect())
            }
        }
    }

    /// Reads the sets of nodes, and then the partitions, which may name them.
    pub(super) fn read_conf_groups(&mut self, lines: &[Located<'_>]) -> Result<(), SiteError> {
        for &line in lines.iter().filter(|line| line.first().is("NodeSet")) {
            require_keys_among(line, "NodeSet Nodes Feature")?;
            self.read_node_set(line).map_err(|problem| line.error(problem))?;
        }
        let mut defaults = Settings::default();
        for &line in lines.iter().filter(|line| line.first().is("PartitionName")) {
            let mut settings = defaults.clone();
            for field in &line.entry.fields[1..] {
                let (key, value) = line.typed(field, &PARTITION)?;
                settings.set(key, value);
            }
            let name = &line.first().value;
            if is_among(name, "DEFAULT") {
                defaults = settings;
            } else {
                self.define_partition(name, &settings).map_err(|problem| line.error(problem))?;
            }
        }
        Ok(())
    }

    fn read_node_set(&mut self, line: Located<'_>) -> Result<(), String> {
        let mut names = self.listed_nodes_of(line.entry.value("Nodes").unwrap_or_default())?;
        if let Some(feature) = line.entry.value("Feature") {
            self.count_listed(self.configuration.nodes.len())?;
            let nodes = self.configuration.nodes.iter();
            let having = nodes.filter(|(_, node)| node.list("Features").any(|has| has == feature));
            names.extend(having.map(|(name, _)| name.clone()));
        }
        self.node_sets.insert(line.first().value.clone(), names);
        Ok(())
    }

    fn define_partition(&mut self, name: &str, settings: &Settings) -> Result<(), String> {
        if self.configuration.has_partition(name) {
            return Err(format!("the partition {} is defined a second time.", quoted(name)));
        }
        let partitions = &mut self.configuration.partitions;
        let index = find_or_add(partitions, name, MOST_PARTITIONS, "partitions")?;
        // The old key `Priority` is set first, as the two keys that replaced it override it.
        let (old, others): (Vec<_>, Vec<_>) =
            settings.iter().partition(|&(key, _)| key == "Priority");
        for (key, value) in old.into_iter().chain(others) {
            self.set_in_partition(index, key, value)?;
        }
        Ok(())
    }
}

/// The first of `keys` is the one that the line begins with.
fn require_keys_among(line: Located<'_>, keys: &'static str) -> Result<(), SiteError> {
    let Some(stray) = line.entry.fields.iter().find(|field| !is_among(&field.key, keys)) else {
        return Ok(());
    };
    let hint = did_you_mean(&stray.key, keys.split(' '));
    let subject = &line.first().key;
    Err(line.error(format!("{} is not a setting of {subject}.{hint}", quoted(&stray.key))))
}
