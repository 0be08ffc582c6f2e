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

/// Version 1.4 has `tasks`. Version 1.5 splits them into `specification` and `execution`.
#[derive(Deserialize)]
struct Workflow {
    tasks: Option<Vec<WholeTask>>,
    specification: Option<Specification>,
    execution: Option<Execution>,
}

/// A task as version 1.4 lists it, with its run time and its files.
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

/// A task of either version, with the ids of its neighbours in the graph.
struct LinkedStep {
    step: Step,
    parents: Vec<String>,
    children: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UsedFile {
    name: String,
    path: Option<String>,
    link: String,
    size_in_bytes: f64,
}

impl UsedFile {
    fn with_size(&self) -> (String, f64) {
        (self.full_name(), self.size_in_bytes)
    }

    /// Files in different folders may have one name.
    fn full_name(&self) -> String {
        match self.path.as_deref() {
            None | Some("") => self.name.clone(),
            Some(path) => format!("{}/{}", path.trim_end_matches('/'), self.name),
        }
    }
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
        (Some(specification), Some(execution), _) => steps_of_1_5(specification, execution)?,
        (Some(_), None, _) => return Err(Cause::Malformed(NO_EXECUTION.into())),
        (None, _, Some(tasks)) => tasks.into_iter().map(step_of_1_4).collect(),
        (None, _, None) => return Err(Cause::Malformed(NO_TASKS.into())),
    };
    let mut steps = Vec::new();
    let mut ends = Ends::default();
    for LinkedStep { step, parents, children } in tasks {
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

fn step_of_1_4(task: WholeTask) -> LinkedStep {
    let (written, read): (Vec<_>, Vec<_>) =
        task.files.into_iter().partition(|file| file.link.eq_ignore_ascii_case("output"));
    let step = Step {
        id: task.name,
        seconds: task.runtime_in_seconds,
        reads: read.iter().map(UsedFile::with_size).collect(),
        writes: written.iter().map(UsedFile::with_size).collect(),
    };
    LinkedStep { step, parents: task.parents, children: task.children }
}

/// Joins each task of the specification to its run time, and to the sizes of its files.
fn steps_of_1_5(
    specification: Specification,
    execution: Execution,
) -> Result<Vec<LinkedStep>, Cause> {
    let sizes: BTreeMap<_, _> =
        specification.files.into_iter().map(|file| (file.id, file.size_in_bytes)).collect();
    let run_times: BTreeMap<_, _> =
        execution.tasks.into_iter().map(|task| (task.id, task.runtime_in_seconds)).collect();
    let mut steps = Vec::new();
    for SpecifiedTask { id, parents, children, input_files, output_files } in specification.tasks {
        let Some(&seconds) = run_times.get(&id) else {
            let problem =
                format!("task \"{id}\" is not in \"execution\", so its run time is unknown.");
            return Err(Cause::Malformed(problem));
        };
        let mut writes = BTreeMap::new();
        for file in output_files {
            let Some(&size) = sizes.get(&file) else {
                let problem =
                    format!("task \"{id}\" writes \"{file}\", which is not in \"files\".");
                return Err(Cause::Malformed(problem));
            };
            writes.insert(file, size);
        }
        let mut reads = BTreeMap::new();
        for file in input_files {
            let size = sizes.get(&file).copied().unwrap_or(0.0);
            reads.insert(file, size);
        }
        let step = Step { id, seconds, reads, writes };
        steps.push(LinkedStep { step, parents, children });
    }
    Ok(steps)
}
