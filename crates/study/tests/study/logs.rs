//! A log as it ran. The expected values are worked out by hand from the small tables here.

use gridloom_schema::report::{LogAnalysis, WarningKind};
use gridloom_schema::scenario::{Arrival, Command, Grouping, Status};
use gridloom_schema::view::{Band, Viewport};
use gridloom_schema::{Metric, Scenario, Strategy};
use gridloom_study::{GridResult, GridStudy, InTurn, LogStudy, run_to_end};
use gridloom_testkit::seeded;
use proptest::prelude::*;

use crate::{run, sites, trace};

/// On two nodes of 4 CPUs, from a Monday at 08:00:
/// job 1 runs over minutes 0–10, job 2 waits from 0 and runs over 20–40, and job 3 is held until 25,
/// and runs over 30–40.
const DUMP: &str = "\
JobID|User|Partition|Submit|Eligible|Start|ElapsedRaw|AllocCPUS|Timelimit|State|NodeList|AllocTRES
1|ann|cpu|2026-03-02T08:00:00|2026-03-02T08:00:00|2026-03-02T08:00:00|600|8|00:40:00|COMPLETED|n[9-10]|cpu=8,mem=8G
2|bob|gpu|2026-03-02T08:00:00|2026-03-02T08:00:00|2026-03-02T08:20:00|1200|2|00:20:00|TIMEOUT|n10|cpu=2,gres/gpu=2
3|ann|cpu|2026-03-02T08:05:00|2026-03-02T08:25:00|2026-03-02T08:30:00|600|4|00:20:00|COMPLETED|n9|cpu=4,mem=4G
";

fn analysed(text: &str, edit: impl FnOnce(&mut Scenario)) -> GridResult {
    let mut scenario = Scenario { command: Command::Analyse, ..Scenario::for_trace("log") };
    edit(&mut scenario);
    run_to_end(InTurn::new(LogStudy::new(scenario, &[trace(text)]).unwrap())).unwrap()
}

fn analysis(result: &GridResult) -> &LogAnalysis {
    result.report.analysis.as_ref().unwrap()
}

fn warning(result: &GridResult, kind: WarningKind) -> Option<&str> {
    let found = result.report.warnings.iter().find(|warning| warning.kind == kind)?;
    Some(&found.message)
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn the_recorded_run_has_the_logs_waits_and_use() {
    let result = analysed(DUMP, |_| {});
    let recorded = &result.report.runs[0];
    assert_eq!(recorded.strategy.to_string(), "Recorded");
    assert_eq!(recorded.metric(Metric::MeanWait), Some(500.0));
    assert_eq!(recorded.metric(Metric::Utilization), Some(0.5));

    let LogAnalysis { timeline, lost_work, mean_hold, limit_use, findings, .. } = analysis(&result);
    assert_near(timeline.processors.mean, 4.0);
    assert_eq!(timeline.processors.peak, 8.0);
    assert_near(timeline.gpus.as_ref().unwrap().mean, 1.0);
    assert_near(timeline.memory_gib.as_ref().unwrap().mean, 3.0);
    assert_near(timeline.queue.mean, 25.0 / 40.0);
    assert_eq!(*lost_work, 2_400.0);
    assert_eq!(*mean_hold, 400.0);
    assert_eq!(limit_use.as_ref().unwrap().median_share, 0.5);
    assert_eq!(findings.len(), 4);
    assert!(
        findings[0].text.starts_with("3 jobs kept 50.0% of 8 processors busy over 40 min"),
        "{findings:?}"
    );
}

#[test]
fn the_recorded_jobs_csv_says_how_each_job_ended_and_where_it_ran() {
    let mut csv = Vec::new();
    analysed(DUMP, |_| {}).write_jobs_csv(0, &mut csv).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    let bobs = csv.lines().nth(2).unwrap();
    assert!(
        bobs.contains(",0,COMPLETED_WALLTIME_REACHED,") && bobs.ends_with(",bob,n10"),
        "{bobs}"
    );
}

#[test]
fn a_job_may_arrive_at_its_submission() {
    let result = analysed(DUMP, |scenario| scenario.workload.arrival = Arrival::Submit);
    assert_eq!(result.report.runs[0].metric(Metric::MeanWait), Some(900.0));
    assert_eq!(analysis(&result).mean_hold, 0.0);
}

#[test]
fn idle_spans_count_the_jobs_that_a_filter_leaves_out() {
    let spans = |result: &GridResult| -> Vec<(f64, f64)> {
        analysis(result).idle.spans.iter().map(|span| (span.to - span.from, span.work)).collect()
    };
    assert_eq!(spans(&analysed(DUMP, |_| {})), [(600.0, 4_800.0), (300.0, 1_800.0)]);
    // Ann's first job still fills the machine for the first half of Bob's wait.
    let bobs = analysed(DUMP, |scenario| scenario.workload.filter.users = vec!["bob".into()]);
    assert_eq!(spans(&bobs), [(600.0, 4_800.0)]);
}

#[test]
fn each_groups_key_filters_to_its_jobs() {
    let whole = analysed(DUMP, |_| {});
    let partitions = &analysis(&whole).breakdown(Grouping::Partition).unwrap().groups;
    let waits: Vec<_> =
        partitions.iter().map(|group| (group.name.as_str(), group.mean_wait)).collect();
    assert_eq!(waits, [("cpu", 150.0), ("gpu", 1_200.0)]);
    let hours = &analysis(&whole).breakdown(Grouping::Hour).unwrap().groups;
    assert_eq!(
        (hours[0].name.as_str(), hours[0].key.as_str(), hours[0].jobs),
        ("Mon 08:00", "8", 3)
    );

    let jobs = |edit: fn(&mut Scenario)| analysed(DUMP, edit).report.workload.counts.usable;
    assert_eq!(jobs(|scenario| scenario.workload.filter.hours = vec![8]), 3);
    assert_eq!(jobs(|scenario| scenario.workload.filter.statuses = vec![Status::Timeout]), 1);
    assert_eq!(jobs(|scenario| scenario.workload.filter.statuses = vec![Status::Failed]), 1);
}

#[test]
fn jobs_are_drawn_on_the_nodes_that_the_log_names() {
    let result = analysed(DUMP, |_| {});
    let (from, to) = result.report.runs[0].charted_period();
    let bands = vec![Band { site: 0, low: 0.0, high: 8.0, rows: 8 }];
    let view = result.view(0, Viewport { from, to, columns: 10, bands, max_bars: 100 });
    let nodes: Vec<_> =
        view.nodes.iter().map(|node| (node.name.as_str(), node.processors)).collect();
    assert_eq!(nodes, [("n9", (0, 4)), ("n10", (4, 8))]);
    let rows = ["1", "2", "3"].map(|id| result.job_named(0, id).unwrap().processors);
    assert_eq!(rows, [[(0, 8)], [(4, 6)], [(0, 4)]]);
}

#[test]
fn a_log_that_holds_more_than_its_machine_is_drawn_with_a_note() {
    let log = "id,submit,start,runtime,procs\n1,0,5,100,3\n2,0,10,100,3\n";
    let result = analysed(log, |scenario| scenario.grid.sites = sites(&[4]));
    let note = warning(&result, WarningKind::OverCapacity).unwrap();
    assert!(note.contains("up to 6 processors in use on a machine of 4"), "{note}");
    assert_eq!(result.charted_report().lanes_of(0), sites(&[6]));
    assert_eq!(result.job_named(0, "2").unwrap().processors, [(3, 6)]);
    assert_eq!(result.narrator(0).moment(3).unwrap().sites[0].free, 0);
}

#[test]
fn a_recorded_wait_is_told_with_dates_and_no_invented_cause() {
    let result = analysed(DUMP, |_| {});
    let attempt = result.job_named(0, "2").unwrap().attempt;
    let told = result.narrator(0).explain(attempt).unwrap().sentences.join(" ");
    assert!(told.contains("At 2026-03-02 08:20:00, job 2 starts"), "{told}");
    assert!(told.contains("The log does not say") && !told.contains("What let it start"), "{told}");
}

#[test]
fn a_simulated_run_reports_its_agreement_with_the_log() {
    let result = run(&trace(DUMP), |scenario| {
        scenario.strategies = vec![Strategy::RECORDED, Strategy::EASY]
    });
    assert_eq!(result.report.runs[0].agreement, None);
    // EASY's waits are 0, 600 and 0 s, and the log's are 0, 1,200 and 300 s.
    let agreement = result.report.runs[1].agreement.unwrap();
    assert_near(agreement.mean_wait_error.unwrap(), -0.6);
    assert_near(agreement.mean_start_error, 300.0);
    assert_near(agreement.correlation.unwrap(), 420_000.0 / (240_000.0_f64 * 780_000.0).sqrt());
    assert_eq!(result.movers([0, 1]).gained[0].waits, [1_200.0, 600.0]);
}

#[test]
fn the_recorded_run_keeps_its_machine_when_the_grid_is_made_smaller() {
    let result = run(&trace(DUMP), |scenario| {
        scenario.strategies = vec![Strategy::RECORDED, Strategy::EASY];
        scenario.grid.sites = sites(&[4]);
    });
    assert_eq!(result.report.sites_of(0), sites(&[8]));
    assert!(warning(&result, WarningKind::RejectedWork).is_some());
}

#[test]
fn a_log_without_starts_has_no_recorded_run() {
    let scenario = Scenario { strategies: vec![Strategy::RECORDED], ..Scenario::for_trace("log") };
    let refusal =
        GridStudy::new(scenario, &[trace("submit,runtime,procs\n0,10,1\n")]).err().unwrap();
    assert!(refusal.to_string().contains("does not say when its jobs started"), "{refusal}");
}

#[test]
fn a_thin_lead_in_is_named_with_the_span_to_measure() {
    let hourly: String =
        (0..48).map(|hour| format!("{},3500,8\n", 1_000_000 + 3_600 * hour)).collect();
    let steady = run(&trace(&format!("submit,runtime,procs\n{hourly}")), |_| {});
    assert_eq!(warning(&steady, WarningKind::ThinLeadIn), None);
    let diluted = run(&trace(&format!("submit,runtime,procs\n0,1000000,1\n{hourly}")), |_| {});
    assert!(
        warning(&diluted, WarningKind::ThinLeadIn).unwrap().contains("--measure-from 1000000s")
    );
}

#[test]
fn idle_time_after_the_last_submission_is_not_blamed_on_the_scheduler() {
    let kinds = |gap: u32| -> Vec<String> {
        let jobs: Vec<LoggedJob> = (0..10).map(|job| (gap * job, 1_000, 10, 1, 0)).collect();
        let result = analysed(&table(&jobs), |scenario| scenario.grid.sites = sites(&[8]));
        analysis(&result).findings.iter().take(2).map(|finding| finding.kind.clone()).collect()
    };
    assert_eq!(kinds(1_000), ["summary", "idle"]);
    assert_eq!(kinds(1), ["summary", "long_tail"]);
}

#[test]
fn limits_that_nearly_all_jobs_pass_suggest_minutes() {
    let log = "submit,runtime,time_limit,procs\n0,1800,60,4\n10,3000,120,4\n";
    let result = run(&trace(log), |_| {});
    let suggests = |text: &str| text.contains("--columns estimate=time_limit:min");
    assert_eq!(
        result.report.warnings.iter().filter(|warning| suggests(&warning.message)).count(),
        1
    );
}

/// A job's submit, wait, run time, width and node.
type LoggedJob = (u32, u32, u32, u32, u32);

fn table(jobs: &[LoggedJob]) -> String {
    let mut text = "id,submit,wait,runtime,procs,nodelist\n".to_owned();
    for (id, (submit, wait, run, width, node)) in jobs.iter().enumerate() {
        let node = if *node == 0 { String::new() } else { format!("n{node}") };
        text += &format!("{id},{submit},{wait},{run},{width},{node}\n");
    }
    text
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn recorded_jobs_never_share_a_row_and_their_use_sums_to_their_work(
        jobs in prop::collection::vec((0..50_u32, 0..30_u32, 1..40_u32, 1..6_u32, 0..4_u32), 1..25),
    ) {
        let result = analysed(&table(&jobs), |scenario| scenario.grid.sites = sites(&[8]));
        let rows = result.charted_report().lanes_of(0)[0].processors;
        let mut taken = std::collections::BTreeSet::new();
        for (id, &(submit, wait, run, width, _)) in jobs.iter().enumerate() {
            let details = result.job_named(0, &id.to_string()).unwrap();
            let own_rows: Vec<u32> = details.processors.iter().flat_map(|&(low, high)| low..high).collect();
            prop_assert_eq!(own_rows.len() as u32, width);
            for second in submit + wait..submit + wait + run {
                prop_assert!(own_rows.iter().all(|&row| row < rows && taken.insert((second, row))));
            }
        }
        let timeline = &analysis(&result).timeline;
        let seconds = timeline.to - timeline.from;
        let waiting: u32 = jobs.iter().map(|&(_, wait, ..)| wait).sum();
        prop_assert!((timeline.processors.mean * seconds - taken.len() as f64).abs() < 1e-6);
        prop_assert!((timeline.queue.mean * seconds - f64::from(waiting)).abs() < 1e-6);
    }
}
