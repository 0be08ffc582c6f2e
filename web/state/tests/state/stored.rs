//! What a release stored must open whole in every later one.

use gridloom_messages::FileId;
use gridloom_page_state::{Kept, Lesson, View};

#[test]
fn version_1_of_the_kept_work_opens_whole() {
    let kept: Kept = serde_json::from_str(include_str!("../stored/work-v1.json")).unwrap();

    let grid = kept.of_view(View::GRID).next().unwrap();
    assert_eq!(grid.scenario().workload.traces, ["log.swf"]);
    assert_eq!(grid.input.files["log.swf"], FileId(4_000_000_000));
    assert_eq!(grid.parked_study.as_ref().unwrap().sweeps[0].repeats, 3);

    let workflow = kept.of_view(View::WORKFLOW).next().unwrap();
    assert_eq!(workflow.lesson, Some(Lesson::Replicas));
    let trouble = &workflow.kills.as_ref().unwrap().trouble;
    assert_eq!(trouble.faults[0].to_string(), "node:3@120");
    assert_eq!(trouble.trial, Some(2));
}
