//! When several files are one log.

use gridloom_schema::Scenario;
use gridloom_schema::report::WorkloadSummary;
use gridloom_schema::scenario::Join;
use gridloom_study::Selection;

use crate::trace;

/// A dump of jobs of an hour on 4 CPUs, from each one's id, user, and day of March on which it ran.
fn dump(jobs: &[(u32, &str, u32)]) -> String {
    let mut text = "JobID|User|Submit|Start|ElapsedRaw|AllocCPUS|State\n".to_owned();
    for (id, user, day) in jobs {
        text += &format!(
            "{id}|{user}|2026-03-01T08:00:00|2026-03-{day:02}T08:00:00|3600|4|COMPLETED\n"
        );
    }
    text
}

fn summary(dumps: [&[(u32, &str, u32)]; 2], join: Join) -> WorkloadSummary {
    let mut scenario = Scenario::for_trace("log");
    scenario.workload.join = join;
    Selection::new(&dumps.map(|jobs| trace(&dump(jobs))), &scenario).unwrap().summary()
}

#[test]
fn a_record_that_stands_in_two_dumps_counts_once() {
    let dumps: [&[_]; 2] = [&[(1, "ann", 1), (2, "bob", 2)], &[(2, "bob", 2), (3, "cy", 3)]];
    let joined = summary(dumps, Join::Auto);
    assert_eq!((joined.counts.read, joined.counts.usable, joined.work), (4, 3, 43_200.0));
    assert_eq!((joined.own_sites().len(), joined.machine.processors), (1, 4));
    assert_eq!(joined.doubts, [""; 0]);

    let apart = summary(dumps, Join::Never);
    assert_eq!((apart.counts.usable, apart.own_sites().len()), (4, 2));
}

#[test]
fn the_runs_of_a_requeued_job_are_different_records() {
    assert_eq!(
        summary([&[(1, "ann", 1)], &[(1, "ann", 1), (1, "ann", 2)]], Join::Auto).counts.usable,
        2
    );
}

#[test]
fn dumps_that_only_seem_to_follow_each_other_are_joined_with_a_word() {
    let joined = summary([&[(1, "ann", 1)], &[(2, "ann", 2)]], Join::Auto);
    assert_eq!(joined.own_sites().len(), 1);
    assert!(joined.doubts[0].contains("--join never"), "{:?}", joined.doubts);
}

#[test]
fn dumps_with_nothing_in_common_are_joined_only_on_request() {
    let dumps: [&[_]; 2] = [&[(1, "ann", 1)], &[(2, "bob", 2)]];
    assert_eq!(summary(dumps, Join::Auto).own_sites().len(), 2);
    assert_eq!(summary(dumps, Join::Always).own_sites().len(), 1);
}
