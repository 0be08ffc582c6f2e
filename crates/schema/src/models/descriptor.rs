//! What is known of a model without running it. The page reads this, so it links no engine.

use super::{Command, Example};
use crate::files::InputKind;
use crate::report::Gauge;
use crate::scenario::Check;
use crate::{Named, Scenario};

/// A model's description. It has no default, so a model that leaves a part out does not compile.
pub struct Model {
    /// The command that a study runs. The model's other commands show their results beside this one's.
    pub main_command: Command,
    pub input: InputKind,
    pub tab: Tab,
    /// The model's part of the manual, as a link in `docs/` names it.
    pub manual: &'static str,
    pub(crate) check: fn(&mut Check, &Scenario),
    /// The parts of a scenario that the model reads, apart from those that all models share, such as the seed.
    pub sections: &'static [&'static str],
    /// The setting that lists the strategies to compare, if there is one.
    pub strategies_key: Option<&'static str>,
    pub variants: Variants,
    /// Gives the figures that a study records of the model's runs, and so can chart and rank by.
    pub(crate) gauges: fn() -> Vec<Gauge>,
    /// What a study charts and ranks by, unless it names other metrics.
    pub usual_metrics: &'static [&'static str],
    /// Gives the settings that are often varied, each as `--vary` takes it.
    pub(crate) suggestions: fn(&Scenario) -> Vec<&'static str>,
    /// The roles of the model's settings. A path covers all that is under it, and the longest path decides.
    /// A setting that no model lists belongs to the platform.
    pub(crate) roles: &'static [(&'static str, Role)],
    /// Says whether the runs of the named strategy can differ by a setting whose role is [`Role::Policy`].
    /// It fails if the name is not that of a strategy.
    pub(crate) reads_setting: fn(strategy: &str, key: &str) -> Result<bool, String>,
}

/// Where a model is found in the page. Models with the same first example share their tab.
#[derive(Clone, Copy)]
pub struct Tab {
    pub label: &'static str,
    /// The tab's word in the page's address.
    pub slug: &'static str,
    /// The tab opens with this, if the browser has kept no work for it.
    pub first_example: Example,
}

/// How a study divides the work at one of its points into runs.
#[derive(Clone, Copy)]
pub enum Variants {
    /// One run has all the strategies.
    Together,
    /// Each strategy that the function names has a run of its own, which spreads slow strategies over the cores
    /// and keeps one's failure from the others. If it names none, they run together.
    EachStrategy(fn(&Scenario) -> Vec<String>),
    /// The model has runs of its own, whatever the strategies are. The function names them in their order.
    OwnRuns(fn() -> Vec<String>),
}

/// What a setting is to a comparison. A sweep compares the first of these that it varies, and holds the later
/// ones equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// How a scheduler decides.
    Policy,
    /// The machines and the links between them.
    Platform,
    /// What is asked for the jobs, and what is known of them.
    Demand,
    /// Which jobs there are.
    Jobs,
}

impl Model {
    /// A model comes once for each of its commands.
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        Command::ALL.iter().map(|command| command.model())
    }

    /// Whether `key` is the setting that lists the strategies of any model.
    pub fn is_strategies_key(key: &str) -> bool {
        Self::all().any(|model| model.strategies_key == Some(key))
    }

    /// Whether the setting `key` belongs to other models alone.
    pub(crate) fn ignores(&self, key: &str) -> bool {
        !is_under(key, self.sections) && Self::all().any(|model| is_under(key, model.sections))
    }

    /// Whether two runs that bear the name `strategy` can differ by the setting `key`. FCFS is the same policy
    /// under every formula, so it must take one place in a ranking and not one for each.
    pub fn depends_on(&self, strategy: &str, key: &str) -> bool {
        Role::of(key) != Role::Policy || (self.reads_setting)(strategy, key).unwrap_or(true)
    }
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Policy, Self::Platform, Self::Demand, Self::Jobs];

    pub fn of(key: &str) -> Self {
        let listed = Model::all().flat_map(|model| model.roles);
        let covering = listed.filter(|(path, _)| is_under(key, &[path]));
        match covering.max_by_key(|(path, _)| path.len()) {
            Some(&(_, role)) => role,
            None => Self::Platform,
        }
    }
}

/// Whether `key` is one of `paths`, or a part of one.
pub(super) fn is_under(key: &str, paths: &[&str]) -> bool {
    let mut rests = paths.iter().filter_map(|path| key.strip_prefix(path));
    rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}
