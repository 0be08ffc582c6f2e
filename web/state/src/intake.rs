//! What new files do to the settings of each view.

use gridloom_schema::Scenario;
use gridloom_schema::scenario::Platform;

use crate::View;

impl View {
    /// Points a scenario at newly opened files.
    pub fn take_files(self, scenario: &mut Scenario, names: Vec<String>) {
        let mut traces_only = Scenario::default();
        traces_only.workload.traces.clone_from(&names);
        traces_only.workload.traces.sort();
        match self {
            Self::Grid => *scenario = traces_only,
            // The sites stay, as on a log's own single site there would be nothing to allocate or forward.
            Self::Optimize | Self::Federation => scenario.workload = traces_only.workload,
            Self::Studies => match &mut scenario.study {
                Some(study) if study.named_logs().contains(&names[0]) => study.logs = true,
                study => {
                    if let Some(study) = study {
                        study.logs = false;
                    }
                    Self::of(scenario.command).for_study().take_files(scenario, names);
                }
            },
            Self::Market => {
                let market = &mut scenario.market;
                market.file = Some(names[0].clone());
                market.tasks.clear();
                market.deadlines.clear();
                market.budgets.clear();
            }
            // A file has other units than the generator, so the platform starts afresh.
            Self::Workflow => {
                let settings = &mut scenario.workflow;
                let was_generated = settings.file.is_none();
                settings.file = Some(names[0].clone());
                if was_generated && settings.platform.nodes.is_empty() {
                    settings.platform = Platform::default();
                }
            }
        }
    }

    /// Returns the view whose way of taking files suits a study of this view.
    ///
    /// A study keeps its strategies and sites, which the Grid view would start afresh.
    fn for_study(self) -> Self {
        if self == Self::Grid { Self::Federation } else { self }
    }
}
