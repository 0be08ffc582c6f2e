//! Adds and changes QOS, accounts and users.

use super::with_advice_to_add;
use crate::Edit;
use crate::configuration::keys::{ASSOCIATION, QOS};
use crate::configuration::limits::{self, MOST_ASSOCIATIONS, MOST_QOS};
use crate::configuration::settings::{items, quoted};
use crate::configuration::{Configuration, ROOT, unknown};
use crate::edit::Verb;

const NO_DELETING: &str = "its jobs would have nowhere to go. To stop them, set GrpJobs=0 instead.";

impl Configuration {
    pub(super) fn edit_qos(&mut self, edit: &Edit) -> Result<(), String> {
        for typed in items(&edit.names) {
            let name = match edit.verb {
                Verb::Change => self.require_qos(typed).map_err(with_advice_to_add)?,
                Verb::Add => typed,
                Verb::Delete => return Err(NO_DELETING.into()),
            };
            let settings = self.qos.entry(name.to_owned()).or_default();
            edit.changes.iter().for_each(|change| change.apply_to(settings, &QOS));
        }
        self.require_qos_in(edit, "Preempt")?;
        limits::check(self.qos.len(), MOST_QOS, "QOS")
    }

    pub(super) fn edit_accounts(&mut self, edit: &Edit) -> Result<(), String> {
        if let Some(key) =
            ["RawUsage", "DefaultAccount"].iter().find(|key| edit.value(key).is_some())
        {
            return Err(format!("{key} is a setting of a user, and not of an account."));
        }
        self.require_qos_in(edit, "DefaultQOS")?;
        let parent = edit.value("Parent").filter(|name| !name.is_empty());
        parent.map_or(Ok(()), |name| self.require_account(name))?;
        for name in items(&edit.names) {
            match edit.verb {
                Verb::Change => self.require_account(name).map_err(with_advice_to_add)?,
                Verb::Add => {}
                Verb::Delete => return Err(NO_DELETING.into()),
            }
            if name == ROOT && parent.is_some() {
                return Err("root has no parent.".into());
            }
            let settings = self.accounts.entry(name.into()).or_default();
            edit.changes.iter().for_each(|change| change.apply_to(settings, &ASSOCIATION));
            self.check_ancestry(name)?;
        }
        limits::check(self.accounts.len(), MOST_ASSOCIATIONS, "accounts")
    }

    pub(super) fn edit_users(&mut self, edit: &Edit) -> Result<(), String> {
        if edit.value("Parent").is_some() {
            return Err("Parent is a setting of an account, and not of a user.".into());
        }
        self.require_qos_in(edit, "DefaultQOS")?;
        for user in items(&edit.names) {
            for account in self.edited_accounts(user, edit)? {
                self.accounts.entry(account.clone()).or_default();
                let settings =
                    self.users.entry(user.into()).or_default().entry(account).or_default();
                for change in edit.changes.iter().filter(|change| change.key != "Account") {
                    change.apply_to(settings, &ASSOCIATION);
                }
            }
            if let Some(account) = edit.value("DefaultAccount") {
                self.require_association(user, account)?;
                self.default_accounts.insert(user.into(), account.into());
            }
        }
        limits::check(self.users.len(), MOST_ASSOCIATIONS, "users")
    }

    /// The accounts in which an edit changes a user. Without `Account=`, those are all of the user's.
    fn edited_accounts(&self, user: &str, edit: &Edit) -> Result<Vec<String>, String> {
        let named: Vec<String> =
            items(edit.value("Account").unwrap_or_default()).map(String::from).collect();
        let all = self.users.get(user);
        match (edit.verb, all) {
            (Verb::Delete, _) => Err(NO_DELETING.into()),
            (_, Some(all)) if named.is_empty() => Ok(all.keys().cloned().collect()),
            (Verb::Add, _) if named.is_empty() => Err("a new user needs Account=NAME.".into()),
            (Verb::Add, _) => Ok(named),
            (Verb::Change, None) => {
                Err(with_advice_to_add(unknown("user", user, self.users.keys())))
            }
            (Verb::Change, Some(_)) => {
                named.iter().try_for_each(|account| self.require_association(user, account))?;
                Ok(named)
            }
        }
    }

    fn require_account(&self, name: &str) -> Result<(), String> {
        if self.has_account(name) {
            Ok(())
        } else {
            Err(unknown("account", name, self.accounts.keys()))
        }
    }

    fn require_association(&self, user: &str, account: &str) -> Result<(), String> {
        self.require_account(account)?;
        if self.has_association(user, account) {
            return Ok(());
        }
        Err(format!("the user {} is not in the account {}.", quoted(user), quoted(account)))
    }

    fn require_qos_in(&self, edit: &Edit, key: &str) -> Result<(), String> {
        items(edit.value(key).unwrap_or_default())
            .try_for_each(|name| self.require_qos(name).map(drop))
    }
}
