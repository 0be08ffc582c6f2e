//! One view for each question, and the frame that they all have.

mod federation;
mod grid;
mod market;
mod optimize;
pub mod studies;
mod workflow;

use gridloom_schema::Scenario;
use gridloom_schema::scenario::{Command, Example, InputKind, Platform};
use yew::prelude::*;

use self::federation::FederationView;
use self::grid::GridView;
use self::market::MarketView;
use self::optimize::OptimizeView;
use self::studies::StudiesView;
use self::workflow::WorkflowView;
use crate::parts::RunStatus;
use crate::run::Run;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum View {
    #[default]
    Grid,
    Optimize,
    Federation,
    Workflow,
    Market,
    Studies,
}

/// How a view appears in the page's navigation.
struct Entry {
    label: &'static str,
    /// The view's part of the page's address.
    hash: &'static str,
    /// The example that the view opens with, if the browser has kept no settings for it.
    first_example: Example,
}

impl View {
    pub const ALL: [Self; 6] =
        [Self::Grid, Self::Optimize, Self::Federation, Self::Workflow, Self::Market, Self::Studies];

    pub fn of_scenario(scenario: &Scenario) -> Self {
        if scenario.study.is_some() { Self::Studies } else { Self::of(scenario.command) }
    }

    pub fn of_example(example: Example) -> Self {
        if example.is_study() { Self::Studies } else { Self::of(example.command()) }
    }

    pub fn of(command: Command) -> Self {
        match command {
            Command::Simulate => Self::Grid,
            Command::Federate => Self::Federation,
            Command::Market | Command::Heatmap => Self::Market,
            Command::Optimize | Command::Calibrate => Self::Optimize,
            Command::Workflow | Command::Tradeoff => Self::Workflow,
        }
    }

    /// Returns this view if it takes such a file, or else the first view that does.
    pub fn for_input(self, kind: InputKind) -> Self {
        let takes_it = |view: &Self| view.first_example().command().model().input == kind;
        if takes_it(&self) {
            return self;
        }
        Self::ALL.into_iter().find(takes_it).unwrap_or(self)
    }

    fn entry(self) -> Entry {
        let entry = |label, hash, first_example| Entry { label, hash, first_example };
        match self {
            Self::Grid => entry("Grid", "#/grid", Example::ThreeSites),
            Self::Optimize => entry("Optimise", "#/optimize", Example::Batch),
            Self::Federation => entry("Federation", "#/federation", Example::Ring),
            Self::Studies => entry("Studies", "#/studies", Example::Sweep),
            Self::Market => entry("Market", "#/market", Example::Testbed),
            Self::Workflow => entry("Workflow", "#/workflow", Example::Replicas),
        }
    }

    pub fn label(self) -> &'static str {
        self.entry().label
    }

    pub fn hash(self) -> &'static str {
        self.entry().hash
    }

    pub fn first_example(self) -> Example {
        self.entry().first_example
    }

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

    pub fn render(self) -> Html {
        match self {
            Self::Grid => html! { <GridView /> },
            Self::Optimize => html! { <OptimizeView /> },
            Self::Federation => html! { <FederationView /> },
            Self::Studies => html! { <StudiesView /> },
            Self::Market => html! { <MarketView /> },
            Self::Workflow => html! { <WorkflowView /> },
        }
    }
}

/// Lays a view out, with its settings on the left and its results on the right.
pub fn frame(run: &Run, settings: Html, results: Option<Html>) -> Html {
    html! {
        <>
            <aside class="settings" aria-label="Settings">{ settings }</aside>
            <main class="results" aria-busy={run.progress.is_some().to_string()}>
                <RunStatus run={run.clone()} />
                if let Some(results) = results {
                    <div class={classes!("outcome", (!run.is_current).then_some("stale"))}>{ results }</div>
                }
            </main>
        </>
    }
}
