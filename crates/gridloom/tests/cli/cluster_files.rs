//! How `gridloom cluster` finds a site's files.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::cluster::{CONF, DUMP, site};

#[test]
fn a_folder_gives_what_its_slurm_files_give() {
    let folder = site();
    folder.write("gres.conf", "");
    folder.write("sacct-old.txt", DUMP.replace("|ann|", "|old|"));
    folder.write("slurm.conf.bak", CONF.replace("CPUs=4", "CPUs=2"));
    let named = folder.json("cluster slurm.conf sacct.txt");
    assert_eq!(folder.json("cluster .")["cluster"], named["cluster"]);
    let notes = folder.notes("cluster .");
    assert!(notes.contains("Passing over log.swf: not Slurm's"), "{notes}");
    assert!(
        notes.contains("Passing over sacct-old.txt: the jobs are those of sacct.txt"),
        "{notes}"
    );
}

#[test]
fn a_recording_runs_from_its_folder() {
    let recording =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/slurm/recordings/everything");
    let output = site().command("cluster --repeats 1 --json").arg(recording).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["workload"]["counts"]["usable"], 360);
    assert_eq!(report["cluster"]["hardware"], json!({"nodes": 8, "cpus": 256, "gpus": 12}));
}

#[test]
fn an_included_file_is_found_beside_the_one_that_names_it() {
    let node_line = "NodeName=n1 CPUs=4 RealMemory=8000";
    for (included, file) in [
        ("/etc/slurm/nodes.conf", "nodes.conf"),
        ("/etc/slurm/conf.d/*.conf", "conf.d/nodes.conf"),
        ("%c.conf", "lab.conf"),
    ] {
        let folder = site();
        folder.write("slurm.conf", CONF.replace(node_line, &format!("Include {included}")));
        folder.assert_refused("cluster sacct.txt slurm.conf", 1, "slurm.conf: line 5");
        fs::create_dir(folder.path("conf.d")).unwrap();
        folder.write(file, node_line.replace("CPUs=4", "CPUs=6"));
        let report = folder.json("cluster sacct.txt slurm.conf");
        assert_eq!(report["cluster"]["hardware"]["cpus"], 6, "{included}");
    }
}

#[test]
fn a_dump_alone_runs_on_guesses_that_their_edits_correct() {
    let folder = site();
    let text = folder.text("cluster sacct.txt");
    assert!(text.contains("Guessed, as no file says"), "{text}");
    let edit = text.lines().find(|line| line.contains("NodeName=n1")).unwrap();
    let edit = edit.trim().strip_prefix("--set '").unwrap().trim_end_matches('\'');
    let mut command = folder.command("cluster sacct.txt --json --set");
    let output = command.arg(edit.replace("CPUs=4", "CPUs=8")).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["cluster"]["hardware"]["cpus"], 8);
}

#[test]
fn a_setting_that_is_not_modelled_is_named() {
    let folder = site();
    folder.write("slurm.conf", format!("{CONF}TopologyPlugin=topology/tree\n"));
    let notes = folder.notes("cluster sacct.txt slurm.conf");
    assert!(notes.contains("not modelled") && notes.contains("TopologyPlugin"), "{notes}");
}

#[test]
fn wrong_files_are_named() {
    let folder = site();
    fs::create_dir(folder.path("empty")).unwrap();
    folder.write("wrong.conf", CONF.replace("CPUs=4", "CPUs=four"));
    folder.write("saved.toml", "version = 1\n");
    for (files, cause) in [
        ("slurm.conf", "sacct"),
        ("log.swf", "log.swf"),
        ("saved.toml", "--scenario"),
        ("absent.txt", "cannot open absent.txt"),
        ("empty", "holds no file of a Slurm cluster"),
        ("sacct.txt wrong.conf", "wrong.conf: line 5"),
    ] {
        folder.assert_refused(&format!("cluster {files}"), 1, cause);
    }
    folder.assert_refused("simulate slurm.conf", 1, "gridloom cluster");
}

#[test]
fn the_script_is_printed_as_a_shell_can_run_it() {
    let script = site().text("cluster --script");
    assert!(script.starts_with("#!/bin/sh\n") && script.contains("sacct.txt"), "{script}");
    assert!(!script.contains("\\u00"), "a control character was spelt out");
}
