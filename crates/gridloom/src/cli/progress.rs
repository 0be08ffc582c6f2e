use std::time::{Duration, Instant};

use gridloom_study::{Stepped, Study};
use indicatif::{ProgressBar, ProgressStyle};

use crate::driver;

const TICKS: f64 = 1e12;
/// A run that is over by then shows no bar.
const QUIET: Duration = Duration::from_millis(400);

/// The bar goes to standard error, and only to a terminal.
pub fn run_with_bar<S>(study: S) -> S::Result
where
    S: Study + Sync,
    <S::Run as Stepped>::Output: Send,
{
    let bar =
        ProgressBar::with_draw_target(Some(TICKS as u64), indicatif::ProgressDrawTarget::hidden());
    bar.set_style(
        ProgressStyle::with_template("{wide_bar} {percent}%, {elapsed}").expect("a valid template"),
    );
    let (began, reveal) = (Instant::now(), std::sync::Once::new());
    let result = driver::run_in_parallel(study, &|gain| {
        if began.elapsed() > QUIET {
            reveal.call_once(|| bar.set_draw_target(indicatif::ProgressDrawTarget::stderr()));
        }
        bar.inc((gain * TICKS) as u64);
    });
    bar.finish_and_clear();
    result
}
