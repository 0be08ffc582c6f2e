//! What new files do to the settings, and the sentences that say so.

use gridloom_schema::Scenario;
use gridloom_schema::scenario::{Cluster, Command, Filter, InputKind, Platform, Window, Workload};

use crate::aspects::differences;
use crate::{FileInfo, Work, policies};

/// Returns the work on the new files. `missing` is the first file that the old work names and lacks.
pub(crate) fn with_files(old: &Work, files: &[FileInfo], missing: Option<&str>) -> Work {
    let mut names: Vec<String> = files.iter().map(|file| file.name.clone()).collect();
    names.sort();
    let is_named_already = are_named(old.scenario(), &names);
    let mut new = old.edited(|scenario| match (&mut scenario.study, missing) {
        (Some(study), _) if study.named_logs().contains(&names[0]) => study.logs = true,
        _ if is_named_already => {}
        // A cluster's files are of many kinds, so one cannot stand in for another.
        (_, Some(missing)) if names.len() == 1 && old.input_kind() != InputKind::Cluster => {
            rename(scenario, missing, &names[0])
        }
        _ => point_at(scenario, names),
    });
    new.lesson = None;
    new.kills = None;
    for file in files {
        new.input.files.insert(file.name.clone(), file.id);
    }
    new
}

/// Whether the files are those that the scenario runs on, as when a link's log or an edited table is dropped.
pub(crate) fn are_named(scenario: &Scenario, names: &[String]) -> bool {
    let named = scenario.input_files();
    names.iter().all(|name| named.contains(name))
}

fn rename(scenario: &mut Scenario, old: &str, new: &str) {
    for name in scenario.input_files_mut() {
        if name == old {
            *name = new.into();
        }
    }
}

fn point_at(scenario: &mut Scenario, names: Vec<String>) {
    if let Some(study) = &mut scenario.study {
        study.logs = false;
    }
    match scenario.command.model().input {
        InputKind::Trace => point_at_traces(scenario, names),
        InputKind::Cluster => add_to_cluster(scenario, names),
        InputKind::Tasks => {
            let market = &mut scenario.market;
            market.file = Some(names[0].clone());
            market.tasks.clear();
            market.deadlines.clear();
            market.budgets.clear();
        }
        InputKind::Workflow => {
            let workflow = &mut scenario.workflow;
            // A file has other units than the generator, so a drawn platform starts afresh.
            if workflow.file.is_none() && workflow.platform.nodes.is_empty() {
                workflow.platform = Platform::default();
            }
            workflow.file = Some(names[0].clone());
        }
    }
}

fn add_to_cluster(scenario: &mut Scenario, names: Vec<String>) {
    let cluster = &mut scenario.cluster;
    // Edits and a forecast name the nodes, accounts and dates of the example.
    if cluster.files.is_empty() {
        *cluster = Cluster::default();
    }
    for name in names {
        if !cluster.files.contains(&name) {
            cluster.files.push(name);
        }
    }
}

/// Whether `new` is the cluster of `old` with more files, so that nothing of `old` is lost in it.
pub(crate) fn only_adds_to_cluster(old: &Work, new: &Work) -> bool {
    let has_stayed = |(name, id)| new.input.files.get(name) == Some(id);
    old.input_kind() == InputKind::Cluster
        && !old.scenario().cluster.files.is_empty()
        && old.input.files.iter().all(has_stayed)
}

fn point_at_traces(scenario: &mut Scenario, traces: Vec<String>) {
    let workload = &mut scenario.workload;
    if !workload.traces.is_empty() {
        // A second log is asked the same question. Only what picks jobs out of the first log is dropped.
        workload.traces = traces;
        workload.columns.clear();
        workload.window = Window::default();
        workload.measure = Window::default();
        workload.filter = Filter::default();
        return;
    }
    // A first log runs on its own machine. The other views keep their sites, as they need several.
    let command = scenario.command;
    if matches!(command, Command::Simulate | Command::Analyse) && scenario.study.is_none() {
        let old = std::mem::replace(scenario, Scenario { command, ..Scenario::default() });
        policies::carry_over(&old, scenario);
        scenario.tune = old.tune;
    }
    scenario.workload = Workload { traces, ..Workload::default() };
}

/// Says what new files reset and what they inherited. Returns None if they did neither.
pub(crate) fn account(old: &Work, new: &Work, files: &[FileInfo]) -> Option<String> {
    let mut reset = differences(old.scenario(), new.scenario());
    // A study only turns to the new file, and its sweeps stay.
    reset.retain(|&aspect| aspect != "sweeps");
    let mut inherited = differences(new.scenario(), &Scenario::default());
    inherited.retain(|aspect| !reset.contains(aspect));
    if old.scenario() == new.scenario() || (reset.is_empty() && inherited.is_empty()) {
        return None;
    }
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    let mut text = format!("Opened {}.", names.join(", "));
    if !inherited.is_empty() {
        text += &format!(" Kept from before: {}.", inherited.join(", "));
    }
    if !reset.is_empty() {
        text += &format!(" Reset: {}.", reset.join(", "));
    }
    Some(text)
}
