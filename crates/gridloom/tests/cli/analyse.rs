//! A log's schedule as it ran. The expected figures were worked out by hand from `DUMP`.

use serde_json::{Value, json};

use crate::Folder;

/// Two nodes of 4 processors. Job 3 waits for an hour, and job 4 for two, of which it is held for the first half hour.
/// 2 March 2026 was a Monday.
const DUMP: &str = "\
JobID|User|Account|QOS|Submit|Eligible|Start|End|AllocCPUS|AllocTRES|NodeList|Timelimit|State
1|ann|bio|high|2026-03-02T08:00:00|2026-03-02T08:00:00|2026-03-02T08:00:00|2026-03-02T09:00:00|4|\
cpu=4,gres/gpu=2,mem=8G,node=1|n2|02:00:00|COMPLETED
2|<b>|geo|low|2026-03-02T08:00:00|2026-03-02T08:00:00|2026-03-02T08:00:00|2026-03-02T10:00:00|4|\
cpu=4,mem=4G,node=1|n1|02:00:00|TIMEOUT
3|ann|bio|low|2026-03-02T09:00:00|2026-03-02T09:00:00|2026-03-02T10:00:00|2026-03-02T11:00:00|8|\
cpu=8,mem=16G,node=2|n[1-2]|04:00:00|COMPLETED
4|ann|geo|low|2026-03-02T09:00:00|2026-03-02T09:30:00|2026-03-02T11:00:00|2026-03-02T12:00:00|4|\
cpu=4,mem=2G,node=1|n1|04:00:00|COMPLETED
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("dump.txt", DUMP);
    folder
}

fn csv_column(table: &str, heading: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let column = reader.headers().unwrap().iter().position(|name| name == heading).unwrap();
    reader.records().map(|record| record.unwrap()[column].to_owned()).collect()
}

fn svg_texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let labels = document.descendants().filter(|node| node.has_tag_name("text"));
    labels.filter_map(|label| label.text().map(String::from)).collect()
}

#[test]
fn the_first_run_is_the_schedule_as_it_ran() {
    let folder = folder();
    let report = folder.json("analyse dump.txt");
    assert_eq!(report, folder.json("analyze dump.txt"));
    let run = &report["runs"][0];
    assert_eq!(run["strategy"], "Recorded");
    assert_eq!(run["metrics"]["makespan"], 4.0 * 3_600.0);
    assert_eq!(run["metrics"]["mean_wait"], (3_600.0 + 5_400.0) / 4.0);
    assert_eq!(run["metrics"]["utilization"], 24.0 / 32.0);

    let analysis = &report["analysis"];
    assert_eq!(analysis["lost_work"], 4.0 * 7_200.0);
    assert_eq!(analysis["mean_hold"], 1_800.0 / 4.0);
    assert_eq!(analysis["timeline"]["gpus"]["peak"], 2.0);
    assert_eq!(analysis["timeline"]["memory_gib"]["peak"], 16.0);
    assert_eq!(analysis["timeline"]["queue"]["peak"], 2.0);
}

#[test]
fn a_job_arrives_at_its_submit_on_request() {
    let report = folder().json("analyse dump.txt --arrival submit");
    assert_eq!(report["runs"][0]["metrics"]["mean_wait"], (3_600.0 + 7_200.0) / 4.0);
}

#[test]
fn the_findings_come_before_the_figures_and_the_groups() {
    let folder = folder();
    let text = folder.text("analyse dump.txt --by account");
    let report = folder.json("analyse dump.txt");
    let first_finding = report["analysis"]["findings"][0]["text"].as_str().unwrap();
    assert!(text.find(first_finding).unwrap() < text.find("Processors in use").unwrap(), "{text}");
    let bio = text.lines().find(|line| line.starts_with("bio")).unwrap();
    let words: Vec<&str> = bio.split_whitespace().take(5).collect();
    assert_eq!(words, ["bio", "2", "12.0", "30", "min"]);
}

#[test]
fn a_grouping_that_the_log_lacks_is_named() {
    let folder = folder();
    assert!(folder.notes("analyse dump.txt --by partition").contains("split by partition"));
    assert!(!folder.notes("analyse dump.txt --by user").contains("split by"));
}

#[test]
fn accounts_qos_and_hours_filter_the_jobs() {
    let folder = folder();
    for (flags, ids) in [
        ("--accounts geo", vec!["2", "4"]),
        ("--qos high", vec!["1"]),
        ("--hours 9,100", vec!["3", "4"]),
        ("--statuses timeout", vec!["2"]),
    ] {
        folder.text(&format!("analyse dump.txt --jobs jobs.csv {flags}"));
        assert_eq!(csv_column(&folder.read("jobs.csv"), "job_id"), ids, "{flags}");
    }
    folder.assert_refused("analyse dump.txt --hours 168", 1, "hour of the week");
}

#[test]
fn the_files_have_the_users_the_nodes_and_the_dates() {
    let folder = folder();
    folder.text("analyse dump.txt --jobs jobs.csv --gantt chart.svg");
    let jobs = folder.read("jobs.csv");
    assert_eq!(csv_column(&jobs, "user"), ["ann", "<b>", "ann", "ann"]);
    assert_eq!(csv_column(&jobs, "allocated_resources"), ["4-7", "0-3", "0-7", "0-3"]);
    let texts = svg_texts(&folder.read("chart.svg"));
    for expected in ["n1", "n2", "2 Mar 2026", "10:00"] {
        assert!(texts.iter().any(|text| text == expected), "{expected} is not in {texts:?}");
    }
}

#[test]
fn the_report_is_one_file_in_which_names_stay_text() {
    let folder = folder();
    let report = folder.json("analyse dump.txt --report log.html");
    let html = folder.read("log.html");
    let findings = report["analysis"]["findings"].as_array().unwrap();
    let (_, from_findings) = html.split_once("<ul class=findings>").unwrap();
    let (listed, _) = from_findings.split_once("</ul>").unwrap();
    assert_eq!(listed.matches("<li>").count(), findings.len());
    for part in
        ["GPUs in use", "Jobs waiting", "Hour of arrival", "Lost work", "AllocCPUS", "&lt;b&gt;"]
    {
        assert!(html.contains(part), "{part}");
    }
    for part in ["<b>", "<script", "src=", "href="] {
        assert!(!html.contains(part), "{part}");
    }
    folder.assert_refused("analyse dump.txt --report dump.txt", 1, "it is the input");
}

#[test]
fn a_log_with_more_in_use_than_its_machine_has_is_drawn_with_a_note() {
    let folder = folder();
    let report = folder.json("analyse dump.txt --sites 6 --gantt chart.svg");
    let kinds: Vec<&Value> =
        report["warnings"].as_array().unwrap().iter().map(|note| &note["kind"]).collect();
    assert!(kinds.contains(&&json!("over_capacity")), "{kinds:?}");
    assert!(svg_texts(&folder.read("chart.svg")).contains(&"3".to_owned()));
}

#[test]
fn a_log_without_starts_is_refused() {
    folder().assert_refused("analyse log.swf", 1, "start");
}

#[test]
fn simulated_runs_say_how_near_they_come_to_the_log() {
    let folder = Folder::new();
    folder.write(
        "waits.csv",
        "id,submit,wait,runtime,procs\n1,0,0,100,1\n2,0,200,100,1\n3,0,400,100,1\n",
    );
    let command = "simulate waits.csv --sites 1 --strategy Recorded,FCFS";
    let runs = &folder.json(command)["runs"];
    assert_eq!(runs[0]["metrics"]["mean_wait"], 200.0);
    assert_eq!(runs[0]["agreement"], Value::Null);
    // FCFS starts the jobs at 0, 100 and 200 s, which halves each wait.
    let agreement = &runs[1]["agreement"];
    assert_eq!(agreement["mean_wait_error"], -0.5);
    assert_eq!(agreement["mean_start_error"], 100.0);
    assert!((agreement["correlation"].as_f64().unwrap() - 1.0).abs() < 1e-12);

    let text = folder.text(command);
    let words: Vec<&str> = text.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(words, ["FCFS", "-50.0%", "1", "min", "40", "s", "1.00"]);
    assert_eq!(folder.json(&format!("{command} --movers"))["gained"][0]["id"], "3");
}
