//! Where outputs go, and what reaches the terminal.

use crate::{Folder, LOG};

#[test]
fn convert_replaces_only_what_it_wrote() {
    let folder = Folder::new();
    let batsim = "{\n  \"nb_res\": 4,\n  \"jobs\": [\n    {\"id\": 1, \"profile\": \"short\"}\n";
    for (name, content) in [("z.swf", LOG), ("z.csv", "submit,runtime,procs\n"), ("z.json", batsim)]
    {
        folder.write(name, content);
        let command = format!("convert log.swf {name}");
        folder.assert_refused(&command, 1, "Gridloom did not write it");
        assert_eq!(folder.read(name), content);

        folder.text(&format!("{command} --force"));
        let converted = folder.read(name);
        assert_ne!(converted, content);
        folder.text(&format!("{command} --first 1"));
        folder.text(&command);
        assert_eq!(folder.read(name), converted);
    }
}

#[test]
fn two_outputs_never_share_a_name() {
    let folder = Folder::new();
    for command in [
        "simulate log.swf --jobs x --gantt ./x",
        "simulate log.swf --gantt x --save-scenario x",
        "simulate log.swf --strategy EASY,FCFS --jobs x.csv --save-scenario x.FCFS.csv",
        "simulate log.swf --jobs - --gantt -",
        "market --tasks 3 --gantt x --plot x",
        "workflow --tasks 3 --gantt x --graph x",
    ] {
        folder.assert_refused(command, 1, "another output of this command goes there");
    }
    assert_eq!(folder.names(), ["log.swf"]);
}

#[test]
fn a_dash_is_standard_output_and_holds_nothing_else() {
    let folder = Folder::new();
    for command in [
        "simulate log.swf --jobs",
        "simulate log.swf --gantt",
        "market --tasks 3 --plot",
        "convert log.swf --format csv",
        "run yu --save-scenario",
    ] {
        folder.text(&format!("{command} file"));
        assert_eq!(folder.text(&format!("{command} -")), folder.read("file"), "{command}");
        std::fs::remove_file(folder.path("file")).unwrap();
    }
    assert!(folder.notes("simulate log.swf --jobs -").contains("Makespan"));
    folder.assert_refused("simulate log.swf --jobs - --json", 2, "cannot share standard output");
    folder.assert_refused("simulate log.swf --jobs - --strategy EASY,FCFS", 1, "can take one file");
    folder.assert_refused("run yu --out -", 2, "names a folder");
    assert_eq!(folder.names(), ["log.swf"]);
}

#[test]
fn a_folder_or_a_read_only_file_is_refused() {
    let folder = Folder::new();
    folder.write("kept", "kept");
    let mut access = std::fs::metadata(folder.path("kept")).unwrap().permissions();
    access.set_readonly(true);
    std::fs::set_permissions(folder.path("kept"), access).unwrap();
    folder.assert_refused("simulate log.swf --jobs kept", 1, "it is read-only");
    folder.assert_refused("simulate log.swf --jobs .", 1, "it is a folder");
    assert_eq!(folder.read("kept"), "kept");
}

#[test]
fn escape_codes_in_names_do_not_reach_the_terminal() {
    let folder = Folder::new();
    let user = "\u{1b}[2Jann\u{9b}";
    folder.write("t.csv", format!("id,submit,runtime,procs,user\n\u{1b}]0;a,0,5,1,{user}\n"));
    for command in [
        "simulate t.csv --by user",
        "simulate t.csv --by user --json",
        "simulate t.csv --events 3",
        "simulate log.swf --sites \u{1b}[31m=4 --per-site",
        "simulate absent\u{1b}[2J",
        "simulate --strategy \u{9b}2J",
    ] {
        let output = folder.run(command);
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(shown.contains("\\u001b") || shown.contains("\\u009b"), "{command}: {shown}");
        assert!(!shown.contains(['\u{1b}', '\u{9b}']), "{command}");
    }
    assert_eq!(folder.json("simulate t.csv --by user")["runs"][0]["groups"][0]["name"], user);
}

#[test]
fn own_resources_meet_the_defaults_in_the_help() {
    let folder = Folder::new();
    folder.write("r.csv", "name,pes,mips,price\nA,2,300,1\n");
    let runs = &folder.json("market --resources r.csv")["runs"];
    assert_eq!(*runs, folder.json("market --resources r.csv --deadline 600 --budget 9000")["runs"]);
    // A task takes 33 to 37 s, so each of the two processors ends 16 to 18 in 600 s, and 2 or 3 in 100 s.
    assert!((32..=36).contains(&runs[0]["completed"].as_u64().unwrap()));
    assert_eq!(folder.json("heatmap --resources r.csv")["scenario"]["market"].get("budgets"), None);
}

#[test]
fn an_example_that_stands_in_says_so() {
    let folder = Folder::new();
    assert!(folder.notes("market --budget 5000").contains("the example testbed"));
    assert!(!folder.notes("market --tasks 5").contains("example"));
}

#[test]
fn no_backfill_adds_no_run_of_its_own() {
    let folder = Folder::new();
    folder.assert_refused("simulate log.swf --no-backfill", 2, "use --strategy FCFS");
    folder.assert_refused("simulate log.swf --strategy EASY --no-backfill", 2, "needs --order");
    let report = folder.json("simulate log.swf --strategy Formula --no-backfill");
    assert_eq!(report["runs"].as_array().unwrap().len(), 1);
    assert_eq!(report["scenario"]["formulas"]["backfill"], false);
}
