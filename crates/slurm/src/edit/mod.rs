//! A change to a configuration, as one line in Slurm's own words.

mod change;

use std::fmt;
use std::str::FromStr;

use change::read_change;
pub(crate) use change::{Change, Operator};
use gridloom_base::text::did_you_mean;
use gridloom_formats::slurm::{Word, words};

use crate::SiteError;
use crate::configuration::keys::{
    ASSOCIATION, GLOBAL, NODE, PARTITION, QOS, RESERVATION, Vocabulary,
};
use crate::configuration::options::{self, OptionChange};
use crate::configuration::settings::{is_among, items, quoted};

const SUBJECT_KEYS: &str = "NodeName PartitionName ReservationName QOS Account User";
/// An error quotes no more of an edit than this.
const MOST_QUOTED_CHARACTERS: usize = 200;

/// Its keys and values have been checked. The names in it are checked when it is applied.
///
/// ```
/// use gridloom_slurm::Edit;
///
/// assert!("QOS=normal MaxJobsPerUser=4".parse::<Edit>().is_ok());
/// let error = "bf_windw=2880".parse::<Edit>().unwrap_err();
/// assert!(error.to_string().ends_with("Did you mean bf_window?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    text: String,
    pub(crate) verb: Verb,
    pub(crate) subject: Subject,
    /// The name, or the list of names, that follows the subject's key.
    pub(crate) names: String,
    pub(crate) changes: Vec<Change>,
    pub(crate) options: Vec<OptionChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Change,
    /// The thing is made if it does not exist.
    Add,
    Delete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Cluster,
    Nodes,
    Partition,
    Reservation,
    Qos,
    Account,
    User,
}

impl Subject {
    fn of_key(key: &str) -> Self {
        match key.to_ascii_lowercase().as_str() {
            "nodename" => Self::Nodes,
            "partitionname" | "partition" => Self::Partition,
            "reservationname" | "reservation" => Self::Reservation,
            "qos" => Self::Qos,
            "account" => Self::Account,
            "user" => Self::User,
            _ => Self::Cluster,
        }
    }

    pub fn keys(self) -> &'static Vocabulary {
        match self {
            Self::Cluster => &GLOBAL,
            Self::Nodes => &NODE,
            Self::Partition => &PARTITION,
            Self::Reservation => &RESERVATION,
            Self::Qos => &QOS,
            Self::Account | Self::User => &ASSOCIATION,
        }
    }

    /// The keys that only an edit has.
    fn own_keys(self) -> &'static [&'static str] {
        match self {
            Self::Nodes => &["Like", "Partitions"],
            Self::User => &["Account"],
            _ => &[],
        }
    }
}

impl Edit {
    pub(crate) fn error(&self, problem: String) -> SiteError {
        error_in(&self.text, problem)
    }

    pub(crate) fn value(&self, key: &str) -> Option<&str> {
        let change = self.changes.iter().rfind(|change| change.key == key)?;
        Some(&change.value)
    }

    fn read(text: &str) -> Result<Self, String> {
        if text.contains(|c: char| c.is_control() && c != '\t') {
            return Err("an edit is one line.".into());
        }
        let words = words(text)?;
        let (verb, words) = split_verb(&words);
        let first = words.first().ok_or("there is nothing to change. Write Key=value.")?;
        let subject = Subject::of_key(first.key);
        let mut edit = Self {
            text: text.into(),
            verb,
            subject,
            names: String::new(),
            changes: Vec::new(),
            options: Vec::new(),
        };
        if subject == Subject::Cluster {
            if verb != Verb::Change {
                return Err(format!("add and delete are followed by one of {SUBJECT_KEYS}."));
            }
            words.iter().try_for_each(|word| edit.read_global(word))?;
            return Ok(edit);
        }

        let names = first.value.filter(|names| items(names).next().is_some());
        edit.names = names.ok_or_else(|| format!("{} needs a name.", first.key))?.into();
        for word in &words[1..] {
            edit.changes.push(read_change(subject, word)?);
        }
        match (verb, edit.changes.is_empty()) {
            (Verb::Delete, false) => Err("delete takes a name, and nothing more.".into()),
            (Verb::Change, true) if subject != Subject::Nodes => {
                Err("there is nothing to change. Write Key=value after the name.".into())
            }
            _ => Ok(edit),
        }
    }

    fn read_global(&mut self, word: &Word<'_>) -> Result<(), String> {
        if options::is_option(word.key) {
            self.options.push(OptionChange::read(word.key, word.value)?);
            return Ok(());
        }
        let name = word.key.trim_end_matches(['+', '-']);
        if GLOBAL.find(name).is_none() {
            let others = [&NODE, &PARTITION, &QOS, &ASSOCIATION];
            if let Some(keys) = others.into_iter().find(|keys| keys.find(name).is_some()) {
                let advice = format!("Begin the line with its name, after one of {SUBJECT_KEYS}.");
                return Err(format!("{name} is a setting of {}. {advice}", keys.owner));
            }
            let known = GLOBAL.names().chain(options::names()).chain(SUBJECT_KEYS.split(' '));
            return Err(format!("{} is not a setting.{}", quoted(name), did_you_mean(name, known)));
        }
        self.changes.push(read_change(Subject::Cluster, word)?);
        Ok(())
    }
}

fn error_in(text: &str, problem: String) -> SiteError {
    let mut edit: String = text.chars().take(MOST_QUOTED_CHARACTERS).collect();
    if edit.len() < text.len() {
        edit.push('…');
    }
    SiteError::Edit { edit, problem }
}

/// The verbs are those of `scontrol` and `sacctmgr`.
fn split_verb<'a, 'b>(words: &'b [Word<'a>]) -> (Verb, &'b [Word<'a>]) {
    match words {
        [Word { key, value: None }, rest @ ..] if is_among(key, "add create") => (Verb::Add, rest),
        [Word { key, value: None }, rest @ ..] if is_among(key, "delete remove") => {
            (Verb::Delete, rest)
        }
        [Word { key, value: None }, rest @ ..] if is_among(key, "update modify") => {
            (Verb::Change, rest)
        }
        _ => (Verb::Change, words),
    }
}

impl FromStr for Edit {
    type Err = SiteError;

    fn from_str(text: &str) -> Result<Self, SiteError> {
        let text = text.trim();
        Self::read(text).map_err(|problem| error_in(text, problem))
    }
}

/// Writes the edit as it was typed.
impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
