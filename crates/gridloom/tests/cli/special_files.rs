//! Links, pipes, devices, permissions and signals, as Unix has them.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::Folder;

fn jobs_table(folder: &Folder) -> String {
    folder.text("simulate log.swf --jobs -")
}

#[test]
fn a_symbolic_link_is_written_through() {
    let folder = Folder::new();
    folder.write("old", "old");
    for target in ["old", "new"] {
        let link = format!("to-{target}");
        symlink(target, folder.path(&link)).unwrap();
        folder.text(&format!("simulate log.swf --jobs {link}"));
        assert!(folder.path(&link).is_symlink());
        assert_eq!(folder.read(target), jobs_table(&folder));
    }
    folder.assert_refused("simulate log.swf --jobs to-new --gantt new", 1, "another output");
    symlink("loop", folder.path("loop")).unwrap();
    folder.assert_refused("simulate log.swf --jobs loop", 1, "form a loop");
}

#[test]
fn a_pipe_is_written_through() {
    let folder = Folder::new();
    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    folder.text("simulate log.swf --jobs pipe");
    assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), jobs_table(&folder));
}

#[test]
fn a_file_that_the_shell_opened_is_appended_to() {
    let folder = Folder::new();
    for name in ["/dev/stdout", "all"] {
        folder.write("all", "earlier\n");
        let opened = File::options().append(true).open(folder.path("all")).unwrap();
        let mut command = folder.command(&format!("simulate log.swf --jobs {name}"));
        assert!(command.stdout(opened).output().unwrap().status.success());
        assert_eq!(folder.read("all"), format!("earlier\n{}", jobs_table(&folder)));
    }
}

#[test]
fn a_replaced_file_keeps_its_mode() {
    let folder = Folder::new();
    for mode in [0o600, 0o664] {
        folder.write("jobs.csv", "old");
        fs::set_permissions(folder.path("jobs.csv"), Permissions::from_mode(mode)).unwrap();
        folder.text("simulate log.swf --jobs jobs.csv");
        let kept = fs::metadata(folder.path("jobs.csv")).unwrap().permissions().mode();
        assert_eq!(kept & 0o777, mode);
        assert_eq!(folder.read("jobs.csv"), jobs_table(&folder));
    }
}

fn closed_pipe() -> Stdio {
    let (_, writer) = std::io::pipe().unwrap();
    writer.into()
}

#[test]
fn closed_streams_lose_no_file() {
    for (command, file) in [
        ("simulate log.swf --strategy EASY,FCFS --jobs j.csv", "j.FCFS.csv"),
        ("simulate log.swf --jobs - --gantt g.svg", "g.svg"),
        ("optimize log.swf --evaluations 5 --gantt g.svg", "g.svg"),
        ("workflow --tasks 3 --strategy heft --graph g.svg", "g.svg"),
        ("convert log.swf j.csv", "j.csv"),
        ("run yu --repeats 1 --out .", "report.html"),
    ] {
        let folder = Folder::new();
        let status = folder.command(command).stdout(closed_pipe()).stderr(closed_pipe()).status();
        assert!(status.unwrap().success(), "{command}");
        assert!(folder.path(file).is_file(), "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_error_changes_no_outcome() {
    let folder = Folder::new();
    let full = || File::options().write(true).open("/dev/full").unwrap();
    for (command, code) in [("simulate log.swf --jobs j.csv", 0), ("simulate absent.swf", 1)] {
        assert_eq!(
            folder.command(command).stderr(full()).output().unwrap().status.code(),
            Some(code)
        );
    }
    assert_eq!(folder.read("j.csv"), jobs_table(&folder));
    let output = folder.command("simulate log.swf").stdout(full()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_signal_leaves_no_partial_file() {
    for (signal, number) in [("-INT", 2), ("-TERM", 15)] {
        let folder = Folder::new();
        folder.write("out.csv", "old");
        let mut command =
            folder.command("convert --generate simple --count 1000000 out.csv --force");
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while folder.names().len() == 2 {
            assert!(child.try_wait().unwrap().is_none(), "it ended before a partial file was seen");
            std::thread::yield_now();
        }
        Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(folder.names(), ["log.swf", "out.csv"]);
        assert_eq!(folder.read("out.csv"), "old");
    }
}
