//! Sets the baseline's waits beside the recorded ones.

use gridloom_base::Time;
use gridloom_present::cluster::{Doubts, trust_sentence};
use gridloom_schema::report::{GroupWaits, SpanWaits, Trust, TrustLevel, WaitBreakdown, Waits};

use super::figures::{GROUPINGS, grouped, mean_waits, spread};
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
    /// The jobs that started in every repeat and, if any of them did, in the dump too.
    jobs: Vec<usize>,
}

impl<'a> Comparer<'a> {
    pub fn new(baseline: &'a Variant, repeats: &'a [Repeat], started: &[usize], load: f64) -> Self {
        let mut comparer =
            Self { baseline, repeats, has_other_load: load != 1.0, jobs: Vec::new() };
        let is_recorded = |job: &usize| comparer.recorded_wait(*job).is_some();
        let recorded: Vec<usize> = started.iter().copied().filter(is_recorded).collect();
        comparer.jobs = if recorded.is_empty() { started.into() } else { recorded };
        comparer
    }

    fn recorded_wait(&self, job: usize) -> Option<f64> {
        if self.has_other_load || !self.baseline.decides(job) {
            return None;
        }
        self.baseline.site.trace.workload.recorded_wait(job).map(Time::secs)
    }

    fn waits(&self, jobs: &[usize]) -> Waits {
        if jobs.is_empty() {
            return Waits::default();
        }
        let recorded: Option<Vec<f64>> = jobs.iter().map(|&job| self.recorded_wait(job)).collect();
        Waits {
            jobs: jobs.len() as u32,
            recorded: recorded.map(|waits| mean(&waits)),
            simulated: spread(&mean_waits(self.repeats, jobs)),
        }
    }

    /// `never_ran` lists the jobs that can never run in the `typical` repeat.
    pub fn trust(&self, typical: &Typical<'_>, never_ran: &[usize]) -> Trust {
        let overall = self.waits(&self.jobs);
        let start_error = || typical.repeat.distance(&self.jobs, |job| self.recorded_wait(job));
        let mean_start_error = overall.recorded.map(|_| start_error());
        let stranded = never_ran.iter().filter(|&&job| self.recorded_wait(job).is_some()).count();
        let doubts = Doubts {
            stranded_jobs: stranded as u32,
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
