//! The gathering script, run against commands that print a recording.

use std::fs;
use std::io::{Cursor, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

use gridloom_cluster::{Association, Cluster, Submission};
use gridloom_formats::slurm::read_dump;
use gridloom_slurm::{GATHER_SCRIPT, Site, SiteFile};
use tempfile::TempDir;

use crate::{build, configure_from, read, recording, text_of};

/// One script stands for all four commands. The files part their columns with tabs where `sacct` has a delimiter.
const MOCK: &str = r#"#!/bin/sh
cd "$(dirname "$0")"
case "$(basename "$0") $*" in
    sacct\ *SubmitLine) [ ! -e is-old ] || exit 1; mark=$(echo "$*" | sed 's/.*--delimiter=\(.\).*/\1/')
        tr '\t' "$mark" <sacct.txt ;;
    sacct\ *--duplicates*) tr '\t' '|' <sacct.txt ;;
    scontrol*config) cat config.txt ;;
    scontrol*nodes) cat nodes.txt ;;
    scontrol*partition) cat partitions.txt ;;
    scontrol*reservation) cat reservations.txt ;;
    sacctmgr*reservation*) cat past.txt ;;
    sacctmgr*assoc*) cat assoc.txt ;;
    sacctmgr*qos) cat qos.txt ;;
    sshare*) cat sshare.txt ;;
    *) exit 1 ;;
esac
"#;
/// Slurm 22.05 printed this after the reservation was over, but for the name.
const PAST_RESERVATIONS: &str = "Name|TimeStart|TimeEnd|NodeName|Flags
secretmaint|2026-01-05T01:00:00|2026-01-05T01:15:00|g[1-3],n[1-5]|MAINT,SPEC_NODES,ALL_NODES
";
const SETTINGS: &str =
    "config.txt nodes.txt partitions.txt reservations.txt assoc.txt qos.txt sshare.txt";

/// A site whose users, accounts and jobs have names that are easy to look for.
struct LoginNode {
    commands: TempDir,
    output: TempDir,
}

impl LoginNode {
    fn new() -> Self {
        let site = Self { commands: TempDir::new().unwrap(), output: TempDir::new().unwrap() };
        let folder = recording("everything");
        for name in SETTINGS.split(' ') {
            site.write(name, &with_secret_names(&text_of(&folder, name)));
        }
        let mut dump = String::new();
        let packed = fs::File::open(folder.join("sacct.txt.gz")).unwrap();
        flate2::read::GzDecoder::new(packed).read_to_string(&mut dump).unwrap();
        site.write("sacct.txt", &with_secret_names(&dump).replace('|', "\t"));
        site.write("past.txt", PAST_RESERVATIONS);
        site.write("gather.sh", GATHER_SCRIPT);
        for command in ["sacct", "scontrol", "sacctmgr", "sshare"] {
            site.write(command, MOCK);
            fs::set_permissions(site.commands().join(command), PermissionsExt::from_mode(0o755))
                .unwrap();
        }
        site
    }

    fn commands(&self) -> &Path {
        self.commands.path()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.commands().join(name), text).unwrap();
    }

    fn replace(&self, name: &str, old: &str, new: &str) {
        let text = text_of(self.commands(), name);
        assert!(text.contains(old), "{old}");
        self.write(name, &text.replace(old, new));
    }

    fn gather(&self, arguments: &[&str]) -> Output {
        let path = format!("{}:{}", self.commands().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.arg(self.commands().join("gather.sh")).args(arguments);
        shell.env("PATH", path).current_dir(self.output.path()).output().unwrap()
    }

    fn gathered(&self, name: &str) -> String {
        text_of(self.output.path(), name)
    }
}

/// Turns `u1`, `a1`, `j1` and `maint` into `secretu1` and so on.
fn with_secret_names(text: &str) -> String {
    let rename = |piece: &str| {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        let is_name =
            word.strip_prefix(['u', 'a', 'j']).is_some_and(|rest| rest.parse::<u32>().is_ok());
        if is_name || word == "maint" { format!("secret{piece}") } else { piece.into() }
    };
    text.split_inclusive(|c: char| !c.is_alphanumeric()).map(rename).collect()
}

/// The associations are in order of name, so they are given apart, in an order that no name decides.
fn without_names(mut cluster: Cluster) -> (Cluster, Vec<String>) {
    let all = std::mem::take(&mut cluster.associations);
    let describe = |one: &Association| {
        let parents_shares = one.parent.map(|parent| all[parent].shares);
        format!("{:?}", (one.user.is_some(), one.shares, one.group, one.max_jobs, parents_shares))
    };
    let mut associations: Vec<String> = all.iter().map(describe).collect();
    associations.sort();
    cluster.reservations.iter_mut().for_each(|reservation| reservation.name.clear());
    (cluster, associations)
}

#[test]
fn the_gathered_files_hold_all_that_the_commands_print() {
    let site = LoginNode::new();
    assert!(site.gather(&[]).status.success());
    let gathered = build(&configure_from(site.output.path(), "settings.txt"));
    assert_eq!(gathered, build(&configure_from(site.commands(), SETTINGS)));
    assert_eq!(
        site.gathered("sacct.txt"),
        text_of(site.commands(), "sacct.txt").replace('\t', "|")
    );
}

#[test]
fn a_reservation_that_is_over_is_gathered_from_the_database() {
    let site = LoginNode::new();
    let expected = build(&configure_from(site.commands(), SETTINGS)).cluster.reservations;
    site.write("reservations.txt", "No reservations in the system\n");
    assert!(site.gather(&[]).status.success());
    assert_eq!(
        build(&configure_from(site.output.path(), "settings.txt")).cluster.reservations,
        expected
    );
}

#[test]
fn with_names_replaced_the_cluster_is_the_same_and_no_name_is_left() {
    let site = LoginNode::new();
    site.replace(
        "nodes.txt",
        "   CapWatts",
        "   Reason=secretu1 broke it [secretu2@2026-01-01]\n   CapWatts",
    );
    site.replace("nodes.txt", "Owner=N/A", "Owner=secretu1(1001)");
    site.replace("partitions.txt", "AllowAccounts=ALL", "AllowAccounts=secreta1");
    site.replace("reservations.txt", "Users=root", "Users=secretu1");
    site.replace(
        "config.txt",
        "Prolog                  = (null)",
        "Prolog = /home/secretu1/prolog",
    );
    site.replace("config.txt", "socket=LAB", "socket=/secret");
    assert!(site.gather(&["-n", "7"]).status.success());

    for name in ["sacct.txt", "settings.txt"] {
        assert!(!site.gathered(name).contains("secret"), "{}", site.gathered(name));
    }
    let hidden = build(&configure_from(site.output.path(), "settings.txt"));
    let plain = build(&configure_from(site.commands(), SETTINGS));
    assert_eq!(hidden.not_modelled.len(), 1);
    assert_eq!(plain.not_modelled.len(), 1);

    // Each job's user must be the same person in both files, which the user's usage in sshare tells.
    let usage_of_each_job = |dump: &str, mark: char, built: &gridloom_slurm::Built| {
        let usage_of = |row: &str| {
            let cells: Vec<&str> = row.split(mark).collect();
            built.reported_usage[crate::association(built, cells[4], Some(cells[3]))].unwrap()
        };
        dump.lines().skip(1).map(usage_of).collect::<Vec<f64>>()
    };
    let expected = usage_of_each_job(&text_of(site.commands(), "sacct.txt"), '\t', &plain);
    assert_eq!(usage_of_each_job(&site.gathered("sacct.txt"), '|', &hidden), expected);
    assert_eq!(without_names(hidden.cluster), without_names(plain.cluster));
}

#[test]
fn with_names_replaced_the_jobs_ask_for_the_same() {
    let jobs = |arguments: &[&str]| {
        let site = LoginNode::new();
        assert!(site.gather(arguments).status.success());
        let dump = read_dump("sacct.txt", Cursor::new(site.gathered("sacct.txt"))).unwrap();
        let settings = read("settings.txt", site.gathered("settings.txt")).unwrap();
        let files = [SiteFile::Dump(dump.into()), SiteFile::Settings(settings.into())];
        let assembled = Site::assemble(&files, &[]).unwrap();
        // The associations are in order of name, so their positions differ.
        assembled
            .jobs
            .iter()
            .map(|job| Submission { association: 0, ..job.clone() })
            .collect::<Vec<_>>()
    };
    let plain = jobs(&[]);
    assert!(plain.iter().any(|job| !job.dependencies.list.is_empty()));
    assert_eq!(jobs(&["-n"]), plain);
}

#[test]
fn a_submit_line_keeps_only_what_scheduling_needs() {
    let cases = [
        (
            "/opt/secret/sbatch -J secret -A secret --mail-user=secret@x.org -t 30 -N2 /home/secret/a.sh -p secret",
            "sbatch -t 30 -N2 script",
        ),
        (
            "sbatch --output /secret/%j --depend=afterok:7 --array 1-9%2 --exclusive --wrap=echo -q secret\n9 secret",
            "sbatch --depend=afterok:7 --array 1-9%2 --exclusive --wrap=script",
        ),
        (
            "srun --wait --pty -C intel|amd -w /secret/hosts --gres=gres/gpu:2 --mem 4G --comment=secret bash",
            "srun -C intel|amd --gres=gres/gpu:2 --mem 4G script",
        ),
        ("/home/secret/portal --user secret", ""),
    ];
    let site = LoginNode::new();
    let mut dump = String::from("JobID\tJobName\tState\tSubmitLine\n");
    let mut expected = String::from("JobID|JobName|State|SubmitLine\n");
    for (line, kept) in cases {
        dump += &format!("1\tsecret|name\tCANCELLED by 1001\t{line}\n");
        expected += &format!("1|job1|CANCELLED|{kept}\n");
    }
    site.write("sacct.txt", &dump);
    assert!(site.gather(&["-n"]).status.success());
    assert_eq!(site.gathered("sacct.txt"), expected);
}

#[test]
fn it_goes_on_with_an_old_sacct_and_without_sshare() {
    let site = LoginNode::new();
    site.write("is-old", "");
    fs::remove_file(site.commands().join("sshare.txt")).unwrap();
    let output = site.gather(&[]);
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("Going on without: sshare"));
    assert!(site.gathered("sacct.txt").starts_with("JobID|"));
    assert!(configure_from(site.output.path(), "settings.txt").has_associations());
}

#[test]
fn it_refuses_wrong_arguments_and_overwrites_nothing() {
    let site = LoginNode::new();
    for arguments in [&["week"][..], &["7", "-n"]] {
        assert_eq!(site.gather(arguments).status.code(), Some(2));
    }
    fs::write(site.output.path().join("sacct.txt"), "mine").unwrap();
    assert_eq!(site.gather(&[]).status.code(), Some(1));
    assert_eq!(site.gathered("sacct.txt"), "mine");
}
