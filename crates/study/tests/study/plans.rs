//! Studies that are refused before their first run.

use gridloom_formats::scenario_toml;
use gridloom_schema::Scenario;
use gridloom_study::Plan;

fn check(text: &str) -> Result<(), String> {
    let text = format!("version = 1\nworkload.traces = ['log']\n{text}");
    let plan = Plan::new(scenario_toml::read(text.as_bytes())?);
    plan.and_then(|plan| plan.check()).map_err(|error| error.to_string())
}

fn loads(values: &str) -> String {
    format!(
        "[[study.sweeps]]\nrepeats = 3\nvary = [{{ key = 'workload.load', values = [{values}] }}]\n"
    )
}

#[test]
fn a_study_in_which_no_run_could_start_is_refused_with_the_first_cause() {
    for (text, cause) in [
        ("workload.load = -1", "workload.load: The load factor must be from"),
        (&(loads("-1, 0") + &loads("-2")), "workload.load: The load factor must be from"),
        ("command = 'optimize'\noptimize.seconds = 1", "Set optimize.evaluations"),
    ] {
        let message = check(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn one_run_that_could_start_is_enough() {
    assert_eq!(check(&format!("workload.load = -1\n{}", loads("-1, 1"))), Ok(()));
    assert_eq!(check(&(loads("-1, 0") + &loads("-1, 1"))), Ok(()));
}

#[test]
fn a_number_that_a_journal_cannot_hold_is_refused_even_where_no_run_reads_it() {
    for (text, cause) in [
        ("workload.load = nan", "workload.load must be a finite number, and is NaN."),
        ("market.budget = inf", "market.budget must be a finite number, and is inf."),
        ("optimize.seconds = nan", "optimize.seconds must be a finite number"),
        (&loads("1, nan"), "study.sweeps[0].vary[0].values[1] must be a finite number"),
    ] {
        let message = check(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_runs_of_a_refused_study_can_still_be_numbered() {
    let mut scenario = Scenario::for_trace("log");
    scenario.workload.load = -1.0;
    assert_eq!(Plan::new(scenario).unwrap().run_count(), 1);
}

#[test]
fn a_sweep_that_does_not_fit_its_model_is_refused() {
    let varying = |key: &str, values: &str| {
        format!("[[study.sweeps]]\nvary = [{{ key = '{key}', values = [{values}] }}]")
    };
    for (text, cause) in [
        (&*varying("market.budget", "1, 2"), "runs simulate, which does not read market.budget"),
        (&varying("optimize.method", "'search'"), "does not read optimize.method"),
        (&varying("load", "1, 2"), "There is no setting load. Did you mean workload.load?"),
        (&varying("grid.load", "1, 2"), "Did you mean workload.load?"),
        (&varying("workload.load", "'high'"), "workload.load cannot be high: it takes a number."),
        (&varying("seed", "1.5"), "seed cannot be 1.5: it takes a whole number"),
        ("[[study.sweeps]]\nmetrics = ['cost']", "which has no cost. It has makespan,"),
        ("[[study.sweeps]]\ncriteria.Best = ['owa']", "criteria.Best: This study runs simulate"),
        (
            "[[study.sweeps]]\nset.command = 'calibrate'\nmetrics = ['mean_wait']",
            "has no mean_wait",
        ),
    ] {
        let message = check(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let message = check(&varying("colour", "1")).unwrap_err();
    assert!(!message.contains("Did you mean"), "{message}");
}

#[test]
fn the_runs_of_a_sweep_that_does_not_fit_its_model_can_still_be_read() {
    let text = "version = 1\n[[study.sweeps]]\nvary = [{ key = 'market.budget', values = [1, 2] }]";
    assert_eq!(Plan::new(scenario_toml::read(text.as_bytes()).unwrap()).unwrap().run_count(), 2);
}
