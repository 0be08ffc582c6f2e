//! The keys that each kind of thing has, and what the model makes of each.

mod accounting;
mod global;
mod machine;

pub(crate) use accounting::{ASSOCIATION, QOS};
pub(crate) use global::GLOBAL;
use gridloom_base::text::did_you_mean;
pub(crate) use machine::{NODE, PARTITION, RESERVATION};

use super::settings::{find_word, is_among, quoted};
use super::value::Kind;

/// Each of these values turns off whatever its key is for.
const NEUTRAL: &str = "0 00:00:00 -1 NO NONE ALL UNLIMITED INFINITE";

pub(crate) struct Vocabulary {
    /// What has these keys, as in "a partition".
    pub owner: &'static str,
    pub modelled: &'static [(&'static str, Kind)],
    /// These would change the schedule. Each comes with a clause on what the model does instead.
    pub left_out: &'static [(&'static str, &'static str)],
    /// Slurm's other keys, parted by spaces. They do not change the schedule of jobs that Slurm has accepted.
    pub harmless: &'static str,
    /// Each is another spelling, and the key that it stands for.
    pub aliases: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub role: Role,
}

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Modelled(Kind),
    LeftOut(&'static str),
    Harmless,
}

impl Vocabulary {
    pub fn find(&self, typed: &str) -> Option<Key> {
        let alias = self.aliases.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(typed));
        let typed = alias.map_or(typed, |(_, key)| key);
        let is_typed = |name: &str| name.eq_ignore_ascii_case(typed);
        if let Some(&(name, kind)) = self.modelled.iter().find(|(name, _)| is_typed(name)) {
            return Some(Key { name, role: Role::Modelled(kind) });
        }
        if let Some(&(name, instead)) = self.left_out.iter().find(|(name, _)| is_typed(name)) {
            return Some(Key { name, role: Role::LeftOut(instead) });
        }
        find_word(typed, self.harmless).map(|name| Key { name, role: Role::Harmless })
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let modelled = self.modelled.iter().map(|(name, _)| *name);
        let left_out = self.left_out.iter().map(|(name, _)| *name);
        modelled.chain(left_out).chain(self.harmless.split_whitespace())
    }

    /// Finds a key that a person typed, or says which was meant.
    pub fn require(&self, typed: &str) -> Result<Key, String> {
        self.find(typed).ok_or_else(|| {
            let hint = did_you_mean(typed, self.names());
            format!("{} is not a setting of {}.{hint}", quoted(typed), self.owner)
        })
    }
}

impl Key {
    /// Checks a value that a person typed, and gives it in the form in which it is kept.
    pub fn read(self, value: &str) -> Result<String, String> {
        let kind = match self.role {
            Role::Modelled(kind) => kind,
            Role::LeftOut(_) | Role::Harmless => return Ok(value.into()),
        };
        kind.read(value).map_err(|problem| format!("{}: {problem}", self.name))
    }

    /// The same for a value that Slurm printed. A word that is not known here is from a later Slurm, and no typo.
    pub fn read_printed(self, value: &str) -> Result<String, String> {
        if is_among(value, "(null) N/A") {
            return Ok(String::new());
        }
        match self.role {
            Role::Modelled(Kind::Choice(_) | Kind::Flags(_)) => {
                self.read(value).or_else(|_| Kind::Text.read(value))
            }
            _ => self.read(value),
        }
    }

    /// The parts of a value that would change the schedule, and that the model leaves out.
    pub fn left_out(self, value: &str) -> Vec<&str> {
        match self.role {
            Role::Modelled(kind) => kind.left_out(value),
            Role::LeftOut(_) if !is_neutral(value) => vec![value],
            Role::LeftOut(_) | Role::Harmless => Vec::new(),
        }
    }
}

/// `scontrol` prints a unit after some numbers, and a plugin that does nothing has a name such as `topology/none`.
pub(crate) fn is_neutral(value: &str) -> bool {
    let Some(word) = value.split_whitespace().next() else { return true };
    let plugin = word.split_once('/').filter(|(family, _)| !family.is_empty());
    is_among(word, NEUTRAL) || plugin.is_some_and(|(_, name)| is_among(name, "none default flat"))
}
