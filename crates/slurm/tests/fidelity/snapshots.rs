//! The model in the recorded state, against what `sshare`, `sprio` and `squeue` showed every five minutes.

use std::collections::BTreeMap;

use gridloom_base::Time;
use gridloom_cluster::{Cluster, Replay};

use crate::controller_log::ControllerLog;
use crate::recording::Recording;

type Row<'a> = BTreeMap<&'a str, &'a str>;

/// The model at one moment.
struct State<'a> {
    replay: &'a Replay,
    cluster: &'a Cluster,
    ids: &'a [String],
}

/// Gives how many rows of a command's snapshots agree with the model, and how many were compared.
/// A snapshot's time is cut to the second, and the command races with Slurm's own timer, so a row may agree with any
/// of the moments around it.
fn agreeing_rows(
    name: &str,
    command: &str,
    agrees: fn(&Row<'_>, &State<'_>) -> Option<bool>,
) -> (u32, u32) {
    let recording = Recording::new(name);
    let site = recording.site();
    let (mut replay, ids) = ControllerLog::read(&recording, &site).reenactment(&site);
    let mut agreeing = 0;
    let mut compared = 0;
    for snapshot in recording.unpacked("snapshots.txt").split("# ").skip(1) {
        let mut lines = snapshot.lines();
        let (date, program) = lines.next().unwrap().split_once(' ').unwrap();
        let Some(headings) = lines.next().filter(|_| program == command) else { continue };
        let rows: Vec<Row<'_>> =
            lines.map(|line| headings.split('|').zip(line.split('|')).collect()).collect();
        let mut verdicts = vec![None; rows.len()];
        for seconds in -1..=2 {
            replay.advance_to(site.clock.time_of(date).unwrap() + Time::from_secs(seconds));
            let state = State { replay: &replay, cluster: &site.cluster, ids: &ids };
            for (row, verdict) in rows.iter().zip(&mut verdicts) {
                *verdict = agrees(row, &state).max(*verdict);
            }
        }
        compared += verdicts.iter().flatten().count() as u32;
        agreeing += verdicts.iter().flatten().filter(|&&verdict| verdict).count() as u32;
    }
    println!("{name}, {command}: {agreeing} of {compared} rows agree");
    assert!(compared > 50);
    (agreeing, compared)
}

fn number(row: &Row<'_>, heading: &str) -> f64 {
    row[heading].parse().unwrap()
}

#[test]
fn shares_equal_those_of_sshare() {
    let agrees = |row: &Row<'_>, state: &State<'_>| {
        let mut associations = state.cluster.associations.iter();
        let user = associations.position(|one| one.user.as_deref() == Some(row["User"]))?;
        let standing = state.replay.standings()[user];
        let usage = number(row, "RawUsage");
        let has_usage = (standing.usage - usage).abs() <= 0.005 * usage + 100.0;
        Some(has_usage && (standing.factor - number(row, "FairShare")).abs() < 1e-6)
    };
    for name in ["fairtree", "everything"] {
        let (agreeing, compared) = agreeing_rows(name, "sshare", agrees);
        assert_eq!(agreeing, compared);
    }
}

#[test]
fn priorities_equal_those_of_sprio() {
    let agrees = |row: &Row<'_>, state: &State<'_>| {
        let mut queue = state.replay.queue().into_iter();
        let parts = queue.find(|job| state.ids[job.job.index()] == row["JOBID"])?.priority?;
        let pairs = [
            (f64::from(parts.total), "PRIORITY"),
            (parts.age, "AGE"),
            (parts.fair_share, "FAIRSHARE"),
            (parts.job_size, "JOBSIZE"),
            (parts.qos, "QOS"),
        ];
        // sprio rounds each part, and its age can be a second off.
        Some(pairs.iter().all(|&(own, heading)| (own - number(row, heading)).abs() <= 1.1))
    };
    for name in ["fairtree", "everything"] {
        let (agreeing, compared) = agreeing_rows(name, "sprio", agrees);
        assert_eq!(agreeing, compared);
    }
}
