//! `tune`: its files, its journal, and what never changes its result.

use std::path::PathBuf;

use crate::Folder;

const TUNE: &str = "tune --generate lublin --count 600 --evaluations 150";

fn journal(folder: &Folder) -> PathBuf {
    std::fs::read_dir(folder.path("tuned/trials")).unwrap().next().unwrap().unwrap().path()
}

#[test]
fn threads_do_not_change_the_result() {
    let on = |threads| Folder::new().json(&format!("{TUNE} --threads {threads}"));
    assert_eq!(on(1), on(2));
}

#[test]
fn a_search_that_was_cut_off_resumes_to_the_same_result() {
    let folder = Folder::new();
    let whole = folder.json(TUNE);
    let path = journal(&folder);
    let written = std::fs::read_to_string(&path).unwrap();
    assert!(written.starts_with("{\"version\":1,"));
    let line_ends: Vec<usize> = written.match_indices('\n').map(|(place, _)| place).collect();
    // This keeps the heading, 90 trials, and the start of another.
    std::fs::write(&path, &written[..line_ends[90] + 20]).unwrap();

    assert!(folder.notes(TUNE).contains("Resuming: 90 trials done."));
    assert_eq!(std::fs::read_to_string(&path).unwrap().lines().count(), line_ends.len());
    assert_eq!(folder.json(TUNE), whole);
}

#[test]
fn a_longer_search_goes_on_and_another_starts_afresh() {
    let folder = Folder::new();
    folder.text(TUNE);
    assert!(folder.notes(&TUNE.replace("150", "200")).contains("Resuming"));
    assert!(!folder.notes(&format!("{TUNE} --seed 1")).contains("Resuming"));
}

#[test]
fn the_chosen_scenario_runs_and_a_saved_search_repeats() {
    let folder = Folder::new();
    let report = folder.json(&format!("{TUNE} --choose preset"));
    let choices = report["choices"].as_array().unwrap();
    let preset = choices.iter().rfind(|choice| choice["known_as"] != "").unwrap();
    let runs = &folder.json("simulate --scenario tuned/tuned.toml")["runs"];
    assert_eq!((&runs[0]["strategy"], &runs[1]["strategy"]), (&"EASY".into(), &preset["known_as"]));
    assert!(folder.read("tuned/report.html").contains("<svg"));

    folder.text(&format!("{TUNE} --save-scenario search.toml"));
    assert_eq!(folder.json("tune --scenario search.toml --out again"), report);
    folder.assert_refused("run search.toml", 2, "gridloom tune --scenario");
}

#[test]
fn a_folder_of_a_cluster_gives_lines_for_slurm_conf() {
    let recording = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/slurm/recordings/fairtree");
    let folder = Folder::new();
    let arguments = "tune --set bf_max_job_test=2 --vary bf_max_job_test=1,500";
    assert!(folder.command(arguments).arg(recording).output().unwrap().status.success());
    assert!(
        folder.read("tuned/tuned.conf").contains("\nSchedulerParameters=bf_max_job_test=500\n")
    );
    let replay = folder.json("cluster --scenario tuned/tuned.toml --repeats 2");
    assert_eq!(replay["cluster"]["what_ifs"][0]["name"], "bf_max_job_test=500");
}

#[test]
fn mistakes_name_the_cause_and_lose_nothing() {
    let folder = Folder::new();
    folder.assert_refused("tune log.swf", 1, "too short to tell");
    folder.assert_refused("tune log.swf --limit max_wait=2", 2, "max_wait<=1.5x");
    folder.assert_refused("tune log.swf --set bf_window=60", 2, "Add --cluster");
    folder.assert_refused("tune --example fair-share --first 200", 2, "from its own files");
    assert_eq!(folder.names(), ["log.swf"]);

    folder.write("tuned.toml", "mine");
    folder.assert_refused(&format!("{TUNE} --out ."), 1, "Gridloom did not write it");
    assert_eq!(folder.read("tuned.toml"), "mine");
    folder.assert_refused(&format!("{TUNE} --choose Z"), 2, "This search has Baseline, Winner");
}
