//! Setting a value by its path, and the settings that studies vary.

use gridloom_formats::settings::set;
use gridloom_schema::scenario::{Axis, Example, Value, Window};
use gridloom_schema::{Metric, Named, Scenario};
use gridloom_study::{GridStudy, InTurn, Inputs, Selection, example, run_to_end};

use crate::{run, swf, trace};

#[test]
fn every_suggested_setting_can_be_set() {
    for scenario in Example::ALL.iter().map(|&name| example(name)) {
        for (key, value) in
            Axis::suggestions(&scenario).iter().flat_map(Axis::levels).flat_map(|level| level.set)
        {
            assert_eq!(set(&scenario, &key, &value).err(), None);
        }
    }
}

#[test]
fn a_path_reaches_into_lists_and_defaults() {
    let scenario =
        set(&Scenario::default(), "market.resources[1].price", &Value::Whole(7)).unwrap();
    assert_eq!((scenario.market.resources[1].price, scenario.market.resources.len()), (7.0, 11));
    assert!(
        set(&scenario, "grid.sites[0].processors", &Value::Whole(7))
            .unwrap_err()
            .contains("no item 0")
    );
    assert_eq!(Axis::typed("x", "0.1 to 0.3 by 0.1").unwrap().levels().last().unwrap().name, "0.3");
}

#[test]
fn typed_values_are_read_as_they_were_meant_or_refused() {
    let read = |text: &str| {
        let levels = Axis::typed("x", text)?.levels().into_iter();
        Ok::<_, String>(levels.map(|level| level.name).collect::<Vec<_>>().join("|"))
    };
    for (text, values) in [
        ("0.5 0.7 0.9", "0.5|0.7|0.9"),
        ("0.1 to 2.1", "0.1|1.1|2.1"),
        ("128,256,512", "128|256|512"),
        ("100, 50 50, grid2", "100|50 50|grid2"),
        ("estimate * width", "estimate * width"),
    ] {
        assert_eq!(read(text).unwrap(), values);
    }
    assert_eq!(read("0.5 to 0.9").unwrap_err(), "Give the step too, as in 0.5 to 0.9 by 0.1.");
    for text in ["5,000", "5,500, 7,500"] {
        assert!(read(text).unwrap_err().contains("thousands"), "{text}");
    }
}

#[test]
fn measured_jobs_wait_behind_those_of_the_warm_up() {
    // They run over 0-30, 30-40, 45-50 and 100-110. The window is from 10 to 45.
    let log = trace(&swf(
        "; MaxProcs: 3",
        &[(0, 2, 30, 30), (10, 2, 10, 10), (45, 2, 5, 5), (100, 2, 10, 10)],
    ));
    let result = run(&log, |scenario| {
        scenario.workload.measure =
            Window { from: "5s".parse().ok(), to: "60s".parse().ok(), first: None }
    });
    let found = [Metric::MeanWait, Metric::Utilization, Metric::Throughput]
        .map(|metric| result.report.runs[0].metric(metric).unwrap());
    assert_eq!(found, [10.0, 60.0 / 105.0, 2.0 / 35.0]);
}

#[test]
fn resampling_moves_each_user_by_whole_weeks() {
    const WEEK: i64 = 604_800_000;
    let rows = (0..40).map(|job| format!("{job},{},5,1,u{}\n", job * 100_000, job % 4));
    let log = trace(&format!("id,submit,runtime,procs,user\n{}", rows.collect::<String>()));
    let mut scenario = Scenario::default();
    scenario.workload.resample = true;
    let redrawn = Selection::new(std::slice::from_ref(&log), &scenario).unwrap();
    let shifts: std::collections::BTreeSet<_> = redrawn
        .records()
        .map(|record| {
            let logged = record.id.to_string().parse::<i64>().unwrap() * 100_000_000;
            (record.labels.user, (record.job.submit.millis() - logged).rem_euclid(7 * WEEK))
        })
        .collect();
    assert_eq!((redrawn.records().len(), shifts.len()), (40, 4));
    assert!(
        shifts.iter().all(|(_, shift)| shift % WEEK == 0)
            && shifts.iter().any(|&(_, shift)| shift > 0)
    );
}

#[test]
fn a_shared_allocation_changes_no_schedule() {
    let schedules = |names: &[&str]| {
        let mut scenario = example(Example::Fluctuation);
        scenario.workload.window.first = Some(200);
        scenario.strategies = names.iter().map(|name| name.parse().unwrap()).collect();
        let traces = Inputs::default().traces(&scenario).unwrap();
        let result = run_to_end(InTurn::new(GridStudy::new(scenario, &traces).unwrap())).unwrap();
        (0..names.len()).map(|row| result.schedule(row).clone()).collect::<Vec<_>>()
    };
    let names = ["Min_WT+EASY-FCFS", "Min_WT+EASY-EASY", "Min_CT+EASY-EASY", "Min_WT+LSF-EASY"];
    assert!(schedules(&names) == names.map(|name| schedules(&[name])).concat());
}
