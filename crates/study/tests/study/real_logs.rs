//! Against archive logs and schedules that were computed elsewhere.

use std::collections::HashMap;
use std::fs::File;
use std::sync::Arc;

use flate2::read::GzDecoder;
use gridloom_base::Time;
use gridloom_batch::simulate;
use gridloom_formats::{Trace, read_trace};
use gridloom_jobs::Job;
use gridloom_schema::scenario::{Generator, Lublin};
use gridloom_schema::{LocalPolicy, Metric, Named, Strategy};
use gridloom_study::generated_trace;
use gridloom_testkit::batch::{self as plain, validate};
use gridloom_testkit::data;

use crate::{run, sites, study};

fn log(path: &str) -> Arc<Trace> {
    read_trace(path, File::open(data(path)).unwrap()).unwrap().into()
}

fn table(path: &str) -> Vec<csv::StringRecord> {
    let mut reader = csv::Reader::from_reader(GzDecoder::new(File::open(data(path)).unwrap()));
    reader.records().map(Result::unwrap).collect()
}

/// Each job's site and start, by id.
fn starts(trace: &Trace, schedule: &gridloom_schedule::Schedule) -> HashMap<String, (usize, Time)> {
    let id = |job: usize| trace.workload.record(job).id.to_string();
    schedule.attempts.iter().map(|at| (id(at.job.index()), (at.site.index(), at.start))).collect()
}

fn time(cell: &str) -> Time {
    Time::from_secs_f64(cell.parse().unwrap())
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn every_start_on_kth_matches_pyss() {
    matches_pyss("kth-untied", [("FCFS", 353_639.098), ("EASY", 6_837.471)]);
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn so_does_every_start_under_sjbf_and_easy_plus_plus() {
    matches_pyss("kth-users", [("SJBF", 5_911.821), ("EASY++", 6_155.397)]);
}

/// Each strategy comes with its mean wait, and has a column of starts.
fn matches_pyss(name: &str, strategies: [(&str, f64); 2]) {
    let trace = log(&format!("expected/{name}.swf.gz"));
    let expected = table(&format!("expected/{name}.starts.csv.gz"));
    assert_eq!(expected.len(), 28_467);
    for (column, (strategy, mean_wait)) in (1..).zip(strategies) {
        let result = run(&trace, |scenario| scenario.strategies = vec![strategy.parse().unwrap()]);
        let found = starts(&trace, result.schedule(0));
        for row in &expected {
            assert_eq!(found[&row[0]].1, time(&row[column]), "{strategy}, job {}", &row[0]);
        }
        assert!(
            (result.report.runs[0].metric(Metric::MeanWait).unwrap() - mean_wait).abs() < 0.001
        );
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn all_51_strategies_match_online_and_offline() {
    let trace = log("expected/brokers.swf");
    let expected = table("expected/brokers.starts.csv.gz");
    let groups: Vec<_> = expected.chunk_by(|a, b| (&a[0], &a[1]) == (&b[0], &b[1])).collect();
    assert_eq!(groups.len(), 2 * 51);
    for rows in groups {
        let result = run(&trace, |scenario| {
            scenario.strategies = vec![rows[0][0].parse().unwrap()];
            scenario.grid.offline = &rows[0][1] == "offline";
            scenario.grid.sites = sites(&[8, 16, 32]);
        });
        let found = starts(&trace, result.schedule(0));
        assert_eq!(found.len(), rows.len());
        for row in rows {
            assert_eq!(found[&row[2]], (row[3].parse().unwrap(), time(&row[4])), "{row:?}");
        }
    }
}

const RECORDS_AND_USABLE: [(&str, u32, u32); 19] = [
    ("ANL", 10, 10),
    ("CEA-Curie", 312_826, 298_092),
    ("CTC-SP2", 77_222, 77_222),
    ("HPC2N", 202_871, 202_871),
    ("KTH-SP2", 28_476, 28_475),
    ("LANL-CM5", 122_060, 122_057),
    ("LCG", 188_041, 188_041),
    ("LPC-EGEE", 234_889, 220_679),
    ("NASA-iPSC", 18_239, 18_239),
    ("OSC-Clust", 36_097, 36_097),
    ("SDSC-BLUE", 243_306, 232_540),
    ("SDSC-DS", 96_069, 84_969),
    ("SDSC-Par", 32_135, 32_135),
    ("SDSC-SP2", 59_715, 54_034),
    ("alea-hpc2n", 3_170, 3_145),
    ("aleang", 201, 201),
    ("evalys", 800, 800),
    ("gridsim", 10, 10),
    ("lublin", 10_000, 10_000),
];

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn every_log_reads_with_its_counts_and_schedules_validly() {
    let names: Vec<String> = data("swf")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    for (prefix, records, usable) in RECORDS_AND_USABLE {
        let name = names.iter().find(|name| name.starts_with(prefix)).unwrap();
        let trace = log(&format!("swf/{name}"));
        assert_eq!((trace.ledger.read, trace.workload.len() as u32), (records, usable), "{name}");
        assert_eq!(trace.ledger.skipped_count(), records - usable, "{name}");
        let study = study(&trace, |_| {});
        let setup = study.setup(Strategy::EASY);
        let schedule = simulate(Arc::clone(study.jobs()), &setup);
        assert_eq!(validate(study.jobs(), &setup, &schedule), Ok(()), "{name}");
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn every_local_policy_equals_its_twin_on_a_real_log() {
    let study = study(&log("swf/KTH-SP2-1996-2.1-cln.swf.gz"), |scenario| {
        scenario.workload.window.first = Some(3_000);
    });
    for &policy in LocalPolicy::ALL {
        let setup = study.setup(Strategy::bare(policy));
        let schedule = simulate(Arc::clone(study.jobs()), &setup);
        let found = plain::placements(&schedule);
        assert!(found == plain::simulate(study.jobs(), &setup), "{policy}");
    }
}

/// The largest gap between two samples' distribution functions (Kolmogorov-Smirnov).
fn distance(mut a: Vec<i64>, mut b: Vec<i64>) -> f64 {
    a.sort_unstable();
    b.sort_unstable();
    let share = |sample: &[i64], x: i64| {
        sample.partition_point(|&value| value <= x) as f64 / sample.len() as f64
    };
    a.iter().chain(&b).map(|&x| (share(&a, x) - share(&b, x)).abs()).fold(0.0, f64::max)
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn the_lublin_generator_matches_its_authors_output() {
    let model = Lublin { jobs: 100_000, processors: 256, ..Lublin::default() };
    let jobs =
        |trace: &Trace| trace.workload.records().map(|record| record.job).collect::<Vec<Job>>();
    let ours = jobs(&generated_trace(&Generator::Lublin(model), 0));
    let theirs = jobs(&log("swf/lublin_256.swf"));
    let compare = |name: &str, limit: f64, value: fn(&[Job]) -> i64| {
        let found =
            distance(ours.windows(2).map(value).collect(), theirs.windows(2).map(value).collect());
        assert!(found < limit, "{name}: {found}");
    };
    // 0.02 is the test's critical value at the 0.1% level. Neighbouring arrivals share their hour,
    // so that sample is worth fewer draws.
    compare("width", 0.02, |pair| pair[1].width.into());
    compare("run time", 0.02, |pair| pair[1].run.millis());
    compare("gap", 0.02, |pair| (pair[1].submit - pair[0].submit).millis());
    compare("time of day", 0.06, |pair| pair[1].submit.millis() % 86_400_000);
}
