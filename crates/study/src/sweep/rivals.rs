//! Which cells of a sweep are compared with each other, and under what names.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_schema::models::Role;
use gridloom_schema::report::{Cell, Levels, SweepReport};
use gridloom_schema::scenario::{Case, Settings, Value};

use super::plan::Expansion;

/// Settings as keys and texts, with each table taken apart into its keys.
type FlatSettings = Vec<(String, String)>;

/// A strategy, and its level on each axis that makes a difference to it.
pub(super) type Rival = (usize, Vec<Option<usize>>);

pub(super) struct Rivalry {
    /// Each holds the places of cells that ran under the same conditions.
    pub contests: Vec<Vec<usize>>,
    /// The rival that each cell stands for.
    pub rivals: Vec<Rival>,
    axes: Vec<SplitAxis>,
    has_several_strategies: bool,
    /// By strategy, axis and level, the chosen settings that make a difference to that strategy.
    relevant: Vec<Vec<Vec<FlatSettings>>>,
}

/// An axis whose settings are parted into those that are compared, and the conditions of the comparison.
/// One with `cases` can have both.
struct SplitAxis {
    /// The compared settings of each level. They are empty if no two levels differ in these alone.
    choices: Vec<FlatSettings>,
    /// For each level, this is the first level that has the same conditions.
    conditions: Vec<usize>,
}

fn flatten(settings: &Settings, prefix: &str) -> FlatSettings {
    let parts = |(key, value): (&String, &Value)| match value {
        Value::Table(table) => flatten(table, &format!("{prefix}{key}.")),
        _ => vec![(format!("{prefix}{key}"), value.to_string())],
    };
    settings.iter().flat_map(parts).collect()
}

/// For each item, the place of the first that equals it.
fn first_equals(items: &[FlatSettings]) -> Vec<usize> {
    let mut firsts = BTreeMap::new();
    items.iter().enumerate().map(|(place, item)| *firsts.entry(item).or_insert(place)).collect()
}

impl SplitAxis {
    fn new(levels: &[Case], compared: Role) -> Self {
        let split = |case: &Case| -> (FlatSettings, FlatSettings) {
            flatten(&case.set, "").into_iter().partition(|(key, _)| Role::of(key) <= compared)
        };
        let (mut choices, conditions): (Vec<FlatSettings>, Vec<FlatSettings>) =
            levels.iter().map(split).unzip();
        let conditions = first_equals(&conditions);
        if choices.iter().zip(&conditions).all(|(choice, &first)| *choice == choices[first]) {
            choices.fill(FlatSettings::new());
        }
        Self { choices, conditions }
    }

    fn is_compared(&self) -> bool {
        self.choices.iter().any(|choice| !choice.is_empty())
    }

    fn choices_where(&self, is_relevant: impl Fn(&str) -> bool) -> Vec<FlatSettings> {
        let kept = |choice: &FlatSettings| {
            choice.iter().filter(|(key, _)| is_relevant(key)).cloned().collect()
        };
        self.choices.iter().map(kept).collect()
    }
}

impl Rivalry {
    pub fn new(sweep: &Expansion, report: &SweepReport) -> Self {
        let succeeded = report.cells.iter().filter(|cell| cell.error.is_none());
        let has_several_strategies =
            succeeded.map(|cell| cell.strategy).collect::<BTreeSet<_>>().len() > 1;
        let split = |role: Role| -> Vec<SplitAxis> {
            sweep.levels.iter().map(|levels| SplitAxis::new(levels, role)).collect()
        };
        let axes = Role::ALL
            .into_iter()
            .map(split)
            .find(|axes| has_several_strategies || axes.iter().any(SplitAxis::is_compared))
            .unwrap_or_else(|| split(Role::Policy));

        let relevant_to = |strategy: &String| -> Vec<Vec<FlatSettings>> {
            let is_relevant = |key: &str| sweep.command.model().depends_on(strategy, key);
            axes.iter().map(|axis| axis.choices_where(is_relevant)).collect()
        };
        let relevant: Vec<_> = report.strategies.iter().map(relevant_to).collect();
        Self {
            contests: contests(&axes, report),
            rivals: rivals(&relevant, report),
            axes,
            has_several_strategies,
            relevant,
        }
    }

    pub fn compares_along(&self, axis: usize) -> bool {
        self.axes[axis].is_compared()
    }

    pub fn name(&self, (strategy, levels): &Rival, report: &SweepReport) -> String {
        let describe = |(axis, level): (usize, &Option<usize>)| {
            let level = (*level)?;
            let varies_conditions = self.axes[axis].conditions.iter().any(|&first| first > 0);
            Some(if varies_conditions {
                // The case's own name would name its workload too.
                spelled_out(&self.relevant[*strategy][axis][level])
            } else {
                report.axes[axis].setting(level)
            })
        };
        let settings =
            levels.iter().enumerate().filter_map(describe).collect::<Vec<_>>().join(", ");
        let strategy = &report.strategies[*strategy];
        if settings.is_empty() {
            strategy.clone()
        } else if self.has_several_strategies {
            format!("{strategy} · {settings}")
        } else {
            settings
        }
    }
}

fn spelled_out(settings: &FlatSettings) -> String {
    if settings.is_empty() {
        return "as in the scenario".into();
    }
    let named = settings.iter().map(|(key, value)| format!("{} {value}", Levels::name_of(key)));
    named.collect::<Vec<_>>().join(", ")
}

fn contests(axes: &[SplitAxis], report: &SweepReport) -> Vec<Vec<usize>> {
    let mut by_conditions: BTreeMap<Vec<usize>, Vec<usize>> = BTreeMap::new();
    for (place, cell) in report.cells.iter().enumerate() {
        let levels = axes.iter().zip(report.levels(cell.point));
        let conditions = levels.map(|(axis, level)| axis.conditions[level]).collect();
        by_conditions.entry(conditions).or_default().push(place);
    }
    by_conditions.into_values().collect()
}

fn rivals(relevant: &[Vec<Vec<FlatSettings>>], report: &SweepReport) -> Vec<Rival> {
    let distinct_levels = |choices: &Vec<FlatSettings>| {
        Some(first_equals(choices)).filter(|firsts| firsts.iter().any(|&first| first > 0))
    };
    let firsts: Vec<Vec<Option<Vec<usize>>>> =
        relevant.iter().map(|axes| axes.iter().map(distinct_levels).collect()).collect();
    let rival = |cell: &Cell| {
        let levels = firsts[cell.strategy].iter().zip(report.levels(cell.point));
        (cell.strategy, levels.map(|(firsts, level)| Some(firsts.as_ref()?[level])).collect())
    };
    report.cells.iter().map(rival).collect()
}
