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
    folder.assert_refused("simulate --example typed --explain Z", 1, "no job that ran");
}

#[test]
fn the_scores_are_those_that_the_broker_saw() {
    let folder = Folder::new();
    // Job 1 (3 × 10 s) goes to the larger site. With job 2 (4 × 10 s), that would hold 70 over 8, and the other 40 over 4.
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
