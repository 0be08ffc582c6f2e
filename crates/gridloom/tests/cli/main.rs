//! The built program, as a user's script meets it.

mod analyse;
mod charts;
mod claims;
mod closer_look;
mod cluster;
mod cluster_files;
mod energy;
mod errors;
mod federate;
mod figures;
mod for_papers;
mod inputs_survive;
mod lessons;
mod logs;
mod long_runs;
mod manual;
mod market;
mod optimize;
mod outputs;
mod policies;
mod real_files;
mod released;
mod simulate;
#[cfg(unix)]
mod special_files;
mod studies;
mod study_folders;
mod table_formats;
mod traces;
mod tune;
mod workflow;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

const LOG: &str = "; MaxProcs: 4
1 0 -1 10 3 -1 -1 3 10 -1 1 -1 -1 -1 -1 -1 -1 -1
2 0 -1 10 4 -1 -1 4 10 -1 1 -1 -1 -1 -1 -1 -1 -1
3 0 -1 6 1 -1 -1 1 5 -1 1 -1 -1 -1 -1 -1 -1 -1
4 1 -1 5 9 -1 -1 9 5 -1 1 -1 -1 -1 -1 -1 -1 -1
5 2 -1 5 -1 -1 -1 -1 5 -1 1 -1 -1 -1 -1 -1 -1 -1
";

/// The message of a report's first warning of this kind.
fn warning(report: &Value, kind: &str) -> Option<String> {
    let warnings = report["warnings"].as_array().unwrap();
    let found = warnings.iter().find(|warning| warning["kind"] == kind)?;
    found["message"].as_str().map(String::from)
}

/// A scratch folder that holds `log.swf`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("log.swf", LOG);
        folder
    }

    /// A folder that also holds these files of the readers' cases.
    fn with_cases(names: &[&str]) -> Self {
        let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../formats/tests/cases");
        let folder = Self::new();
        for name in names {
            std::fs::copy(cases.join(name), folder.path(name)).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridloom"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard error of a command that succeeds.
    fn notes(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{notes}");
        notes
    }

    /// The names in the folder, hidden ones too, in order.
    fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    fn assert_refused(&self, arguments: &str, code: i32, cause: &str) {
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause), "{arguments}: {message}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{arguments}");
    }
}
