//! What was known at one moment.

use gridloom_formats::slurm::JobState;

use crate::recorded::{Recording, time_of};
use crate::{at, secs, site};

#[test]
fn the_present_has_the_recorded_queue() {
    let site = Recording::named("everything").site();
    let now = at(3_600);
    let present = site.as_of(now);
    assert_eq!(present.jobs.len(), site.jobs.iter().filter(|job| job.submit <= now).count());
    for ((job, logged), &has_ended) in
        present.jobs.iter().zip(site.logged.iter()).zip(&present.has_ended)
    {
        assert_eq!(
            job.given_start.as_ref().map(|given| given.time),
            logged.first_start.filter(|&start| start <= now)
        );
        assert_eq!(has_ended, logged.end.unwrap() <= now);
    }
    assert!(present.jobs.iter().any(|job| job.given_start.is_none()));
}

#[test]
fn nothing_that_happened_later_reaches_the_present() {
    let recording = Recording::named("everything");
    let now = at(3_600);
    for table in [recording.table(), recording.table().without("SubmitLine")] {
        let mut other = table.clone().delayed(now + secs(1), secs(500));
        let [eligible, start, end, elapsed, state, nodes, allocation] =
            ["Eligible", "Start", "End", "ElapsedRaw", "State", "NodeList", "AllocTRES"]
                .map(|name| other.column(name));
        for cells in other.rows.iter_mut().filter(|cells| time_of(&cells[end]) > now) {
            cells[end] = "2026-01-06T00:00:00".into();
            cells[elapsed] = "80000".into();
            cells[state] = "FAILED".into();
            if time_of(&cells[start]) > now {
                cells[nodes] = "n[1-5]".into();
                cells[allocation] = "cpu=160,node=5".into();
            }
            if time_of(&cells[eligible]) > now {
                cells[eligible] = cells[start].clone();
            }
        }
        let [site, other] = [table, other].map(|table| recording.site_of(&table.text()));
        assert_ne!(site.jobs, other.jobs);
        assert_eq!(site.as_of(now).jobs, other.as_of(now).jobs);
        assert_eq!(site.as_of(now).has_ended, other.as_of(now).has_ended);
    }
}

#[test]
fn a_dump_with_running_jobs_ends_at_the_present() {
    let site = site(&[
        "Start=0 End=100",
        "Submit=50 Start=60 End=Unknown State=RUNNING ElapsedRaw=240 NodeList=n3",
        "Submit=70 Start=Unknown State=PENDING ElapsedRaw=0",
    ]);
    assert_eq!(site.last_moment, at(300));
    assert_eq!(site.logged[1].state, JobState::Running);
    let present = site.as_of(site.last_moment);
    assert_eq!(present.has_ended, [true, false, false]);
    let starts: Vec<_> =
        present.jobs.iter().map(|job| Some(job.given_start.as_ref()?.time)).collect();
    assert_eq!(starts, [Some(at(0)), Some(at(60)), None]);
}

#[test]
fn a_requeued_job_is_pending_between_its_runs() {
    let site = site(&[
        "JobID=1 Start=10 End=100 ElapsedRaw=90 State=PREEMPTED QOS=retired",
        "JobID=1 Submit=100 Eligible=221 Start=400 End=900 ElapsedRaw=500",
    ]);
    let start_at = |now| site.as_of(at(now)).jobs[0].given_start.as_ref().map(|given| given.time);
    assert_eq!([50, 150, 450].map(start_at), [Some(at(10)), None, Some(at(400))]);
    assert_eq!(site.as_of(at(150)).has_ended, [false]);
    assert_eq!(site.as_of(at(150)).jobs[0].begin, at(220));
}
