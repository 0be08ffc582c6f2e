//! Mixing, filtering and converting traces.

use serde_json::{Value, json};

use crate::Folder;

fn zoned(start: i64, zone: &str, submits: &[i64]) -> String {
    let record = |(id, submit): (u32, &i64)| {
        format!("{id} {submit} 0 10 1 -1 -1 1 10 -1 1 1 -1 -1 -1 -1 -1 -1\n")
    };
    format!(
        "; MaxProcs: 2\n; UnixStartTime: {start}\n; TimeZone: 99\n; TimeZoneString: {zone} # local\n{}",
        (1..).zip(submits).map(record).collect::<String>()
    )
}

fn column(table: &str, index: usize) -> Vec<&str> {
    table.lines().skip(1).map(|row| row.split(',').nth(index).unwrap()).collect()
}

#[test]
fn a_mix_starts_each_log_from_its_local_monday_across_a_change_of_clocks() {
    let folder = Folder::new();
    // Sunday 29 March 2026, 12:00 in Paris. Its clocks went forward that night, so its week is 155 hours old.
    folder.write("paris.swf", zoned(1_774_778_400, "Europe/Paris", &[0, 86_400]));
    // Tuesday 6 January 2026, 09:00 on the Pacific coast, which is 17:00 in UTC.
    folder.write("pacific.swf", zoned(1_767_718_800, "US/Pacific", &[0]));
    let hours = |flags: &str| {
        folder.text(&format!("convert paris.swf pacific.swf mix.csv --align {flags}"));
        column(&folder.read("mix.csv"), 0)
            .iter()
            .map(|seconds| seconds.parse::<u32>().unwrap() / 3_600)
            .collect::<Vec<_>>()
    };
    assert_eq!(hours("weeks"), [33, 155, 179]);
    assert_eq!(hours("zones"), [41, 154, 178]);
    assert_eq!(hours("first --load 2"), [0, 0, 12]);
}

#[test]
fn the_order_of_files_changes_nothing_and_each_log_gets_a_site() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("other")).unwrap();
    folder.write("other/log.swf", "submit,runtime,procs\n0,7,2\n");
    let report = folder.json("simulate log.swf other/log.swf --jobs one.csv");
    assert_eq!(report, folder.json("simulate other/log.swf log.swf --jobs two.csv"));
    assert_eq!(folder.read("one.csv"), folder.read("two.csv"));
    assert_eq!(
        report["sites"],
        json!([{"name": "log.swf", "processors": 4}, {"name": "log.swf (2)", "processors": 2}])
    );
    assert_eq!(
        folder.json("inspect one.csv")["counts"],
        json!({"read": 5, "usable": 4, "skipped": 1})
    );
}

const TABLE: &str = "id,submit,runtime,procs,user,queue,status\n\
         =1+1,0,100,2,<b>x</b>,long,completed\n\
         b,0,10,2,<b>x</b>,short,failed\n\
         c,0,10,1,z,short,completed\n";

#[test]
fn filters_count_what_they_leave_out() {
    let folder = Folder::new();
    folder.write("jobs.csv", TABLE);
    for (flags, usable) in [
        ("--users z", 1),
        ("--without-users z", 2),
        ("--partitions short --statuses completed", 1),
        ("--min-width 2 --first 1", 1),
        ("--max-width 1", 1),
    ] {
        assert_eq!(
            folder.json(&format!("inspect jobs.csv {flags}"))["counts"],
            json!({"read": 3, "usable": usable, "skipped": 3 - usable}),
            "{flags}"
        );
    }
    folder.assert_refused("simulate jobs.csv --users nobody", 1, "No job passes");
    assert_eq!(
        folder.json("inspect jobs.csv")["histograms"][1]["series"],
        json!([["Jobs", [1, 2]]])
    );
}

#[test]
fn each_what_if_stands_beside_the_baseline() {
    let folder = Folder::new();
    folder.write("jobs.csv", TABLE);
    let report = folder.json(
        "simulate jobs.csv --sites 4 \
         --what-if processors=+25%,wall-limit=60,user-limit=1,processors=2&policy=SJF \
         --by user --jobs out.csv --gantt out.svg",
    );
    let each = |key: &str| -> Value {
        report["runs"].as_array().unwrap().iter().map(|run| run["metrics"][key].clone()).collect()
    };
    assert_eq!(each("max_wait"), json!([10.0, 0.0, 10.0, 100.0, 20.0]));
    assert_eq!(each("killed_work"), json!([0.0, 0.0, 120.0, 0.0, 0.0]));
    assert!(
        report["warnings"]
            .to_string()
            .contains("wall-limit=1min: Killed at a limit on time: 1 job, with 87.0% of the work")
    );
    let group = &report["runs"][3]["groups"][0];
    assert_eq!(
        json!([group["name"], group["jobs"], group["metrics"]["mean_wait"]]),
        json!(["<b>x</b>", 2, 50.0])
    );
    assert_eq!(column(&folder.read("out.EASY.csv"), 0)[0], "'=1+1");
    folder.assert_refused(
        "simulate log.swf --what-if user-limit=2",
        1,
        "needs a log that has users",
    );
    folder.assert_refused("simulate log.swf --what-if processors=-9", 1, "0 processors");
}

#[test]
fn a_table_with_no_header_asks_for_its_columns() {
    let folder = Folder::new();
    folder.write("bare.txt", "0|5|1\n3|5|1\n");
    folder.assert_refused("inspect bare.txt", 1, "add --columns");
    assert_eq!(folder.json("inspect bare.txt --columns submit,runtime,procs")["work"], 10.0);
    folder.assert_refused("convert log.swf", 2, "name the file to write");
    folder.assert_refused("convert log.swf log.swf", 1, "it is the input");
}
