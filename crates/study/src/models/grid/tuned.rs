//! A grid as the subject of tuning. Each part of the log is replayed alone, from empty sites.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use gridloom_base::Time;
use gridloom_formats::Trace;
use gridloom_schema::scenario::{Settings, Site, Value, Workload};
use gridloom_schema::{LocalPolicy, OwnName, Scenario, Span, Strategy};

use super::{GridRun, GridStudy, PreparedWorkload};
use crate::tuning::space::{PolicySpace, Preset, Space};
use crate::tuning::{Replayed, Replaying, Split, Subject, Variation, without_what_ifs};
use crate::{Inputs, Selection, Stepped, Study, StudyError};

/// The policies that backfill, as no other comes near them.
const PRESETS: [&str; 11] =
    ["EASY", "SJBF", "Conservative", "SAF", "WFP3", "UNICEP", "F1", "F2", "F3", "F4", "EASY++"];
/// The draws of a longer part are made afresh for each trial, as to keep them all would take too much memory.
const MOST_KEPT_JOBS: usize = 300_000;
/// The settings of a workload that change what is known of the jobs, and not the jobs.
const KNOWLEDGE_KEYS: [&str; 1] = ["workload.estimates"];

pub(crate) struct TunedGrid {
    split: Split,
    seen: Arc<Trace>,
    held_out: Arc<Trace>,
    /// The time from the first submit to the first that is held out.
    held_out_from: Time,
    sites: Vec<Site>,
    baseline: Strategy,
    /// The name of the policies that are searched, which the scenario does not use yet.
    own_name: OwnName,
    /// The key says whether the draw is of the held-out part, and gives its number.
    draws: Mutex<BTreeMap<(bool, u32), Arc<Trace>>>,
}

fn part(trace: &Trace, jobs: Range<usize>) -> Arc<Trace> {
    Arc::new(Trace {
        name: trace.name.clone(),
        workload: jobs.map(|job| trace.workload.record(job)).collect(),
        ledger: trace.ledger.clone(),
        clock: trace.clock.clone(),
        ..*trace
    })
}

fn unused_name(scenario: &Scenario) -> OwnName {
    let numbered = (2..).map(|number| format!("tuned{number}"));
    let mut names = ["tuned".to_owned()].into_iter().chain(numbered);
    let name = names.find(|name| !scenario.policies.contains_key(name));
    name.and_then(|name| name.parse().ok()).expect("these names are valid, and never run out")
}

impl TunedGrid {
    pub fn new(scenario: &Scenario, inputs: &Inputs, held_out: f64) -> Result<Self, StudyError> {
        if scenario.grid.offline {
            return Err(Split::all_at_once());
        }
        // Jobs move only once the log is split, or some would cross from one part into the other.
        let mut unmoved = without_what_ifs(scenario.clone());
        unmoved.workload.shake = None;
        unmoved.workload.resample = false;
        let baseline = scenario.first_simulated();
        unmoved.strategies = vec![baseline];
        let whole = GridStudy::new(unmoved, &inputs.traces(scenario)?)?;

        let trace = &whole.workload.selection.trace;
        let submits: Vec<Time> = trace.workload.jobs.iter().map(|job| job.submit).collect();
        let split = Split::new(&submits, 0..submits.len(), held_out)?;
        Ok(Self {
            seen: part(trace, split.seen.clone()),
            held_out: part(trace, split.held_out.clone()),
            held_out_from: submits[split.held_out.start] - submits[0],
            split,
            sites: whole.sites,
            baseline,
            own_name: unused_name(scenario),
            draws: Mutex::default(),
        })
    }

    fn draw(&self, variation: Variation) -> Result<Arc<Trace>, StudyError> {
        let key = (variation.is_held_out, variation.number);
        let draws = || self.draws.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = draws().get(&key) {
            return Ok(Arc::clone(known));
        }
        let part = if variation.is_held_out { &self.held_out } else { &self.seen };
        let redrawn = |resample: bool| {
            let workload =
                Workload { shake: Some(variation.shake), resample, ..Workload::default() };
            let scenario = Scenario { seed: variation.seed, workload, ..Scenario::default() };
            Selection::new(std::slice::from_ref(part), &scenario)
        };
        // A part of one user or of one week cannot be resampled.
        let trace = redrawn(variation.resamples).or_else(|_| redrawn(false))?.trace;
        if trace.workload.len() <= MOST_KEPT_JOBS {
            draws().insert(key, Arc::clone(&trace));
        }
        Ok(trace)
    }

    /// Listed outages count from the log's first submit, and the held-out part begins later.
    fn move_outages_to_held_out(&self, scenario: &mut Scenario) {
        let earlier =
            |span: Span| Span::from_secs((span.secs() - self.held_out_from.secs()).max(0.0));
        let windows = &mut scenario.grid.outages.windows;
        for window in windows.iter_mut() {
            window.from = earlier(window.from);
            window.to = earlier(window.to);
        }
        windows.retain(|window| window.from < window.to);
    }
}

impl Subject for TunedGrid {
    fn split(&self) -> &Split {
        &self.split
    }

    fn check_key(&self, key: &str) -> Result<(), String> {
        let mut path = key.split(['.', '[']);
        match path.next().unwrap_or_default() {
            "policies" => {
                let name = path.next().unwrap_or_default();
                let used = [self.baseline.local(), self.baseline.planner()];
                if used.iter().any(|policy| policy.to_string() == name) {
                    return Ok(());
                }
                Err(format!(
                    "The baseline is {}, which does not read {key}. Make {name} the first strategy.",
                    self.baseline
                ))
            }
            "strategies" | "formulas" | "grid" => Ok(()),
            _ if KNOWLEDGE_KEYS.contains(&key) => Ok(()),
            _ => Err(format!(
                "{key} cannot be tuned, as candidates are compared on the same jobs by the same measure. \
                 A grid can tune strategies, workload.estimates, and what is under policies, formulas and grid."
            )),
        }
    }

    fn baseline_name(&self) -> String {
        self.baseline.to_string()
    }

    fn presets(&self) -> Vec<Preset> {
        let policies = PRESETS.iter().filter_map(|name| name.parse::<LocalPolicy>().ok());
        let strategies = policies.map(|policy| self.baseline.with_local(policy));
        let preset = |strategy: Strategy| {
            let list = Value::List(vec![Value::Text(strategy.to_string())]);
            Preset { name: strategy.to_string(), settings: [("strategies".into(), list)].into() }
        };
        strategies.filter(|&strategy| strategy != self.baseline).map(preset).collect()
    }

    fn usual_space(&self, longest_wait: f64) -> Box<dyn Space> {
        let has_users = self.seen.workload.records().any(|record| !record.labels.user.is_empty());
        let sites = self.sites.len();
        Box::new(PolicySpace::new(self.own_name, self.baseline, sites, has_users, longest_wait))
    }

    fn start(
        &self,
        changed: Scenario,
        variation: Variation,
    ) -> Result<Box<dyn Replaying>, StudyError> {
        let mut scenario = without_what_ifs(changed);
        scenario.seed = variation.seed;
        scenario.strategies = vec![scenario.first_simulated()];
        scenario.by = None;
        if scenario.grid.sites.is_empty() {
            scenario.grid.sites.clone_from(&self.sites);
        }
        if variation.is_held_out {
            self.move_outages_to_held_out(&mut scenario);
        }
        // The draw has been through every other setting of the workload already.
        scenario.workload = Workload {
            traces: vec![self.seen.name.clone()],
            cut_overruns: scenario.workload.cut_overruns,
            estimates: scenario.workload.estimates,
            fluctuation: scenario.workload.fluctuation,
            ..Workload::default()
        };
        let study = GridStudy::new(scenario, &[self.draw(variation)?])?;
        Ok(Box::new(GridReplay { run: study.start(0), workload: study.workload }))
    }

    fn takeaway(&self, settings: &Settings, changed: Scenario) -> (Vec<String>, Scenario) {
        let mut scenario = without_what_ifs(changed);
        let strategy = scenario.first_simulated();
        scenario.strategies = vec![strategy];
        if strategy != self.baseline {
            scenario.strategies.insert(0, self.baseline);
        }
        (scenario_lines(settings), scenario)
    }
}

/// Writes settings as TOML, in which tables follow the plain keys. JSON spells these values as TOML does.
fn scenario_lines(settings: &Settings) -> Vec<String> {
    let line = |key: &str, value: &Value| format!("{key} = {}", serde_json::json!(value));
    let mut lines = Vec::new();
    let mut tables = Vec::new();
    for (key, value) in settings {
        if let Value::Table(parts) = value {
            tables.push(format!("[{key}]"));
            // A policy reads best with its order first.
            let (order, others): (Vec<_>, Vec<_>) =
                parts.iter().partition(|(key, _)| *key == "order");
            tables.extend(order.into_iter().chain(others).map(|(key, value)| line(key, value)));
        } else {
            lines.push(line(key, value));
        }
    }
    [lines, tables].concat()
}

struct GridReplay {
    run: GridRun,
    workload: PreparedWorkload,
}

impl Replaying for GridReplay {
    fn step(&mut self) -> Result<bool, StudyError> {
        self.run.step()
    }

    fn progress(&self) -> f64 {
        self.run.progress()
    }

    fn finish(self: Box<Self>) -> Replayed {
        let measured = self.run.finish();
        Replayed {
            workload: self.workload,
            lost_jobs: measured.run.counts.rejected + measured.run.counts.killed,
            metrics: measured.run.metrics,
            schedule: measured.schedule,
        }
    }
}
