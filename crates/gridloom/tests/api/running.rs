//! Threads, progress and cancelling.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use gridloom::{ErrorKind, RunOptions, Scenario};

use crate::assert_refused;

fn long_run() -> Scenario {
    Scenario::new().with_generated_jobs(30_000, 64).with_strategies(["FCFS", "EASY"]).unwrap()
}

#[test]
fn progress_rises_to_one_and_threads_change_no_result() {
    let expected = long_run().run().unwrap().to_json();
    for threads in [1, 3] {
        let heard = Mutex::new(Vec::new());
        let listener = |done| heard.lock().unwrap().push((done, thread::current().id()));
        let options = RunOptions::new().threads(threads).on_progress(&listener);
        assert_eq!(long_run().run_with(&options).unwrap().to_json(), expected);

        let (shares, callers): (Vec<f64>, Vec<_>) = heard.into_inner().unwrap().into_iter().unzip();
        assert!(shares.is_sorted() && shares[0] < 0.5 && shares.last() == Some(&1.0), "{shares:?}");
        assert_eq!(callers.iter().all(|&caller| caller == thread::current().id()), threads == 1);
    }
}

#[test]
fn nothing_goes_on_after_a_cancel() {
    let log = "submit,runtime,procs\n".to_owned() + &"0,1,1\n".repeat(100_000);
    let reading = Scenario::new().with_file("log.csv", log.into_bytes()).with_trace("log.csv");
    let search = Scenario::example("batch").unwrap();
    for scenario in [long_run(), long_run().with_repeats(1_000), reading, search] {
        let cancel = AtomicBool::new(false);
        let calls = AtomicUsize::new(0);
        let listener =
            |_| cancel.store(calls.fetch_add(1, Ordering::Relaxed) > 0, Ordering::Relaxed);
        let options = RunOptions::new().threads(1).on_progress(&listener).cancel_on(&cancel);
        assert_refused(scenario.run_with(&options), ErrorKind::Cancelled, "cancelled");
        assert_eq!(calls.into_inner(), 2);
    }
}
