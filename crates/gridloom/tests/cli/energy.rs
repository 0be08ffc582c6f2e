//! Energy, carbon and cost against cases worked by hand, and the strategies that go by carbon.

use serde_json::Value;

use crate::{Folder, warning};

/// On four processors, two are busy for the first two hours, and one from then to the third.
const JOBS: &str = "submit,runtime,procs\n0,2h,2\n2h,1h,1\n";

fn folder(jobs: &str) -> Folder {
    let folder = Folder::new();
    folder.write("jobs.csv", jobs);
    folder
}

#[track_caller]
fn assert_near(figure: &Value, expected: f64) {
    assert!((figure.as_f64().unwrap() - expected).abs() < 1e-9, "{figure} against {expected}");
}

#[test]
fn every_processor_counts_from_the_first_submit_to_the_last_finish() {
    let report =
        folder(JOBS).json("simulate jobs.csv --sites 4 --watts 100:10 --carbon 500 --price 0.2");
    // Of 12 processor-hours, 5 are busy and 7 idle.
    let metrics = &report["runs"][0]["metrics"];
    assert_near(&metrics["energy_kwh"], 0.57);
    assert_near(&metrics["carbon_kg"], 0.285);
    assert_near(&metrics["energy_cost"], 0.114);
}

#[test]
fn a_change_of_intensity_within_a_job_splits_its_carbon() {
    let folder = folder(JOBS);
    folder.write("grid.csv", "time,carbon\n0,400\n90min,100\n");
    // The site draws 220 W for two hours and then 130 W: 330 Wh before the change, and 240 Wh after it.
    for carbon in ["grid.csv", "0=400;90min=100", "00:00=400;01:30=100"] {
        let report =
            folder.json(&format!("simulate jobs.csv --sites 4 --watts 100:10 --carbon {carbon}"));
        assert_near(&report["runs"][0]["metrics"]["carbon_kg"], 0.33 * 0.4 + 0.24 * 0.1);
    }
}

#[test]
fn each_site_has_its_own_watts_speed_and_intensity() {
    let flags = "--sites 1,2 --speeds 1,2 --watts 50:20,100:10 --carbon 1000,100";
    let report =
        folder("submit,runtime,procs\n0,2h,2\n").json(&format!("simulate jobs.csv {flags}"));
    // The job fits only the second site, where it takes an hour. The first is idle for that hour.
    let run = &report["runs"][0];
    assert_near(&run["sites"][0]["metrics"]["energy_kwh"], 0.02);
    assert_near(&run["sites"][1]["metrics"]["energy_kwh"], 0.2);
    assert_near(&run["metrics"]["carbon_kg"], 0.02 * 1.0 + 0.2 * 0.1);
}

#[test]
fn a_daily_rate_repeats_on_the_logs_own_clock() {
    let folder = folder("submit,runtime,procs\n2026-03-02 17:00,26h,1\n");
    let report =
        folder.json("simulate jobs.csv --sites 1 --watts 1000:0 --price 06:00=0.3;18:00=0.1");
    // From 17:00 to 19:00 on the next day, 13 hours are dear and 13 cheap.
    assert_near(&report["runs"][0]["metrics"]["energy_cost"], 13.0 * 0.3 + 13.0 * 0.1);
}

#[test]
fn a_recorded_schedule_is_metered_as_it_ran_with_its_gpus() {
    let folder = folder("submit,start,runtime,procs,gpus\n0,3600,3600,1,2\n");
    let flags = "--sites 2 --watts 100:10 --gpu-watts 300:50 --gpus 4";
    // Over two hours, 1 processor-hour is busy and 3 are idle, and 2 GPU-hours are busy and 6 idle.
    for command in ["analyse", "simulate --strategy Recorded"] {
        let report = folder.json(&format!("{command} jobs.csv {flags}"));
        assert_near(&report["runs"][0]["metrics"]["energy_kwh"], 0.13 + 0.9);
    }
    let report = folder.json("analyse jobs.csv --sites 2 --watts 100:10");
    assert!(warning(&report, "doubtful_energy").unwrap().contains("--gpu-watts"));
}

#[test]
fn work_that_an_outage_loses_has_still_drawn_its_power() {
    let folder = folder("submit,runtime,procs\n0,2h,1\n");
    let report = folder.json("simulate jobs.csv --sites 1 --watts 100:10 --down 0:1h:2h");
    assert_near(&report["runs"][0]["metrics"]["energy_kwh"], 0.1 + 0.01 + 0.2);
}

#[test]
fn a_table_with_dates_lies_on_the_logs_dates_or_is_moved_with_a_warning() {
    let folder = folder("submit,runtime,procs\n2026-03-02 10:00,2h,1\n");
    for (day, is_moved) in [("2026-03-02", false), ("2020-07-09", true)] {
        let rows = format!("{day} 09:00,900\n{day} 10:00,300\n{day} 11:00,100\n");
        folder.write("grid.csv", format!("time,carbon\n{rows}"));
        let report = folder.json("simulate jobs.csv --sites 1 --watts 1000:0 --carbon grid.csv");
        assert_near(&report["runs"][0]["metrics"]["carbon_kg"], 0.4);
        assert_eq!(warning(&report, "doubtful_energy").is_some(), is_moved);
    }
}

#[test]
fn a_job_is_held_for_the_cleanest_start_within_its_delay() {
    let folder = folder("submit,runtime,procs\n0,1h,1\n");
    let wait = |hold: &str| {
        let flags =
            format!("--watts 9:1 --carbon 0=400;2h=300;5h=100;7h=400 --policy patient:hold={hold}");
        let report =
            folder.json(&format!("simulate jobs.csv --sites 1 --strategy patient {flags}"));
        report["runs"][0]["metrics"]["mean_wait"].as_f64().unwrap() / 3_600.0
    };
    assert_eq!(["1h", "90min", "3h", "12h"].map(wait), [0.0, 1.5, 2.0, 5.0]);
}

#[test]
fn min_co2_takes_the_slower_site_once_its_carbon_outweighs_the_delay() {
    // The job emits 1 kg in an hour at the first site, and 0.5 kg in two hours at the second.
    let folder = folder("submit,runtime,procs\n0,2h,1\n");
    let hours = |weight: &str| {
        let grid = "--sites 1,1 --speeds 2,1 --watts 1000:0 --carbon 1000,250";
        let flags = format!("{grid} --strategy Min_CO2-EASY --carbon-weight {weight}");
        let report = folder.json(&format!("simulate jobs.csv {flags}"));
        report["runs"][0]["metrics"]["makespan"].as_f64().unwrap() / 3_600.0
    };
    assert_eq!(["119min", "121min"].map(hours), [1.0, 2.0]);
}

#[test]
fn a_formula_reads_the_present_intensity() {
    let folder = folder("submit,runtime,procs\n0,1h,1\n1h,1h,1\n2h,1h,1\n");
    let report = folder.json(
        "simulate jobs.csv --sites 1,1 --watts 9:1 --carbon 200,0=100;30min=300 --score carbon",
    );
    let sites = &report["runs"][0]["sites"];
    assert_eq!([&sites[0]["jobs"], &sites[1]["jobs"]], [2, 1]);
}

#[test]
fn a_study_varies_speeds_and_reports_energy() {
    let folder = folder("submit,runtime,procs\n0,2h,1\n");
    folder.text("simulate jobs.csv --sites 1 --watts 1000:0 --save-scenario one.toml");
    folder.text("run one.toml --vary grid.speeds=1,4 --out out");
    let results = folder.read("out/results.csv");
    let mut reader = csv::Reader::from_reader(results.as_bytes());
    let column = reader.headers().unwrap().iter().position(|name| name == "energy_kwh").unwrap();
    let energies: Vec<f64> =
        reader.records().map(|row| row.unwrap()[column].parse().unwrap()).collect();
    assert_eq!(energies, [2.0, 0.5]);
}

#[test]
fn wrong_settings_are_named() {
    let folder = folder(JOBS);
    for (flags, code, cause) in [
        ("--watts 12", 2, "when busy and when idle"),
        ("--watts 4:12", 2, "more when idle"),
        ("--watts 12:4 --carbon 1,2,3", 1, "2 sites"),
        ("--watts 12:4 --carbon -5", 1, "carbon"),
        ("--watts 12:4 --carbon 25:00=1", 2, "before 24:00"),
        ("--watts 12:4 --carbon absent.csv", 1, "absent.csv"),
        ("--speeds 1,2,3", 1, "2 sites"),
        ("--speeds 0", 2, "speed"),
    ] {
        folder.assert_refused(&format!("simulate jobs.csv --sites 4,4 {flags}"), code, cause);
    }
    let report = folder.json("simulate jobs.csv --sites 4 --strategy Green");
    assert!(warning(&report, "no_carbon").is_some());
}
