//! What a scheduler believes about each job's length, apart from the estimate that limits it.
//!
//! `last-two` and `steps` are those of Tsafrir, Etsion and Feitelson, "Backfilling using system-generated predictions
//! rather than user runtime estimates".

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_base::{JobId, Speed, Time};
use gridloom_jobs::Job;
use gridloom_schedule::Attempt;
use gridloom_schema::formula::Columns;
use gridloom_schema::limits::MAX_SECONDS;
use gridloom_schema::scenario::{Correct, Predict};

use crate::knowledge::Users;
use crate::{JobAttributes, Setup};

/// What each correction in turn adds to the first prediction.
const STEP_MINUTES: [i64; 11] = [1, 5, 15, 30, 60, 120, 300, 600, 1_200, 3_000, 6_000];
/// A prediction of 0 would not grow by doubling.
const LEAST_DOUBLED: Time = Time::from_secs(1);

enum Source {
    /// It has the run times of each user's last two jobs, the latest first.
    LastTwo {
        users: Users,
        latest: Vec<[Option<Time>; 2]>,
    },
    Exact,
    Column {
        attributes: JobAttributes,
        column: usize,
    },
}

#[derive(Clone, Copy, Default)]
struct Belief {
    first: Time,
    present: Time,
    limit: Time,
    corrections: usize,
}

pub(crate) struct Predictor {
    source: Source,
    correct: Correct,
    /// There is one for each job, which holds from when the job joins a queue.
    beliefs: Vec<Belief>,
    /// The attempts that will outlast their predictions, each with the time when that runs out. The earliest is on top.
    expiries: BinaryHeap<Reverse<(Time, usize)>>,
}

impl Predictor {
    /// There is none where the local policy believes the estimates.
    pub fn new(jobs: usize, setup: &Setup) -> Option<Self> {
        let parts = setup.parts(setup.strategy.local());
        let source = match &parts.predict {
            Predict::Estimate => return None,
            Predict::LastTwo => {
                let users = setup.attributes.users();
                Source::LastTwo { latest: vec![[None; 2]; users.count], users }
            }
            Predict::Exact => Source::Exact,
            Predict::Column(name) => {
                let column = Columns::These(setup.attributes.headings()).find(name);
                let column = column.expect("a scenario is checked before it runs");
                Source::Column { attributes: setup.attributes.clone(), column }
            }
        };
        Some(Self {
            source,
            correct: parts.correct,
            beliefs: vec![Belief::default(); jobs],
            expiries: BinaryHeap::new(),
        })
    }

    /// Predicts the length of a job at a site of this speed. `job` is what is left of it there, and its estimate is
    /// the limit.
    pub fn predict(&self, id: JobId, job: &Job, speed: Speed) -> Time {
        let guess = match &self.source {
            Source::LastTwo { users, latest } => match users.of(id).map(|user| latest[user]) {
                Some([Some(last), Some(before)]) => {
                    speed.time_for(Time::from_millis((last + before).millis() / 2))
                }
                _ => job.estimate,
            },
            Source::Exact => job.run,
            Source::Column { attributes, column } => match attributes.number(id, *column) {
                seconds @ 0.0.. => speed.time_for(Time::from_secs_f64(seconds.min(MAX_SECONDS))),
                // Logs leave a cell empty, or write -1, where they have no value.
                _ => job.estimate,
            },
        };
        guess.min(job.estimate)
    }

    /// Forms a belief about a job that joins a queue.
    pub fn believe(&mut self, id: JobId, first: Time, limit: Time) {
        self.beliefs[id.index()] = Belief { first, present: first, limit, corrections: 0 };
    }

    pub fn belief(&self, job: JobId) -> Time {
        self.beliefs[job.index()].present
    }

    /// Hears that a job has ended. Its length is that at a speed of 1.
    pub fn learn(&mut self, job: JobId, length: Time) {
        if let Source::LastTwo { users, latest } = &mut self.source
            && let Some(user) = users.of(job)
        {
            let [last, _] = latest[user];
            latest[user] = [Some(length), last];
        }
    }

    /// Notes when the present belief about a running attempt will need correcting, if it ever will.
    pub fn watch(&mut self, index: usize, attempt: &Attempt) {
        let Belief { present, limit, .. } = self.beliefs[attempt.job.index()];
        let expiry = attempt.start + present;
        if present < limit && expiry < attempt.finish {
            self.expiries.push(Reverse((expiry, index)));
        }
    }

    /// It is `Time::MAX` if no prediction will run out.
    pub fn next_expiry(&self) -> Time {
        self.expiries.peek().map_or(Time::MAX, |&Reverse((time, _))| time)
    }

    /// Takes out the index of an attempt whose prediction runs out now.
    pub fn pop_expired(&mut self, now: Time) -> Option<usize> {
        if self.next_expiry() != now {
            return None;
        }
        self.expiries.pop().map(|Reverse((_, attempt))| attempt)
    }

    /// Gives the new belief about a job whose prediction has run out.
    pub fn correct(&mut self, job: JobId) -> Time {
        let belief = &mut self.beliefs[job.index()];
        let longer = match (self.correct, STEP_MINUTES.get(belief.corrections)) {
            (Correct::Steps, Some(minutes)) => belief.first + Time::from_secs(60 * minutes),
            (Correct::Double, _) => (belief.present + belief.present).max(LEAST_DOUBLED),
            (Correct::Steps, None) | (Correct::Estimate, _) => belief.limit,
        };
        belief.corrections += 1;
        belief.present = longer.min(belief.limit);
        belief.present
    }
}
