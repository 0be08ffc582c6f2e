//! Workflows, from a scenario to its report.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use gridloom_formats::{Source, WorkflowFile, read_workflow};
use gridloom_schema::report::WarningKind;
use gridloom_schema::scenario::{Example, Target, Workflow, WorkflowStrategy};
use gridloom_schema::{Named, Scenario};
use gridloom_study::{
    InTurn, Inputs, TradeoffStudy, WorkflowResult, WorkflowStudy, example, run_to_end,
};
use gridloom_testkit::data;
use gridloom_testkit::workflow::validate;

fn run(scenario: Scenario, file: &WorkflowFile) -> WorkflowResult {
    let result = run_to_end(InTurn::new(WorkflowStudy::new(scenario, file).unwrap())).unwrap();
    for schedule in &result.schedules {
        assert_eq!(validate(&result.problem, schedule), Ok(()), "{}", file.name);
    }
    result
}

fn generated(seed: u64, edit: impl FnOnce(&mut Workflow)) -> WorkflowResult {
    let mut scenario = Scenario { seed, ..example(Example::Replicas) };
    edit(&mut scenario.workflow);
    let file = Inputs::default().workflow(&scenario).unwrap();
    run(scenario, &file)
}

fn open(path: &Path) -> WorkflowFile {
    read_workflow(Source::open(&path.to_string_lossy(), File::open(path).unwrap()).unwrap())
        .unwrap()
}

#[test]
fn assured_is_as_reliable_as_ftsa_claims_and_shorter() {
    let mut ours = 0.0;
    let mut theirs = 0.0;
    for seed in 0..4 {
        let report = generated(seed, |settings| {
            settings.strategies = vec![WorkflowStrategy::Assured, WorkflowStrategy::Ftsa];
            settings.reliability = Target::OfFtsa;
        })
        .report;
        assert_eq!(
            (report.target, report.runs[1].replica_count),
            (report.runs[1].reliability.formula, 3 * 40)
        );
        assert!(report.runs[0].reliability.interval.1 >= report.target);
        ours += report.runs[0].makespan;
        theirs += report.runs[1].makespan;
    }
    assert!(ours < 0.75 * theirs);
}

#[test]
fn a_target_out_of_reach_is_reported_with_the_best_reached() {
    let report = generated(0, |settings| {
        settings.platform.node_count = Some(3);
        settings.reliability = Target::Chance(0.9999);
    })
    .report;
    let unreached: Vec<_> = report
        .warnings
        .iter()
        .filter(|warning| warning.kind == WarningKind::TargetUnreached)
        .collect();
    assert_eq!(unreached.len(), 4);
    assert!(
        unreached.iter().all(|warning| warning.message.contains("The best that it reached is"))
    );
}

#[test]
fn targets_near_either_end_keep_their_digits() {
    let exact = |edit: fn(&mut Workflow)| {
        generated(0, |settings| {
            settings.strategies = vec![WorkflowStrategy::Ftsa, WorkflowStrategy::Exact];
            edit(settings)
        })
        .report
        .runs
    };
    let hopeless = exact(|settings| {
        settings.generator.ccr = 5.0;
        settings.platform.node_mtbf = "1".parse().ok();
        settings.reliability = Target::OfFtsa;
    });
    let [ftsa, ours] = [0, 1].map(|run| hopeless[run].reliability.log_formula);
    assert!((-1e9..-746.0).contains(&ftsa) && ours >= ftsa, "{ftsa} {ours}");
    let certain = exact(|settings| {
        settings.platform.node_mtbf = "1y".parse().ok();
        settings.reliability = Target::Chance(1.0 - 1e-14);
    });
    assert!((-1.1e-14..0.0).contains(&certain[1].reliability.log_formula), "{:?}", certain[1]);
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn every_real_workflow_loads_and_schedules_validly() {
    let listing = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = listing(&data("workflows"))
        .flat_map(|folder| listing(&folder))
        .map(|path| open(&path))
        .collect();
    assert!(files.len() >= 24);
    for file in files {
        let mut scenario = example(Example::Replicas);
        let settings = &mut scenario.workflow;
        settings.file = Some(file.name.clone());
        settings.strategies = WorkflowStrategy::ALL.into();
        settings.trials = 64;
        settings.effort = 0.05;
        settings.platform.node_count = Some(8);
        run(scenario, &file);
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn both_versions_of_wfformat_give_the_same_graph() {
    for name in [
        "1000genome-chameleon-2ch-100k-001",
        "epigenomics-chameleon-hep-1seq-100k-001",
        "montage-chameleon-2mass-005d-001",
    ] {
        let [old, new] = ["1.4", "1.5"]
            .map(|version| open(&data(&format!("workflows/wfformat-{version}/{name}.json"))).graph);
        assert!(old == new && old.edges.iter().any(|edge| edge.data > 0.0), "{name}");
    }
}

#[test]
fn a_bandwidth_in_the_wrong_unit_is_suspected() {
    // A minute of work sends 60 MB, which takes 600,000 s at 100 bytes a second.
    let warnings = |bandwidth: f64| {
        let text = format!(
            r#"{{"tasks": [{{"id": "a", "work": 30}}, {{"id": "b", "work": 30}}],
            "edges": [{{"from": "a", "to": "b", "data": 6e7}}],
            "nodes": [{{"speed": 1}}, {{"speed": 1}}], "links": [{{"a": 0, "b": 1, "bandwidth": {bandwidth}}}]}}"#
        );
        let file = read_workflow(Source::open("flow", Cursor::new(text)).unwrap()).unwrap();
        let mut scenario = example(Example::Replicas);
        scenario.workflow = Workflow {
            file: Some("flow".into()),
            strategies: vec![WorkflowStrategy::Heft],
            ..Workflow::default()
        };
        let tradeoff =
            run_to_end(InTurn::new(TradeoffStudy::new(scenario.clone(), &file).unwrap())).unwrap();
        assert_eq!(tradeoff.warnings, run(scenario, &file).report.warnings);
        tradeoff.warnings
    };
    let slow = warnings(100.0);
    assert_eq!(slow[0].kind, WarningKind::SlowLinks);
    assert!(slow[0].message.contains("1 min in all, but their data takes 6 d 23 h"), "{slow:?}");
    assert_eq!(warnings(1e8), []);
}
