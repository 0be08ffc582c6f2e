//! Scenarios that are built without TOML.

use std::time::Duration;

use gridloom::{Error, ErrorKind, PolicyParts, Scenario, Value};

use crate::{assert_refused, three_jobs};

#[test]
fn the_builders_give_the_scenario_of_a_file() -> Result<(), Error> {
    let parts = PolicyParts::new()
        .order("width")
        .backfill_order("prediction")
        .all_reservations()
        .starve_after(Duration::from_secs(7_200))
        .predict("last-two")
        .correct("double")
        .half_life(Duration::from_secs(86_400));
    let built = Scenario::new()
        .with_trace("log.swf")
        .with_sites([8, 4])
        .with_strategies(["min_lp-mine"])?
        .with_policy_parts("mine", parts)?
        .with_seed(5)
        .with_load(1.5)
        .with_first_jobs(100)
        .with_setting("grid.outages.mtbf", "3d")?
        .with_varied("grid.offline", [false, true])?
        .with_repeats(4)
        .with_setting("study.title", "Mine")?;
    let file = r#"
        version = 1
        seed = 5
        strategies = ["Min_Lp-mine"]
        workload = { traces = ["log.swf"], load = 1.5, window.first = 100 }
        grid = { sites = [{ processors = 8 }, { processors = 4 }], outages.mtbf = "3d" }
        study.title = "Mine"
        study.sweeps = [{ repeats = 4, vary = [{ key = "grid.offline", values = [false, true] }] }]
        [policies.mine]
        order = "width"
        backfill_order = "prediction"
        reservations = "all"
        starve_after = "2h"
        predict = "last-two"
        correct = "double"
        half_life = "1d"
    "#;
    assert_eq!(built.to_toml()?, Scenario::from_toml(file)?.to_toml()?);
    Ok(())
}

#[test]
fn every_section_of_every_model_can_be_set_by_its_key_or_read_from_json() -> Result<(), Error> {
    for name in
        ["outages", "genetic", "hierarchy", "replicas", "small-market", "cluster", "ramirez"]
    {
        let example = Scenario::example(name)?;
        let json = example.to_json();
        assert_eq!(Scenario::from_json(&json)?.to_json(), json);

        let sections: serde_json::Map<_, _> = serde_json::from_str(&json).unwrap();
        let mut built = Scenario::new();
        for (key, value) in sections.iter().filter(|(key, _)| *key != "version") {
            built = built.with_setting(key, Value::from_json(&value.to_string())?)?;
        }
        assert_eq!(built.to_json(), json, "{name}");
    }
    Ok(())
}

#[test]
fn a_wrong_setting_names_its_key() {
    let refused = |outcome: Result<Scenario, Error>, words| {
        assert_refused(outcome, ErrorKind::Settings, words)
    };
    refused(three_jobs().with_setting("load", 2), "Did you mean workload.load?");
    refused(three_jobs().with_setting("seed", -1), "seed cannot be -1");
    refused(
        three_jobs().with_setting("grid.wall_limit", f64::NAN),
        "grid.wall_limit cannot be NaN",
    );
    refused(
        three_jobs().with_policy_parts("mine", PolicyParts::new().correct("dobule")),
        "Did you mean double?",
    );
    refused(Scenario::from_json(r#"{"grid": {"overrun": 3}}"#), "grid.overrun: ");
    refused(Scenario::from_json(r#"{"version": 2, "new": 1}"#), "format version 2");
    refused(Scenario::example("ramires"), "The papers are ramirez");
    assert_refused(three_jobs().with_load(f64::NAN).run(), ErrorKind::Settings, "load");
    assert_refused(three_jobs().with_sites([0]).run(), ErrorKind::Settings, "processors");
}

#[test]
fn a_file_that_is_missing_or_wrong_has_its_own_kind_of_error() {
    let missing = Scenario::open("absent/run.toml").unwrap_err();
    assert_eq!(
        (missing.kind(), missing.io_kind()),
        (ErrorKind::Io, Some(std::io::ErrorKind::NotFound))
    );
    let empty = Scenario::new().with_file("log.swf", Vec::new()).with_trace("log.swf");
    assert_refused(empty.run(), ErrorKind::Input, "log.swf: the file is empty.");
}
