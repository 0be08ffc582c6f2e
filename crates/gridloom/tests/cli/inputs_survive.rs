//! Every output flag of every command, against every kind of input.
//!
//! The commands and their output flags are read from `--help`, so a new one is tried without an edit here.

use std::fs;

use crate::cluster::{CONF, DUMP};
use crate::{Folder, LOG};

const WORKFLOW: &str = r#"{"tasks": [{"id": "a", "work": 1}], "edges": []}"#;
const PLATFORM: &str = r#"{"nodes": [{"speed": 1}, {"speed": 2}, {"speed": 3}]}"#;
const TASKS: &str = "length\n100\n";
const RESOURCES: &str = "name,pes,mips,price\nA,2,300,1\n";
const GENERATED: &str = "version = 1\nworkload.generator.lublin.jobs = 9\n";
const NAMED_LOGS: &str = "version = 1
workload.generator.lublin.jobs = 9
study.sweeps = [{ set = { logs = ['INPUT'] } }]";

/// One way for a command to read a file. `INPUT` stands for that file's name.
struct Reading {
    arguments: &'static str,
    content: &'static str,
    /// The text of `other.toml`.
    scenario: &'static str,
}

fn readings(command: &str) -> Vec<Reading> {
    let direct = |arguments, content| Reading { arguments, content, scenario: "" };
    let named =
        |scenario, content| Reading { arguments: "--scenario other.toml", content, scenario };
    let trace_scenario = "version = 1\nworkload.traces = ['INPUT']";
    match command {
        "analyse" | "simulate" | "optimize" | "calibrate" | "federate" | "convert" | "tune" => {
            vec![
                direct("INPUT", LOG),
                direct("log.swf INPUT", LOG),
                direct("--scenario INPUT", GENERATED),
                named(trace_scenario, LOG),
            ]
        }
        "workflow" | "tradeoff" => vec![
            direct("INPUT", WORKFLOW),
            direct("--tasks 3 --platform INPUT", PLATFORM),
            direct("--scenario INPUT", "version = 1\ncommand = 'workflow'"),
            named("version = 1\ncommand = 'workflow'\nworkflow.file = 'INPUT'", WORKFLOW),
        ],
        "market" | "heatmap" => vec![
            direct("INPUT", TASKS),
            direct("--tasks 3 --resources INPUT", RESOURCES),
            direct("--scenario INPUT", "version = 1\ncommand = 'market'"),
            named("version = 1\ncommand = 'market'\nmarket.file = 'INPUT'", TASKS),
        ],
        "cluster" => vec![
            direct("INPUT", DUMP),
            Reading { arguments: "other.toml INPUT", content: CONF, scenario: DUMP },
            Reading {
                arguments: "other.toml",
                content: CONF,
                scenario: "ClusterName=lab\nInclude INPUT\n",
            },
            direct("--scenario INPUT", "version = 1\ncommand = 'cluster'"),
            named("version = 1\ncommand = 'cluster'\ncluster.files = ['INPUT']", DUMP),
        ],
        "run" => vec![
            direct("INPUT", GENERATED),
            Reading { arguments: "other.toml", content: LOG, scenario: trace_scenario },
            Reading { arguments: "other.toml --logs .", content: LOG, scenario: NAMED_LOGS },
        ],
        _ => panic!("{command} has an output flag, so list its kinds of input here"),
    }
}

fn commands() -> Vec<String> {
    let help = Folder::new().text("--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = listed.filter_map(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(String::from).collect()
}

/// The flags that name one output file, such as `--jobs`.
fn output_flags(command: &str) -> Vec<String> {
    let help = Folder::new().text(&format!("{command} --help"));
    let words: Vec<&str> = help.split_whitespace().collect();
    let pairs = words.windows(2).filter(|pair| pair[1].starts_with("<OUT."));
    pairs.map(|pair| pair[0].to_owned()).collect()
}

/// Runs a command whose output would land on the input called `name`, which `hard` and `soft` link to.
fn assert_survives(command: &str, reading: &Reading, name: &str, output: &str) {
    let folder = Folder::new();
    folder.write(name, reading.content);
    folder.write("other.toml", reading.scenario.replace("INPUT", name));
    fs::hard_link(folder.path(name), folder.path("hard")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(name, folder.path("soft")).unwrap();
    let before = folder.names();

    let line = format!("{command} {} {output}", reading.arguments.replace("INPUT", name));
    folder.assert_refused(&line, 1, "it is the input");
    assert_eq!(folder.read(name), reading.content, "{line}");
    assert_eq!(folder.names(), before, "{line}");
}

fn other_names() -> Vec<&'static str> {
    let mut names = vec!["input", "./input", "hard"];
    if cfg!(unix) {
        names.push("soft");
    }
    names
}

#[test]
fn no_output_flag_replaces_an_input() {
    let mut flags_tried = 0;
    for command in commands() {
        for flag in output_flags(&command) {
            flags_tried += 1;
            for reading in readings(&command) {
                // A calibration always has a plot for each metric, whose names the next test tries.
                if (command.as_str(), flag.as_str()) == ("calibrate", "--plot") {
                    continue;
                }
                for name in other_names() {
                    assert_survives(&command, &reading, "input", &format!("{flag} {name}"));
                }
            }
        }
    }
    assert!(flags_tried >= 32, "only {flags_tried} output flags were found in the help");
}

#[test]
fn no_name_made_for_one_of_several_runs_replaces_an_input() {
    for (command, several, name, flags) in [
        ("simulate", "--strategy FCFS,EASY", "j.EASY.x", "--jobs --gantt"),
        ("simulate", "--what-if policy=SJF", "j.policy=SJF.x", "--jobs --gantt"),
        ("federate", "--forward job-random,none", "j.none.x", "--jobs --gantt --graph"),
        ("federate", "--central Min_LB-FCFS", "j.Min_LB-FCFS.x", "--jobs --gantt"),
        ("cluster", "--what-if load=2", "j.what-if-1.x", "--jobs --gantt"),
        ("workflow", "--strategy cpop,heft", "j.heft.x", "--gantt"),
        ("market", "--strategy time,cost", "j.cost.x", "--jobs --gantt"),
        ("calibrate", "--repeats 2", "j.mean_turnaround.x", "--plot"),
    ] {
        for flag in flags.split(' ') {
            for reading in readings(command) {
                assert_survives(command, &reading, name, &format!("{several} {flag} j.x"));
            }
        }
    }
}

#[test]
fn convert_replaces_no_input_even_by_force() {
    for reading in readings("convert") {
        for name in other_names() {
            assert_survives("convert", &reading, "input", &format!("{name} --format swf --force"));
        }
    }
}

#[test]
fn no_file_of_a_study_replaces_an_input_even_by_force() {
    for reading in readings("run") {
        for name in ["results.csv", "summary.csv", "timings.csv", "report.html"] {
            assert_survives("run", &reading, name, "--out . --force");
        }
        for name in ["scenario.toml", "array.sbatch"] {
            assert_survives("run", &reading, name, "--out . --slurm 1 --force");
        }
    }
}
