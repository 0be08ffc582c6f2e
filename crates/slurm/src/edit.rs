//! A change to a configuration, as one line in Slurm's own words.

use std::fmt;
use std::str::FromStr;

use gridloom_base::text::did_you_mean;
use gridloom_formats::slurm::{Word, words};

use crate::SiteError;
use crate::configuration::keys::{
    ASSOCIATION, GLOBAL, Key, NODE, PARTITION, QOS, RESERVATION, Role, Vocabulary,
};
use crate::configuration::options::{self, OptionChange};
use crate::configuration::settings::{is_among, items, quoted};
use crate::configuration::value::Kind;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Cluster,
    Nodes,
    Partition,
    Reservation,
    Qos,
    Account,
    User,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub key: &'static str,
    pub operator: Operator,
    /// An empty value unsets the key.
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Set,
    /// `+=` adds to a list.
    Extend,
    /// `-=` takes from a list.
    Reduce,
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
            if let Some(key) = [&NODE, &PARTITION, &QOS, &ASSOCIATION]
                .into_iter()
                .find(|keys| keys.find(name).is_some())
            {
                return Err(format!(
                    "{name} is a setting of {}. Begin the line with its name, after one of {SUBJECT_KEYS}.",
                    key.owner
                ));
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

fn read_change(subject: Subject, word: &Word<'_>) -> Result<Change, String> {
    let value = word.value.ok_or_else(|| format!("{} needs = and a value.", quoted(word.key)))?;
    let (name, operator) = match (word.key.strip_suffix('+'), word.key.strip_suffix('-')) {
        (Some(name), _) => (name, Operator::Extend),
        (_, Some(name)) => (name, Operator::Reduce),
        _ => (word.key, Operator::Set),
    };
    let own_keys = subject.own_keys().iter().copied();
    let key = match own_keys.clone().find(|own| own.eq_ignore_ascii_case(name)) {
        Some(name) => Key { name, role: Role::Modelled(Kind::Text) },
        None => subject.keys().find(name).ok_or_else(|| {
            let hint = did_you_mean(name, subject.keys().names().chain(own_keys));
            format!("{} is not a setting of {}.{hint}", quoted(name), subject.keys().owner)
        })?,
    };
    let is_list = matches!(key.role, Role::Modelled(Kind::Flags(_) | Kind::SchedulerOptions))
        || is_among(key.name, "Nodes Partitions Features AllowQos DenyQos Preempt");
    if operator != Operator::Set && !is_list {
        return Err(format!("{} is not a list, so it takes = and not += or -=.", key.name));
    }
    // To `sacctmgr`, -1 clears any value.
    let is_of_sacctmgr = matches!(subject, Subject::Qos | Subject::Account | Subject::User);
    let value = if is_of_sacctmgr && value == "-1" { String::new() } else { key.read(value)? };
    if operator != Operator::Reduce {
        refuse_if_not_modelled(subject, key, &value)?;
    }
    Ok(Change { key: key.name, operator, value })
}

/// A what-if that showed no effect of such a change would mislead.
fn refuse_if_not_modelled(subject: Subject, key: Key, value: &str) -> Result<(), String> {
    // A new node or reservation needs some of these, such as `NodeAddr` or `Users`, when it is made real.
    let passes_harmless_keys_on = matches!(subject, Subject::Nodes | Subject::Reservation);
    let setting = match (key.role, key.left_out(value).first()) {
        (Role::Harmless, _) if !passes_harmless_keys_on => key.name.into(),
        (_, None) => return Ok(()),
        (Role::Modelled(Kind::SchedulerOptions), Some(option)) => {
            match options::complaint(option) {
                Some(complaint) => return Err(complaint),
                None => option.to_string(),
            }
        }
        (Role::Modelled(_), Some(part)) => format!("{}={part}", key.name),
        (Role::LeftOut(_) | Role::Harmless, Some(_)) => key.name.into(),
    };
    Err(format!("{setting} is not modelled, so a change to it would show no effect."))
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
