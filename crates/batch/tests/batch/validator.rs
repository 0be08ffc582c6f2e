//! The validator must be able to fail.

use gridloom_base::Time;
use gridloom_batch::{Setup, simulate};
use gridloom_schedule::Schedule;
use gridloom_schema::Strategy;
use gridloom_testkit::batch::{jobs, validate};

fn fault_after(damage: impl FnOnce(&mut Schedule)) -> String {
    let jobs = jobs(&[(5, 3, 10, 10), (5, 3, 10, 10)]);
    let setup = Setup::new(&[4], Strategy::EASY);
    let mut schedule = simulate(jobs.clone(), &setup);
    damage(&mut schedule);
    validate(&jobs, &setup, &schedule).unwrap_err()
}

fn start_sooner(schedule: &mut Schedule, index: usize) {
    let attempt = &mut schedule.attempts[index];
    attempt.start = attempt.start - Time::TICK;
    attempt.finish = attempt.finish - Time::TICK;
}

#[test]
fn it_names_each_fault() {
    assert_eq!(fault_after(|s| start_sooner(s, 0)), "job 0 starts before it is submitted");
    assert_eq!(fault_after(|s| start_sooner(s, 1)), "job 1 overfills its site");
    assert_eq!(
        fault_after(|s| s.attempts[1].finish += Time::TICK),
        "job 1 runs for the wrong time"
    );
    assert_eq!(fault_after(|s| s.attempts.truncate(1)), "job 1 does not end exactly once");
    assert_eq!(fault_after(|s| s.rejected.push(s.attempts[0].job)), "job 0 is rejected but fits");
}
