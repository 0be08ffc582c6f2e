//! Tells of a run's progress on standard error: with a bar on a terminal, and anywhere with a note if the run is long.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;
use gridloom_present::pace::Pace;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::terminal;
use crate::driver::OnProgress;

/// The progress bar counts in whole numbers, and this many make the whole run.
const TICKS: f64 = 1e12;
/// Progress is looked at this often. A run that is over before the first look shows no bar.
const INTERVAL: Duration = Duration::from_millis(250);

/// `notice` is printed once the work has shown itself to be long.
pub(super) fn with_bar<T>(
    notice: &str,
    work: impl FnOnce(OnProgress<'_>) -> Result<T>,
) -> Result<T> {
    let bar = ProgressBar::with_draw_target(Some(TICKS as u64), ProgressDrawTarget::hidden());
    bar.set_style(ProgressStyle::with_template("{wide_bar} {percent}%, {elapsed} so far{msg}")?);
    let outcome = std::thread::scope(|scope| {
        let (while_working, has_ended) = mpsc::channel();
        // One step of the work may be long, so the watching has a thread of its own.
        scope.spawn(|| watch(&bar, notice, has_ended));
        let outcome = work(&|gain| bar.inc((gain * TICKS) as u64));
        drop(while_working);
        outcome
    });
    bar.finish_and_clear();
    outcome
}

fn watch(bar: &ProgressBar, notice: &str, has_ended: Receiver<()>) {
    let began = Instant::now();
    let mut pace = Pace::default();
    let mut is_revealed = false;
    while has_ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
        if !is_revealed {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            is_revealed = true;
        }
        let was_long = pace.is_long();
        pace.note(began.elapsed().as_secs_f64(), bar.position() as f64 / TICKS);
        let outlook = pace.outlook().words();
        bar.set_message(if outlook.is_empty() { outlook } else { format!(", {outlook}") });
        if pace.is_long() && !was_long {
            bar.suspend(|| terminal::note(&format!("note: {notice}")));
        }
    }
}
