//! Holds today's results to those of a release, so that no upgrade changes a seeded result unnoticed.
//!
//! A later release may add JSON keys, CSV columns, metrics, histograms and warnings, and may change nothing else.
//! The stored files are never edited: when a stored value was wrong, list it in `CORRECTED`, and test the right
//! value in the module of its feature.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Folder;

/// Each entry is the start of a place that a failing test prints, such as `grid/stdout.json/runs/0/metrics`.
/// A comment above it says what was wrong.
const CORRECTED: &[&str] = &[];

fn release() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/0c2a3d8")
}

/// The text of each file in a folder of the release, by the file's name.
fn stored_files(folder: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(release().join(folder)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            let name = path.file_name().unwrap().display().to_string();
            files.insert(name, fs::read_to_string(path).unwrap());
        }
    }
    files
}

fn folder_with_inputs() -> Folder {
    let folder = Folder::new();
    for (name, text) in stored_files("inputs") {
        folder.write(&name, text);
    }
    folder
}

/// A CSV file becomes a list of rows by column name, so that it can be compared as JSON is.
fn parse(name: &str, text: &str) -> Value {
    if name.ends_with(".json") {
        return serde_json::from_str(text).unwrap();
    }
    if !name.ends_with(".csv") {
        return text.into();
    }
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let headings: Vec<String> = reader.headers().unwrap().iter().map(String::from).collect();
    let columns: BTreeMap<&String, usize> = headings.iter().zip(0..).collect();
    let rows: Vec<BTreeMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    serde_json::json!({ "columns": columns, "rows": rows })
}

fn find_differences(place: &str, released: &Value, today: &Value, found: &mut Vec<String>) {
    let is_corrected = CORRECTED.iter().any(|corrected| place.starts_with(corrected));
    // The version is meant to change, and warnings are advice that has its own tests.
    if is_corrected || place.ends_with("/gridloom") || place.ends_with("/warnings") {
        return;
    }
    // A histogram has a key of its own, so a new one after the others is like a new key.
    let may_grow = place.ends_with("/histograms");
    let is_comparable = |was: usize, is: usize| is == was || (may_grow && is > was);
    match (released, today) {
        (Value::Object(keys), Value::Object(others)) => {
            for (key, value) in keys {
                match others.get(key) {
                    Some(other) => find_differences(&format!("{place}/{key}"), value, other, found),
                    None => found.push(format!("{place}/{key} is gone")),
                }
            }
        }
        (Value::Array(items), Value::Array(others)) if is_comparable(items.len(), others.len()) => {
            for (index, (item, other)) in items.iter().zip(others).enumerate() {
                find_differences(&format!("{place}/{index}"), item, other, found);
            }
        }
        _ if released == today => {}
        _ => found.push(format!("{place} was {released}, and is {today}")),
    }
}

/// A summary has rows for each metric, where other tables have a column.
fn drop_new_metrics(released: &Value, today: &mut Value) {
    let released_rows = released["rows"].as_array().unwrap();
    let was_released = |row: &Value| released_rows.iter().any(|old| old["metric"] == row["metric"]);
    today["rows"].as_array_mut().unwrap().retain(was_released);
}

/// How the files in `folder` differ from those of the same names in a folder of the release.
fn differences(name: &str, stored: &str, folder: &Folder) -> Vec<String> {
    let files = stored_files(stored);
    assert!(!files.is_empty(), "{stored} holds no files");
    let mut found = Vec::new();
    for (file, text) in files {
        let released = parse(&file, &text);
        let mut today = parse(&file, &folder.read(&file));
        if file == "summary.csv" {
            drop_new_metrics(&released, &mut today);
        }
        find_differences(&format!("{name}/{file}"), &released, &today, &mut found);
    }
    found
}

fn folder_with_journal() -> Folder {
    let folder = folder_with_inputs();
    fs::create_dir(folder.path("runs")).unwrap();
    for (name, text) in stored_files("journal/runs") {
        folder.write(&format!("runs/{name}"), text);
    }
    folder
}

#[test]
fn every_model_gives_its_released_results() {
    let mut found = Vec::new();
    for line in fs::read_to_string(release().join("cases.txt")).unwrap().lines() {
        let (name, command) = line.split_once(": ").unwrap();
        let folder = folder_with_inputs();
        folder.write("stdout.json", folder.text(command));
        found.extend(differences(name, &format!("outputs/{name}"), &folder));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_study_gives_its_released_tables() {
    let folder = folder_with_inputs();
    folder.text("run study.toml --out .");
    assert_eq!(differences("study", "journal", &folder), [""; 0]);
}

#[test]
fn a_released_journal_merges_without_its_inputs() {
    let folder = folder_with_journal();
    fs::remove_file(folder.path("log.swf")).unwrap();
    folder.text("merge .");
    assert_eq!(differences("study", "journal", &folder), [""; 0]);
}

#[test]
fn a_released_journal_does_not_resume_but_keeps_its_version_when_merged() {
    let folder = folder_with_journal();
    folder.assert_refused("run study.toml --out .", 1, "`gridloom merge` opens");
    assert_eq!(folder.json("merge .")["gridloom"], "0.1.0");
    assert_eq!(differences("study", "journal", &folder), [""; 0]);
}

#[test]
fn a_released_journal_replaces_the_tables_that_its_release_wrote() {
    let folder = folder_with_journal();
    for (name, text) in stored_files("journal") {
        folder.write(&name, text);
    }
    folder.text("merge .");
    assert!(folder.path("report.html").is_file());
}

#[test]
fn another_seed_is_told_from_the_released_results() {
    let folder = folder_with_inputs();
    folder.write("stdout.json", folder.text("simulate --scenario grid.toml --json --seed 12"));
    let found = differences("grid", "outputs/grid", &folder);
    assert!(found.iter().any(|line| line.starts_with("grid/stdout.json/runs/0/metrics/mean_wait")));
}
