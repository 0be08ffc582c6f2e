//! Guesses maintenance windows, from the times at which jobs waited on an empty machine.

use gridloom_base::Time;

use super::Guesses;
use super::level::Level;
use crate::site::log::Log;
use crate::{DumpClock, SiteError};

/// Slurm's loops leave no job waiting on an empty machine for this long.
const SHORTEST: Time = Time::from_secs(600);
/// One or two jobs may have waited for a limit, or for a node that was down.
const LEAST_WAITING_JOBS: u64 = 5;
const MOST_WINDOWS: usize = 100;

pub(super) fn guess(
    log: &Log<'_>,
    clock: &DumpClock,
    guesses: &mut Guesses<'_>,
) -> Result<(), SiteError> {
    let running = Level::of(log.runs().map(|(_, _, during)| (during, 1)));
    let waits = log.runs().filter_map(|(_, row, during)| Some((row.eligible?..during.start, 1)));
    let waiting = Level::of(waits);
    let gaps = running.gaps().filter(|gap| {
        gap.end - gap.start >= SHORTEST && waiting.at(gap.end - SHORTEST) >= LEAST_WAITING_JOBS
    });
    let known = guesses.configuration.build(clock)?.cluster.reservations;
    let gaps =
        gaps.filter(|gap| !known.iter().any(|one| one.during.contains(&(gap.end - SHORTEST))));
    for (number, gap) in (1..).zip(gaps.take(MOST_WINDOWS)) {
        let name = format!("downtime{number}");
        // Slurm starts no job whose time limit reaches into a window that it knows of.
        let earlier = log.runs().filter(|(_, _, during)| during.start < gap.start);
        let limit_ends = earlier.filter_map(|(_, row, during)| Some(during.start + row.limit?));
        let start = limit_ends.filter(|&end| end < gap.end).fold(gap.start, Time::max);
        let edit = format!(
            "ReservationName={name} StartTime={} EndTime={} Nodes=ALL Flags=MAINT",
            clock.date_of(start),
            clock.date_of(gap.end)
        );
        guesses.add("Nothing ran at this time, although jobs were waiting.".into(), &edit)?;
    }
    Ok(())
}
