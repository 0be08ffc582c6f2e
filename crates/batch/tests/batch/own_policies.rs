//! Policies from outside the engine: called by it, or deciding while it is stopped.

use gridloom_base::{JobId, Time};
use gridloom_batch::{
    Action, AllocationKey, Allocator, Pass, Policy, PolicyError, Setup, Simulation, Status,
    Waiting, simulate,
};
use gridloom_jobs::Job;
use gridloom_schedule::Schedule;
use gridloom_schedule::story::Reason;
use gridloom_schema::{LocalPolicy, Span, Strategy};
use gridloom_testkit::batch::{self as plain, arbitrary};
use gridloom_testkit::seeded;
use proptest::{prop_assert_eq, proptest};

type Decide = fn(&mut Vec<Waiting>, &mut Pass<'_>);

/// A queue in order of arrival, and a function that makes each pass.
struct Scripted {
    queue: Vec<Waiting>,
    decide: Decide,
}

impl Policy for Scripted {
    fn push(&mut self, job: Waiting) {
        self.queue.push(job);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        (self.decide)(&mut self.queue, pass);
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(&self.queue);
    }

    fn clear(&mut self) {
        self.queue.clear();
    }
}

fn run(jobs: Vec<Job>, setup: &Setup, decide: Decide) -> Result<Schedule, PolicyError> {
    let mut simulation = Simulation::new(jobs.into(), setup)
        .with_policies(|_| Box::new(Scripted { queue: Vec::new(), decide }));
    assert_eq!(simulation.advance(u64::MAX, &mut ())?, Status::Ended);
    Ok(simulation.into_schedule())
}

fn first_come(queue: &mut Vec<Waiting>, pass: &mut Pass<'_>) {
    while queue.first().is_some_and(|head| pass.fits(head)) {
        pass.start(queue.remove(0), Reason::FirstInLine);
    }
}

fn under_fcfs(setup: Setup) -> Setup {
    Setup { strategy: setup.strategy.with_local(LocalPolicy::Fcfs), ..setup }
}

/// On four processors, the second of these fits only after the first.
fn two_jobs() -> Vec<Job> {
    plain::jobs(&[(5, 3, 10, 10), (5, 3, 10, 10)])
}

fn one_site() -> Setup {
    Setup::new(&[4], Strategy::EASY)
}

fn starts(schedule: &Schedule) -> Vec<f64> {
    schedule.attempts.iter().map(|attempt| attempt.start.secs()).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn an_outside_fcfs_equals_the_twin(jobs in arbitrary::jobs(20), setup in arbitrary::limited_setup(20)) {
        let setup = under_fcfs(setup);
        let schedule = run(jobs.clone(), &setup, first_come).unwrap();
        prop_assert_eq!(plain::placements(&schedule), plain::simulate(&jobs, &setup));
    }

    #[test]
    fn so_does_fcfs_from_decision_to_decision(jobs in arbitrary::jobs(20), setup in arbitrary::limited_setup(20)) {
        let setup = under_fcfs(setup);
        let mut simulation = Simulation::new(jobs.clone().into(), &setup).stopping_at_decisions();
        while simulation.advance(3, &mut ()).unwrap() != Status::Ended {
            while let Some(decision) = simulation.decision()
                && let Some(head) = decision.queue.first()
                && head.width <= decision.free
            {
                simulation.act(Action::Start(head.job), &mut ()).unwrap();
            }
        }
        prop_assert_eq!(plain::placements(&simulation.into_schedule()), plain::simulate(&jobs, &setup));
    }

    #[test]
    fn an_allocation_from_its_key_alone_is_the_brokers_own(
        jobs in arbitrary::jobs(20),
        setup in arbitrary::limited_setup(20),
    ) {
        let at_once: Vec<Job> = jobs.iter().map(|&job| Job { submit: Time::from_secs(7), ..job }).collect();
        let setup = Setup { outages: Default::default(), user_limits: None, ..setup };
        let Some(key) = AllocationKey::of(&at_once, &setup) else { return Ok(()) };
        let mut allocator = Allocator::new(key);
        while !allocator.advance(5).unwrap() {}
        let (_, sites) = allocator.finish();
        prop_assert_eq!(sites.to_vec(), simulate(at_once, &setup).last_sites());
    }
}

#[test]
fn a_policy_is_woken_when_it_asks() {
    let on_the_minute: Decide = |queue, pass| {
        let past_the_minute = Time::from_millis(pass.now().millis() % 60_000);
        if past_the_minute == Time::ZERO {
            first_come(queue, pass);
        }
        pass.wake_at(pass.now() - past_the_minute + Time::from_secs(60));
    };
    assert_eq!(starts(&run(two_jobs(), &one_site(), on_the_minute).unwrap()), [60.0, 120.0]);
}

#[test]
fn a_policy_that_never_starts_a_job_is_an_error() {
    let mut failing = one_site();
    failing.outages.mtbf = Some(Span::from_secs(3.0));
    let idle: Decide = |_, _| {};
    let loses_its_jobs: Decide = |queue, _| queue.clear();
    let only_sleeps: Decide = |_, pass| pass.wake_at(pass.now() + Time::from_secs(1));
    for (setup, decide) in [
        (one_site(), idle),
        (failing, idle),
        (one_site(), loses_its_jobs),
        (one_site(), only_sleeps),
    ] {
        assert_eq!(
            run(two_jobs(), &setup, decide),
            Err(PolicyError::NeverStarted { job: JobId::new(0) })
        );
    }
}

#[test]
fn a_wrong_action_is_an_error_that_names_the_job() {
    let error = |decide: Decide| run(two_jobs(), &one_site(), decide).unwrap_err();
    let overfills: Decide = |queue, pass| {
        for job in queue.drain(..) {
            pass.start(job, Reason::Fits);
        }
    };
    assert_eq!(error(overfills), PolicyError::DoesNotFit { job: JobId::new(1), width: 3, free: 1 });

    let not_queued = PolicyError::NotQueued { job: JobId::new(0) };
    let starts_again: Decide = |queue, pass| pass.start(queue[0], Reason::Fits);
    assert_eq!(error(starts_again), not_queued);
    let narrows: Decide = |queue, pass| pass.start(Waiting { width: 1, ..queue[0] }, Reason::Fits);
    assert_eq!(error(narrows), not_queued);

    let now = Time::from_secs(5);
    assert_eq!(
        error(|_, pass| pass.wake_at(pass.now())),
        PolicyError::BadWakeTime { now, time: now }
    );
}

#[test]
fn a_decision_shows_its_site_and_survives_a_wrong_action() {
    let first = JobId::new(0);
    let second = JobId::new(1);
    let mut simulation = Simulation::new(two_jobs().into(), &one_site()).stopping_at_decisions();
    assert_eq!(simulation.act(Action::Start(first), &mut ()), Err(PolicyError::NoDecision));

    assert_eq!(simulation.advance(u64::MAX, &mut ()), Ok(Status::Deciding));
    simulation.act(Action::Start(second), &mut ()).unwrap();
    let too_wide = PolicyError::DoesNotFit { job: first, width: 3, free: 1 };
    assert_eq!(simulation.act(Action::Start(first), &mut ()), Err(too_wide));
    assert_eq!(
        simulation.act(Action::Start(second), &mut ()),
        Err(PolicyError::NotQueued { job: second })
    );
    let decision = simulation.decision().unwrap();
    assert_eq!((decision.now.secs(), decision.size, decision.free), (5.0, 4, 1));
    assert_eq!(decision.queue.iter().map(|job| job.job).collect::<Vec<_>>(), [first]);
    assert_eq!(decision.running[0].planned_end.secs(), 15.0);

    assert_eq!(simulation.advance(u64::MAX, &mut ()), Ok(Status::Deciding));
    simulation.act(Action::WakeAt(Time::from_secs(40)), &mut ()).unwrap();
    assert_eq!(simulation.advance(u64::MAX, &mut ()), Ok(Status::Deciding));
    simulation.act(Action::Start(first), &mut ()).unwrap();
    assert_eq!(simulation.advance(u64::MAX, &mut ()), Ok(Status::Ended));
    assert_eq!(starts(&simulation.into_schedule()), [5.0, 40.0]);
}
