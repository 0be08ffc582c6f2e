//! From a dump of `sacct` to the engine's jobs.

mod dependencies;
mod first_state;
mod guesses;
mod outcomes;
mod present;
mod reading;
mod recorded;
mod recordings;
mod requests;
mod what_ifs;

use std::io::Cursor;
use std::sync::Arc;

use gridloom_base::Time;
use gridloom_formats::Source;
use gridloom_formats::slurm::{read_dump, read_settings};
use gridloom_slurm::{DumpClock, Edit, Site, SiteFile};

/// Four plain nodes, and two with GPUs.
const CONF: &str = "\
ClusterName=lab
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=1000
NodeName=n[1-4] CPUs=32 RealMemory=128000 Features=intel,ib
NodeName=g[1-2] CPUs=32 RealMemory=128000 Gres=gpu:a100:4 Features=amd
PartitionName=batch Nodes=n[1-4] Default=YES DefaultTime=60 MaxTime=600
PartitionName=gpu Nodes=g[1-2]
";

/// Each is a heading, and the cell of a row that says nothing else.
const COLUMNS: [(&str, &str); 22] = [
    ("JobID", ""),
    ("JobIDRaw", ""),
    ("JobName", "job"),
    ("User", "ann"),
    ("Account", "lab"),
    ("Partition", "batch"),
    ("QOS", "normal"),
    ("Submit", "0"),
    ("Eligible", ""),
    ("Start", ""),
    ("End", ""),
    ("ElapsedRaw", "100"),
    ("Timelimit", "01:00:00"),
    ("State", "COMPLETED"),
    ("ReqMem", ""),
    ("ReqTRES", "cpu=1,node=1"),
    ("AllocTRES", ""),
    ("NodeList", ""),
    ("Priority", ""),
    ("Reason", ""),
    ("Constraints", ""),
    ("SubmitLine", ""),
];

/// The time this many seconds after 2026-01-05T00:00:00.
fn at(seconds: i64) -> Time {
    Time::from_secs(1_767_571_200 + seconds)
}

fn secs(seconds: i64) -> Time {
    Time::from_secs(seconds)
}

/// Writes a dump. A row is such as `Start=60 State=FAILED $ sbatch job.sh`, and its id is its place unless it says.
fn dump(rows: &[impl AsRef<str>]) -> String {
    let mut lines = vec![COLUMNS.map(|(heading, _)| heading).join("|")];
    for (id, row) in (1..).zip(rows) {
        let (cells, line) = row.as_ref().split_once("$ ").unwrap_or((row.as_ref(), ""));
        let cell = |(heading, default): (&str, &str)| {
            let mut given = cells.split_whitespace().filter_map(|cell| cell.split_once('='));
            let text = given.rfind(|(key, _)| *key == heading).map_or(default, |(_, text)| text);
            match (heading, text.parse()) {
                ("JobID", _) if text.is_empty() => format!("{id}"),
                ("SubmitLine", _) => line.into(),
                ("Submit" | "Eligible" | "Start" | "End", Ok(seconds)) => {
                    DumpClock::default().date_of(at(seconds))
                }
                _ => text.into(),
            }
        };
        lines.push(COLUMNS.map(cell).join("|"));
    }
    lines.join("\n") + "\n"
}

fn dump_file(text: &str) -> SiteFile {
    SiteFile::Dump(Arc::new(read_dump("sacct.txt", Cursor::new(text.to_owned())).unwrap()))
}

fn settings_file(text: &str) -> SiteFile {
    let source = Source::open("settings.txt", Cursor::new(text.to_owned())).unwrap();
    SiteFile::Settings(Arc::new(read_settings(source).unwrap()))
}

fn edits(lines: &[&str]) -> Vec<Edit> {
    lines.iter().map(|line| line.parse().unwrap()).collect()
}

fn site_with(conf: &str, rows: &[impl AsRef<str>]) -> Site {
    Site::assemble(&[dump_file(&dump(rows)), settings_file(conf)], &[]).unwrap()
}

fn site(rows: &[impl AsRef<str>]) -> Site {
    site_with(CONF, rows)
}

fn error_of(files: &[SiteFile]) -> String {
    Site::assemble(files, &[]).err().expect("the files are refused").to_string()
}

#[track_caller]
fn assert_says(sentences: &[String], words: &str) {
    assert!(
        sentences.iter().any(|sentence| sentence.contains(words)),
        "{words:?} is not in {sentences:#?}"
    );
}
