//! The jobs of a real Slurm's dumps, against what was submitted to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridloom_cluster::{DependencyKind, Memory, Submission};
use gridloom_slurm::Site;

use crate::recorded::{OUTCOMES, Recording};
use crate::{at, secs};

fn check_stripped_equals_whole(recording: &Recording) {
    let whole = recording.site();
    for table in [recording.table().without(OUTCOMES), recording.table().blanked(OUTCOMES)] {
        let stripped = recording.site_of(&table.text());
        assert!(whole.has_starts() && !stripped.has_starts());
        assert_eq!(stripped.jobs, whole.jobs, "{:?}", recording.0);
        assert_eq!(stripped.cluster, whole.cluster, "{:?}", recording.0);
        assert_eq!(stripped.passes_from, whole.passes_from, "{:?}", recording.0);
    }
}

/// The recorder wrote `submitted.csv` before Slurm saw the jobs.
fn check_against_submitted(recording: &Recording) {
    let site = recording.site_of(&recording.table().without(OUTCOMES).text());
    let text = recording.text("submitted.csv");
    let mut checked = 0;
    for row in csv::Reader::from_reader(text.as_bytes()).deserialize() {
        let row: BTreeMap<String, String> = row.unwrap();
        let flags = row["flags"].split(' ').map(|flag| flag.split_once('=').unwrap_or((flag, "")));
        let flags: BTreeMap<&str, &str> = flags.collect();
        let tasks = positions_named(&site, &row["name"]);
        let runs: Vec<i64> = row["runs"].split(' ').map(|run| run.parse().unwrap()).collect();
        // `sacct` leaves out a job that never became eligible, as its dependency failed.
        if tasks.is_empty() && flags.contains_key("--dependency") {
            continue;
        }
        assert_eq!(tasks.len(), runs.len(), "{row:?}");
        for (&index, run) in tasks.iter().zip(runs) {
            let job = &site.jobs[index];
            let lateness = job.submit - at(row["at"].parse().unwrap());
            assert!((secs(-1)..secs(60)).contains(&lateness), "{row:?}");
            assert_eq!(job.submit, site.jobs[tasks[0]].submit);
            assert_eq!(
                site.cluster.associations[job.association].user.as_ref(),
                Some(&row["user"])
            );
            // Slurm takes some seconds to start a script, and to stop one at its limit.
            assert!(
                (secs(-1)..secs(60)).contains(&(job.run - secs(run).min(job.limit))),
                "{row:?}"
            );
            check_flags(&site, job, &flags);
        }
        checked += tasks.len();
    }
    assert_eq!(checked, site.jobs.len());
}

fn positions_named(site: &Site, name: &str) -> Vec<usize> {
    (0..site.jobs.len()).filter(|&index| *site.logged[index].name == *name).collect()
}

fn check_flags(site: &Site, job: &Submission, flags: &BTreeMap<&str, &str>) {
    let number = |flag| {
        flags.get(flag).map(|text| text.trim_matches(char::is_alphabetic).parse::<u32>().unwrap())
    };
    let mib = |flag| number(flag).map(|gib| 1_024 * u64::from(gib));
    let request = &job.request;
    assert_eq!(job.limit, secs(60 * i64::from(number("--time").unwrap())));
    assert_eq!(request.max_nodes, number("--nodes"));
    assert_eq!(request.min_nodes, number("--nodes").unwrap_or(1));
    assert_eq!(Some(request.tasks), number("--ntasks").or(number("--nodes")));
    assert_eq!(request.cpus_per_task, number("--cpus-per-task").unwrap_or(1));
    assert_eq!(request.is_exclusive, flags.contains_key("--exclusive"));
    let per_cpu = Memory::PerCpu(mib("--mem-per-cpu").unwrap_or(1_024));
    let per_node =
        mib("--mem").map(|mib| if mib == 0 { Memory::WholeNode } else { Memory::PerNode(mib) });
    assert_eq!(request.memory, per_node.unwrap_or(per_cpu));
    let gpus = flags.get("--gres").map_or("0", |gres| gres.rsplit(':').next().unwrap());
    assert_eq!(request.gpus_per_node.count.to_string(), gpus);
    assert_eq!(
        site.cluster.partitions[job.partitions[0]].name,
        *flags.get("--partition").unwrap_or(&"batch")
    );
    assert_eq!(site.cluster.qos[job.qos].name, *flags.get("--qos").unwrap_or(&"normal"));

    let throttle = flags
        .get("--array")
        .map(|tasks| tasks.split_once('%').map(|(_, most)| most.parse().unwrap()));
    assert_eq!(job.array.map(|task| task.throttle), throttle);
    let awaited = flags.get("--dependency").map(|text| {
        let (kind, parent) = text.split_once(':').unwrap();
        let kind =
            if kind == "afterok" { DependencyKind::AfterOk } else { DependencyKind::AfterAny };
        (kind, positions_named(site, parent.trim_matches(['{', '}'])))
    });
    let listed = job.dependencies.list.first();
    assert_eq!(
        listed.map(|one| (one.kind, one.jobs.iter().map(|job| job.index()).collect())),
        awaited
    );
}

/// These clusters were new, so all the usage that `sshare` reports is that of the dump's own jobs.
fn check_no_first_usage(recording: &Recording) {
    assert!(recording.text("sshare.txt").lines().count() > 5);
    for association in &recording.site().cluster.associations {
        assert_eq!(association.usage, 0.0, "{:?} in {:?}", association.user, recording.0);
    }
}

#[test]
fn a_stripped_dump_gives_the_jobs_of_the_whole_one() {
    Recording::own().iter().for_each(check_stripped_equals_whole);
}

#[test]
fn the_jobs_are_those_that_were_submitted() {
    Recording::own().iter().for_each(check_against_submitted);
}

#[test]
fn the_usage_of_the_dumps_own_jobs_is_not_counted_twice() {
    Recording::own().iter().for_each(check_no_first_usage);
}

#[test]
fn equal_requests_are_one_in_memory() {
    let site = Recording::named("everything").site();
    for one in site.jobs.iter() {
        let first = site.jobs.iter().find(|other| other.request == one.request).unwrap();
        assert!(Arc::ptr_eq(&first.request, &one.request));
    }
}

#[test]
fn json_gives_what_the_text_gives() {
    let recording = Recording::named("everything");
    let of_json = recording.site_of(&recording.text("sacct.json"));
    // The JSON of this version has no submit lines.
    let of_text = recording.site_of(&recording.table().without("SubmitLine").text());
    assert_eq!(of_json.logged, of_text.logged);
    for (json, text) in of_json.jobs.iter().zip(of_text.jobs.iter()) {
        assert_eq!(json.array.map(|task| task.array), text.array.map(|task| task.array));
        assert_eq!(Submission { array: text.array, ..json.clone() }, *text);
    }
}

#[test]
fn the_trace_has_the_jobs_in_the_same_order() {
    let site = Recording::named("everything").site();
    assert_eq!(site.trace.workload.len(), site.jobs.len());
    for ((record, job), logged) in
        site.trace.workload.records().zip(site.jobs.iter()).zip(site.logged.iter())
    {
        assert_eq!(record.id.to_string(), *logged.id);
        assert_eq!((record.job.submit, record.job.run), (job.submit, job.run));
        assert_eq!(record.recorded_wait.map(|wait| job.submit + wait), logged.first_start);
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn real_recordings_give_their_jobs() {
    for recording in Recording::of_data() {
        check_stripped_equals_whole(&recording);
        check_against_submitted(&recording);
        check_no_first_usage(&recording);
    }
}
