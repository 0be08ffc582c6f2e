//! The tables of `sacctmgr` and `sshare`.

use std::collections::{BTreeMap, BTreeSet};

use super::{Loader, Located};
use crate::SiteError;
use crate::configuration::keys::{ASSOCIATION, QOS};
use crate::configuration::limits::{self, MOST_ASSOCIATIONS, MOST_QOS};
use crate::configuration::settings::{Settings, quoted};
use crate::configuration::value::Kind;
use crate::configuration::{ROOT, unknown};

/// `sacctmgr` shows an account's value for these in every row beneath it that has none of its own.
const INHERITED_KEYS: [&str; 5] = ["MaxJobs", "MaxTRES", "MaxWall", "Priority", "DefaultQOS"];

impl Loader {
    pub(super) fn read_qos(&mut self, rows: &[Located<'_>]) -> Result<(), SiteError> {
        for &row in rows {
            let settings = self.configuration.qos.entry(required(row, "Name")?.into()).or_default();
            for (key, value) in row.printed(&QOS)? {
                settings.set(key, value);
            }
            limits::check(self.configuration.qos.len(), MOST_QOS, "QOS")
                .map_err(|problem| row.error(problem))?;
        }
        Ok(())
    }

    pub(super) fn read_associations(&mut self, rows: &[Located<'_>]) -> Result<(), SiteError> {
        let mut rows = self.of_this_cluster(rows)?;
        // A user's association for one partition counts only if there is none for all partitions.
        rows.sort_by_key(|row| row.entry.field("Partition").is_some());
        let mut seen = BTreeSet::new();
        for &row in &rows {
            let account = required(row, "Account")?;
            let user = row.entry.value("User");
            let is_first = seen.insert((account, user));
            let is_for_one_partition = row.entry.field("Partition").is_some();
            let settings = self.association(account, user);
            for (key, value) in row.printed(&ASSOCIATION)? {
                if is_first || !is_for_one_partition || key == "Partition" {
                    settings.set(key, value);
                }
            }
        }
        self.read_users(&rows);
        self.check_parents(&rows)
    }

    /// `sshare` gives the usage. It also gives the tree and the shares, which count where `sacctmgr` gave none.
    pub(super) fn read_shares(&mut self, rows: &[Located<'_>]) -> Result<(), SiteError> {
        for &row in &self.of_this_cluster(rows)? {
            let account = required(row, "Account")?;
            let user = row.entry.value("User");
            let read = |column: &str, kind: Kind| {
                let value = kind.read(row.entry.value(column).unwrap_or_default());
                value.map_err(|problem| row.error(format!("{column}: {problem}")))
            };
            let settings = self.association(account, user);
            if !settings.has("Fairshare") {
                settings.set("Fairshare", read("RawShares", Kind::Shares)?);
            }
            if !settings.has("Parent") {
                settings.set("Parent", read("ParentName", Kind::Text)?);
            }
            if let Some(user) = user
                && let Ok(usage) = read("RawUsage", Kind::Amount)?.parse::<f64>()
            {
                // A user has one row for each partition in which the user has an association.
                let reported =
                    self.configuration.reported_usage.entry((user.into(), account.into()));
                let is_for_one_partition = row.entry.field("Partition").is_some();
                let sum = reported.or_default();
                *sum = if is_for_one_partition { *sum + usage } else { usage };
            }
        }
        Ok(())
    }

    pub(super) fn read_users(&mut self, rows: &[Located<'_>]) {
        for row in rows {
            let account = row.entry.value("DefAcct").or(row.entry.value("DefaultAccount"));
            if let Some((user, account)) = row.entry.value("User").zip(account) {
                self.configuration.default_accounts.insert(user.into(), account.into());
            }
        }
    }

    /// Finds an association, or adds it.
    fn association(&mut self, account: &str, user: Option<&str>) -> &mut Settings {
        let configuration = &mut self.configuration;
        let of_account = configuration.accounts.entry(account.into()).or_default();
        match user {
            Some(user) => {
                let accounts = configuration.users.entry(user.into()).or_default();
                accounts.entry(account.into()).or_default()
            }
            None => of_account,
        }
    }

    /// One database may serve several clusters, and `sacctmgr` then shows them all.
    fn of_this_cluster<'a>(&self, rows: &[Located<'a>]) -> Result<Vec<Located<'a>>, SiteError> {
        let cluster_of = |row: &Located<'a>| row.entry.value("Cluster");
        let first = rows.iter().find_map(cluster_of);
        let other = rows.iter().find(|row| cluster_of(row).is_some_and(|name| Some(name) != first));
        let mut kept = rows.to_vec();
        if let Some(other) = other {
            let ours = self.configuration.globals.text("ClusterName").unwrap_or_default();
            kept.retain(|row| cluster_of(row).is_some_and(|name| name.eq_ignore_ascii_case(ours)));
            if kept.is_empty() {
                let problem = "the table has several clusters, and no ClusterName says which is meant. Add \
                    slurm.conf, or run sacctmgr again with cluster=NAME.";
                return Err(other.error(problem.into()));
            }
        }
        if let Some(last) = kept.last() {
            limits::check(kept.len(), MOST_ASSOCIATIONS, "associations")
                .map_err(|problem| last.error(problem))?;
        }
        Ok(kept)
    }

    fn check_parents(&self, rows: &[Located<'_>]) -> Result<(), SiteError> {
        let accounts = &self.configuration.accounts;
        for &row in rows.iter().filter(|row| row.entry.field("User").is_none()) {
            let account = required(row, "Account")?;
            if let Some(parent) = accounts[account].text("Parent") {
                if !accounts.contains_key(parent) {
                    return Err(row.error(unknown("account", parent, accounts.keys())));
                }
                if account == ROOT {
                    return Err(row.error(format!("root cannot be beneath {}.", quoted(parent))));
                }
            }
        }
        for &row in rows {
            let account = required(row, "Account")?;
            self.configuration.check_ancestry(account).map_err(|problem| row.error(problem))?;
        }
        Ok(())
    }

    /// Drops each value that only repeats the one above it, so that an edit of an account reaches its users.
    pub(super) fn forget_inherited_limits(&mut self) {
        let configuration = &mut self.configuration;
        let shown: BTreeMap<String, Settings> = configuration.accounts.clone();
        let forget = |settings: &mut Settings, above: &Settings| {
            for key in INHERITED_KEYS {
                if settings.text(key) == above.text(key) {
                    settings.remove(key);
                }
            }
        };
        for (account, settings) in configuration.users.values_mut().flatten() {
            forget(settings, &shown[account]);
        }
        for (_, settings) in configuration.accounts.iter_mut().filter(|(name, _)| *name != ROOT) {
            if let Some(above) = shown.get(settings.text("Parent").unwrap_or(ROOT)) {
                forget(settings, above);
            }
        }
    }
}

fn required<'a>(row: Located<'a>, column: &str) -> Result<&'a str, SiteError> {
    row.entry.value(column).ok_or_else(|| row.error(format!("the row has no {column}.")))
}
