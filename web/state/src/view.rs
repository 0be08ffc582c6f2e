//! The views, and which settings and files belong to each.

use gridloom_schema::models::Tab;
use gridloom_schema::scenario::{Command, Example, InputKind};
use gridloom_schema::{Named, Scenario};

const STUDIES_TAB: Tab = Tab { label: "Studies", slug: "studies", first_example: Example::Sweep };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum View {
    /// A model's view is known by the command of its first example. [`View::of`] finds it from any other command.
    Model(Command),
    Studies,
}

impl Default for View {
    fn default() -> Self {
        Self::GRID
    }
}

impl View {
    pub const LOG: Self = Self::Model(Command::Analyse);
    pub const GRID: Self = Self::Model(Command::Simulate);
    pub const CLUSTER: Self = Self::Model(Command::Cluster);
    pub const WORKFLOW: Self = Self::Model(Command::Workflow);
    pub const MARKET: Self = Self::Model(Command::Market);

    /// Lists the views in the order of their tabs, in which those that take the same kind of file stand together.
    pub fn all() -> Vec<Self> {
        let mut views = Vec::new();
        for &kind in InputKind::ALL {
            for &command in Command::ALL {
                let view = Self::of(command);
                if command.model().input == kind && !views.contains(&view) {
                    views.push(view);
                }
            }
        }
        views.push(Self::Studies);
        views
    }

    pub fn of_scenario(scenario: &Scenario) -> Self {
        if scenario.study.is_some() { Self::Studies } else { Self::of(scenario.command) }
    }

    pub fn of_example(example: Example) -> Self {
        if example.is_study() { Self::Studies } else { Self::of(example.command()) }
    }

    pub fn of(command: Command) -> Self {
        Self::Model(command.model().tab.first_example.command())
    }

    /// Returns the first view that takes any such file. The Log view takes only the traces that have starts.
    pub fn for_input(kind: InputKind) -> Self {
        let takes_it = |view: &Self| {
            *view != Self::LOG && view.first_example().command().model().input == kind
        };
        Self::all().into_iter().find(takes_it).unwrap_or_default()
    }

    fn tab(self) -> Tab {
        match self {
            Self::Model(command) => command.model().tab,
            Self::Studies => STUDIES_TAB,
        }
    }

    pub fn label(self) -> &'static str {
        self.tab().label
    }

    /// Returns the view's word in the page's address.
    pub fn slug(self) -> &'static str {
        self.tab().slug
    }

    pub fn hash(self) -> String {
        format!("#/{}", self.slug())
    }

    pub fn first_example(self) -> Example {
        self.tab().first_example
    }
}
