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

    /// This view if it takes such a file, or else the first that does.
    pub fn for_input(self, kind: InputKind) -> Self {
        [self]
            .into_iter()
            .chain(Self::ALL)
            .find(|view| view.first_example().command().input() == kind)
            .unwrap_or(self)
    }

    /// Its label, its address, and the example on which it opens.
    fn entry(self) -> (&'static str, &'static str, Example) {
        match self {
            Self::Grid => ("Grid", "#/grid", Example::ThreeSites),
            Self::Optimize => ("Optimise", "#/optimize", Example::Batch),
            Self::Federation => ("Federation", "#/federation", Example::Ring),
            Self::Studies => ("Studies", "#/studies", Example::Sweep),
            Self::Market => ("Market", "#/market", Example::Testbed),
            Self::Workflow => ("Workflow", "#/workflow", Example::Replicas),
        }
    }

    pub fn label(self) -> &'static str {
        self.entry().0
    }

    pub fn hash(self) -> &'static str {
        self.entry().1
    }

    pub fn first_example(self) -> Example {
        self.entry().2
    }

    /// Points a scenario at newly opened files.
    pub fn take_files(self, scenario: &mut Scenario, names: Vec<String>) {
        let mut alone = Scenario::default();
        alone.workload.traces.clone_from(&names);
        alone.workload.traces.sort();
        match self {
            Self::Grid => *scenario = alone,
            // On a log's own single site there would be nothing to allocate or forward.
            Self::Optimize | Self::Federation => scenario.workload = alone.workload,
            Self::Studies => match &mut scenario.study {
                Some(study) if study.named_logs().contains(&names[0]) => study.logs = true,
                study => {
                    study.iter_mut().for_each(|study| study.logs = false);
                    Self::of(scenario.command).for_study().take_files(scenario, names);
                }
            },
            Self::Market => {
                let market = &mut scenario.market;
                (market.file, market.tasks) = (Some(names[0].clone()), Vec::new());
                (market.deadlines, market.budgets) = Default::default();
            }
            // A file has other units than the generator, so the platform starts afresh.
            Self::Workflow => {
                let settings = &mut scenario.workflow;
                if settings.file.replace(names[0].clone()).is_none()
                    && settings.platform.nodes.is_empty()
                {
                    settings.platform = Platform::default();
                }
            }
        }
    }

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

/// Settings on the left, results on the right.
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
