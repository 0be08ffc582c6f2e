//! Measures the time and the peak memory of whole processes.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

const ROUNDS: usize = 9;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

pub fn gridloom() -> Command {
    Command::new(env!("CARGO_BIN_EXE_gridloom"))
}

/// The flag on which this program measures the command after it.
pub const MEASURE: &str = "--measure";

/// The cost of a whole process. A child inherits its parent's peak memory, so a fresh parent starts it.
pub fn cost(command: &mut Command) -> Cost {
    let mut parent = Command::new(std::env::current_exe().unwrap());
    let printed = parent
        .arg(MEASURE)
        .arg(command.get_program())
        .args(command.get_args())
        .stderr(Stdio::inherit())
        .output()
        .unwrap()
        .stdout;
    let (seconds, megabytes) = serde_json::from_slice(&printed).unwrap();
    Cost { seconds, megabytes }
}

/// Runs the command, and prints its seconds and megabytes as JSON for [`cost`] to read.
pub fn print_cost(command: &mut Command) {
    let began = Instant::now();
    let used = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .and_then(|mut child| child.wait4())
        .unwrap();
    assert!(used.status.success(), "{command:?} failed");
    println!("[{}, {}]", began.elapsed().as_secs_f64(), used.rusage.maxrss as f64 / 1e6);
}

/// Each command's cost in its round of median time. They take turns, so that a busy spell falls on all alike.
pub fn side_by_side<const N: usize>(mut commands: [&mut Command; N]) -> [Cost; N] {
    let mut rounds: Vec<[Cost; N]> =
        (0..ROUNDS).map(|_| commands.each_mut().map(|command| cost(command))).collect();
    std::array::from_fn(|which| {
        rounds.sort_by(|a, b| a[which].seconds.total_cmp(&b[which].seconds));
        rounds[ROUNDS / 2][which]
    })
}

/// The seconds that a whole process takes. It is ended, and has none, if it takes longer than `limit`.
pub fn seconds_up_to(limit: f64, command: &mut Command) -> Option<f64> {
    let began = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while began.elapsed().as_secs_f64() < limit {
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success(), "{command:?} failed");
            return Some(began.elapsed().as_secs_f64());
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    None
}

/// What the command prints under `--json`.
pub fn json(command: &mut Command) -> serde_json::Value {
    serde_json::from_slice(&command.arg("--json").output().unwrap().stdout).unwrap()
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}
