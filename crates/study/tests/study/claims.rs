//! Verdicts on hand-made figures. With three repeats, Student's t for a 95% interval is 4.303.

use gridloom_formats::scenario_toml;
use gridloom_schema::report::Verdict::{DoesNotHold, Holds, HoldsInPart, TooFewRuns};
use gridloom_schema::report::{Finding, RunRecord, StudyReport};
use gridloom_study::{Plan, StudyResult};

const STUDY: &str = "version = 1
strategies = ['FCFS', 'EASY', 'SJF']
workload.traces = ['log']
[[study.sweeps]]
name = 'Loads'
repeats = 3
criteria.User = ['mean_wait']
vary = [{ key = 'workload.load', values = [1, 2] }]
";
const STRATEGIES: [&str; 3] = ["FCFS", "EASY", "SJF"];
/// The mean waits, by load, strategy and repeat.
const WAITS: [[[f64; 3]; 3]; 2] = [
    [[100.0, 200.0, 300.0], [49.0, 100.0, 151.0], [25.0, 50.0, 75.0]],
    [[90.0, 100.0, 110.0], [180.0, 200.0, 220.0], [210.0, 200.0, 190.0]],
];

fn plan(text: &str) -> Result<Plan, String> {
    Plan::new(scenario_toml::read(text.as_bytes())?).map_err(|error| error.to_string())
}

fn record(run: usize, strategy: &str, metric: &str, value: f64) -> RunRecord {
    let rows = vec![(strategy.into(), vec![(metric.into(), Some(value))])];
    RunRecord { run, rows, ..RunRecord::default() }
}

fn waits() -> Vec<RunRecord> {
    let of_run = |run: usize| {
        record(run, STRATEGIES[run % 3], "mean_wait", WAITS[run / 3 % 2][run % 3][run / 6])
    };
    (0..18).map(of_run).collect()
}

/// `rule` is the claim's keys, with `; ` between them.
fn with_claim(study: &str, rule: &str) -> String {
    format!("{study}\n[[study.claims]]\nsays = 'So it is.'\n{}", rule.replace("; ", "\n"))
}

fn report(study: &str, rule: &str, records: Vec<RunRecord>) -> StudyReport {
    StudyResult::new(plan(&with_claim(study, rule)).unwrap(), Default::default(), records).report
}

fn judge(study: &str, rule: &str, records: Vec<RunRecord>) -> Finding {
    report(study, rule, records).claims.remove(0)
}

fn on_waits(rule: &str) -> Finding {
    judge(STUDY, &format!("metrics = ['mean_wait']; {rule}"), waits())
}

const EASY_BEATS_FCFS: &str = "figure = 'ratio'; of = ['EASY']; against = ['FCFS']; below = 1";
const TRUE_CLAIM: &str = "figure = 'ratio'; metrics = ['mean_wait']; of = ['EASY']; against = ['FCFS']; below = 1; \
    at = { 'workload.load' = 1 }; sweeps = ['Loads']";

#[test]
fn a_mean_is_judged_by_its_whole_interval() {
    // 90, 100 and 110 have a standard error of 10 / √3, so the interval is 100 ± 24.84.
    let fcfs = |bounds: &str| {
        on_waits(&format!(
            "figure = 'mean'; of = ['FCFS']; at = {{ 'workload.load' = 2 }}; {bounds}"
        ))
    };
    for (bounds, verdict) in [
        ("at_most = 125", Holds),
        ("at_most = 124", TooFewRuns),
        ("at_most = 76", TooFewRuns),
        ("at_most = 75", DoesNotHold),
        ("above = 75", Holds),
        ("above = 125", DoesNotHold),
        ("above = 75; below = 125", Holds),
        ("above = 99; below = 101", TooFewRuns),
    ] {
        assert_eq!(fcfs(bounds).verdict, verdict, "{bounds}");
    }
    assert_eq!(
        fcfs("below = 110").measured,
        "Mean wait: 1 min 40 s ± 25 s. It is too close to call."
    );
}

#[test]
fn a_ratio_pairs_the_repeats() {
    // The two means' own intervals overlap. But EASY less half of FCFS is -1, 0 and 1, which gives ± 2.484 / 200.
    let finding = judge(STUDY, TRUE_CLAIM, waits());
    assert_eq!((finding.verdict, finding.cases[0].value), (Holds, 0.5));
    assert!((finding.cases[0].margin.unwrap() - 0.01242).abs() < 1e-5);
    assert_eq!(
        finding.measured,
        "Mean wait: 50.0% ± 1.2% below FCFS (1 min 40 s against 3 min 20 s)."
    );
}

#[test]
fn each_value_of_a_setting_is_a_case_unless_it_is_averaged_over() {
    let apart = on_waits(EASY_BEATS_FCFS);
    let cases: Vec<_> =
        apart.cases.iter().map(|case| (&*case.name, case.value, case.holds)).collect();
    assert_eq!(cases, [("load 1", 0.5, Some(true)), ("load 2", 2.0, Some(false))]);
    assert_eq!(apart.verdict, HoldsInPart);
    assert_eq!(
        apart.measured,
        "Mean wait: from 50.0% below FCFS to 2.00 times FCFS. Of 2 cases, it holds in 1 and fails in 1."
    );

    let averaged = on_waits(&format!("{EASY_BEATS_FCFS}; over = ['workload.load']"));
    assert_eq!(
        (averaged.cases.len(), averaged.cases[0].value, averaged.verdict),
        (1, 1.0, TooFewRuns)
    );
}

#[test]
fn a_case_that_is_too_close_to_call_leaves_the_verdict_open() {
    // SJF halves EASY's wait at load 1, and ties with it at load 2.
    for (bound, outcomes) in [("below", [Some(true), None]), ("above", [Some(false), None])] {
        let finding =
            on_waits(&format!("figure = 'ratio'; of = ['SJF']; against = ['EASY']; {bound} = 1"));
        assert_eq!([finding.cases[0].holds, finding.cases[1].holds], outcomes);
        assert_eq!(finding.verdict, TooFewRuns);
    }
}

#[test]
fn a_case_must_hold_against_every_rival() {
    let finding = on_waits("figure = 'ratio'; of = ['EASY']; against = ['FCFS', 'SJF']; below = 1");
    assert_eq!(finding.verdict, DoesNotHold);
    assert!(finding.cases[0].measured.contains("times SJF"), "{finding:?}");
    assert!(finding.cases[1].measured.contains("times FCFS"), "{finding:?}");
}

#[test]
fn a_rank_is_taken_in_each_repeat() {
    let rank =
        |rest: &str| judge(STUDY, &format!("figure = 'rank'; metrics = ['User']; {rest}"), waits());
    let fcfs = rank("of = ['FCFS']; at_most = 1");
    assert_eq!(fcfs.verdict, HoldsInPart);
    assert_eq!(fcfs.cases[0].measured, "3rd of 3, 300.0% from the best");
    assert_eq!(fcfs.cases[1].measured, "1st of 3");
    assert!(fcfs.measured.starts_with("User: from 1st to 3rd of 3."), "{fcfs:?}");
    assert_eq!(rank("of = ['FCFS']; below = 1").verdict, DoesNotHold);
    // At load 2, EASY is second, tied for second, and third.
    let easy = rank("of = ['EASY']; at_most = 2");
    assert_eq!((easy.cases[1].value, easy.verdict), (7.0 / 3.0, TooFewRuns));
    assert_eq!(rank("of = ['*']; at_most = 1; among = 3").verdict, Holds);
    assert_eq!(rank("of = ['*']; at_most = 1; among = 29").verdict, TooFewRuns);
}

#[test]
fn the_highest_value_ranks_first_where_higher_is_better() {
    let mut records = waits();
    for record in &mut records {
        record.rows[0].1[0].0 = "throughput".into();
    }
    let rule = "figure = 'rank'; metrics = ['throughput']; of = ['FCFS']; at_most = 1";
    assert_eq!(judge(STUDY, rule, records).cases[0].value, 1.0);
}

#[test]
fn a_claim_that_lacks_its_runs_gets_no_verdict_and_says_why() {
    let mut failed = waits();
    failed[1] = RunRecord::failed(1, "Out of memory.".into());
    let mut without_waits = waits();
    for record in &mut without_waits {
        record.rows[0].1[0].1 = Some(0.0);
    }
    let quick = format!("{STUDY}[study.quick]\nrepeats = 3");
    let same = || TRUE_CLAIM.to_owned();
    for (study, rule, records, reason) in [
        (STUDY.into(), same(), waits()[..17].to_vec(), "have not ended"),
        (STUDY.into(), same(), Vec::new(), "have not ended"),
        (STUDY.into(), same(), failed, "Some runs give no mean_wait for EASY."),
        (STUDY.into(), same(), without_waits, "mean_wait is 0 for FCFS"),
        (STUDY.replace("Loads", "Other"), same(), waits(), "no sweep named \"Loads\""),
        (STUDY.replace("[1, 2]", "[3, 2]"), same(), waits(), "no runs at load 1."),
        (STUDY.replace("workload.load", "seed"), same(), waits(), "does not vary workload.load"),
        (STUDY.replace("= 3", "= 2"), same(), waits()[..12].to_vec(), "needs 3 repeats"),
        (STUDY.into(), TRUE_CLAIM.replace("FCFS", "LSF"), waits(), "no result for LSF"),
        (quick, format!("{TRUE_CLAIM}; needs_full_size = true"), waits(), "Only the full size"),
    ] {
        let finding = judge(&study, &rule, records);
        assert_eq!(finding.verdict, TooFewRuns, "{reason}");
        assert!(finding.measured.contains(reason), "{finding:?}");
        assert!(finding.cases.iter().all(|case| case.holds.is_none()), "{finding:?}");
    }
}

#[test]
fn one_run_gives_a_verdict_only_if_the_claim_allows_it() {
    let study = STUDY.replace("= 3", "= 1");
    let verdict = |rule: &str| judge(&study, rule, waits()[..6].to_vec()).verdict;
    assert_eq!(verdict(TRUE_CLAIM), TooFewRuns);
    assert_eq!(
        verdict(&format!("{TRUE_CLAIM}; fewest_repeats = 1; needs_full_size = true")),
        Holds
    );
}

#[test]
fn a_rival_in_another_sweep_is_taken_at_the_same_settings() {
    let study = format!(
        "{STUDY}[[study.sweeps]]\nname = 'Alone'\nset.strategies = ['LSF']\n\
         vary = [{{ key = 'workload.load', values = [2, 1] }}]"
    );
    let mut records = waits();
    records.extend([record(18, "LSF", "mean_wait", 50.0), record(19, "LSF", "mean_wait", 20.0)]);
    let rule = "figure = 'ratio'; metrics = ['mean_wait']; of = ['FCFS']; against = ['LSF']; above = 1; \
        sweeps = ['Loads']; against_sweep = 'Alone'";
    let finding = judge(&study, rule, records);
    assert_eq!([finding.cases[0].value, finding.cases[1].value], [10.0, 2.0]);
}

#[test]
fn a_calibration_has_p_values_and_groups_of_operators() {
    let study = "version = 1\ncommand = 'calibrate'\nworkload.traces = ['log']\n[[study.sweeps]]\nrepeats = 3";
    // Each crossover adds 10. The rest is noise, whose sum is the same for every operator.
    let of_run = |run: usize| {
        let crossover = run % 18 / 3;
        let name = format!("x{crossover}+m{}", run % 3);
        record(run, &name, "makespan", (100 + 10 * crossover + (crossover + run) % 3) as f64)
    };
    let on_makespan = |rule: &str| {
        judge(study, &format!("metrics = ['makespan']; {rule}"), (0..54).map(of_run).collect())
    };
    assert_eq!(on_makespan("figure = 'p'; of = ['crossover']; below = 0.05").verdict, Holds);
    assert_eq!(on_makespan("figure = 'p'; of = ['mutation']; below = 0.05").verdict, DoesNotHold);
    assert_eq!(on_makespan("figure = 'mean'; of = ['x2+*']; above = 0").cases[0].value, 121.0);
    assert_eq!(on_makespan("figure = 'mean'; of = ['*+m1']; above = 0").cases[0].value, 126.0);
}

#[test]
fn a_claim_that_makes_no_sense_is_refused() {
    for (right, wrong, cause) in [
        ("below = 1; ", "", "needs a bound"),
        ("against = ['FCFS']; ", "", "claims[0].against: A ratio needs"),
        ("'ratio'", "'mean'", "no other figure takes them"),
        ("mean_wait", "mean_wiat", "Did you mean mean_wait?"),
        ("['EASY']", "[]", "Name what the claim is about"),
        ("below = 1", "below = nan", "must be a finite number"),
    ] {
        let message = plan(&with_claim(STUDY, &TRUE_CLAIM.replace(right, wrong))).err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
}
