//! Guesses limits from peaks. A wrong limit holds jobs back in every what-if, so a peak alone is not enough.
//!
//! Either `Reason` names the limit, or most of the jobs that waited while the machine had room did so at the peak.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use gridloom_base::Time;
use gridloom_base::text::counted;
use gridloom_cluster::{LimitScope, Limited, WaitReason};
use gridloom_formats::slurm::DumpRow;

use super::level::Level;
use super::node_uses::{cpus, gpus};
use super::{Guesses, value_of};
use crate::SiteError;
use crate::site::log::{Job, Log};

/// A waiting job is looked at this long before its start, when whatever let it start had not happened yet.
const LOOK_BACK: Time = Time::from_secs(60);
/// Without reasons, a limit needs this many jobs that waited at its peak, and this share of all that waited.
const LEAST_WITNESSES: usize = 10;
const LEAST_SHARE_OF_WITNESSES: f64 = 0.9;

/// Each kind of limit that is looked for, and how an edit sets it.
const KINDS: [(LimitScope, Limited, &str); 11] = [
    (LimitScope::QosPerUser, Limited::Jobs, "MaxJobsPerUser="),
    (LimitScope::QosPerUser, Limited::Cpus, "MaxTRESPerUser=cpu="),
    (LimitScope::QosPerUser, Limited::Gpus, "MaxTRESPerUser=gres/gpu="),
    (LimitScope::QosPerAccount, Limited::Cpus, "MaxTRESPerAccount=cpu="),
    (LimitScope::QosGroup, Limited::Jobs, "GrpJobs="),
    (LimitScope::QosGroup, Limited::Cpus, "GrpTRES=cpu="),
    (LimitScope::QosGroup, Limited::Gpus, "GrpTRES=gres/gpu="),
    (LimitScope::AssociationGroup, Limited::Jobs, "GrpJobs="),
    (LimitScope::AssociationGroup, Limited::Cpus, "GrpTRES=cpu="),
    (LimitScope::AssociationGroup, Limited::Gpus, "GrpTRES=gres/gpu="),
    (LimitScope::Association, Limited::Jobs, "MaxJobs="),
];

struct Run<'a> {
    row: &'a DumpRow,
    during: Range<Time>,
    /// A moment at which it waited although the machine had room for it, until some limit explains that.
    waited_at: Cell<Option<Time>>,
}

pub(super) fn guess(log: &Log<'_>, guesses: &mut Guesses<'_>) -> Result<(), SiteError> {
    let lacks_qos = !guesses.configuration.has_qos_table();
    let lacks_associations = !guesses.configuration.has_associations();
    if !(lacks_qos || lacks_associations) || !guesses.configuration.enforces_limits() {
        return Ok(());
    }
    let runs = runs_of(log);
    let has_reasons = log.jobs.iter().flat_map(Job::rows).any(|row| !row.reason.is_empty());
    for (scope, limited, key) in KINDS {
        let is_of_association =
            matches!(scope, LimitScope::Association | LimitScope::AssociationGroup);
        let is_open = if is_of_association { lacks_associations } else { lacks_qos };
        let reason = WaitReason::Limit(scope, limited).name();
        if !is_open || (has_reasons && !runs.iter().any(|run| *run.row.reason == *reason)) {
            continue;
        }
        for ((subject, name), groups) in grouped(&runs, scope) {
            let plateau = Plateau::of(&groups, limited, reason);
            let named = groups.values().flatten().filter(|run| *run.row.reason == *reason).count();
            let text = if named > 0 {
                format!(
                    "The reason {reason} held {}, and this is the peak.",
                    counted(named as u64, "job")
                )
            } else if !has_reasons && plateau.is_limit() {
                format!(
                    "{} waited at this peak while the machine had room.",
                    counted(plateau.witnesses.len() as u64, "job")
                )
            } else {
                continue;
            };
            for witness in &plateau.witnesses {
                witness.waited_at.set(None);
            }
            if plateau.peak > 0 && !name.is_empty() {
                guesses
                    .add(text, &format!("{subject}={} {key}{}", value_of([name]), plateau.peak))?;
            }
        }
    }
    Ok(())
}

fn runs_of<'a>(log: &Log<'a>) -> Vec<Run<'a>> {
    let busy = Level::of(log.runs().map(|(_, row, during)| (during, cpus(row).into())));
    let machine = busy.peak();
    let run = |(_, row, during): (&Job<'a>, &'a DumpRow, Range<Time>)| {
        let moment = during.start - LOOK_BACK;
        let has_waited = row.eligible.is_some_and(|eligible| eligible <= moment);
        let had_room = busy.at(moment) + u64::from(cpus(row)) <= machine;
        Run { row, during, waited_at: Cell::new((has_waited && had_room).then_some(moment)) }
    };
    log.runs().map(run).collect()
}

/// The runs that count together against one limit, by the name of their user or account.
type Groups<'a, 'b> = BTreeMap<&'a str, Vec<&'b Run<'a>>>;

/// The key is the kind of thing that has the limit, and its name.
fn grouped<'a, 'b>(
    runs: &'b [Run<'a>],
    scope: LimitScope,
) -> BTreeMap<(&'static str, &'a str), Groups<'a, 'b>> {
    let mut owners: BTreeMap<_, Groups<'_, '_>> = BTreeMap::new();
    for run in runs {
        let row = run.row;
        let (subject, name, group): (_, &str, &str) = match scope {
            LimitScope::QosPerUser => ("QOS", &row.qos, &row.user),
            LimitScope::QosPerAccount => ("QOS", &row.qos, &row.account),
            LimitScope::QosGroup | LimitScope::QosPerJob => ("QOS", &row.qos, ""),
            LimitScope::AssociationGroup => ("Account", &row.account, ""),
            LimitScope::Association => ("User", &row.user, &row.account),
        };
        owners.entry((subject, name)).or_default().entry(group).or_default().push(run);
    }
    owners
}

struct Plateau<'a, 'b> {
    peak: u64,
    /// The jobs that waited while the machine had room, and those of them that would have passed the peak.
    waiters: usize,
    witnesses: Vec<&'b Run<'a>>,
}

impl<'a, 'b> Plateau<'a, 'b> {
    fn of(groups: &Groups<'a, 'b>, limited: Limited, reason: &str) -> Self {
        let amount = |run: &Run<'_>| match limited {
            Limited::Cpus => u64::from(cpus(run.row)),
            Limited::Gpus => u64::from(gpus(run.row)),
            Limited::Jobs | Limited::Memory | Limited::Nodes | Limited::WallTime => 1,
        };
        let level = |runs: &Vec<&Run<'_>>| {
            Level::of(runs.iter().map(|run| (run.during.clone(), amount(run))))
        };
        let levels: Vec<Level> = groups.values().map(level).collect();
        // Other jobs may be exempt, by their QOS. A job that a limit on jobs has held starts right at that limit.
        let at_release = |(runs, level): (&Vec<&Run<'_>>, &Level)| {
            let held =
                runs.iter().filter(|run| limited == Limited::Jobs && *run.row.reason == *reason);
            held.map(|run| level.at(run.during.start)).max()
        };
        let peak = groups.values().zip(&levels).filter_map(at_release).max();
        let peak = peak.or_else(|| levels.iter().map(Level::peak).max()).unwrap_or(0);
        let mut plateau = Self { peak, waiters: 0, witnesses: Vec::new() };
        for (runs, level) in groups.values().zip(&levels) {
            for run in runs {
                let Some(moment) = run.waited_at.get() else { continue };
                plateau.waiters += 1;
                if level.at(moment) + amount(run) > peak {
                    plateau.witnesses.push(run);
                }
            }
        }
        plateau
    }

    fn is_limit(&self) -> bool {
        let share = self.witnesses.len() as f64 / self.waiters as f64;
        self.witnesses.len() >= LEAST_WITNESSES && share >= LEAST_SHARE_OF_WITNESSES
    }
}
