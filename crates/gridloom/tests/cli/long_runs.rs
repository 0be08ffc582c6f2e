//! What the program does about a run that would take minutes.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::Folder;

#[test]
fn a_long_run_says_so_into_a_pipe_and_names_the_cheaper_ways() {
    let folder = Folder::new();
    let arguments =
        "simulate --generate lublin --count 50000 --arrival-rate 9 --strategy Conservative";
    let mut child = folder.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    let note = first_line.unwrap().unwrap();
    for words in ["This is a long run", "--first N", "fewer reservations"] {
        assert!(note.contains(words), "{note}");
    }
}

#[test]
fn outages_that_would_restart_jobs_without_end_are_refused() {
    let folder = Folder::new();
    folder.write("days.csv", format!("submit,runtime,procs\n{}", "0,1d,1\n".repeat(1_000)));
    let failing = "days.csv --sites 100 --mtbf 1min --mttr 0 --retries 10000";
    for command in ["simulate", "federate"] {
        folder.assert_refused(&format!("{command} {failing}"), 1, "allow fewer retries");
    }
    // With checkpoints, the same failures let the jobs end.
    let report = folder.json(&format!("simulate {failing} --first 10 --checkpoint-interval 30s"));
    assert_eq!(report["runs"][0]["counts"]["completed"], 10);
}
