//! Where a log is cut in two, and how each part is varied.

use std::ops::Range;

use gridloom_base::Time;
use gridloom_base::random::derived_seed;
use gridloom_base::text::{count, counted, duration};
use gridloom_schema::limits::MAX_SEED;
use gridloom_schema::report::{Warning, WarningKind};
use gridloom_schema::{Scenario, Span};

use super::trial::Draw;
use crate::StudyError;

const FEWEST_JOBS: usize = 100;
/// A part with fewer jobs or days than these gets a warning.
const AMPLE_JOBS: usize = 1_000;
const AMPLE_SECONDS: f64 = 14.0 * 86_400.0;
const USUAL_SHAKE: Span = Span::from_secs(60.0);
const ALL_AT_ONCE: &str = "Tuning splits a log by time, so it needs jobs that arrive over time. \
    For one batch, use optimize.";

/// Each range holds the indices of a part's jobs.
pub(crate) struct Split {
    pub seen: Range<usize>,
    pub held_out: Range<usize>,
    /// The seconds over which each part's jobs arrive.
    pub seen_seconds: f64,
    pub held_out_seconds: f64,
}

impl Split {
    /// Holds out the last `share` of the `jobs`. Those that arrive at one instant stay together.
    pub fn new(submits: &[Time], jobs: Range<usize>, share: f64) -> Result<Self, StudyError> {
        let too_short = || {
            StudyError::Unsuited(format!(
                "This log is too short to tell a better policy from luck: it has {}, and the part to tune on \
                 and the part to hold out need {FEWEST_JOBS} each. Some months of jobs are best.",
                counted(jobs.len() as u64, "job")
            ))
        };
        let wanted = (jobs.len() as f64 * share).round() as usize;
        if wanted.min(jobs.len() - wanted) < FEWEST_JOBS {
            return Err(too_short());
        }
        let boundary = submits[jobs.end - wanted];
        let cut = submits.partition_point(|&submit| submit < boundary).max(jobs.start);
        if cut - jobs.start < FEWEST_JOBS {
            let is_one_batch = cut == jobs.start;
            return Err(if is_one_batch { Self::all_at_once() } else { too_short() });
        }
        Ok(Self {
            seen_seconds: (submits[cut - 1] - submits[jobs.start]).secs(),
            held_out_seconds: (submits[jobs.end - 1] - boundary).secs(),
            seen: jobs.start..cut,
            held_out: cut..jobs.end,
        })
    }

    pub fn all_at_once() -> StudyError {
        StudyError::Unsuited(ALL_AT_ONCE.into())
    }

    pub fn warning(&self) -> Option<Warning> {
        let is_short = self.seen.len().min(self.held_out.len()) < AMPLE_JOBS
            || self.seen_seconds.min(self.held_out_seconds) < AMPLE_SECONDS;
        let message = format!(
            "The log is short: the search saw {} jobs over {}, and the test has {} over {}. \
             That is too short to tell how the winner does in other weeks.",
            count(self.seen.len() as u64),
            duration(self.seen_seconds),
            count(self.held_out.len() as u64),
            duration(self.held_out_seconds)
        );
        is_short.then_some(Warning { kind: WarningKind::ShortLog, message })
    }
}

/// How the jobs of one draw are made from their part.
#[derive(Clone, Copy)]
pub(crate) struct Variation {
    pub is_held_out: bool,
    pub number: u32,
    pub seed: u64,
    pub shake: Span,
    /// Whether each user's jobs move by whole weeks, where the log allows that.
    pub resamples: bool,
}

impl Variation {
    /// Shaking alone keeps the log's few bad weeks as they were, and a search would fit those. Resampling makes
    /// other weeks from the same users. The held-out part is only shaken, so that it stays what really happened.
    pub(super) fn of(draw: Draw, scenario: &Scenario) -> Option<Self> {
        let (is_held_out, number) = match draw {
            Draw::Seen(number) => (false, number),
            Draw::HeldOut(number) => (true, number),
            Draw::Whole => return None,
        };
        let run = 2 * number as usize + usize::from(is_held_out);
        Some(Self {
            is_held_out,
            number,
            seed: derived_seed(scenario.seed, run) % (MAX_SEED + 1),
            shake: scenario.workload.shake.unwrap_or(USUAL_SHAKE),
            resamples: !is_held_out && !number.is_multiple_of(3),
        })
    }
}
