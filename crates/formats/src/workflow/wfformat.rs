//! WfFormat, the JSON of WfCommons, in versions 1.4 and 1.5.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_schema::limits::{MAX_EDGES, MAX_FILE_USES, MAX_TASKS};
use gridloom_workflow::Graph;
use serde::Deserialize;

use super::file_flow::{self, Ends, Step};
use crate::Cause;
use crate::json_lists::{self, Key};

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
    #[serde(default)]
    parents: Vec<String>,
    #[serde(default)]
    children: Vec<String>,
    #[serde(default)]
    files: Vec<UsedFile>,
}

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
    #[serde(default)]
    parents: Vec<String>,
    #[serde(default)]
    children: Vec<String>,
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

const NO_EXECUTION: &str = "the workflow has no \"execution\", so its run times are unknown.";
const NO_TASKS: &str =
    "this is not WfFormat 1.4 or 1.5: \"workflow\" has neither \"tasks\" nor \"specification\".";

fn check_size(text: &str) -> Result<(), Cause> {
    let edges = |name| Key::list(name, MAX_EDGES, "edges");
    let files = |name| Key::list(name, MAX_FILE_USES, "uses of files");
    let tasks = || {
        Key::list("tasks", MAX_TASKS, "tasks").of([
            edges("parents"),
            edges("children"),
            files("files"),
            files("inputFiles"),
            files("outputFiles"),
        ])
    };
    let specification = Key::object("specification", [tasks(), files("files")]);
    let execution = Key::object("execution", [Key::list("tasks", MAX_TASKS, "tasks")]);
    json_lists::check(text, [Key::object("workflow", [tasks(), specification, execution])])
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph, Cause> {
    check_size(text)?;
    let Workflow { tasks, specification, execution } =
        serde_json::from_str::<Document>(text)?.workflow;
    let tasks = match (specification, execution, tasks) {
        (Some(specification), Some(execution), _) => joined(specification, execution)?,
        (Some(_), None, _) => return Err(Cause::Malformed(NO_EXECUTION.into())),
        (None, _, Some(tasks)) => tasks.into_iter().map(whole).collect(),
        (None, _, None) => return Err(Cause::Malformed(NO_TASKS.into())),
    };
    let mut steps = Vec::new();
    let mut ends = Ends::default();
    for (step, Kin { parents, children }) in tasks {
        for parent in parents {
            ends.insert(&parent, &step.id).map_err(Cause::Malformed)?;
        }
        for child in children {
            ends.insert(&step.id, &child).map_err(Cause::Malformed)?;
        }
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
    (step, Kin { parents: task.parents, children: task.children })
}

fn joined(specification: Specification, execution: Execution) -> Result<Vec<(Step, Kin)>, Cause> {
    let sizes: BTreeMap<_, _> =
        specification.files.into_iter().map(|file| (file.id, file.size_in_bytes)).collect();
    let run_times: BTreeMap<_, _> =
        execution.tasks.into_iter().map(|task| (task.id, task.runtime_in_seconds)).collect();
    let join = |SpecifiedTask { id, parents, children, input_files, output_files }| {
        let seconds = *run_times.get(&id).ok_or_else(|| {
            format!("task \"{id}\" is not in \"execution\", so its run time is unknown.")
        })?;
        let sized = |file: String| match sizes.get(&file) {
            Some(&size) => Ok((file, size)),
            None => Err(format!("task \"{id}\" writes \"{file}\", which is not in \"files\".")),
        };
        let writes = output_files.into_iter().map(sized).collect::<Result<_, _>>()?;
        Ok((Step { id, seconds, reads: input_files, writes }, Kin { parents, children }))
    };
    specification
        .tasks
        .into_iter()
        .map(join)
        .collect::<Result<_, String>>()
        .map_err(Cause::Malformed)
}
