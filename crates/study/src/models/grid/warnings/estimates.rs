//! Warnings about what schedulers are told of run times.

use gridloom_base::text::{counted, percent};
use gridloom_jobs::Job;
use gridloom_schema::{Estimates, Overrun};

use crate::GridStudy;

/// Most logs have a few jobs that run far past their estimates. This share of them is unusual.
const MANY: f64 = 0.1;
/// Real schedulers take a moment to kill a job, so a run time up to this many estimates is no overrun.
const GRACE: f64 = 1.1;

fn jobs_and_share(study: &GridStudy, jobs: usize) -> String {
    let share = jobs as f64 / study.jobs().len() as f64;
    format!("{} ({})", counted(jobs as u64, "job"), percent(share))
}

pub(super) fn missing(study: &GridStudy) -> Option<String> {
    let workload = &study.workload.selection.trace.workload;
    let missing = workload.count_by(|labels| labels.estimate_missing).remove(&true).unwrap_or(0);
    (missing > 0 && study.scenario.workload.estimates == Estimates::User).then(|| {
        format!(
            "Estimates are missing for {}. The true run time stands in, which flatters backfilling.",
            jobs_and_share(study, missing as usize)
        )
    })
}

/// Under a fluctuation the overruns are asked for, and jobs that are killed have their own warning.
pub(super) fn outlasted(study: &GridStudy) -> Option<String> {
    if study.scenario.grid.overrun == Overrun::Kill || study.scenario.workload.fluctuation.is_some()
    {
        return None;
    }
    let is_overdue = |job: &&Job| job.run.secs() > GRACE * job.estimate.secs();
    let overdue = study.jobs().iter().filter(is_overdue).count();
    if overdue > 0 && study.summary.format == "batsim" {
        return Some(format!(
            "Run times pass the walltimes for {}. Batsim kills such jobs, and here they run on. \
             To do as Batsim does, kill them (--overrun kill).",
            jobs_and_share(study, overdue)
        ));
    }
    (overdue as f64 >= MANY * study.jobs().len() as f64).then(|| {
        format!(
            "Run times pass the estimates by more than a tenth for {}. Schedulers plan on the \
             estimates, so their reservations do not hold. Check the estimates' unit, or cut run times \
             to limits (--cut-overruns).",
            jobs_and_share(study, overdue)
        )
    })
}

pub(super) fn nothing_killed(study: &GridStudy) -> Option<String> {
    let settings = &study.scenario.workload;
    let spares_all = study.scenario.grid.overrun == Overrun::Kill
        && settings.estimates == Estimates::Exact
        && settings.fluctuation.is_none()
        && !settings.cut_overruns;
    if !spares_all {
        return None;
    }
    let logged = &study.workload.selection.trace.workload.jobs;
    let spared = logged.iter().filter(|job| job.run > job.estimate).count();
    (spared > 0).then(|| {
        format!(
            "No job outlasts an exact estimate, so none is killed for that. The users' estimates would \
             kill {}, so this run does more work than one on those. To compare the two, cut run times \
             to limits (--cut-overruns).",
            jobs_and_share(study, spared)
        )
    })
}
