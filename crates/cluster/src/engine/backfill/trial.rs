//! Backfill's test of one job.

use std::ops::Range;

use gridloom_base::Time;

use super::{BackfillPass, Tested};
use crate::engine::Engine;
use crate::engine::queue::Entry;
use crate::engine::runs::Attempted;
use crate::{PlannedStart, StartedBy};

impl Engine {
    /// Starts the job, or promises it nodes. It tries now, and then each time at which some of its nodes come free.
    pub(super) fn test(&mut self, entry: &Entry, pass: &mut BackfillPass<'_>) -> Tested {
        let terms = &entry.terms;
        if self.barring_limit(terms).is_some() {
            return Tested::Refused;
        }
        let mut outcome = Tested::CrowdedOut;
        let mut next_try = self.reservations.first_start(terms, pass.now);
        while let Some(from) = next_try.filter(|&from| from <= pass.window_end) {
            let until = from + terms.limit;
            self.machine.find_usable(terms.shape, &mut pass.usable);
            self.reservations.restrict(terms, from, &mut pass.usable);
            let releases = [
                pass.plan.next_release(from, until, &pass.usable),
                self.reservations.first_release(terms, from),
            ];
            let release = releases.into_iter().flatten().min();
            next_try = release.and_then(|time| self.reservations.first_start(terms, time));
            pass.plan.restrict(from, until, &mut pass.usable);

            if pass.usable.count_ones(..) < self.machine.shapes[terms.shape].min_nodes as usize {
                continue;
            }
            outcome = Tested::Refused;
            let latest = next_try.unwrap_or(pass.window_end);
            let Some(opening) = self.first_opening(terms, &pass.usable, latest) else { continue };
            let start = opening.start.max(from);
            if start == pass.now {
                match self.try_to_start(entry, &pass.usable, StartedBy::Backfill) {
                    Attempted::Started => return Tested::Started,
                    Attempted::Barred(_) | Attempted::NoRoom => return Tested::Refused,
                    Attempted::AwaitsVictims => {}
                }
            }
            if !self.deserves_a_plan(entry) {
                return Tested::Refused;
            }
            if next_try.is_some_and(|time| time < start) {
                continue;
            }
            if start > pass.window_end {
                return Tested::Refused;
            }
            let during = self.rounded(start..start + terms.limit);
            if start > pass.now && pass.plan.clashes(&during, &opening.parts) {
                let resolution = self.cluster.scheduler.bf_resolution.whole_secs().max(1);
                let later = if start == from { start + resolution } else { start };
                next_try = self.reservations.first_start(terms, later);
                continue;
            }
            pass.plan.promise(during, &opening.parts);
            if let Some(plans) = &mut pass.plans {
                let nodes = opening.parts.iter().map(|part| part.node).collect();
                plans.push(PlannedStart { job: entry.job, start: Time::from_secs(start), nodes });
            }
            return Tested::Planned;
        }
        outcome
    }

    /// Moves the ends of a plan to multiples of `bf_resolution`.
    fn rounded(&self, during: Range<i64>) -> Range<i64> {
        let settings = &self.cluster.scheduler;
        let resolution = settings.bf_resolution.whole_secs().max(1);
        let mark = self.timers.phases.resolution.whole_secs();
        let round_down = |time: i64| time - (time - mark).rem_euclid(resolution);
        let end =
            if settings.rounds_plan_ends_up { during.end + resolution - 1 } else { during.end };
        round_down(during.start)..round_down(end)
    }

    fn deserves_a_plan(&self, entry: &Entry) -> bool {
        let settings = &self.cluster.scheduler;
        let is_important =
            self.priorities.is_none() || entry.priority >= settings.bf_min_prio_reserve;
        is_important && self.now - entry.ages_from >= settings.bf_min_age_reserve
    }
}
