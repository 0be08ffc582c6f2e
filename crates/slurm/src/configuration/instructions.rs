//! What an administrator does to make edits real.

use std::collections::BTreeMap;

use gridloom_formats::slurm::DumpClock;

use super::hosts::host_list;
use super::settings::{Settings, conf_word, is_among, items};
use super::value::UNLIMITED;
use super::{Configuration, Instructions, NodeGroup, hardware, position_of};
use crate::Edit;
use crate::edit::{Change, Operator, Subject, Verb};

impl Configuration {
    /// Edits that [`Self::apply`] refuses are passed over. The clock spells the dates of reservations.
    pub fn instructions(&self, edits: &[Edit], clock: &DumpClock) -> Instructions {
        let mut changed = self.clone();
        let mut commands = Vec::new();
        for edit in edits {
            let its_commands = changed.commands_for(edit, clock);
            if changed.apply(edit).is_ok() {
                commands.extend(its_commands);
            }
        }
        let mut conf_lines = self.global_lines(&changed);
        conf_lines.extend(self.node_lines(&changed));
        conf_lines.extend(changed.partitions.iter().filter_map(|new| self.partition_line(new)));

        // slurm.conf comes first, as a command may name a node that it adds.
        if !self.nodes.keys().eq(changed.nodes.keys()) {
            commands.insert(
                0,
                "# Restart slurmctld and every slurmd, as the set of nodes has changed.".into(),
            );
        } else if self.needs_restart(&changed) {
            commands.insert(0, "# Restart slurmctld, as a plugin has changed.".into());
        } else if !conf_lines.is_empty() {
            commands.insert(0, "scontrol reconfigure".into());
        }
        Instructions { conf_lines, commands }
    }

    fn needs_restart(&self, changed: &Self) -> bool {
        let plugins = ["PriorityType", "SchedulerType", "SelectType"];
        plugins.iter().any(|key| self.globals.text(key) != changed.globals.text(key))
    }

    fn global_lines(&self, changed: &Self) -> Vec<String> {
        let removed = self.globals.iter().filter(|(key, _)| !changed.globals.has(key));
        let mut lines: Vec<String> =
            removed.map(|(key, _)| format!("# Remove the line {key}.")).collect();
        for (key, value) in changed.globals.iter().filter(|&(key, _)| key != "SLURM_VERSION") {
            if self.globals.text(key) != Some(value) {
                lines.push(conf_word(key, value));
            }
        }
        lines
    }

    fn node_lines(&self, changed: &Self) -> Vec<String> {
        // A node's state is set by a command, so it does not count as a change of its line.
        let line_of = |node: &Settings| {
            let mut line = node.clone();
            line.remove("State");
            line.remove("Reason");
            line
        };
        let mut taken_out: Vec<&String> =
            self.nodes.keys().filter(|name| !changed.has_node(name)).collect();
        let mut by_line: BTreeMap<Settings, Vec<&String>> = BTreeMap::new();
        for (name, node) in &changed.nodes {
            let old = self.nodes.get(name);
            if old.is_some_and(|old| old == node || line_of(old) == line_of(node)) {
                continue;
            }
            taken_out.extend(old.map(|_| name));
            by_line.entry(line_of(node)).or_default().push(name);
        }

        let mut lines = Vec::new();
        if !taken_out.is_empty() {
            lines.push(format!(
                "# Take {} out of the present NodeName lines.",
                host_list(taken_out)
            ));
        }
        for (settings, names) in by_line {
            let list = host_list(names.iter().copied());
            let had_same_gres = |name: &&String| {
                self.nodes.get(*name).and_then(|old| old.text("Gres")) == settings.text("Gres")
            };
            if !names.iter().all(had_same_gres) {
                lines.push(format!("# gres.conf must agree on the GPUs of {list}."));
            }
            lines.push(format!("{}{settings}", conf_word("NodeName", &list)));
        }
        lines
    }

    fn partition_line(&self, new: &NodeGroup) -> Option<String> {
        let old = position_of(&self.partitions, &new.name).map(|index| &self.partitions[index]);
        let name = conf_word("PartitionName", &new.name);
        let nodes = conf_word("Nodes", &new.members.host_list());
        (old != Some(new)).then(|| format!("{name} {nodes}{}", new.settings))
    }

    /// The commands for an edit that is yet to be applied.
    fn commands_for(&self, edit: &Edit, clock: &DumpClock) -> Vec<String> {
        let for_each_name =
            |command: &dyn Fn(&str) -> Vec<String>| items(&edit.names).flat_map(command).collect();
        match edit.subject {
            Subject::Cluster | Subject::Partition => Vec::new(),
            Subject::Nodes => state_command(edit).into_iter().collect(),
            Subject::Reservation => vec![self.reservation_command(edit, clock)],
            Subject::Qos => for_each_name(&|name| {
                sacctmgr("qos", name, None, self.qos_name(name).is_some(), edit)
            }),
            Subject::Account => {
                for_each_name(&|name| sacctmgr("account", name, None, self.has_account(name), edit))
            }
            Subject::User => for_each_name(&|name| self.user_commands(name, edit)),
        }
    }

    fn user_commands(&self, user: &str, edit: &Edit) -> Vec<String> {
        let Some(accounts) = edit.value("Account") else {
            return sacctmgr("user", user, None, true, edit);
        };
        let mut commands = Vec::new();
        for account in items(accounts) {
            if !self.has_account(account) {
                commands.push(format!("sacctmgr add account {}", shell_word("name", account)));
            }
            let exists = self.has_association(user, account);
            commands.extend(sacctmgr("user", user, Some(account), exists, edit));
        }
        commands
    }

    fn reservation_command(&self, edit: &Edit, clock: &DumpClock) -> String {
        let name = shell_word("ReservationName", &edit.names);
        if edit.verb == Verb::Delete {
            return format!("scontrol delete {name}");
        }
        let is_new = !self.has_reservation(&edit.names);
        let verb = if is_new { "create reservation" } else { "update" };
        let mut command = format!("scontrol {verb} {name}");
        for change in &edit.changes {
            let time =
                clock.time_of(&change.value).filter(|_| is_among(change.key, "StartTime EndTime"));
            let value = time.map_or_else(|| change.value.clone(), |time| clock.date_of(time));
            command += &format!(" {}", shell_word(&key_of(change), &value));
        }
        let has = |key| edit.value(key).is_some();
        if is_new && !has("Nodes") {
            command += " Nodes=ALL";
        }
        // Slurm refuses a reservation that is for nobody.
        if is_new && !has("Users") && !has("Accounts") && !has("Groups") {
            command += " Users=root";
        }
        command
    }
}

fn state_command(edit: &Edit) -> Option<String> {
    let state = edit.value("State")?;
    let nodes = shell_word("NodeName", &edit.names);
    if !hardware::is_out_of_service(state) {
        return Some(format!("scontrol update {nodes} State=RESUME"));
    }
    let reason = shell_word("Reason", edit.value("Reason").unwrap_or("planned"));
    let state = if is_among(state, "DRAINED FAILING") { "DRAIN" } else { state };
    Some(format!("scontrol update {nodes} State={state} {reason}"))
}

fn sacctmgr(
    thing: &str,
    name: &str,
    account: Option<&str>,
    exists: bool,
    edit: &Edit,
) -> Vec<String> {
    let mut commands = Vec::new();
    let mut which = shell_word("name", name);
    if let Some(account) = account {
        which += &format!(" {}", shell_word("account", account));
    }
    let mut settings = String::new();
    for change in edit.changes.iter().filter(|change| change.key != "Account") {
        if change.key == "RawUsage" && change.value != "0" {
            commands.push("# sacctmgr can set RawUsage only to 0.".into());
            continue;
        }
        settings += &format!(" {}", shell_word(&key_of(change), sacctmgr_value(change)));
    }
    if !exists {
        commands.push(format!("sacctmgr add {thing} {which}{settings}"));
    } else if !settings.is_empty() {
        commands.push(format!("sacctmgr modify {thing} where {which} set{settings}"));
    }
    commands
}

/// `sacctmgr` clears a number with -1, a list of resources one by one, and a list of names with nothing.
fn sacctmgr_value(change: &Change) -> &str {
    match (change.key, change.value.as_str()) {
        ("Preempt", value) => value,
        ("PreemptMode", "") => "cluster",
        ("Parent", "") => super::ROOT,
        (key, "") if key.contains("TRES") => "cpu=-1,mem=-1,node=-1,gres/gpu=-1",
        (_, "" | UNLIMITED) => "-1",
        (_, value) => value,
    }
}

fn key_of(change: &Change) -> String {
    let sign = match change.operator {
        Operator::Set => "",
        Operator::Extend => "+",
        Operator::Reduce => "-",
    };
    format!("{}{sign}", change.key)
}

/// Writes `key=value` so that a shell hands it on as it is.
fn shell_word(key: &str, value: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-+=,./:@%".contains(c);
    if value.chars().all(is_plain) {
        format!("{key}={value}")
    } else {
        format!("{key}='{}'", value.replace('\'', "'\\''"))
    }
}
