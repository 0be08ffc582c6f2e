//! Sets the baseline's waits beside the recorded ones.

use gridloom_base::Time;
use gridloom_formats::slurm::JobState;
use gridloom_present::cluster::{Doubts, trust_sentence};
use gridloom_schema::report::{GroupWaits, SpanWaits, Trust, TrustLevel, WaitBreakdown, Waits};
use gridloom_slurm::LoggedJob;

use super::figures::{GROUPINGS, grouped, spread};
use super::repeats::{Repeat, Typical};
use super::variant::Variant;
use crate::statistics::mean;

/// Two runs of a real Slurm on the same jobs differ by up to about this share of their mean wait.
const CLOSE_ERROR: f64 = 0.2;
const ROUGH_ERROR: f64 = 0.5;
/// An error of one round of backfill is none, however short the waits are.
const NEGLIGIBLE_SECONDS: f64 = 30.0;
/// The shares of the recorded starts that may be of jobs which cannot run in the replay.
const CLOSE_STRANDED: f64 = 0.01;
const ROUGH_STRANDED: f64 = 0.1;
const SPAN_COUNT: i64 = 12;

pub(super) struct Comparer<'a> {
    baseline: &'a Variant,
    repeats: &'a [Repeat],
    has_other_load: bool,
    /// The end of a dump that has pending jobs, up to which all waits count. To leave those jobs out instead would
    /// drop the longest of the recorded waits, and keep the longest of the simulated ones.
    horizon: Option<Time>,
    /// The jobs that started in every repeat and, if any of them has one, have a recorded wait.
    jobs: Vec<usize>,
}

impl<'a> Comparer<'a> {
    pub fn new(baseline: &'a Variant, repeats: &'a [Repeat], started: &[usize], load: f64) -> Self {
        let site = &baseline.site;
        let has_other_load = load != 1.0;
        let ends_with_queue = site.has_starts() && site.logged.iter().any(is_still_waiting);
        let horizon = (ends_with_queue && !has_other_load).then_some(site.last_moment);
        let mut comparer = Self { baseline, repeats, has_other_load, horizon, jobs: Vec::new() };
        let is_recorded = |job: &usize| comparer.recorded_wait(*job).is_some();
        let recorded: Vec<usize> = started.iter().copied().filter(is_recorded).collect();
        comparer.jobs = if recorded.is_empty() { started.into() } else { recorded };
        comparer
    }

    fn recorded_wait(&self, job: usize) -> Option<f64> {
        if self.has_other_load || !self.baseline.decides(job) {
            return None;
        }
        let site = &self.baseline.site;
        if is_still_waiting(&site.logged[job]) {
            return self.longest_wait(job);
        }
        site.trace.workload.recorded_wait(job).map(Time::secs)
    }

    fn longest_wait(&self, job: usize) -> Option<f64> {
        Some((self.horizon? - self.baseline.jobs[job].submit).secs())
    }

    fn simulated_wait(&self, repeat: &Repeat, job: usize) -> Option<f64> {
        Some(repeat.wait(job)?.min(self.longest_wait(job).unwrap_or(f64::INFINITY)))
    }

    fn mean_wait(&self, repeat: &Repeat, jobs: &[usize]) -> f64 {
        let waits = jobs.iter().filter_map(|&job| self.simulated_wait(repeat, job));
        waits.sum::<f64>() / jobs.len() as f64
    }

    fn start_error(&self, repeat: &Repeat) -> f64 {
        let error =
            |job| Some((self.simulated_wait(repeat, job)? - self.recorded_wait(job)?).abs());
        self.jobs.iter().copied().filter_map(error).sum::<f64>() / self.jobs.len() as f64
    }

    fn waits(&self, jobs: &[usize]) -> Waits {
        if jobs.is_empty() {
            return Waits::default();
        }
        let recorded: Option<Vec<f64>> = jobs.iter().map(|&job| self.recorded_wait(job)).collect();
        let simulated: Vec<f64> =
            self.repeats.iter().map(|repeat| self.mean_wait(repeat, jobs)).collect();
        Waits {
            jobs: jobs.len() as u32,
            recorded: recorded.map(|waits| mean(&waits)),
            simulated: spread(&simulated),
        }
    }

    /// `never_ran` lists the jobs that can never run in the `typical` repeat.
    pub fn trust(&self, typical: &Typical<'_>, never_ran: &[usize]) -> Trust {
        let overall = self.waits(&self.jobs);
        let mean_start_error = overall.recorded.map(|_| self.start_error(typical.repeat));
        let is_waiting = |job: usize| is_still_waiting(&self.baseline.site.logged[job]);
        let really_ran = |&&job: &&usize| self.recorded_wait(job).is_some() && !is_waiting(job);
        let is_cut_short = |&&job: &&usize| self.horizon.is_some() && is_waiting(job);
        let doubts = Doubts {
            stranded_jobs: never_ran.iter().filter(really_ran).count() as u32,
            pending_jobs: self.jobs.iter().filter(is_cut_short).count() as u32,
            has_guesses: !self.baseline.site.guesses.is_empty(),
            has_other_load: self.has_other_load,
        };
        let mut trust = Trust {
            level: level(overall, mean_start_error, doubts.stranded_jobs),
            sentence: String::new(),
            overall,
            mean_start_error,
            repeat_start_error: typical.distance,
            over_time: self.over_time(),
        };
        trust.sentence = trust_sentence(&trust, doubts);
        trust
    }

    fn over_time(&self) -> Vec<SpanWaits> {
        let submit = |job: usize| self.baseline.jobs[job].submit.whole_secs();
        let (Some(&first), Some(&last)) = (self.jobs.first(), self.jobs.last()) else {
            return Vec::new();
        };
        let length = (submit(last) - submit(first)) / SPAN_COUNT + 1;
        let span_of = |job: usize| (submit(job) - submit(first)) / length;
        let mut spans = Vec::new();
        for jobs in self.jobs.chunk_by(|&a, &b| span_of(a) == span_of(b)) {
            let from = submit(first) + span_of(jobs[0]) * length;
            let waits = self.waits(jobs);
            spans.push(SpanWaits { from: from as f64, to: (from + length) as f64, waits });
        }
        spans
    }

    pub fn breakdowns(&self) -> Vec<WaitBreakdown> {
        let breakdown = |by| {
            let groups = grouped(by, &self.baseline.site.trace, &self.jobs).into_iter();
            let groups = groups.map(|(name, jobs)| GroupWaits { name, waits: self.waits(&jobs) });
            WaitBreakdown { by, groups: groups.collect() }
        };
        GROUPINGS.map(breakdown).into()
    }
}

fn is_still_waiting(job: &LoggedJob) -> bool {
    job.state == JobState::Pending && job.first_start.is_none()
}

/// Errors of single jobs can cancel in the mean wait, so a close replay must be near in its starts too.
fn level(overall: Waits, mean_start_error: Option<f64>, stranded_jobs: u32) -> TrustLevel {
    let Some((recorded, start_error)) = overall.recorded.zip(mean_start_error) else {
        return if stranded_jobs > 0 { TrustLevel::Far } else { TrustLevel::Unknown };
    };
    let is_within = |error: f64, share: f64| error <= (share * recorded).max(NEGLIGIBLE_SECONDS);
    let wait_error = (overall.simulated.mean - recorded).abs();
    let stranded = f64::from(stranded_jobs) / f64::from(stranded_jobs + overall.jobs);
    if is_within(wait_error, CLOSE_ERROR)
        && is_within(start_error, 1.0)
        && stranded <= CLOSE_STRANDED
    {
        TrustLevel::Close
    } else if is_within(wait_error, ROUGH_ERROR) && stranded <= ROUGH_STRANDED {
        TrustLevel::Rough
    } else {
        TrustLevel::Far
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_follows_the_wait_the_starts_and_the_stranded_jobs() {
        use TrustLevel::{Close, Far, Rough, Unknown};
        let cases = [
            (Some(1_000.0), 1_150.0, 300.0, 0, Close),
            (Some(1_000.0), 700.0, 300.0, 0, Rough),
            (Some(1_000.0), 400.0, 600.0, 0, Far),
            (Some(1_000.0), 1_000.0, 1_500.0, 0, Rough),
            (Some(1_000.0), 1_000.0, 100.0, 5, Rough),
            (Some(1_000.0), 1_000.0, 100.0, 20, Far),
            (Some(2.0), 10.0, 9.0, 0, Close),
            (None, 500.0, 0.0, 0, Unknown),
        ];
        for (recorded, simulated, start_error, stranded, expected) in cases {
            let waits = Waits { jobs: 100, recorded, simulated: spread(&[simulated]) };
            let found = level(waits, recorded.map(|_| start_error), stranded);
            assert_eq!(found, expected, "{recorded:?} against {simulated}");
        }
    }
}
