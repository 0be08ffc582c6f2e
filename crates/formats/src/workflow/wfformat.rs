//! WfFormat, the JSON of WfCommons, in versions 1.4 and 1.5.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_workflow::Graph;
use serde::Deserialize;

use super::file_flow::{self, Step};
use crate::Cause;

#[derive(Deserialize)]
struct Document {
    workflow: Workflow,
}

/// 1.4 has `tasks`, and 1.5 the other two.
#[derive(Deserialize)]
struct Workflow {
    tasks: Option<Vec<WholeTask>>,
    specification: Option<Specification>,
    execution: Option<Execution>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WholeTask {
    name: String,
    runtime_in_seconds: f64,
    #[serde(flatten)]
    kin: Kin,
    #[serde(default)]
    files: Vec<UsedFile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Kin {
    parents: Vec<String>,
    children: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UsedFile {
    name: String,
    link: String,
    size_in_bytes: f64,
}

#[derive(Deserialize)]
struct Specification {
    tasks: Vec<SpecifiedTask>,
    #[serde(default)]
    files: Vec<SpecifiedFile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SpecifiedTask {
    id: String,
    #[serde(flatten)]
    kin: Kin,
    #[serde(default)]
    input_files: BTreeSet<String>,
    #[serde(default)]
    output_files: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SpecifiedFile {
    id: String,
    size_in_bytes: f64,
}

#[derive(Deserialize)]
struct Execution {
    tasks: Vec<ExecutedTask>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ExecutedTask {
    id: String,
    runtime_in_seconds: f64,
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph, Cause> {
    let tasks = match serde_json::from_str::<Document>(text)?.workflow {
        Workflow { specification: Some(specification), execution: Some(execution), .. } => joined(specification, execution)?,
        Workflow { specification: Some(_), .. } => return Err(Cause::Malformed("the workflow has no \"execution\", so its run times are unknown.".into())),
        Workflow { tasks: Some(tasks), .. } => tasks.into_iter().map(whole).collect(),
        _ => return Err(Cause::Malformed("this is not WfFormat 1.4 or 1.5: \"workflow\" has neither \"tasks\" nor \"specification\".".into())),
    };
    let (mut steps, mut ends) = (Vec::new(), BTreeSet::new());
    for (step, Kin { parents, children }) in tasks {
        ends.extend(parents.into_iter().map(|parent| (parent, step.id.clone())));
        ends.extend(children.into_iter().map(|child| (step.id.clone(), child)));
        steps.push(step);
    }
    file_flow::graph(steps, &ends, notes)
}

fn whole(task: WholeTask) -> (Step, Kin) {
    let (written, read): (Vec<_>, Vec<_>) =
        task.files.into_iter().partition(|file| file.link.eq_ignore_ascii_case("output"));
    let step = Step {
        id: task.name,
        seconds: task.runtime_in_seconds,
        reads: read.into_iter().map(|file| file.name).collect(),
        writes: written.into_iter().map(|file| (file.name, file.size_in_bytes)).collect(),
    };
    (step, task.kin)
}

fn joined(specification: Specification, execution: Execution) -> Result<Vec<(Step, Kin)>, Cause> {
    let sizes: BTreeMap<_, _> =
        specification.files.into_iter().map(|file| (file.id, file.size_in_bytes)).collect();
    let run_times: BTreeMap<_, _> =
        execution.tasks.into_iter().map(|task| (task.id, task.runtime_in_seconds)).collect();
    let join = |SpecifiedTask { id, kin, input_files, output_files }| {
        let seconds = *run_times.get(&id).ok_or_else(|| {
            format!("task \"{id}\" is not in \"execution\", so its run time is unknown.")
        })?;
        let sized = |file: String| match sizes.get(&file) {
            Some(&size) => Ok((file, size)),
            None => Err(format!("task \"{id}\" writes \"{file}\", which is not in \"files\".")),
        };
        let writes = output_files.into_iter().map(sized).collect::<Result<_, _>>()?;
        Ok((Step { id, seconds, reads: input_files, writes }, kin))
    };
    specification
        .tasks
        .into_iter()
        .map(join)
        .collect::<Result<_, String>>()
        .map_err(Cause::Malformed)
}
