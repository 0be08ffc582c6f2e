//! Sentences on what the model leaves out of a configuration, and on what it assumes.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_base::text::counted;
use gridloom_cluster::Cluster;

use crate::configuration::hosts::{Members, host_list};
use crate::configuration::keys::{
    ASSOCIATION, GLOBAL, NODE, PARTITION, QOS, RESERVATION, Role, Vocabulary,
};
use crate::configuration::settings::Settings;
use crate::configuration::{Configuration, NodeGroup, hardware, options};

/// A sentence names no more things than this, and counts the others.
const MOST_NAMED: usize = 3;
const MOST_VALUE_CHARACTERS: usize = 60;

/// What the model does in place of a word that it leaves out.
const INSTEAD_OF_WORDS: [(&str, &str); 6] = [
    ("NO_FAIR_TREE DEPTH_OBLIVIOUS TICKET_BASED", "fair share follows Fair Tree"),
    ("SUSPEND GANG", "no job is ever suspended"),
    ("FORCE YES", "no two jobs share a CPU"),
    ("CR_Socket CR_Socket_Memory CR_Board CR_Board_Memory", "jobs are given single cores"),
    ("HOURLY DAILY WEEKDAY WEEKEND WEEKLY", "the reservation happens once"),
    ("sched_min_interval", "the main loop runs whenever it is called"),
];

impl Configuration {
    pub(super) fn not_modelled(&self, cluster: &Cluster) -> Vec<String> {
        fn of_groups(groups: &[NodeGroup]) -> impl Iterator<Item = (&String, &Settings)> {
            groups.iter().map(|group| (&group.name, &group.settings))
        }
        let nodes = self.nodes.iter().map(|(name, settings)| (name, &**settings));
        let users = self.users.iter().flat_map(|(user, all)| all.values().map(move |s| (user, s)));
        let mut sentences = self.left_out_globally();
        sentences.extend(left_out_of("node", &NODE, nodes));
        sentences.extend(left_out_of("partition", &PARTITION, of_groups(&self.partitions)));
        sentences.extend(left_out_of("reservation", &RESERVATION, of_groups(&self.reservations)));
        sentences.extend(left_out_of("QOS", &QOS, self.qos.iter()));
        sentences.extend(left_out_of("account", &ASSOCIATION, self.accounts.iter()));
        sentences.extend(left_out_of("user", &ASSOCIATION, users));
        sentences.extend(self.idle_edits(cluster));
        sentences
    }

    fn left_out_globally(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for (name, value) in self.globals.iter() {
            let Some(key) = GLOBAL.find(name) else { continue };
            for part in key.left_out(value) {
                let setting = format!("{name}={}", shortened(part));
                let is_option = name == "SchedulerParameters";
                sentences.push(match options::complaint(part).filter(|_| is_option) {
                    Some(complaint) => format!("{setting} is passed over: {complaint}"),
                    None => format!("{setting} is not modelled{}.", instead(key.role, part)),
                });
            }
        }
        sentences.sort();
        sentences
    }

    pub(super) fn assumptions(&self) -> Vec<String> {
        let empty = self.empty_files.iter().map(|name| format!("{name} holds no settings."));
        let mut sentences: Vec<String> = empty.collect();
        if self.version().is_none() {
            let mut sentence = String::from(
                "No file gives Slurm's version, so backfill works as in 22.05. To change that, set SLURM_VERSION.",
            );
            let defaults =
                [("PriorityType", "priority/multifactor"), ("SelectType", "select/cons_tres")];
            for (key, default) in defaults.into_iter().filter(|(key, _)| !self.globals.has(key)) {
                sentence +=
                    &format!(" {key} is taken to be {default}, the default of current versions.");
            }
            sentences.push(sentence);
        }

        let is_down = |node: &Settings| node.text("State").is_some_and(hardware::is_out_of_service);
        let down: Vec<_> = self.nodes.iter().filter(|(_, node)| is_down(node)).collect();
        if !down.is_empty() {
            let names = shortened(&host_list(down.iter().map(|(name, _)| *name)));
            sentences.push(format!("Down or drained for the whole run: {names}."));
        }

        let mut missing = BTreeSet::new();
        for partition in &self.partitions {
            if let Members::Named(names) = &partition.members {
                missing.extend(names.iter().filter(|name| !self.has_node(name)));
            }
        }
        if !missing.is_empty() {
            let nodes = counted(missing.len() as u64, "node");
            let names = shortened(&host_list(missing));
            sentences
                .push(format!("The partitions name {nodes} of unknown size, left out: {names}."));
        }

        let has_tree = self.accounts.values().any(|account| account.has("Parent"));
        if self.has_associations() && !has_tree && self.accounts.len() > 2 {
            sentences.push(
                "No file gives the accounts' parents, so each is taken to be directly under root."
                    .into(),
            );
        }
        sentences
    }
}

/// One sentence for each key or word that is left out, which names the things that have it.
fn left_out_of<'a>(
    kind: &str,
    keys: &Vocabulary,
    things: impl Iterator<Item = (&'a String, &'a Settings)>,
) -> Vec<String> {
    let mut found: BTreeMap<(String, String), BTreeSet<&str>> = BTreeMap::new();
    for (thing, settings) in things {
        for (name, value) in settings.iter() {
            let Some(key) = keys.find(name) else { continue };
            for part in key.left_out(value) {
                // The amounts differ from one thing to the next, so they are not named.
                let setting = match key.role {
                    Role::Modelled(_) => format!("{name}={}", without_amount(part)),
                    Role::LeftOut(_) | Role::Harmless => name.into(),
                };
                found.entry((setting, instead(key.role, part))).or_default().insert(thing);
            }
        }
    }
    let sentence = |((setting, instead), things): ((String, String), BTreeSet<&str>)| {
        let named: Vec<&str> = things.iter().copied().take(MOST_NAMED).collect();
        let more = match things.len() - named.len() {
            0 => String::new(),
            others => format!(" and {others} more"),
        };
        format!("{setting} ({kind} {}{more}) is not modelled{instead}.", named.join(", "))
    };
    found.into_iter().map(sentence).collect()
}

/// The name in `billing=100`, `gres/gpu:a100=4`, `mps:200` or `FORCE:4`.
fn without_amount(part: &str) -> &str {
    let name_and_amount = part.split_once('=').or_else(|| part.split_once(':'));
    name_and_amount.map_or(part, |(name, _)| name)
}

/// A clause on what the model does instead, with a colon before it, or nothing.
fn instead(role: Role, part: &str) -> String {
    let is_meant =
        |words: &str| words.split(' ').any(|w| w.eq_ignore_ascii_case(without_amount(part)));
    let clause = match role {
        Role::LeftOut(clause) => Some(clause),
        Role::Modelled(_) | Role::Harmless => {
            INSTEAD_OF_WORDS.iter().find(|(words, _)| is_meant(words)).map(|(_, clause)| *clause)
        }
    };
    clause.map(|clause| format!(": {clause}")).unwrap_or_default()
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_VALUE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
