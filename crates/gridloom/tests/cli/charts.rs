//! Charts, explanations and the jobs table tell the truth about outages, what-ifs, backfilling and forwarding.

use serde_json::{Value, json};

use crate::Folder;

/// On 8 processors, A takes 5 until 100 s, and B (7) waits for that, with 1 extra processor. C (2) fits beside A, but
/// would run until 202 s. D (1) runs over 10-20 s, so the site looks at its queue twice more.
const BLOCKED: &str = "id,submit,runtime,procs\nA,0,100,5\nB,1,50,7\nC,2,200,2\nD,10,10,1\n";

fn folder_with(jobs: &str) -> Folder {
    let folder = Folder::new();
    folder.write("jobs.csv", jobs);
    folder
}

fn sentences(folder: &Folder, flags: &str) -> Value {
    folder.json(&format!("simulate jobs.csv {flags}"))["sentences"].clone()
}

fn texts_of(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let labels = document.descendants().filter(|node| node.has_tag_name("text"));
    labels.filter_map(|node| node.text().map(String::from)).collect()
}

#[test]
fn a_job_that_fitted_is_told_why_it_was_not_backfilled() {
    let folder = folder_with(BLOCKED);
    let under =
        |strategy| sentences(&folder, &format!("--sites 8 --strategy {strategy} --explain C"));
    assert_eq!(
        under("EASY")[2],
        "At 2 s it fitted in the 3 free processors, but it was not backfilled: by its estimate it would end at \
         3 min 22 s, after job B's shadow time of 1 min 40 s, and that job would leave only 1 extra processor."
    );
    // It fits in the 2 that D leaves at 10 s, and in the 3 at 20 s.
    assert_eq!(under("EASY")[3], "It was passed over 2 more times, the last at 20 s.");
    assert_eq!(
        under("FCFS")[2],
        "At 2 s it fitted in the 3 free processors, but this policy does not backfill, and job B was first in line."
    );
    assert_eq!(
        under("Conservative")[2],
        "At 2 s it fitted in the 3 free processors, but it was not backfilled: to run until 3 min 22 s would delay \
         another job's reservation, so its own was for 2 min 30 s."
    );
}

#[test]
fn a_job_that_never_fitted_is_not_said_to_be_passed_over() {
    let why = sentences(&folder_with(BLOCKED), "--sites 8 --strategy EASY --explain B").to_string();
    assert!(why.contains("did not fit") && !why.contains("fitted"), "{why}");
}

#[test]
fn room_that_an_earlier_job_took_in_the_same_instant_is_accounted_for() {
    let folder = folder_with("id,submit,runtime,procs\nA,0,10,3\nB,0,10,2\n");
    let why = sentences(&folder, "--sites 4 --explain B");
    assert_eq!(why[1], "Ahead of it stood job A, and 4 of 4 processors were free.");
    assert_eq!(why[2], "In the same instant job A started, which left too few.");
}

#[test]
fn a_failure_and_its_repair_are_events_and_a_site_that_is_down_is_not_free() {
    let folder = folder_with("id,submit,runtime,procs\nA,0,10,2\nB,30,10,6\n");
    let flags = "simulate jobs.csv --sites 6 --down 0:20:50";
    let events = folder.json(&format!("{flags} --events 99"));
    assert_eq!(events[3], "At 20 s, Site 0 fails, and can run no job until its repair.");
    assert_eq!(events[5], "At 50 s, Site 0 is repaired.");

    let why = folder.json(&format!("{flags} --explain B"));
    assert_eq!(
        why["sentences"],
        json!([
            events[4],
            "No job stood ahead of it, and Site 0 was down.",
            "While it waited, Site 0 was down from 30 s to 50 s.",
            "What let it start was the repair of Site 0.",
            events[6],
        ])
    );
    assert_eq!(why["step"], 6);
}

#[test]
fn jobs_that_an_outage_cut_short_stand_in_line_in_their_old_order() {
    let folder = folder_with("id,submit,runtime,procs\nA,0,40,2\nB,1,40,2\n");
    let why = sentences(&folder, "--sites 4 --down 0:20:50 --explain B");
    assert_eq!(why[2], "Ahead of it stood job A, and Site 0 was down.");
}

#[test]
fn the_clock_starts_at_the_first_submit_even_if_that_job_is_rejected() {
    let folder = folder_with("id,submit,runtime,procs\nWide,1000,10,9\nA,1100,40,2\n");
    let flags = "simulate jobs.csv --sites 4 --down 0:110:120";
    let events = folder.json(&format!("{flags} --events 99"));
    assert_eq!(events[3], "At 1 min 50 s, Site 0 fails, and can run no job until its repair.");

    // A starts again at 120 s and ends at 160 s. Counted from its own submit, the axis would end at 1 min.
    let report = folder.json(&format!("{flags} --gantt chart.svg"));
    assert!(texts_of(&folder.read("chart.svg")).contains(&"2 min 30 s".into()));
    assert_eq!(report["runs"][0]["clock_start"], 1000.0);
    assert_eq!(report["runs"][0]["period"], json!([1100.0, 1160.0]));
}

#[test]
fn a_what_if_is_titled_with_its_own_processors_and_load() {
    // The jobs bring 400 processor-seconds in 100 s: all that 4 processors can do, and half of what 8 can.
    let folder = folder_with("id,submit,runtime,procs\nA,0,50,4\nB,100,50,4\n");
    folder.text("simulate jobs.csv --sites 4 --what-if processors=8 --gantt chart.svg");
    let charts = folder.names().into_iter().filter(|name| name.ends_with(".svg"));
    let texts: Vec<String> = charts.flat_map(|name| texts_of(&folder.read(&name))).collect();
    for title in [
        "EASY on jobs.csv: 1 site, 4 processors, online, offered load 100.0%",
        "processors=8 on jobs.csv: 1 site, 8 processors, online, offered load 50.0%",
    ] {
        assert!(texts.contains(&title.into()), "{texts:?}");
    }
}

#[test]
fn a_federations_jobs_table_has_each_entry_and_the_forwards() {
    // A fills site 0, so B is forwarded to site 1. C enters there later, and stays.
    let folder = folder_with("id,submit,runtime,procs,site\nA,0,100,4,0\nB,1,5,2,0\nC,50,5,2,1\n");
    folder.text("federate jobs.csv --sites 4,2 --jobs out.csv");
    let table = folder.read("out.csv");
    let from_site = |line: &str| line.split(',').skip(14).collect::<Vec<_>>().join(",");
    assert_eq!(
        table.lines().map(from_site).collect::<Vec<_>>(),
        ["site,entry_scheduler,forwards,user", "0,0,0,", "1,0,1,", "1,1,0,"]
    );
}

#[test]
fn each_price_has_a_colour_of_its_own() {
    let folder = Folder::new();
    folder.text("market --strategy cost --gantt chart.svg");
    let svg = folder.read("chart.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let swatch_of = |price: &str| {
        let label = document
            .descendants()
            .find(|node| node.has_tag_name("text") && node.text() == Some(price));
        label.unwrap().prev_sibling_element().unwrap().attribute("fill").unwrap()
    };
    // These are the testbed's prices over its speeds, for 1,000 MI.
    let prices = ["2.63", "7.96", "9.76", "10.6", "12.2", "14.6", "15.5"];
    assert_eq!(std::collections::BTreeSet::from(prices.map(swatch_of)).len(), prices.len());
}
