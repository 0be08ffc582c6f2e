//! Keeps a run from doing little but count failures.

use gridloom_base::Speed;
use gridloom_base::text::{count, number};
use gridloom_jobs::Job;
use gridloom_schema::limits::{MAX_OUTAGES, MAX_RESTARTS};
use gridloom_schema::scenario::{Grid, Outages};

use super::seconds_of_arrivals;
use crate::StudyError;

const REMEDY: &str =
    "Lengthen the mean time between failures, allow fewer retries, or take checkpoints.";
/// What is expected is only a mean, so a run goes on until it is this many times past a limit.
const LEEWAY: usize = 2;

/// Refuses a grid on which too many outages or restarts are expected. `grid` lists its sites.
pub(super) fn check_expected(grid: &Grid, jobs: &[Job]) -> Result<(), StudyError> {
    let outages = &grid.outages;
    if !outages.can_occur() {
        return Ok(());
    }
    let sites = 0..grid.sites.len();
    let top_speed =
        sites.clone().map(|site| Speed::of_site(&grid.speeds, site).factor()).fold(0.0, f64::max);
    // Jobs may all go to the most reliable site, so only what happens there is sure to be expected.
    let time_up = |site| outages.means(site).map_or(f64::INFINITY, |(up, _)| up.secs());
    let longest_up = sites.clone().map(time_up).fold(0.0, f64::max);
    let wall_limit = grid.wall_limit.map_or(f64::INFINITY, |limit| limit.secs());

    let mut restarts = 0.0;
    let mut work = 0.0;
    for job in jobs {
        let length = (job.time_run(grid.overrun).secs() / top_speed).min(wall_limit);
        let failures = expected_failures(length, longest_up, outages);
        restarts += failures;
        let time_held = if failures > 0.0 { length.max(failures * longest_up) } else { length };
        work += time_held * f64::from(job.width);
    }
    let processors: f64 = grid.sites.iter().map(|site| f64::from(site.processors)).sum();
    let last_listed = outages.windows.iter().map(|window| window.to.secs()).fold(0.0, f64::max);
    let span = seconds_of_arrivals(jobs).max(last_listed) + work / processors;
    let cycles = sites.filter_map(|site| outages.means(site));
    let failures: f64 = cycles.map(|(up, down)| span / (up.secs() + down.secs())).sum();

    let (subject, expected, limit) = if failures > MAX_OUTAGES.into() {
        ("The sites would fail", failures, MAX_OUTAGES)
    } else if restarts > MAX_RESTARTS.into() {
        ("Jobs would restart", restarts, MAX_RESTARTS)
    } else {
        return Ok(());
    };
    Err(StudyError::Unsuited(format!(
        "{subject} about {} times, and the limit is {}. {REMEDY}",
        number(expected),
        count(limit)
    )))
}

/// How often a job of this length is cut short, where a site stays up for `mean_up` seconds on average.
fn expected_failures(length: f64, mean_up: f64, outages: &Outages) -> f64 {
    let interval =
        outages.checkpoint_interval.map_or(length, |interval| interval.secs().min(length));
    if interval == 0.0 || mean_up.is_infinite() {
        return 0.0;
    }
    // Each stretch between two checkpoints is tried until the site stays up for all of it.
    let scale = mean_up / libm::tgamma(1.0 + 1.0 / outages.shape);
    let of_a_stretch = libm::expm1(libm::pow(interval / scale, outages.shape));
    (of_a_stretch * length / interval).min(f64::from(outages.retries) + 1.0)
}

/// Stops a run that has had far more outages or restarts than were expected.
pub(crate) fn check_so_far((outages, restarts): (usize, usize)) -> Result<(), StudyError> {
    if outages <= LEEWAY * MAX_OUTAGES as usize && restarts <= LEEWAY * MAX_RESTARTS as usize {
        return Ok(());
    }
    Err(StudyError::Unsuited(format!(
        "The run was stopped after {} outages and {} restarts, which is past the limit. {REMEDY}",
        count(outages as u64),
        count(restarts as u64)
    )))
}
