//! The users, partitions, accounts and QOS that have a colour of their own.

use std::cmp::Reverse;

use gridloom_jobs::{Labels, Workload};

/// Only this many names of each kind have a colour of their own.
const MOST_NAMED: usize = 6;

/// In a mix of logs, the same name in two logs is two things.
struct Name {
    text: String,
    log: String,
}

/// The names of one kind, from the one with the most jobs down.
pub(super) struct Busiest(Vec<Name>);

impl Busiest {
    pub fn of_label<'a>(workload: &'a Workload, label: fn(Labels<&'a str>) -> &'a str) -> Self {
        let counts = workload.count_by(|labels| (label(labels), labels.log));
        Self::of_counts(counts.into_iter().collect())
    }

    /// Each name comes with its log, and is followed by its number of jobs.
    pub fn of_counts(mut counts: Vec<((&str, &str), u32)>) -> Self {
        counts.retain(|&((text, _), jobs)| !text.is_empty() && jobs > 0);
        counts.sort_by_key(|&(_, jobs)| Reverse(jobs));
        counts.truncate(MOST_NAMED);
        let name =
            |((text, log), _): ((&str, &str), u32)| Name { text: text.into(), log: log.into() };
        Self(counts.into_iter().map(name).collect())
    }

    pub fn texts(&self) -> Vec<String> {
        self.0.iter().map(|name| name.text.clone()).collect()
    }

    /// Gives a name's index, which is past the end if the name has no colour of its own.
    pub fn place_of(&self, text: &str, log: &str) -> u8 {
        let found = self.0.iter().position(|name| name.text == text && name.log == log);
        found.map_or(u8::MAX, |place| place as u8)
    }
}
