//! The keys and values of one thing, such as a partition.

use std::fmt;

use gridloom_base::Time;
use gridloom_formats::slurm::time_limit;

use super::tres;

/// Setting one of a pair unsets the other.
const RIVALS: [[&str; 2]; 5] = [
    ["DefMemPerCPU", "DefMemPerNode"],
    ["MaxMemPerCPU", "MaxMemPerNode"],
    ["AllowQos", "DenyQos"],
    ["Sockets", "SocketsPerBoard"],
    ["EndTime", "Duration"],
];

/// Each key is spelled as its vocabulary spells it, and each value has been checked. So a getter gives `None` only
/// for a key that is not set, or that is set to no limit.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Settings(Vec<(&'static str, String)>);

impl Settings {
    /// An empty value unsets the key.
    pub fn set(&mut self, key: &'static str, value: impl Into<String>) {
        let value = value.into();
        if value.is_empty() {
            self.remove(key);
            return;
        }
        let rivals = RIVALS.iter().filter(|pair| pair.contains(&key)).flatten();
        for rival in rivals.filter(|&&rival| rival != key) {
            self.remove(rival);
        }
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some((_, old)) => *old = value,
            None => self.0.push((key, value)),
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<String> {
        let position = self.0.iter().position(|(known, _)| *known == key)?;
        Some(self.0.remove(position).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(key, value)| (*key, value.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, key: &str) -> bool {
        self.text(key).is_some()
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
    }

    pub fn number<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.text(key)?.parse().ok()
    }

    pub fn is_yes(&self, key: &str) -> bool {
        self.text(key) == Some("YES")
    }

    pub fn time(&self, key: &str) -> Option<Time> {
        time_limit(self.text(key)?)
    }

    /// A time that Slurm keeps in whole minutes, which it rounds up to.
    pub fn minutes(&self, key: &str) -> Option<Time> {
        let seconds = self.time(key)?.whole_secs();
        Some(Time::from_secs((seconds + 59) / 60 * 60))
    }

    pub fn seconds(&self, key: &str) -> Option<Time> {
        self.number::<u32>(key).map(|seconds| Time::from_secs(seconds.into()))
    }

    pub fn list(&self, key: &str) -> impl Iterator<Item = &str> {
        items(self.text(key).unwrap_or_default())
    }

    /// Whether the key's list has this word, in any letter case.
    pub fn lists(&self, key: &str, word: &str) -> bool {
        self.list(key).any(|item| item.eq_ignore_ascii_case(word))
    }

    pub fn tres_limit(&self, key: &str) -> gridloom_cluster::TresLimit {
        tres::limit(self.text(key).unwrap_or_default())
    }
}

/// Writes the settings as they follow a name in slurm.conf, each with a space before it.
impl fmt::Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(key, value)| write!(out, " {}", conf_word(key, value)))
    }
}

/// Writes `key=value` as slurm.conf needs it.
pub(crate) fn conf_word(key: &str, value: &str) -> String {
    let value = value.replace('#', "\\#");
    if value.is_empty() || value.contains(char::is_whitespace) {
        format!("{key}=\"{value}\"")
    } else {
        format!("{key}={value}")
    }
}

/// The items of a list with commas.
pub(crate) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// Finds a word, in any letter case, among `words`, which spaces part.
pub(crate) fn find_word(word: &str, words: &'static str) -> Option<&'static str> {
    words.split_whitespace().find(|known| known.eq_ignore_ascii_case(word))
}

pub(crate) fn is_among(word: &str, words: &'static str) -> bool {
    find_word(word, words).is_some()
}

/// The start of a user's text, in quotes, for a message.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
