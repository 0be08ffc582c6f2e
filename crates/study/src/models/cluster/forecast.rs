//! When the pending jobs will start, over many futures.

use gridloom_base::Time;
use gridloom_base::text::{count, did_you_mean};
use gridloom_cluster::forecast::{Forecaster, Future, interval};
use gridloom_formats::slurm::JobState;
use gridloom_schema::Scenario;
use gridloom_schema::limits::MAX_KEPT_STARTS;
use gridloom_schema::report::{Outlook, StartForecast};
use gridloom_schema::scenario::Forecast;
use gridloom_slurm::{LoggedJob, Site};

use crate::StudyError;

/// Unless the user says how many futures there are, they replay about this many open jobs in all.
const JOBS_REPLAYED: usize = 100_000;
const FEWEST_USUAL_SAMPLES: usize = 30;
const MOST_USUAL_SAMPLES: usize = 100;
/// No date is later than the year 9999.
const LAST_SECOND: f64 = 253_402_300_800.0;

pub(super) struct Outlooks {
    forecaster: Forecaster,
    now: Time,
    pub samples: usize,
    /// All the pending jobs count here. The forecaster watches only those that were asked about.
    pending_count: usize,
}

impl Outlooks {
    pub fn new(settings: &Forecast, scenario: &Scenario, site: &Site) -> Result<Self, StudyError> {
        let now = match &settings.at {
            Some(typed) => parse_moment(typed, site)?,
            // A built-in recording ran until its queue was empty.
            None if scenario.cluster.files.is_empty() => {
                busiest_moment(site).unwrap_or(site.last_moment)
            }
            None => site.last_moment,
        };
        let mut forecaster = Forecaster::new(site.as_of(now));
        let pending: Vec<&LoggedJob> =
            forecaster.pending().iter().map(|job| &site.logged[job.index()]).collect();
        let moment = show(now, site);
        if pending.is_empty() {
            return Err(nothing_pending(&moment, site));
        }
        check_names(settings, &pending, &moment)?;
        forecaster.watch_only(|job| is_listed(settings, &site.logged[job.index()]));
        let open_count = pending.len() + forecaster.running_count();
        let usual = (JOBS_REPLAYED / open_count).clamp(FEWEST_USUAL_SAMPLES, MOST_USUAL_SAMPLES);
        let samples = settings.samples.map_or(usual, |asked| asked as usize);
        if forecaster.pending().len() as u64 * samples as u64 > MAX_KEPT_STARTS {
            return Err(StudyError::Unsuited(format!(
                "The pending jobs times the futures are past the limit of {}. Ask for fewer futures.",
                count(MAX_KEPT_STARTS)
            )));
        }
        Ok(Self { forecaster, now, samples, pending_count: pending.len() })
    }

    pub fn future(&self, seed: u64, number: usize) -> Future {
        self.forecaster.future(seed, number as u32)
    }

    /// Each of the `futures` has a start for each listed job.
    pub fn starts(&self, site: &Site, futures: &[Vec<Option<Time>>]) -> Vec<StartForecast> {
        let forecast = |place: usize| {
            let mut starts: Vec<Option<Time>> =
                futures.iter().map(|starts| starts[place]).collect();
            // The interval begins on a whole minute, which may be past.
            let not_past = |start: Time| start.max(self.now).secs();
            let [p10, p50, p90] = interval(&mut starts).map(|start| start.map(not_past));
            let job = self.forecaster.pending()[place].index();
            let logged = &site.logged[job];
            // A job that was requeued has an earlier start too, which is not the one in question.
            let recorded_starts = [logged.first_start, logged.last_start].into_iter().flatten();
            StartForecast {
                job_id: logged.id.to_string(),
                user: logged.user.to_string(),
                partition: logged.partition.to_string(),
                cpus: site.jobs[job].request.cpus(),
                submit: site.jobs[job].submit.secs(),
                p10,
                p50,
                p90,
                recorded_start: recorded_starts
                    .filter(|&start| start > self.now)
                    .min()
                    .map(Time::secs),
            }
        };
        (0..self.forecaster.pending().len()).map(forecast).collect()
    }

    pub fn outlook(&self, starts: &[StartForecast]) -> Outlook {
        let is_inside = |job: &&StartForecast| match (job.p10, job.recorded_start) {
            (Some(p10), Some(start)) => p10 <= start && job.p90.is_none_or(|p90| start <= p90),
            _ => false,
        };
        Outlook {
            now: self.now.secs(),
            running: self.forecaster.running_count() as u32,
            pending: self.pending_count as u32,
            samples: self.samples as u32,
            recorded: starts.iter().filter(|job| job.recorded_start.is_some()).count() as u32,
            inside: starts.iter().filter(is_inside).count() as u32,
        }
    }
}

fn nothing_pending(moment: &str, site: &Site) -> StudyError {
    let mut message = format!(
        "No job is pending at {moment}, so there is nothing to forecast. Take a dump while jobs wait."
    );
    if let Some(busiest) = busiest_moment(site) {
        let busiest = show(busiest, site);
        message += &format!(" In this one the queue was longest at {busiest}: try --at {busiest}.");
    }
    StudyError::Unsuited(message)
}

/// When the recorded queue was longest, unless the dump ends with pending jobs or never has any.
pub(super) fn busiest_moment(site: &Site) -> Option<Time> {
    if site.logged.iter().any(|job| job.state == JobState::Pending) {
        return None;
    }
    let mut changes = Vec::new();
    for (job, logged) in site.jobs.iter().zip(site.logged.iter()) {
        if let Some(start) = logged.first_start {
            changes.extend([(job.submit, 1), (start, -1)]);
        }
    }
    // Within an instant the starts come first, so no job counts that has left the queue by then.
    changes.sort_unstable();
    let mut length = 0;
    let mut longest = 0;
    let mut moment = None;
    for (time, change) in changes {
        length += change;
        if length > longest {
            longest = length;
            moment = Some(time);
        }
    }
    moment
}

fn show(time: Time, site: &Site) -> String {
    site.clock.date_of(time)
}

fn parse_moment(typed: &str, site: &Site) -> Result<Time, StudyError> {
    let first = site.jobs[0].submit;
    let span = format!("from {} to {}", show(first, site), show(site.last_moment, site));
    // A number is a time as the JSON and the jobs CSV give it.
    let seconds = typed.trim().parse::<f64>().ok().filter(|seconds| seconds.abs() < LAST_SECOND);
    let moment = seconds.map(Time::from_secs_f64).or_else(|| site.clock.time_of(typed.trim()));
    let Some(moment) = moment else {
        return Err(StudyError::Unsuited(format!(
            "\"{typed}\" is not a date and time. The dump runs {span}."
        )));
    };
    if moment < first {
        return Err(StudyError::Unsuited(format!(
            "{typed} is before the dump, which runs {span}."
        )));
    }
    Ok(moment)
}

/// The id of an array stands for all its tasks.
fn has_id(job: &LoggedJob, id: &str) -> bool {
    &*job.id == id || job.id.split_once('_').is_some_and(|(array, _)| array == id)
}

fn is_listed(settings: &Forecast, job: &LoggedJob) -> bool {
    let keeps_all = settings.users.is_empty() && settings.jobs.is_empty();
    keeps_all
        || settings.users.iter().any(|user| *job.user == **user)
        || settings.jobs.iter().any(|id| has_id(job, id))
}

/// Refuses a user or an id that picks none of the `pending` jobs.
fn check_names(
    settings: &Forecast,
    pending: &[&LoggedJob],
    moment: &str,
) -> Result<(), StudyError> {
    let refuse = |what: String| Err(StudyError::Unsuited(what));
    for user in &settings.users {
        if !pending.iter().any(|job| *job.user == **user) {
            let nearest = did_you_mean(user, pending.iter().map(|job| &*job.user));
            return refuse(format!("The user {user} has no pending job at {moment}.{nearest}"));
        }
    }
    for id in &settings.jobs {
        if !pending.iter().any(|job| has_id(job, id)) {
            return refuse(format!("No job with the id {id} is pending at {moment}."));
        }
    }
    Ok(())
}
