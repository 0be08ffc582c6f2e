//! What each user has in the grid, and has used of it.

use gridloom_base::{JobId, Time};
use gridloom_schedule::story::Happening;

use super::attributes::Users;

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub queued: u32,
    pub running: u32,
    processors: u32,
    /// The decayed processor-seconds at the time `since`, when the processors last changed.
    usage: f64,
    since: Time,
    /// The latest usage that was asked for, with its time. A pass asks once for each of the user's jobs.
    asked: Option<(Time, f64)>,
}

impl Tally {
    /// Usage decays all the time, so it tends to the processors in use times the mean life.
    fn usage_at(&self, now: Time, mean_life: f64) -> f64 {
        if self.usage == 0.0 && self.processors == 0 {
            return 0.0;
        }
        let share_decayed = -libm::expm1(-(now - self.since).secs() / mean_life);
        self.usage + (f64::from(self.processors) * mean_life - self.usage) * share_decayed
    }

    fn set_processors(&mut self, processors: u32, now: Time, mean_life: f64) {
        self.usage = self.usage_at(now, mean_life);
        self.since = now;
        self.processors = processors;
    }
}

pub(super) struct Activity {
    users: Users,
    tallies: Vec<Tally>,
    /// The seconds in which usage decays by the factor e.
    mean_life: f64,
}

impl Activity {
    pub fn new(users: Users, half_life: Time) -> Self {
        let tallies = vec![Tally::default(); users.count];
        Self { users, tallies, mean_life: half_life.secs() / std::f64::consts::LN_2 }
    }

    pub fn hear(&mut self, job: JobId, width: u32, what: Happening, now: Time) {
        let Some(user) = self.users.of(job) else { return };
        let tally = &mut self.tallies[user];
        match what {
            Happening::Queued { .. } | Happening::Requeued { .. } | Happening::Landed { .. } => {
                tally.queued += 1;
            }
            Happening::Forwarded { has_queued, .. } => tally.queued -= u32::from(has_queued),
            Happening::Started(_) => {
                tally.queued -= 1;
                tally.running += 1;
                tally.set_processors(tally.processors + width, now, self.mean_life);
            }
            Happening::Ended(_) => {
                tally.running -= 1;
                tally.set_processors(tally.processors - width, now, self.mean_life);
            }
            Happening::Corrected { .. }
            | Happening::Rejected
            | Happening::Held { .. }
            | Happening::Released { .. } => {}
        }
    }

    /// The tally of a job's user. It is empty for a job that has no user.
    pub fn tally(&self, job: JobId) -> Tally {
        self.users.of(job).map(|user| self.tallies[user]).unwrap_or_default()
    }

    /// It is rounded to whole processor-seconds, so that users who have used as much tie.
    pub fn usage(&mut self, job: JobId, now: Time) -> f64 {
        let Some(user) = self.users.of(job) else { return 0.0 };
        let tally = &mut self.tallies[user];
        if let Some((time, usage)) = tally.asked
            && time == now
        {
            return usage;
        }
        let usage = tally.usage_at(now, self.mean_life).round();
        tally.asked = Some((now, usage));
        usage
    }
}
