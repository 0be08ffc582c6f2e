//! Tests the shortlist on the held-out part, and writes the report of a search at any stage.

use gridloom_messages::{Query, Reply};
use gridloom_schema::report::{Advice, AnyReport, Choice, LogPart, Paired, TuningReport, Warning};
use gridloom_schema::scenario::Limit;

use super::evidence::{advice, breakdown, paired};
use super::measure::GROUPINGS;
use super::race::{BASELINE, Halt, Origin, RUNGS, Race, TOP_RUNG};
use super::score::{Pair, loses_jobs};
use super::search::Search;
use super::shortlist::Shortlist;
use super::trial::Draw;
use super::{Trials, Tuning};
use crate::{Outcome, StudyError, to_json};

const HELD_OUT_SHAKES: u32 = 5;

fn held_out_draws() -> impl Iterator<Item = Draw> {
    (0..HELD_OUT_SHAKES).map(Draw::HeldOut)
}

fn require_test(race: &Race<'_>, shortlist: &Shortlist) -> Result<(), Halt> {
    let indices = shortlist.entries.iter().map(|&(_, index)| index);
    let trials = indices.flat_map(|index| held_out_draws().map(move |draw| (index, draw)));
    race.require([(BASELINE, Draw::Whole)].into_iter().chain(trials))
}

/// A search whose every candidate fails has a mistake in its settings, and not a baseline that is hard to beat.
fn check_some_candidate_runs(race: &Race<'_>) -> Result<(), StudyError> {
    let is_bred = |&index: &usize| matches!(race.candidates[index].origin, Origin::Bred(_));
    let bred = (0..race.candidates.len()).filter(is_bred);
    let errors: Option<Vec<&String>> =
        bred.map(|index| race.measurement(index, Draw::Seen(0)).err()).collect();
    match errors.unwrap_or_default().first() {
        Some(why) => Err(StudyError::Unsuited(format!("No candidate can run: {why}"))),
        None => Ok(()),
    }
}

impl Tuning {
    /// Takes the search as far as the ended trials allow. Unless the report is final, it lists the next ones.
    pub fn report(&self, trials: &Trials) -> Result<TuningReport, StudyError> {
        let mut search = Search::new(Race::new(&self.tune, trials), self.baseline.seed);
        let searched = search.run(&*self.subject);
        let shortlist = Shortlist::of(&search);
        let race = &search.race;
        if searched.is_ok() {
            check_some_candidate_runs(race)?;
        }
        let next = match searched.and_then(|()| require_test(race, &shortlist)) {
            Ok(()) => Vec::new(),
            Err(Halt::Needs(next)) => next,
            Err(Halt::Failed(error)) => return Err(error),
        };
        let is_final = next.is_empty();

        let split = self.subject.split();
        let scored = race.candidates.iter().skip(1).filter(|one| !one.scores.is_empty());
        let mut report = TuningReport {
            gridloom: crate::VERSION.into(),
            scenario: self.baseline.clone(),
            tuned_on: LogPart { jobs: split.seen.len() as u32, seconds: split.seen_seconds },
            held_out: LogPart {
                jobs: split.held_out.len() as u32,
                seconds: split.held_out_seconds,
            },
            evaluations: search.evaluations,
            candidates: scored.count() as u32,
            advice: Advice::Searching,
            choices: Vec::new(),
            winner: shortlist.winner,
            warnings: split.warning().into_iter().collect(),
            next,
        };
        report.scenario.tune = Some(self.tune.clone());
        if race.candidates[BASELINE].scores.is_empty() {
            return Ok(report);
        }
        for (place, &(name, index)) in shortlist.entries.iter().enumerate() {
            // Figures from fewer draws than the baseline's could not be read beside it.
            if !is_final && race.candidates[index].score(TOP_RUNG).is_none() && index != BASELINE {
                continue;
            }
            match self.choice(race, name, index, is_final) {
                Ok(choice) => report.choices.push(choice),
                Err(error) if place <= shortlist.winner => return Err(error),
                // Only the baseline and the winner are needed for a verdict.
                Err(_) => {}
            }
        }
        if is_final {
            report.advice = match report.winner {
                BASELINE => Advice::NothingBetter,
                winner => advice(&report.choices[winner]),
            };
            if let Ok(whole) = race.measurement(BASELINE, Draw::Whole) {
                report.warnings.extend(whole.warnings.iter().cloned());
            }
        }
        Ok(report)
    }

    fn choice(
        &self,
        race: &Race<'_>,
        name: &str,
        index: usize,
        is_final: bool,
    ) -> Result<Choice, StudyError> {
        let candidate = &race.candidates[index];
        let failed = |why: &String| StudyError::Unsuited(why.clone());
        let last_rung = candidate.scores.iter().rposition(Option::is_some).unwrap_or(0);
        let seen = race.pairs(index, (0..RUNGS[last_rung]).map(Draw::Seen)).map_err(failed)?;
        let seen_ratio = self.figures(&seen)?[0].ratio;
        let pairs =
            if is_final { race.pairs(index, held_out_draws()).map_err(failed)? } else { seen };
        let metrics = self.figures(&pairs)?;
        let is_kept = |limit: &Limit| {
            let mut limited = metrics.iter().filter(|figure| figure.metric == limit.metric);
            limited.all(|figure| limit.allows(figure.value, figure.baseline))
        };
        let mut groups = Vec::new();
        if is_final && index != BASELINE {
            groups.extend(GROUPINGS.map(|by| breakdown(by, &pairs)));
        }
        let changed = self.changed(&candidate.settings)?;
        let (lines, scenario) = self.subject.takeaway(&candidate.settings, changed);
        Ok(Choice {
            name: name.into(),
            known_as: match &candidate.origin {
                Origin::Baseline => self.subject.baseline_name(),
                Origin::Preset(name) => name.clone(),
                Origin::Bred(_) => String::new(),
            },
            lines,
            scenario,
            seen_ratio,
            keeps_limits: self.tune.limits.iter().all(is_kept) && !loses_jobs(&pairs),
            metrics,
            groups,
        })
    }

    fn figures(&self, pairs: &[Pair<'_>]) -> Result<Vec<Paired>, StudyError> {
        let figure = |metric| {
            let why =
                || StudyError::Unsuited(format!("The held-out part gives {metric} no value."));
            paired(metric, pairs).ok_or_else(why)
        };
        self.tune.metrics().into_iter().map(figure).collect()
    }
}

impl Outcome for TuningReport {
    fn report(&self) -> AnyReport {
        AnyReport::Tuning(self.clone().into())
    }

    fn to_json(&self) -> String {
        to_json(self)
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn answer(&self, _: Query) -> Option<Reply> {
        None
    }
}
