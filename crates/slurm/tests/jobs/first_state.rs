//! Dumps that begin in the middle of things, and the usage that users bring along.

use gridloom_base::Time;

use crate::recorded::{Recording, time_of, wait_ratio};
use crate::{CONF, assert_says, at, dump, dump_file, secs, settings_file};

fn check_cut(recording: &Recording, from: Time) {
    let table = recording.table().since(from);
    let site = recording.site_of(&table.text());
    let end = table.column("End");
    let first_end = table.rows.iter().map(|cells| time_of(&cells[end])).min().unwrap();
    assert_eq!(site.passes_from, first_end, "{:?} from {from:?}", recording.0);
    for (job, logged) in site.jobs.iter().zip(site.logged.iter()) {
        let given = job.given_start.as_ref().map(|given| (given.time, &given.nodes));
        let early = logged.first_start.filter(|&start| start < first_end);
        assert_eq!(given, early.map(|start| (start, &logged.nodes)));
    }
    assert_says(&site.notes, "The dump lacks the jobs that ended before");
}

fn check_cuts(recording: &Recording) {
    assert_eq!(recording.site().passes_from, Time::MIN, "{:?}", recording.0);
    for minutes in [30, 45, 60, 75] {
        check_cut(recording, at(60 * minutes));
    }
}

#[test]
fn a_cut_dump_gives_the_starts_before_its_first_end_and_a_whole_one_gives_none() {
    Recording::own().iter().for_each(check_cuts);
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn real_recordings_show_where_they_were_cut() {
    Recording::of_data().iter().for_each(check_cuts);
}

#[test]
fn a_cut_shows_in_the_run_times_when_the_jobs_were_numbered_again() {
    let recording = Recording::named("shared");
    let mut table = recording.table().since(at(3_600)).without("JobIDRaw SubmitLine");
    for (id, cells) in (1..).zip(&mut table.rows) {
        cells[0] = format!("{id}");
    }
    assert!((at(3_600)..at(3_700)).contains(&recording.site_of(&table.text()).passes_from));
}

#[test]
fn a_replay_from_the_first_state_has_about_the_recorded_waits() {
    let recording = Recording::named("everything");
    let ratio = wait_ratio(&recording.site_of(&recording.table().since(at(1_800)).text()));
    assert!((0.75..1.25).contains(&ratio), "{ratio}");
}

#[test]
fn later_starts_change_no_job() {
    for recording in Recording::own() {
        for from in [at(0), at(2_700)] {
            let table = recording.table().since(from);
            let site = recording.site_of(&table.text());
            let delayed = recording.site_of(&table.delayed(from + secs(600), secs(777)).text());
            assert_ne!(delayed.logged, site.logged);
            assert_eq!(delayed.jobs, site.jobs);
            assert_eq!(delayed.passes_from, site.passes_from);
        }
    }
}

/// One job holds 10 CPUs for the whole dump, which lasts an hour.
fn first_usage(half_life_minutes: u32, reported: u32) -> f64 {
    let conf = format!(
        "{CONF}PriorityType=priority/multifactor\nPriorityDecayHalfLife={half_life_minutes}\n"
    );
    let shares = format!(
        "Account|User|RawShares|RawUsage\nroot|||\n lab||1|{reported}\n  lab|ann|1|{reported}\n"
    );
    let job = dump(&["Start=0 End=3600 ElapsedRaw=3600 AllocTRES=cpu=10,node=1"]);
    let files = [dump_file(&job), settings_file(&conf), settings_file(&shares)];
    let site = gridloom_slurm::Site::assemble(&files, &[]).unwrap();
    site.cluster.associations[site.jobs[0].association].usage
}

#[test]
fn the_usage_at_the_start_is_what_the_dump_does_not_explain() {
    assert_eq!(first_usage(0, 36_000), 0.0);
    assert_eq!(first_usage(0, 50_000), 14_000.0);
    // Over one half-life, the job leaves 36,000 × 0.5 / ln 2 = 25,969. The other 10,000 were twice as much.
    assert!((first_usage(60, 35_969) - 20_000.0).abs() < 2.0);
}
