//! A study as numbered runs. Any one can be found without listing the others.

use gridloom_base::text;
use gridloom_formats::settings::{check_finite, check_study, set};
use gridloom_schema::Scenario;
use gridloom_schema::limits::{MAX_RUNS, MAX_SEED};
use gridloom_schema::models::{Model, Variants};
use gridloom_schema::report::Levels;
use gridloom_schema::scenario::{Axis, Case, Command, LOGS_KEY, Settings, Study, Sweep, Value};

use super::labels::labels;
use crate::StudyError;

const TIMED_OPTIMISER: &str =
    "A limit in seconds gives another result each time. Set optimize.evaluations instead.";

#[derive(Clone)]
pub struct Plan {
    pub scenario: Scenario,
    pub(super) sweeps: Vec<Expansion>,
}

/// A sweep, with its axes worked out. Repeats come last, so that every cell soon has a first result.
#[derive(Clone)]
pub(super) struct Expansion {
    pub sweep: Sweep,
    pub command: Command,
    pub axes: Vec<Levels>,
    pub levels: Vec<Vec<Case>>,
    /// Strategies that run apart. One without a name runs them all.
    pub variants: Vec<Case>,
    pub points: usize,
    pub repeats: u32,
}

/// Where a run stands in its study.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub sweep: usize,
    pub repeat: usize,
    pub point: usize,
    pub variant: usize,
}

impl Plan {
    /// A scenario without a study is one of a single point.
    pub fn new(mut scenario: Scenario) -> Result<Self, StudyError> {
        let study = scenario.study.get_or_insert_default().clone();
        let mistakes = scenario.mistakes_of_form();
        if !mistakes.is_empty() {
            return Err(StudyError::Settings(mistakes));
        }
        check_finite(&scenario).map_err(StudyError::Unsuited)?;
        check_study(&scenario).map_err(|(_, why)| StudyError::Unsuited(why))?;
        let sweeps: Vec<_> = study
            .sweeps
            .iter()
            .map(|sweep| Expansion::new(&scenario, &study, sweep))
            .collect::<Result<_, _>>()?;
        let runs = sweeps.iter().map(Expansion::run_count).fold(0, usize::saturating_add);
        if runs > MAX_RUNS {
            let limit = text::count(MAX_RUNS as u64);
            return Err(StudyError::Unsuited(format!(
                "The study has more than the limit of {limit} runs."
            )));
        }
        Ok(Self { scenario, sweeps })
    }

    /// Fails if the study does not fit its model, or, with the first run's cause, if no run passes the checks.
    /// It is apart from `new`, as the records of such a study can still be read.
    pub fn check(&self) -> Result<(), StudyError> {
        StudyError::check(&self.scenario)?;
        let check_run = |run: usize| StudyError::check(&self.scenario_of(run)?);
        let mut first_run = 0;
        for sweep in &self.sweeps {
            // Later repeats differ only in their seeds.
            let mut first_repeat = first_run..first_run + sweep.points * sweep.variants.len();
            if first_repeat.any(|run| check_run(run).is_ok()) {
                return Ok(());
            }
            first_run += sweep.run_count();
        }
        check_run(0)
    }

    pub fn run_count(&self) -> usize {
        self.sweeps.iter().map(Expansion::run_count).sum()
    }

    pub(super) fn place(&self, mut run: usize) -> Place {
        let mut sweep = 0;
        while let Some(rest) = run.checked_sub(self.sweeps[sweep].run_count()) {
            run = rest;
            sweep += 1;
        }
        let variants = self.sweeps[sweep].variants.len();
        let points = self.sweeps[sweep].points;
        Place {
            sweep,
            repeat: run / variants / points,
            point: run / variants % points,
            variant: run % variants,
        }
    }

    /// The scenario that gives this run's figures when it is run alone.
    pub fn scenario_of(&self, run: usize) -> Result<Scenario, StudyError> {
        let Place { sweep, repeat, point, variant } = self.place(run);
        let sweep = &self.sweeps[sweep];
        let study = self.scenario.study.as_ref().expect("a plan has a study");
        let levels = sweep
            .levels
            .iter()
            .zip(Levels::of_point(&sweep.axes, point))
            .map(|(cases, level)| &cases[level].set);
        let layers = [&sweep.sweep.set]
            .into_iter()
            .chain(levels)
            .chain([&sweep.variants[variant].set])
            .chain(study.quick_in_force().map(|quick| &quick.set));
        let mut scenario = applied(&self.scenario, layers, study.logs)?;
        scenario.command = sweep.command;
        scenario.optimize.repeats = 1;
        if scenario.command == Command::Cluster {
            // The sweep's own repeats take the place of the replay's, and a forecast has no figure to record.
            scenario.cluster.repeats = Some(1);
            scenario.cluster.forecast = None;
        }
        scenario.seed = scenario.seed.saturating_add(repeat as u64) % (MAX_SEED + 1);
        if scenario.command == Command::Optimize && scenario.optimize.seconds.is_some() {
            return Err(StudyError::Unsuited(TIMED_OPTIMISER.into()));
        }
        Ok(scenario)
    }
}

/// Gives `base` without its study, and with each layer of settings applied in turn.
fn applied<'a>(
    base: &Scenario,
    layers: impl Iterator<Item = &'a Settings>,
    uses_logs: bool,
) -> Result<Scenario, StudyError> {
    let (logs, others): (Vec<_>, Vec<_>) = layers.flatten().partition(|(key, _)| *key == LOGS_KEY);
    let mut scenario = Scenario { study: None, ..base.clone() };
    let mut settings = others;
    // The logs come last, as they replace whatever jobs the other settings give.
    if uses_logs {
        settings.extend(logs);
    }
    for (key, value) in settings {
        scenario = set(&scenario, key, value).map_err(StudyError::Unsuited)?;
    }
    Ok(scenario)
}

impl Expansion {
    fn new(scenario: &Scenario, study: &Study, sweep: &Sweep) -> Result<Self, StudyError> {
        let base = applied(scenario, [&sweep.set].into_iter(), false)?;
        let model = base.command.model();
        // An axis of strategies gives the variants at each point, and is not one of the axes between points.
        let has_own_runs = matches!(model.variants, Variants::OwnRuns(_));
        let mut axes: Vec<&Axis> = sweep.vary.iter().collect();
        let strategies_axis =
            axes.iter().position(|axis| !has_own_runs && Model::is_strategies_key(&axis.key));
        let listed_strategies = strategies_axis.map(|place| axes.remove(place).levels());
        let levels: Vec<Vec<Case>> = axes.iter().map(|axis| axis.levels()).collect();
        let mut variants = listed_strategies.unwrap_or_else(|| own_variants(&base, &levels));
        if variants.is_empty() {
            variants.push(Case { name: String::new(), set: Settings::new() });
        }
        Ok(Self {
            command: model.main_command,
            axes: axes
                .into_iter()
                .map(|axis| Levels {
                    key: axis.key.clone(),
                    labels: labels(axis),
                    is_compared: false,
                })
                .collect(),
            points: levels.iter().map(Vec::len).fold(1, usize::saturating_mul),
            repeats: study.repeats_of(sweep),
            sweep: sweep.clone(),
            levels,
            variants,
        })
    }

    pub fn run_count(&self) -> usize {
        self.points.saturating_mul(self.variants.len()).saturating_mul(self.repeats as usize)
    }
}

/// The runs at each point of a sweep that lists no strategies. With none, all strategies share one run.
fn own_variants(base: &Scenario, levels: &[Vec<Case>]) -> Vec<Case> {
    let model = base.command.model();
    let mut varied_keys = levels.iter().flatten().flat_map(|case| case.set.keys());
    let varies_strategies =
        varied_keys.any(|key| key.contains("strategies") || key.starts_with("what_if"));
    match (model.variants, model.strategies_key) {
        (Variants::OwnRuns(names), _) => {
            names().into_iter().map(|name| Case { name, set: Settings::new() }).collect()
        }
        (Variants::EachStrategy(names), Some(key)) if !varies_strategies => {
            names(base).into_iter().map(|name| only_strategy(key, name)).collect()
        }
        (Variants::EachStrategy(_) | Variants::Together, _) => Vec::new(),
    }
}

fn only_strategy(key: &str, name: String) -> Case {
    let list = Value::List(vec![Value::Text(name.clone())]);
    Case { name, set: [(key.into(), list)].into() }
}
