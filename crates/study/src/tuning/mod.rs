//! Searches for better settings on the first part of a log, and tests the winner on the rest.
//!
//! A search goes in rounds. [`Tuning::report`] lists a round's trials, a driver runs them wherever it likes, and
//! [`Trials`] collects what they give. [`Tuning::search`] is that loop, for a driver that can wait for a round.

mod evidence;
mod measure;
mod race;
mod report;
mod run;
mod score;
mod search;
mod shortlist;
pub(crate) mod space;
mod split;
mod subject;
mod trial;

use gridloom_formats::settings::set;
use gridloom_schema::Scenario;
use gridloom_schema::report::TuningReport;
use gridloom_schema::scenario::{Command, Settings, Tune};
pub(crate) use measure::Replayed;
pub use run::TrialRun;
use run::Work;
use space::AxesSpace;
pub(crate) use split::{Split, Variation};
pub(crate) use subject::{Replaying, Subject};
use trial::Trial;
pub use trial::Trials;

use crate::models::cluster::TunedCluster;
use crate::models::grid::TunedGrid;
use crate::{Inputs, Study, StudyError, SweepStudy};

pub struct Tuning {
    /// The scenario without its `tune`.
    baseline: Scenario,
    tune: Tune,
    subject: Box<dyn Subject>,
    inputs: Inputs,
}

impl Tuning {
    /// A scenario without `tune` gets the usual search.
    pub fn new(mut scenario: Scenario, inputs: &Inputs) -> Result<Self, StudyError> {
        let tune = scenario.tune.get_or_insert_default().clone();
        StudyError::check(&scenario)?;
        let baseline = Scenario { tune: None, ..scenario };
        let subject: Box<dyn Subject> = if baseline.command == Command::Cluster {
            Box::new(TunedCluster::new(&baseline, inputs, tune.held_out)?)
        } else {
            Box::new(TunedGrid::new(&baseline, inputs, tune.held_out)?)
        };
        let tuning = Self { baseline, tune, subject, inputs: inputs.clone() };
        for settings in AxesSpace::new(&tuning.tune.vary).samples() {
            for key in settings.keys() {
                tuning.subject.check_key(key).map_err(StudyError::Unsuited)?;
            }
            tuning.changed(&settings)?;
        }
        Ok(tuning)
    }

    /// Whether this is what [`Self::new`] makes of the scenario, given the same inputs.
    pub fn is_of(&self, scenario: &Scenario) -> bool {
        *scenario == Scenario { tune: Some(self.tune.clone()), ..self.baseline.clone() }
    }

    /// Goes on from the `trials` to the final report. `run_round` gives what each trial that a report lists gave.
    pub fn search<E: From<StudyError>>(
        &self,
        mut trials: Trials,
        mut run_round: impl FnMut(&TuningReport) -> Result<Vec<String>, E>,
    ) -> Result<TuningReport, E> {
        loop {
            let report = self.report(&trials)?;
            if report.is_final() {
                return Ok(report);
            }
            for record in run_round(&report)? {
                trials.add(&record);
            }
        }
    }

    /// Starts one of the trials that a report lists.
    pub fn start(&self, trial: &str) -> Result<TrialRun, StudyError> {
        let trial = Trial::parse(trial)?;
        Ok(TrialRun { work: self.work_of(&trial), kept: self.tune.metrics(), trial })
    }

    fn work_of(&self, trial: &Trial) -> Result<Work, StudyError> {
        let changed = self.changed(&trial.settings)?;
        match Variation::of(trial.draw, &self.baseline) {
            Some(variation) => Ok(Work::Part(self.subject.start(changed, variation)?)),
            None => {
                let study = SweepStudy::new(without_what_ifs(changed), &self.inputs, || 0.0)?;
                Ok(Work::Whole(study.start(0).into()))
            }
        }
    }

    fn changed(&self, settings: &Settings) -> Result<Scenario, StudyError> {
        let apply = |scenario: Scenario, (key, value): (&String, _)| set(&scenario, key, value);
        settings.iter().try_fold(self.baseline.clone(), apply).map_err(StudyError::Unsuited)
    }
}

pub(crate) fn without_what_ifs(mut scenario: Scenario) -> Scenario {
    scenario.what_if.clear();
    scenario.cluster.what_if.clear();
    scenario
}
