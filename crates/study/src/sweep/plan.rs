//! A study as numbered runs. Any one can be found without listing the others.

use gridloom_base::text;
use gridloom_formats::settings::{check_finite, check_study, set};
use gridloom_schema::limits::{MAX_RUNS, MAX_SEED};
use gridloom_schema::report::Levels;
use gridloom_schema::scenario::{
    Axis, Case, Command, Crossover, LOGS_KEY, Mutation, Settings, Study, Sweep, Value,
};
use gridloom_schema::{Named, Scenario};

use super::labels::labels;
use crate::StudyError;

const STRATEGY_KEYS: [&str; 4] =
    ["strategies", "workflow.strategies", "market.strategies", "federation.forward"];

const TIMED_OPTIMISER: &str =
    "A limit in seconds gives another result each time. Set optimize.evaluations instead.";

#[derive(Clone)]
pub struct Plan {
    pub scenario: Scenario,
    pub(super) sweeps: Vec<Expansion>,
}

/// Repeats come last, so that every cell soon has a first result.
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
        StudyError::check(&scenario)?;
        check_finite(&scenario).map_err(StudyError::Unsuited)?;
        check_study(&scenario).map_err(|(_, why)| StudyError::Unsuited(why))?;
        let sweeps: Vec<_> = study
            .sweeps
            .iter()
            .map(|sweep| Expansion::new(&scenario, &study, sweep))
            .collect::<Result<_, _>>()?;
        match sweeps.iter().map(Expansion::run_count).fold(0, usize::saturating_add) {
            ..=MAX_RUNS => Ok(Self { scenario, sweeps }),
            _ => Err(StudyError::Unsuited(format!(
                "The study has more than the limit of {} runs.",
                text::count(MAX_RUNS as u64)
            ))),
        }
    }

    /// Fails, with the first run's cause, if no run has settings that pass the scenario's checks.
    /// It is apart from `new`, as the records of such a study can still be read.
    pub fn check(&self) -> Result<(), StudyError> {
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
            (run, sweep) = (rest, sweep + 1);
        }
        let (variants, points) = (self.sweeps[sweep].variants.len(), self.sweeps[sweep].points);
        Place {
            sweep,
            repeat: run / variants / points,
            point: run / variants % points,
            variant: run % variants,
        }
    }

    /// It gives that run's figures when it is run alone.
    pub fn scenario_of(&self, run: usize) -> Result<Scenario, StudyError> {
        let Place { sweep, repeat, point, variant } = self.place(run);
        let (sweep, study) =
            (&self.sweeps[sweep], self.scenario.study.as_ref().expect("a plan has a study"));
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
        scenario.seed = scenario.seed.saturating_add(repeat as u64) % (MAX_SEED + 1);
        if scenario.command == Command::Optimize && scenario.optimize.seconds.is_some() {
            return Err(StudyError::Unsuited(TIMED_OPTIMISER.into()));
        }
        Ok(scenario)
    }
}

fn applied<'a>(
    base: &Scenario,
    layers: impl Iterator<Item = &'a Settings>,
    uses_logs: bool,
) -> Result<Scenario, StudyError> {
    let (logs, others): (Vec<_>, Vec<_>) = layers.flatten().partition(|(key, _)| *key == LOGS_KEY);
    let mut settings = others.into_iter().chain(logs.into_iter().filter(|_| uses_logs));
    settings
        .try_fold(Scenario { study: None, ..base.clone() }, |scenario, (key, value)| {
            set(&scenario, key, value)
        })
        .map_err(StudyError::Unsuited)
}

impl Expansion {
    fn new(scenario: &Scenario, study: &Study, sweep: &Sweep) -> Result<Self, StudyError> {
        let base = applied(scenario, [&sweep.set].into_iter(), false)?;
        let listed = sweep.vary.iter().position(|axis| {
            STRATEGY_KEYS.contains(&axis.key.as_str()) && base.command != Command::Calibrate
        });
        let axes = || {
            sweep
                .vary
                .iter()
                .enumerate()
                .filter(|&(place, _)| Some(place) != listed)
                .map(|(_, axis)| axis)
        };
        let levels: Vec<Vec<Case>> = axes().map(Axis::levels).collect();
        let are_varied = levels
            .iter()
            .flatten()
            .flat_map(|case| case.set.keys())
            .any(|key| key.contains("strategies") || key.starts_with("what_if"));
        let mut variants = listed
            .map_or_else(|| own_variants(&base, are_varied), |place| sweep.vary[place].levels());
        if variants.is_empty() {
            variants.push(Case { name: String::new(), set: Settings::new() });
        }
        Ok(Self {
            command: base.command.main(),
            axes: axes()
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

    fn run_count(&self) -> usize {
        self.points.saturating_mul(self.variants.len()).saturating_mul(self.repeats as usize)
    }
}

/// Slow strategies run apart, which spreads them over the cores and keeps one's failure from the others.
fn own_variants(base: &Scenario, are_varied: bool) -> Vec<Case> {
    let alone = |key: &str, name: String| Case {
        set: [(key.into(), Value::List(vec![Value::Text(name.clone())]))].into(),
        name,
    };
    match base.command.main() {
        Command::Calibrate => Crossover::ALL
            .iter()
            .flat_map(|crossover| {
                Mutation::ALL.iter().map(move |mutation| Case {
                    name: format!("{crossover}+{mutation}"),
                    set: Settings::new(),
                })
            })
            .collect(),
        _ if are_varied => Vec::new(),
        Command::Simulate if base.what_if.is_empty() => base
            .strategies
            .iter()
            .map(|strategy| alone("strategies", strategy.to_string()))
            .collect(),
        Command::Workflow => base
            .workflow
            .strategies
            .iter()
            .map(|strategy| alone("workflow.strategies", strategy.to_string()))
            .collect(),
        _ => Vec::new(),
    }
}
