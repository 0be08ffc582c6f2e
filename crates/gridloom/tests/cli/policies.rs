//! Policies that are made of parts, from `--policy` and from a scenario.

use crate::Folder;

const JOBS: &str = "simulate --generate lublin --count 300 --machine 32";

#[test]
fn a_flag_and_a_scenario_define_the_same_policy() {
    let folder = Folder::new();
    let parts = "Order = if(wait >= 600, 0, estimate ** 2); backfill-order=width; reservations=3; \
        starve_after = 2h; predict=last-two; correct=double;";
    let flags = format!("{JOBS} --save-scenario saved.toml --json");
    let printed =
        folder.command(&flags).args(["--policy", &format!("mine: {parts}")]).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&printed.stdout).unwrap();
    assert_eq!(report["runs"][1]["strategy"], "mine");
    let expected = serde_json::json!({
        "order": "if(wait >= 600, 0, estimate ** 2)", "backfill_order": "width", "reservations": 3,
        "starve_after": "2h", "predict": "last-two", "correct": "double",
    });
    assert_eq!(report["scenario"]["policies"]["mine"], expected);
    assert_eq!(folder.json("simulate --scenario saved.toml")["runs"], report["runs"]);
}

#[test]
fn a_broker_plans_with_it_as_with_a_preset() {
    let folder = Folder::new();
    let metrics = |name: &str| {
        let flags = format!("--sites 32,32 --strategy Min_ST+{name}-{name}");
        let report = folder.json(&format!("{JOBS} {flags} --policy small:order=estimate*width"));
        report["runs"][0]["metrics"].clone()
    };
    assert_eq!(metrics("small"), metrics("SAF"));
    assert_ne!(metrics("small"), metrics("EASY"));
}

#[test]
fn a_tables_own_column_can_order_and_predict() {
    let folder = Folder::new();
    // C fits beside A, and ends before B's shadow time of 100 s only if its column is believed.
    let rows = "A,0,100,100,1,100\nB,1,10,10,2,10\nC,2,50,500,1,60\n";
    folder.write("jobs.csv", format!("id,submit,runtime,estimate,procs,Model (s)\n{rows}"));
    let report = folder
        .json("simulate jobs.csv --sites 2 --policy p:predict=model_s --policy o:order=-model_s");
    let waits = [0, 1, 2].map(|row| report["runs"][row]["metrics"]["mean_wait"].as_f64().unwrap());
    assert_eq!(waits, [69.0, 33.0, 33.0]);
    folder.assert_refused("simulate jobs.csv --policy p:order=modl_s", 1, "Did you mean model_s?");
}

#[test]
fn a_policy_that_learns_from_users_warns_of_a_log_without_any() {
    let folder = Folder::new();
    folder.write("jobs.csv", "submit,runtime,procs\n0,10,1\n");
    assert!(folder.notes("simulate jobs.csv --strategy EASY++").contains("no job names a user"));
    assert!(!folder.notes("simulate jobs.csv --strategy SAF").contains("no job names a user"));
    folder.write("jobs.csv", "submit,runtime,procs,user\n0,10,1,ann\n");
    assert!(!folder.notes("simulate jobs.csv --strategy EASY++").contains("no job names a user"));
}

#[test]
fn mistakes_name_the_cause() {
    let folder = Folder::new();
    for (definition, code, cause) in [
        ("order=width", 2, "Write a policy as"),
        ("p:ordre=width", 2, "Did you mean order?"),
        ("p:order=1;order=2", 2, "given twice"),
        ("p:reservations=-1", 2, "not a number of reservations"),
        ("easy:order=width", 1, "means something else"),
        ("p:order=width+", 1, "policies.p.order"),
    ] {
        folder.assert_refused(&format!("{JOBS} --policy {definition}"), code, cause);
    }
}
