//! Judges a study's claims by its runs.
//!
//! A claim is split into cases, each case gets a figure with an interval, and the verdict follows from how many of
//! those intervals lie within the claim's bounds.

mod cases;
mod evidence;
mod figures;
mod wording;

pub(super) use evidence::Evidence;
use gridloom_base::text::counted;
use gridloom_schema::report::{CaseFinding, Finding, Verdict};
use gridloom_schema::scenario::{Claim, Study};

use crate::statistics::Intervals;

const NEEDS_FULL_SIZE: &str = "Only the full size can settle it.";
const NEEDS_LOGS: &str = "Only the study's logs can settle it, and these are generated jobs.";

/// Says, in a sentence, which runs a claim lacks.
type Lack = String;

pub(super) fn judge(study: &Study, sweeps: &[Evidence<'_>]) -> Vec<Finding> {
    let mut intervals = Intervals::default();
    let finding = |claim: &Claim| match measure(claim, sweeps, study, &mut intervals) {
        Ok(finding) => finding,
        Err(lack) => Finding {
            claim: claim.says.clone(),
            verdict: Verdict::TooFewRuns,
            measured: lack,
            cases: Vec::new(),
        },
    };
    study.claims.iter().map(finding).collect()
}

fn measure(
    claim: &Claim,
    sweeps: &[Evidence<'_>],
    study: &Study,
    intervals: &mut Intervals,
) -> Result<Finding, Lack> {
    let cases = cases::all_of(claim, sweeps)?;
    let fewest_made = cases.iter().map(|case| case.sweep.report.repeats).min().unwrap_or(0);
    let doubt = doubt(claim, study, fewest_made);
    let mut figures = Vec::new();
    let mut found = Vec::new();
    for (case, name) in cases.iter().zip(wording::case_names(&cases)) {
        let figure = figures::of(claim, case, sweeps, intervals)?;
        found.push(CaseFinding {
            name,
            value: figure.value,
            margin: figure.margin,
            holds: if doubt.is_some() { None } else { figure.meets(claim) },
            measured: wording::figure(case, &figure),
        });
        figures.push(figure);
    }
    let mut sentences = vec![wording::all_figures(&cases, &figures)];
    sentences.extend(doubt.or_else(|| wording::tally(&found)));
    Ok(Finding {
        claim: claim.says.clone(),
        verdict: verdict(&found),
        measured: sentences.join(" "),
        cases: found,
    })
}

/// Says why the figures give no verdict, whatever they are.
fn doubt(claim: &Claim, study: &Study, repeats: u32) -> Option<String> {
    if claim.needs_logs && !study.logs {
        return Some(NEEDS_LOGS.into());
    }
    if study.quick_in_force().is_some() && claim.needs_full_size {
        return Some(NEEDS_FULL_SIZE.into());
    }
    let needed = claim.fewest_repeats();
    (repeats < needed).then(|| format!("A verdict needs {}.", counted(needed, "repeat")))
}

/// A case that is too close to call could go either way, so it leaves the verdict open unless the others disagree.
fn verdict(cases: &[CaseFinding]) -> Verdict {
    let any = |holds: Option<bool>| cases.iter().any(|case| case.holds == holds);
    match (any(Some(true)), any(Some(false)), any(None)) {
        (true, true, _) => Verdict::HoldsInPart,
        (true, false, false) => Verdict::Holds,
        (false, true, false) => Verdict::DoesNotHold,
        _ => Verdict::TooFewRuns,
    }
}
