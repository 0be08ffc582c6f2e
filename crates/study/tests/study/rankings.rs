//! What a study compares with what.

use gridloom_formats::scenario_toml;
use gridloom_schema::report::{RunRecord, SweepReport};
use gridloom_study::{InTurn, Inputs, Loaded, Plan, StudyResult, SweepStudy, run_to_end};

use crate::{swf, trace};

fn plan(text: &str) -> Plan {
    Plan::new(scenario_toml::read(format!("version = 1\n{text}").as_bytes()).unwrap()).unwrap()
}

/// Two jobs wait behind a first, on one processor. The mean waits follow from the order of those two:
///
/// | Log | Shorter first | Longer first |
/// |---|---|---|
/// | `a.swf` | (9 + 19) / 3 | (9 + 49) / 3 |
/// | `b.swf` | (99 + 199) / 3 | (99 + 299) / 3 |
fn sweep(text: &str) -> SweepReport {
    let log = |first, long, short| {
        let jobs = [(0, 1, first, first), (1, 1, long, long), (1, 1, short, short)];
        Loaded::Trace(trace(&swf("; MaxProcs: 1", &jobs)))
    };
    let files =
        [("/logs/a.swf".into(), log(10, 40, 10)), ("/logs/b.swf".into(), log(100, 200, 100))];
    let inputs = Inputs { files: files.into(), ..Inputs::default() };
    let result =
        run_to_end(InTurn::new(SweepStudy { plan: plan(text), inputs, clock: || 0.0 })).unwrap();
    assert_eq!(result.report.sweeps[0].cells.iter().find_map(|cell| cell.error.as_ref()), None);
    result.report.sweeps[0].clone()
}

fn on_logs(strategies: &str, axes: &str) -> SweepReport {
    sweep(&format!(
        "strategies = {strategies}\nworkload.traces = ['/logs/a.swf']\n\
         [[study.sweeps]]\nmetrics = ['mean_wait']\nvary = [{axes}]"
    ))
}

const LOGS: &str = "{ key = 'workload.traces', values = ['/logs/a.swf', '/logs/b.swf'] }";
const FORMULAS: &str = "{ key = 'formulas.order', values = ['estimate', '-estimate'] }";
/// The mean over both logs of how far the longer job first is from the shorter first, in percent.
const LONGER_FIRST: f64 = 100.0 * (30.0 / 28.0 + 100.0 / 298.0) / 2.0;

fn ranks(sweep: &SweepReport) -> Vec<usize> {
    sweep.cells.iter().map(|cell| cell.estimates[0].unwrap().rank).collect()
}

fn assert_places(sweep: &SweepReport, expected: &[(&str, f64)]) {
    let places = &sweep.rankings[0].places;
    assert_eq!(places.len(), expected.len(), "{places:?}");
    for ((name, distance), (expected_name, expected_distance)) in places.iter().zip(expected) {
        assert_eq!(name, expected_name);
        assert!((distance.unwrap() - expected_distance).abs() < 1e-9, "{places:?}");
    }
}

#[test]
fn formulas_are_ranked_within_each_log() {
    for (axes, expected) in [([LOGS, FORMULAS], [1, 2, 1, 2]), ([FORMULAS, LOGS], [1, 1, 2, 2])] {
        let sweep = on_logs("['Formula']", &axes.join(","));
        assert_eq!(ranks(&sweep), expected);
        assert_places(&sweep, &[("order estimate", 0.0), ("order -estimate", LONGER_FIRST)]);
    }
}

#[test]
fn each_formula_has_a_place_of_its_own_and_fcfs_has_one() {
    let sweep = on_logs("['FCFS', 'Formula']", &[LOGS, FORMULAS].join(","));
    assert_eq!(ranks(&sweep), [2, 1, 2, 2, 2, 1, 2, 2]);
    let expected = [
        ("Formula · order estimate", 0.0),
        ("FCFS", LONGER_FIRST),
        ("Formula · order -estimate", LONGER_FIRST),
    ];
    assert_places(&sweep, &expected);
}

#[test]
fn cases_that_set_both_the_log_and_the_formula_are_taken_apart() {
    let cases = [("a", "estimate"), ("a", "-estimate"), ("b", "estimate"), ("b", "-estimate")].map(
        |(log, order)| {
            let set = format!("'workload.traces' = '/logs/{log}.swf', formulas.order = '{order}'");
            format!("{{ name = '{log} {order}', set = {{ {set} }} }}")
        },
    );
    let sweep =
        on_logs("['Formula']", &format!("{{ key = 'case', cases = [{}] }}", cases.join(",")));
    assert_places(&sweep, &[("order estimate", 0.0), ("order -estimate", LONGER_FIRST)]);
}

#[test]
fn with_one_policy_machines_are_ranked_within_each_log() {
    let sweep = on_logs("['FCFS']", &format!("{LOGS}, {{ key = 'grid.sites', values = [1, 2] }}"));
    assert_eq!(ranks(&sweep), [2, 1, 2, 1]);
    // With two processors, only the last job waits, until the first ends.
    assert_places(
        &sweep,
        &[("sites 2", 0.0), ("sites 1", 100.0 * (49.0 / 9.0 + 299.0 / 99.0) / 2.0)],
    );
}

#[test]
fn each_strategy_has_its_own_what_if() {
    let sweep = sweep(
        "workload.traces = ['/logs/a.swf']\nwhat_if = ['processors=+1']\n\
         [[study.sweeps]]\nvary = [{ key = 'strategies', values = ['FCFS', 'SJF'] }]",
    );
    assert_eq!(sweep.strategies, ["FCFS", "FCFS, processors=+1", "SJF", "SJF, processors=+1"]);
}

#[test]
fn in_every_model_strategies_share_a_place_only_where_their_runs_are_equal() {
    let batch = "workload.generator.lublin = { jobs = 60, processors = 8, arrival_rate = 50 }\n\
                 grid.sites = [{ processors = 8 }, { processors = 8 }, { processors = 8 }, { processors = 8 }]";
    let simulate = format!("{batch}\nstrategies = ['EASY', 'Formula', 'Formula-EASY']");
    let optimize =
        format!("command = 'optimize'\n{batch}\noptimize = {{ method = 'ga', evaluations = 50 }}");
    let federate = format!(
        "command = 'federate'\n{batch}\nfederation = {{ forward = ['none', 'job-random'], central = ['EASY'] }}"
    );
    let workflow = "command = 'workflow'\n[workflow]\ntrials = 100\neffort = 0.01\ngenerator.tasks = 6\n\
                    platform.node_count = 5\nstrategies = ['assured', 'ramd', 'exact', 'rr', 'ftsa', 'heft', 'cpop']";
    let market = "command = 'market'\nmarket.strategies = ['utility', 'cost', 'time', 'cost-time', 'most-done']";
    for (base, key, values, affected) in [
        (&*simulate, "formulas.order", "'estimate', 'width'", "Formula"),
        (&simulate, "formulas.backfill", "true, false", "Formula"),
        (&simulate, "formulas.score", "'start', 'size'", "Formula-EASY"),
        (&optimize, "optimize.evaluations", "20, 40", "Calib_GA"),
        (&optimize, "optimize.genetic.population", "4, 8", "GA"),
        (&federate, "federation.radius", "1, 2", "job-random"),
        (&federate, "federation.max_forwards", "1, 2", "job-random"),
        (workflow, "workflow.prune", "false, true", "ramd"),
        (workflow, "workflow.genetic.generations", "0, 3", "ramd"),
        (workflow, "workflow.starts", "'general', 'strict'", "exact"),
        (workflow, "workflow.effort", "0.01, 0.02", "assured"),
        (market, "market.count_queue", "false, true", "utility"),
    ] {
        let sweep = sweep(&format!(
            "{base}\n[[study.sweeps]]\nvary = [{{ key = '{key}', values = [{values}] }}]"
        ));
        let places = &sweep.rankings[0].places;
        let split: Vec<&str> =
            places.iter().filter_map(|(name, _)| Some(name.split_once(" · ")?.0)).collect();
        assert_eq!(split, [affected; 2], "{key}");
        assert_eq!(places.len(), sweep.strategies.len() + 1, "{key}");
        let (first, second) = sweep.cells.split_at(sweep.strategies.len());
        for (a, b) in
            first.iter().zip(second).filter(|(a, _)| sweep.strategies[a.strategy] != affected)
        {
            assert_eq!(a.estimates, b.estimates, "{key}: {}", sweep.strategies[a.strategy]);
        }
    }
}

#[test]
fn optimisers_are_ranked_against_each_other_and_only_they_are_timed() {
    let sweep = sweep(
        "command = 'optimize'\noptimize = { evaluations = 300, knows = 'actual' }\nworkload.traces = ['/logs/a.swf']\n\
         [[study.sweeps]]\nmetrics = ['mean_turnaround']\n\
         vary = [{ key = 'optimize.method', values = ['search', 'calib-ga'] }]",
    );
    // In the log's order the jobs end at 10, 50 and 60, and with the short ones first at 10, 20 and 60.
    let places = &sweep.rankings[0].places;
    assert_eq!((places.len(), &places[0]), (7, &("search".into(), Some(0.0))));
    assert!((places[6].1.unwrap() - 100.0 / 3.0).abs() < 1e-9, "{places:?}");

    let timed = sweep.cells.iter().filter(|cell| !cell.shares_runs);
    let names: Vec<&String> = timed.map(|cell| &sweep.strategies[cell.strategy]).collect();
    assert_eq!(names, ["search", "Calib_GA"]);
}

#[test]
fn a_file_is_labelled_by_as_much_of_its_path_as_tells_it_apart() {
    let plan = plan(
        r"[[study.sweeps]]
        vary = [{ key = 'workload.traces', values = [
            '/x/a.swf', '/x/2025/b.swf', '/x/2026/b.swf', ['/x/a.swf', 'C:\y\c.swf'],
        ] }]",
    );
    let report = StudyResult::new(plan, Default::default(), Vec::new()).report;
    assert_eq!(
        report.sweeps[0].axes[0].labels,
        ["a.swf", "2025/b.swf", "2026/b.swf", "a.swf c.swf"]
    );
}

/// The six crossovers are 0, 1, … 5% above the best of the first repeat. The second repeat is ten times as long.
fn crossover_means(workload: &str) -> Vec<f64> {
    let plan = plan(&format!("command = 'calibrate'\n{workload}\n[[study.sweeps]]\nrepeats = 2"));
    let record = |run: usize| {
        let makespan = (100 + run % 18 / 3) as f64 * [1.0, 10.0][run / 18];
        let rows = vec![((run % 18).to_string(), vec![("makespan".into(), Some(makespan))])];
        RunRecord { run, rows, ..RunRecord::default() }
    };
    let report = StudyResult::new(plan, Default::default(), (0..36).map(record).collect()).report;
    let (_, analysis) = &report.sweeps[0].analyses[0];
    analysis.crossovers.iter().map(|level| (level.mean * 1e6).round() / 1e6).collect()
}

#[test]
fn a_calibration_measures_each_run_from_the_best_on_its_own_batch() {
    for redrawn in [
        "workload.generator.lublin = {}",
        "workload = { traces = ['log'], resample = true }",
        "workload = { traces = ['log'], shake = '60s' }",
        "workload = { traces = ['log'], fluctuation = '0.8:0.3' }",
    ] {
        assert_eq!(crossover_means(redrawn), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0], "{redrawn}");
    }
    // On one batch, the second repeat is 900, 910, … 950% above the best.
    assert_eq!(
        crossover_means("workload.traces = ['log']"),
        [450.0, 455.5, 461.0, 466.5, 472.0, 477.5]
    );
}
