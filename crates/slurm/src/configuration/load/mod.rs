//! Reads a configuration from files.
//!
//! slurm.conf is read first. What `scontrol` shows is what Slurm runs with, so it overrides that, key by key.

mod accounting;
mod conf;
mod includes;
mod past_reservations;
mod shown;

use std::collections::{BTreeMap, BTreeSet};

use gridloom_formats::slurm::{Entry, Field, Part, SettingsFile};
pub(crate) use past_reservations::OCCURRENCE_MARK;

use super::hosts::{self, Members};
use super::keys::Vocabulary;
use super::limits::{self, MOST_LISTED_NODES};
use super::{Configuration, settings};
use crate::SiteError;

/// An entry, and the name of the file that it is in.
#[derive(Clone, Copy)]
struct Located<'a> {
    file: &'a str,
    entry: &'a Entry,
}

impl<'a> Located<'a> {
    fn first(self) -> &'a Field {
        &self.entry.fields[0]
    }

    /// Makes an error of a problem with the entry as a whole.
    fn error(self, problem: String) -> SiteError {
        self.error_in(self.first(), problem)
    }

    fn error_in(self, field: &Field, problem: String) -> SiteError {
        SiteError::Line { file: self.file.into(), line: field.line, problem }
    }

    /// Checks a field that a person typed, and gives its key and value as they are kept.
    fn typed(self, field: &Field, keys: &Vocabulary) -> Result<(&'static str, String), SiteError> {
        let read = keys.require(&field.key).and_then(|key| Ok((key.name, key.read(&field.value)?)));
        read.map_err(|problem| self.error_in(field, problem))
    }

    /// The fields that Slurm printed and that are settings. Of two with one key, the later is part of some free text.
    fn printed(self, keys: &Vocabulary) -> Result<Vec<(&'static str, String)>, SiteError> {
        let mut settings: Vec<(&'static str, String)> = Vec::new();
        for field in &self.entry.fields {
            let Some(key) = keys.find(&field.key) else { continue };
            if settings.iter().all(|(name, _)| *name != key.name) {
                let value = key.read_printed(&field.value);
                settings.push((key.name, value.map_err(|problem| self.error_in(field, problem))?));
            }
        }
        Ok(settings)
    }
}

#[derive(Default)]
struct Loader {
    configuration: Configuration,
    node_sets: BTreeMap<String, BTreeSet<String>>,
    /// The nodes that all host lists so far have named.
    listed_nodes: usize,
}

impl Configuration {
    /// The files may come in any order. With none, there is only the account `root` and the QOS `normal`.
    pub fn of_files(files: &[&SettingsFile]) -> Result<Self, SiteError> {
        let entries_of = |part: Part| {
            let mut found = Vec::new();
            for file in files {
                let entries = file.entries.iter().filter(|entry| entry.part == part);
                found.extend(entries.map(|entry| Located { file: &file.name, entry }));
            }
            found
        };
        let mut loader = Loader::default();
        loader.configuration.parts = files.iter().flat_map(|file| file.parts.clone()).collect();
        let empty = files.iter().filter(|file| file.parts.is_empty());
        loader.configuration.empty_files = empty.map(|file| file.name.clone()).collect();

        // Each step needs only what the steps before it have read.
        let conf = includes::conf_lines(files)?;
        loader.read_conf_globals_and_nodes(&conf)?;
        loader.read_shown_config(&entries_of(Part::ShownConfig))?;
        loader.read_shown_nodes(&entries_of(Part::ShownNodes))?;
        loader.read_qos(&entries_of(Part::Qos))?;
        loader.read_conf_groups(&conf)?;
        loader.read_shown_partitions(&entries_of(Part::ShownPartitions))?;
        loader.read_reservations(&entries_of(Part::Reservations))?;
        loader.read_past_reservations(&entries_of(Part::PastReservations))?;
        loader.read_associations(&entries_of(Part::Associations))?;
        loader.read_shares(&entries_of(Part::Shares))?;
        loader.read_users(&entries_of(Part::Users));
        loader.forget_inherited_limits();
        Ok(loader.configuration)
    }
}

impl Loader {
    fn count_listed(&mut self, nodes: usize) -> Result<(), String> {
        self.listed_nodes += nodes;
        limits::check(self.listed_nodes, MOST_LISTED_NODES, "names in all host lists together")
    }

    fn expand(&mut self, list: &str) -> Result<Vec<String>, String> {
        let names = hosts::expand(list)?;
        self.count_listed(names.len())?;
        Ok(names)
    }

    /// Reads the value of `Nodes`. If no file has the nodes, they are guessed later, and any name will do for now.
    fn members(&mut self, list: &str) -> Result<Members, String> {
        if settings::is_among(list, "ALL") {
            return Ok(Members::All);
        }
        let mut members = BTreeSet::new();
        for name in self.expand(list)? {
            if let Some(set) = self.node_sets.get(&name) {
                members.extend(set.iter().cloned());
                self.count_listed(set.len())?;
                continue;
            }
            if self.configuration.has_nodes() {
                self.configuration.require_node(&name)?;
            }
            members.insert(name);
        }
        Ok(Members::Named(members))
    }

    /// Sets one key of a partition. Without a table of QOS, a partition's own QOS is taken to exist.
    fn set_in_partition(
        &mut self,
        index: usize,
        key: &'static str,
        value: &str,
    ) -> Result<(), String> {
        if key == "Nodes" {
            self.configuration.partitions[index].members = self.members(value)?;
            return Ok(());
        }
        let configuration = &mut self.configuration;
        if key == "QOS" && !value.is_empty() {
            if !configuration.has_qos_table() {
                configuration.qos.entry(value.to_lowercase()).or_default();
            }
            configuration.require_qos(value)?;
        }
        configuration.set_in_partition(index, key, value);
        Ok(())
    }
}
