//! Verdicts in the terminal, the JSON and the report, and the papers' verdicts beside the manual's.

use gridloom_schema::Named;
use gridloom_schema::report::Finding;
use gridloom_schema::scenario::Paper;

use crate::Folder;

/// In `log.swf`, the third job waits 20 s under FCFS, and none under EASY. The second waits 10 s under both.
const STUDY: &str = "version = 1
strategies = ['FCFS', 'EASY']
workload.traces = ['log.swf']
[[study.claims]]
says = 'EASY <b>halves</b> the wait.'
figure = 'ratio'
metrics = ['mean_wait']
of = ['EASY']
against = ['FCFS']
at_most = 0.5
fewest_repeats = 1
";
const MEASURED: &str = "Mean wait: 66.7% below FCFS (3.3 s against 10 s).";

#[test]
fn a_verdict_heads_the_text_and_is_in_the_json_and_the_report() {
    let folder = Folder::new();
    folder.write("s.toml", STUDY);
    let text = folder.text("run s.toml");
    assert!(
        text.starts_with(&format!(
            "Study: 2 runs\n\nHolds: EASY <b>halves</b> the wait.\n    {MEASURED}\n"
        )),
        "{text}"
    );
    assert_eq!(folder.json("run s.toml")["claims"][0]["verdict"], "holds");
    let report = folder.read("results/report.html");
    assert!(report.contains("EASY &lt;b&gt;halves") && !report.contains("<b>"));
    assert!(report.contains(">Holds<") && report.contains(MEASURED));
}

#[test]
fn changed_claims_need_no_new_runs() {
    let folder = Folder::new();
    folder.write("s.toml", STUDY);
    folder.text("run s.toml");
    let journal = folder.read("results/runs/shard-1-of-1.jsonl");

    folder.write("s.toml", STUDY.replace("0.5", "0.25"));
    assert_eq!(folder.json("run s.toml")["claims"][0]["verdict"], "does-not-hold");
    assert_eq!(folder.read("results/runs/shard-1-of-1.jsonl"), journal);

    std::fs::remove_file(folder.path("log.swf")).unwrap();
    assert_eq!(folder.json("merge results")["claims"][0]["verdict"], "holds");
    assert_eq!(
        folder.json("merge results --claims s.toml")["claims"][0]["verdict"],
        "does-not-hold"
    );
}

/// The manual's tables are from the full size. They have a row for each claim, which starts with its verdict.
#[test]
fn a_quick_paper_gives_the_verdicts_of_the_full_size_or_none() {
    const NO_VERDICT: &str = "Too few runs to tell";
    let manual = include_str!("../../../../docs/papers.md");
    let folder = Folder::new();
    for paper in Paper::ALL {
        let mut report = folder.json(&format!("run {paper} --out {paper}"));
        let findings: Vec<Finding> = serde_json::from_value(report["claims"].take()).unwrap();
        assert!(!findings.is_empty(), "{paper}");
        for Finding { claim, verdict, measured, cases } in findings {
            assert!(!cases.is_empty(), "{claim} {measured}");
            let verdict = if verdict.summary() == NO_VERDICT {
                String::new()
            } else {
                format!("{} |", verdict.summary())
            };
            let row = format!("| {claim} | {verdict}");
            assert!(manual.contains(&row), "docs/papers.md lacks: {row}");
        }
    }
}
