//! What `run` and `merge` may do to a folder.

use crate::Folder;

const STUDY: &str = "version = 1\nworkload.traces = ['log.swf']\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("s.toml", STUDY);
    folder
}

#[test]
fn another_file_of_the_same_name_is_replaced_only_by_force() {
    for name in ["results.csv", "summary.csv", "timings.csv", "report.html"] {
        for command in ["run s.toml --out .", "merge done --out ."] {
            let folder = folder();
            folder.text("run s.toml --out done");
            folder.write(name, "mine\n");
            folder.assert_refused(command, 1, "Gridloom did not write it");
            assert_eq!(folder.read(name), "mine\n");
            assert!(!folder.path("runs").exists());

            folder.text(&format!("{command} --force"));
            assert_ne!(folder.read(name), "mine\n");
            folder.text(command);
        }
    }
}

#[test]
fn a_job_array_replaces_only_its_own_files() {
    for name in ["scenario.toml", "array.sbatch", "results.csv"] {
        let folder = folder();
        folder.write(name, "mine\n");
        folder.assert_refused("run s.toml --out . --slurm 1", 1, "Gridloom did not write it");
        assert_eq!(folder.names().len(), 3);
    }
    let folder = folder();
    folder.text("run s.toml --out out --slurm 1");
    folder.text("run s.toml --out out --slurm 2 --repeats 2");
    assert!(folder.read("out/array.sbatch").contains("--array=1-2\n"));
}

#[test]
fn a_study_that_can_only_fail_claims_no_folder() {
    for (setting, cause) in [
        ("workload.load = nan", "load"),
        ("workload.load = -1", "load"),
        ("workload.resample = true", "Resampling needs"),
        ("workload.window.from = '9d'", "The window holds no job"),
        ("command = 'optimize'\noptimize.seconds = 1", "another result each time"),
    ] {
        let folder = folder();
        folder.write("wrong.toml", format!("{STUDY}{setting}\n"));
        folder.assert_refused("run wrong.toml --out out", 1, cause);
        folder.assert_refused("run wrong.toml --out out --slurm 1", 1, cause);
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn a_job_array_is_refused_in_the_folder_of_another_study() {
    let folder = folder();
    folder.text("run s.toml --out out");
    folder.assert_refused("run s.toml --seed 1 --out out --slurm 1", 1, "a different scenario");
    assert!(!folder.path("out/array.sbatch").exists());
}

#[test]
fn a_job_array_of_an_odd_size_gets_a_warning() {
    let folder = folder();
    let notes = |shards: u32| folder.notes(&format!("run s.toml --repeats 1001 --slurm {shards}"));
    assert_eq!(notes(1_000), "");
    assert!(notes(1_001).contains("more than 1,000 tasks"));
    assert!(notes(1_003).contains("2 shards would have nothing to do"));
}

#[test]
fn a_journal_of_a_newer_format_is_named_as_such() {
    let folder = folder();
    std::fs::create_dir(folder.path("runs")).unwrap();
    folder.write("runs/shard-1-of-1.jsonl", "{\"version\":2}\n");
    folder.assert_refused("merge .", 1, "a newer Gridloom");
}
