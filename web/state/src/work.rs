//! What the user has set in one view. It is one step of the history, and what the browser keeps.

use std::collections::BTreeMap;
use std::rc::Rc;

use gridloom_messages::FileId;
use gridloom_schema::Scenario;
use gridloom_schema::fault::Trouble;
use gridloom_schema::scenario::{InputKind, Study, WorkflowStrategy};
use serde::{Deserialize, Serialize};

use crate::aspects::differences;
use crate::{Lesson, View};

/// All that a run needs: a scenario, and the files that it names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub scenario: Rc<Scenario>,
    /// Each file is found by its name in the scenario. A link brings names, but no files.
    pub files: BTreeMap<String, FileId>,
}

impl Input {
    pub fn edited(mut self, edit: impl FnOnce(&mut Scenario)) -> Self {
        edit(Rc::make_mut(&mut self.scenario));
        self
    }

    /// Returns the first file that the scenario names and this input lacks.
    pub fn missing_file(&self) -> Option<String> {
        self.scenario.input_files().into_iter().find(|name| !self.files.contains_key(name))
    }
}

/// The faults under which one strategy's schedule of a workflow is replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kills {
    pub strategy: WorkflowStrategy,
    pub trouble: Trouble,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub input: Input,
    pub lesson: Option<Lesson>,
    pub kills: Option<Kills>,
    /// The study whose settings these are, while they are open in their own view.
    pub parked_study: Option<Study>,
    /// Whether the user made or changed it. An example, a lesson or a link can be opened again, so it is not kept.
    pub is_own: bool,
}

impl Work {
    /// Makes work of a scenario that comes from outside the page.
    pub fn of(mut scenario: Scenario) -> Self {
        scenario.command = scenario.command.model().main_command;
        // A browser knows a file by its name alone.
        for path in scenario.input_files_mut() {
            *path = path.rsplit(['/', '\\']).next().unwrap_or_default().into();
        }
        let input = Input { scenario: scenario.into(), files: BTreeMap::new() };
        Self { input, ..Self::default() }
    }

    pub fn scenario(&self) -> &Rc<Scenario> {
        &self.input.scenario
    }

    pub fn view(&self) -> View {
        View::of_scenario(self.scenario())
    }

    pub fn input_kind(&self) -> InputKind {
        self.scenario().command.model().input
    }

    /// Returns the user's own version of this work, with other settings.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Scenario)) -> Self {
        let mut edited =
            Self { input: self.input.clone().edited(edit), is_own: true, ..self.clone() };
        if !has_same_workflow_and_platform(self.scenario(), edited.scenario()) {
            edited.kills = None;
        }
        edited
    }

    /// Names the settings in which the two differ.
    pub fn differences_from(&self, other: &Self) -> Vec<&'static str> {
        differences(self.scenario(), other.scenario())
    }

    /// Says in a few words what it runs on.
    pub fn label(&self) -> String {
        let scenario = self.scenario();
        let files = scenario.input_files();
        if let Some(study) = &scenario.study
            && !study.title.is_empty()
        {
            return study.title.clone();
        }
        if !files.is_empty() {
            return files.join(", ");
        }
        let label = match self.input_kind() {
            InputKind::Trace if scenario.workload.table.is_some() => "Typed jobs",
            InputKind::Trace => "Generated jobs",
            InputKind::Cluster => "A recorded Slurm",
            InputKind::Tasks if scenario.market.tasks.is_empty() => "Generated tasks",
            InputKind::Tasks => "Typed tasks",
            InputKind::Workflow => "Generated workflow",
        };
        label.into()
    }
}

/// A kill names a node or a link, which means nothing on another platform.
fn has_same_workflow_and_platform(one: &Scenario, other: &Scenario) -> bool {
    one.seed == other.seed
        && one.workflow.file == other.workflow.file
        && one.workflow.generator == other.workflow.generator
        && one.workflow.platform == other.workflow.platform
}
