//! Searches for better settings: what they find, what they refuse to claim, and what cannot sway them.

use gridloom_base::random::{Random, Stream, exponential, log_uniform, stream};
use gridloom_schema::report::{Advice, TuningReport, WarningKind};
use gridloom_schema::scenario::{Example, Tune};
use gridloom_schema::{Metric, Scenario};
use gridloom_study::{
    GridStudy, InTurn, Inputs, Loaded, StudyError, Trials, Tuning, example, run_to_end,
};
use rand::RngExt;

use crate::trace;

const JOBS: usize = 600;

/// A job's width, run time and estimate.
type Shape = (u32, f64, f64);

/// A log of eight users on eight processors, whose jobs arrive at random, `gap` seconds apart on average.
fn log(seed: u64, gap: f64, mut shape: impl FnMut(usize, &mut Random) -> Shape) -> Inputs {
    let mut arrivals = stream(seed, Stream::Arrivals);
    let mut shapes = stream(seed, Stream::RunTimes);
    let mut text = String::from("; MaxProcs: 8\n");
    let mut now = 0.0;
    for job in 0..JOBS {
        now += exponential(&mut arrivals, gap);
        let user = arrivals.random_range(1..=8);
        let (width, run, estimate) = shape(job, &mut shapes);
        text += &format!(
            "{job} {now:.0} -1 {run:.0} {width} -1 -1 {width} {estimate:.0} -1 1 {user} -1 -1 -1 -1 -1 -1\n"
        );
    }
    let mut inputs = Inputs::default();
    inputs.files.insert("log".into(), Loaded::Trace(trace(&text)));
    inputs
}

fn mixed_job(random: &mut Random) -> Shape {
    let run = log_uniform(random, 20.0, 20_000.0);
    (1 << random.random_range(0..4), run, 2.0 * run)
}

fn mixed_log() -> Inputs {
    log(1, 1_600.0, |_, random| mixed_job(random))
}

fn scenario(evaluations: u32) -> Scenario {
    Scenario { tune: Some(Tune { evaluations, ..Tune::default() }), ..Scenario::for_trace("log") }
}

fn varying(mut scenario: Scenario, axes: &[&str]) -> Scenario {
    let tune = scenario.tune.get_or_insert_default();
    tune.vary = axes.iter().map(|axis| axis.parse().unwrap()).collect();
    scenario
}

/// Runs rounds until `is_enough` says so, or the search ends.
fn advance(
    tuning: &Tuning,
    trials: &mut Trials,
    is_enough: impl Fn(&TuningReport) -> bool,
) -> Result<TuningReport, StudyError> {
    loop {
        let report = tuning.report(trials)?;
        if report.is_final() || is_enough(&report) {
            return Ok(report);
        }
        for trial in &report.next {
            assert!(trials.add(&run_to_end(tuning.start(trial)?)?));
        }
    }
}

fn tune(scenario: Scenario, inputs: &Inputs) -> Result<TuningReport, StudyError> {
    advance(&Tuning::new(scenario, inputs)?, &mut Trials::default(), |_| false)
}

#[test]
fn the_winners_scenario_gains_in_a_plain_run_of_the_later_jobs() {
    let inputs = mixed_log();
    let report = tune(scenario(200), &inputs).unwrap();
    assert_eq!(report.advice, Advice::Adopt);
    assert!(report.evaluations <= 200);

    let winner = &report.choices[report.winner];
    let mut plain = winner.scenario.clone();
    let traces = inputs.traces(&plain).unwrap();
    let jobs = &traces[0].workload.jobs;
    let cut = (jobs[JOBS / 2].submit - jobs[0].submit).secs();
    plain.workload.window.from = Some(gridloom_schema::Span::from_secs(cut));
    let runs =
        run_to_end(InTurn::new(GridStudy::new(plain, &traces).unwrap())).unwrap().report.runs;
    let ratio = |metric| runs[1].metric(metric).unwrap() / runs[0].metric(metric).unwrap();
    let (low, high) = winner.metrics[0].interval.unwrap();
    assert!((low..high).contains(&ratio(Metric::MeanBoundedSlowdown)), "{low} to {high}");
    assert!(high < 1.0 && ratio(Metric::MaxWait) <= 1.5);
}

fn gains_in_twenty_seeds(log_of: impl Fn(u64) -> Inputs) -> usize {
    let advice = |seed| tune(Scenario { seed, ..scenario(100) }, &log_of(seed)).unwrap().advice;
    (0..20).filter(|&seed| advice(seed) == Advice::Adopt).count()
}

#[test]
fn equal_jobs_show_no_gain() {
    assert!(gains_in_twenty_seeds(|seed| log(seed, 280.0, |_, _| (2, 1_000.0, 3_000.0))) <= 1);
}

/// Here each order gives other figures, so some candidate always looks better to the search.
#[test]
fn jobs_that_differ_only_by_unseen_chance_show_no_gain() {
    let by_chance = |_, random: &mut Random| (2, log_uniform(random, 20.0, 3_000.0), 3_000.0);
    assert!(gains_in_twenty_seeds(|seed| log(seed, 170.0, by_chance)) <= 1);
}

#[test]
fn the_held_out_part_cannot_change_the_winner() {
    let other_ending =
        log(
            1,
            1_600.0,
            |job, random| {
                if job < JOBS / 2 { mixed_job(random) } else { (8, 1_500.0, 1_500.0) }
            },
        );
    let reports = [mixed_log(), other_ending].map(|inputs| tune(scenario(200), &inputs).unwrap());
    let [found, found_again] = reports.each_ref().map(|report| {
        Vec::from_iter(report.choices.iter().map(|choice| (&choice.lines, choice.seen_ratio)))
    });
    assert_eq!(found, found_again);
    assert_eq!(reports.map(|report| report.advice), [Advice::Adopt, Advice::Unclear]);
}

#[test]
fn a_winner_that_starves_the_later_jobs_is_not_advised() {
    // Only the later part has a stream of narrow jobs, which pass the wide ones for ever.
    let inputs = log(1, 1_000.0, |job, _| match (job < JOBS / 2, job % 10) {
        (true, 0) => (8, 4_000.0, 4_000.0),
        (true, _) => (8, 400.0, 400.0),
        (false, 0) => (8, 3_000.0, 3_000.0),
        (false, 1..5) => (1, 10.0, 10.0),
        (false, _) => (1, 7_000.0, 7_000.0),
    });
    let mut settings = varying(scenario(100), &["strategies=EASY,SAF"]);
    settings.tune.as_mut().unwrap().limits = vec!["max_wait<=3x".parse().unwrap()];
    let report = tune(settings, &inputs).unwrap();
    let winner = &report.choices[report.winner];
    assert_eq!(winner.lines, ["strategies = \"SAF\""]);
    assert!(winner.metrics[1].ratio > 3.0);
    assert_eq!(report.advice, Advice::BreaksLimit);
    let widths = &winner.groups[1].groups;
    assert_eq!(widths.last().unwrap().name, "5–8");
}

#[test]
fn neither_a_stop_nor_the_order_of_trials_changes_the_result() {
    let inputs = mixed_log();
    let long = Tuning::new(scenario(300), &inputs).unwrap();
    let mut trials = Trials::default();
    let so_far = advance(&long, &mut trials, |report| report.evaluations > 120).unwrap();
    assert_eq!(so_far.advice, Advice::Searching);
    let baseline = so_far.choices[0].metrics[0].value;
    assert!(so_far.choices.iter().all(|choice| choice.metrics[0].baseline == baseline));

    let short = Tuning::new(scenario(so_far.evaluations), &inputs).unwrap();
    let stopped = advance(&short, &mut trials, |_| false).unwrap();
    assert_eq!(stopped.evaluations, so_far.evaluations);
    assert_eq!(stopped, tune(stopped.scenario.clone(), &inputs).unwrap());

    // The search goes on with only the last trial of each list, so that rounds end piecemeal and backwards.
    let mut resumed = long.report(&trials).unwrap();
    while let Some(trial) = resumed.next.last() {
        trials.add(&run_to_end(long.start(trial).unwrap()).unwrap());
        resumed = long.report(&trials).unwrap();
    }
    assert_eq!(resumed, tune(scenario(300), &inputs).unwrap());
}

#[test]
fn a_named_range_is_searched_for_its_best_value() {
    // More processors can only help, so the best value is known.
    let settings = varying(scenario(300), &["grid.sites=8 to 14"]);
    let report = tune(settings, &mixed_log()).unwrap();
    assert_eq!(report.choices[report.winner].lines, ["grid.sites = 14"]);
}

#[test]
fn to_kill_jobs_is_no_gain() {
    let settings = varying(scenario(100), &["grid.wall_limit=10min,1h"]);
    assert_eq!(tune(settings, &mixed_log()).unwrap().advice, Advice::NothingBetter);
}

#[test]
fn a_cluster_gets_lines_for_slurm_conf_and_a_what_if() {
    let mut settings = varying(example(Example::FairShare), &["bf_max_job_test=1,500"]);
    settings.cluster.set.push("bf_max_job_test=2".into());
    let report = tune(settings, &Inputs::default()).unwrap();
    let winner = &report.choices[report.winner];
    assert_eq!(winner.lines[0], "SchedulerParameters=bf_max_job_test=500");
    assert_eq!(winner.scenario.cluster.set, ["bf_max_job_test=2"]);
    assert_eq!(winner.scenario.cluster.what_if, ["bf_max_job_test=500"]);
    assert_eq!(report.warnings[0].kind, WarningKind::ShortLog);
}

#[test]
fn mistakes_name_the_cause() {
    let edited = |edit: fn(&mut Scenario)| {
        let mut settings = scenario(100);
        edit(&mut settings);
        settings
    };
    let fair_share = || example(Example::FairShare);
    for (settings, cause) in [
        (edited(|all| all.workload.window.first = Some(150)), "too short to tell"),
        (edited(|all| all.grid.offline = true), "jobs that arrive over time"),
        (edited(|all| all.tune.as_mut().unwrap().metric = Metric::Owa), "do not measure owa"),
        (scenario(5), "from 100 to 10,000"),
        (varying(scenario(100), &["workload.load=1,2"]), "on the same jobs"),
        (varying(scenario(100), &["policies.mine.reservations=1,2"]), "does not read"),
        (varying(scenario(100), &["grid.overun=kill,run"]), "Did you mean overrun?"),
        (varying(scenario(100), &["grid.sites=9 to 1"]), "runs upwards"),
        (varying(fair_share(), &["PriorityWeightAgee=1,2"]), "Did you mean PriorityWeightAge?"),
        (varying(example(Example::Replicas), &[]), "Only a grid or a cluster"),
    ] {
        let message = tune(settings, &mixed_log()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
