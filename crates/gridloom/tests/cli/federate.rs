//! Federations and outages.

use serde_json::json;

use crate::Folder;

#[test]
fn one_table_sets_a_federation_beside_a_broker() {
    let report = Folder::new().json("federate log.swf --sites 4 --forward none --central FCFS");
    assert_eq!(
        json!([report["runs"][0]["strategy"], report["runs"][1]["strategy"]]),
        json!(["none", "FCFS"])
    );
    assert_eq!(report["runs"][0]["metrics"], report["runs"][1]["metrics"]);
    assert_eq!(report["runs"][0]["federation"]["schedulers"][0]["ran"], 3);
}

#[test]
fn wrong_links_and_outages_are_refused() {
    let folder = Folder::new();
    folder.assert_refused(
        "federate --links 0-9",
        1,
        "federation.links[0].b: There is no scheduler 9",
    );
    folder.assert_refused("simulate log.swf --down 3:1:2", 1, "There is no site 3");
    folder.assert_refused("simulate log.swf --mttr 1h", 2, "No site ever fails");
    folder.assert_refused("simulate --mtbf 0.01 --mttr 0.01", 1, "the limit is 1,000,000");
}

#[test]
fn an_outage_shows_in_the_counts_the_warnings_and_the_files() {
    let folder = Folder::new();
    let report =
        folder.json("simulate log.swf --down 0:4:7 --retries 0 --jobs jobs.csv --gantt gantt.svg");
    // Jobs 1 and 3 lose 4 s on 3 processors and on 1. Job 2 starts at the repair.
    let run = &report["runs"][0];
    assert_eq!(
        json!([run["counts"]["failed"], run["metrics"]["lost_work"], run["metrics"]["makespan"]]),
        json!([2, 16.0, 17.0])
    );
    assert!(report["warnings"].to_string().contains("failed_work"));
    assert!(folder.read("jobs.csv").contains("COMPLETED_KILLED"));
    assert!(folder.read("gantt.svg").contains(">down<"));
}

#[test]
fn a_federation_takes_any_local_policy_with_speeds_and_outages() {
    let folder = Folder::new();
    let grid = "log.swf --sites 4 --speeds 2 --down 0:2:3 --forward none";
    let report = folder.json(&format!("federate {grid} --local EASY --central EASY"));
    assert_eq!(report["runs"][0]["metrics"], report["runs"][1]["metrics"]);
    // Jobs 1 and 3 are running when the site fails.
    assert_eq!(report["runs"][0]["federation"]["schedulers"][0]["returned"], 2);
}
