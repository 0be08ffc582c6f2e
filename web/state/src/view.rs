//! The views, and which settings and files belong to each.

use gridloom_schema::Scenario;
use gridloom_schema::scenario::{Command, Example, InputKind};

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

    /// Returns the first view that takes such a file.
    pub fn for_input(kind: InputKind) -> Self {
        let takes_it = |view: &Self| view.first_example().command().model().input == kind;
        Self::ALL.into_iter().find(takes_it).unwrap_or_default()
    }

    fn entry(self) -> Entry {
        let entry = |label, hash, first_example| Entry { label, hash, first_example };
        match self {
            Self::Grid => entry("Grid", "#/grid", Example::ThreeSites),
            Self::Optimize => entry("Optimise", "#/optimize", Example::Front),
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
}
