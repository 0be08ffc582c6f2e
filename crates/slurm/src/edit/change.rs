//! One `Key=value` of an edit.

use gridloom_base::text::did_you_mean;
use gridloom_formats::slurm::Word;

use super::Subject;
use crate::configuration::keys::{Key, Role};
use crate::configuration::options;
use crate::configuration::settings::{is_among, quoted};
use crate::configuration::value::Kind;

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

pub(super) fn read_change(subject: Subject, word: &Word<'_>) -> Result<Change, String> {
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
