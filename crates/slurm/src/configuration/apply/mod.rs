//! Applies edits.

mod accounting;
mod groups;
mod nodes;

use gridloom_base::Time;

use super::Configuration;
use super::keys::{Role, Vocabulary};
use super::settings::{Settings, items};
use super::tres;
use super::value::Kind;
use crate::edit::{Change, Operator, Subject};
use crate::{Edit, SiteError};

impl Configuration {
    /// After an error, a part of the edit may have been applied.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), SiteError> {
        let applied = match edit.subject {
            Subject::Cluster => self.change_globals(edit),
            Subject::Nodes => self.edit_nodes(edit),
            Subject::Partition => self.edit_partition(edit),
            Subject::Reservation => self.edit_reservation(edit),
            Subject::Qos => self.edit_qos(edit),
            Subject::Account => self.edit_accounts(edit),
            Subject::User => self.edit_users(edit),
        };
        applied.map_err(|problem| edit.error(problem))?;
        let set = edit.changes.iter().filter(|change| !change.value.is_empty());
        let keys =
            set.map(|change| change.key).chain(edit.options.iter().map(|option| option.name));
        self.edited_keys.extend(keys.map(|key| (edit.subject, key)));
        Ok(())
    }

    fn change_globals(&mut self, edit: &Edit) -> Result<(), String> {
        for change in &edit.changes {
            change.apply_to(&mut self.globals, edit.subject.keys());
        }
        for option in &edit.options {
            let list = self.globals.text("SchedulerParameters").unwrap_or_default();
            self.globals.set("SchedulerParameters", option.applied_to(list));
        }
        if edit.value("PriorityCalcPeriod").is_some()
            && self.globals.time("PriorityCalcPeriod") == Some(Time::ZERO)
        {
            return Err("PriorityCalcPeriod is at least a minute.".into());
        }
        Ok(())
    }
}

impl Change {
    fn apply_to(&self, settings: &mut Settings, keys: &Vocabulary) {
        let value = self.new_value(settings, keys);
        settings.set(self.key, value);
    }

    /// The value that the key has after this change.
    fn new_value(&self, settings: &Settings, keys: &Vocabulary) -> String {
        let old = settings.text(self.key).unwrap_or_default();
        let role = keys.find(self.key).map(|key| key.role);
        if matches!(role, Some(Role::Modelled(Kind::TresLimit))) && !self.value.is_empty() {
            return tres::changed_limit(old, &self.value);
        }
        let name_of = |item: &str| item.split('=').next().unwrap_or_default().to_lowercase();
        let is_changed = |item: &str| items(&self.value).any(|new| name_of(new) == name_of(item));
        let kept = items(old).filter(|item| !is_changed(item));
        let list: Vec<&str> = match self.operator {
            Operator::Set => return self.value.clone(),
            Operator::Extend => kept.chain(items(&self.value)).collect(),
            Operator::Reduce => kept.collect(),
        };
        list.join(",")
    }
}

/// Adds to a message about a name that is not known how to make such a thing.
fn with_advice_to_add(problem: String) -> String {
    format!("{problem} To make a new one, begin the line with add.")
}
