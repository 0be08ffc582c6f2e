//! In the typed example, on 8 processors: A takes 5 until 40 min, and B (6) waits for that. C (3) is backfilled
//! over 10-30 min, D (2) takes the extra processors at 30 min, and E (1) the last one.

use serde_json::json;

use crate::Folder;

#[test]
fn a_wait_is_explained() {
    let folder = Folder::new();
    let why = |job: &str| folder.text(&format!("simulate --example typed --explain {job}"));
    for (job, said) in [
        ("B", "its shadow time was 40 min"),
        ("B", "the end of jobs E, A, which freed 6 processors"),
        ("C", "it should end at 35 min, and job B's shadow time is 40 min"),
        ("D", "job B will leave 2 extra processors"),
        ("E", "Ahead of it stood jobs B, D, and 0 of 8 processors were free"),
    ] {
        assert!(why(job).contains(said), "{}", why(job));
    }
    folder.assert_refused("simulate --example typed --explain Z", 1, "No job that ran");
}

#[test]
fn the_scores_are_those_that_the_broker_saw() {
    let folder = Folder::new();
    // Job 1 (3 × 10 s) goes to the larger site.
    // With job 2 (4 × 10 s), that would hold 70 over 8, and the other 40 over 4.
    let why = folder.json("simulate log.swf --sites 4,8 --strategy Min_LB-EASY --explain 2");
    assert_eq!([&why["scores"][0]["value"], &why["scores"][1]["value"]], [10.0, 8.75]);
    let why =
        folder.json("simulate log.swf --sites 4,8 --score 100*queued+size+finish --explain 2");
    assert_eq!([&why["scores"][0]["value"], &why["scores"][1]["value"]], [124.0, 18.0]);
}

#[test]
fn every_event_has_a_sentence() {
    let events = Folder::new().json("simulate --example typed --events 99");
    assert_eq!(
        (events.as_array().unwrap().len(), &events[1]),
        (
            15,
            &json!(
                "At 0 s, job A starts at Site 0: it is first in line, and it needs 5 of the 8 free."
            )
        )
    );
}

#[test]
fn movers_are_the_jobs_whose_waits_differ_most() {
    // Under FCFS, C waits from 10 until 70 min.
    let movers = Folder::new().json("simulate --example typed --movers");
    assert_eq!(
        (&movers["gained"], &movers["lost"][0]),
        (&json!([]), &json!({"id": "C", "width": 3, "waits": [0.0, 3600.0]}))
    );
}

#[test]
fn formulas_can_spell_the_built_in_rules() {
    let folder = Folder::new();
    let metrics =
        |flags: &str| folder.json(&format!("simulate {flags}"))["runs"][0]["metrics"].clone();
    for (formula, rule) in [
        ("--order submit", "Min_LB-EASY"),
        ("--order -width --no-backfill", "Min_LB-LSF"),
        ("--score start", "Min_ST-EASY"),
        ("--score (queued+running)/size", "Min_Lp-EASY"),
    ] {
        assert_eq!(metrics(formula), metrics(&format!("--strategy {rule}")), "{formula}");
    }
    folder.assert_refused("simulate --order wiat", 1, "Did you mean wait?");
}

#[test]
fn a_forwarded_job_is_followed_through_each_queue() {
    let folder = Folder::new();
    // A fills site 0 until 100 s. C is more urgent than B and too wide for site 1, so B can leave only then.
    folder.write(
        "jobs.csv",
        "id,submit,runtime,procs,site,priority\nA,0,100,4,0,0\nB,1,50,2,0,0\n\
         X,0,30,2,1,0\nC,2,50,4,0,1",
    );
    let why = |job: &str| {
        folder.json(&format!("federate jobs.csv --sites 4,2 --delay 10s --explain {job}"))["sentences"].clone()
    };
    assert_eq!(
        why("B"),
        json!([
            "At 1 s, job B asks for 2 processors for 50 s, and it joins the queue of Site 0's scheduler.",
            "No job stood ahead of it.",
            "Then job C came in ahead of it, by priority or age.",
            "At 1 min 40 s, job B is first in line but does not fit at Site 0's scheduler, \
         and is forwarded to Site 1's, 1 hop away.",
            "At 1 min 50 s, job B reaches the queue of Site 1's scheduler.",
            "No job stood ahead of it.",
            "At 1 min 50 s, job B starts at Site 1: it heads its scheduler's queue, and it needs 2 of the 2 free.",
        ])
    );
    assert_eq!(why("C")[2], "What let it start was the end of job A, which freed 4 processors.");
}

#[test]
fn an_optimised_schedule_is_told_too() {
    let events = Folder::new().json("optimize log.swf --sites 4 --evaluations 20 --events 99");
    assert_eq!(
        events.as_array().unwrap().len(),
        3 * 3,
        "three jobs fit, and each queues, starts and ends"
    );
}
