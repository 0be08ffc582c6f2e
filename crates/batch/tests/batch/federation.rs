//! Federations, against their twin, a hand calculation and queueing theory.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_batch::federation::{Entrant, Federating};
use gridloom_batch::generate::generate;
use gridloom_batch::{Setup, simulate};
use gridloom_jobs::Job;
use gridloom_schedule::Schedule;
use gridloom_schedule::story::Recording;
use gridloom_schema::report::Monitoring;
use gridloom_schema::scenario::{Federation, Forwarding, Generator, Simple, Topology};
use gridloom_schema::{LocalPolicy, Span, Strategy};
use gridloom_testkit::batch::{self as plain, arbitrary};
use gridloom_testkit::seeded;
use proptest::{prop_assert_eq, proptest};

fn fcfs(sizes: &[u32]) -> Setup {
    Setup::new(sizes, Strategy::bare(LocalPolicy::Fcfs))
}

fn federate(
    jobs: &[Job],
    entrants: &[Entrant],
    setup: &Setup,
    settings: &Federation,
    rule: Forwarding,
) -> (Monitoring, Schedule) {
    let mut federating =
        Federating::new(Arc::new(jobs.to_vec()), entrants.into(), setup, settings, rule);
    while !federating.advance(7, &mut ()) {}
    (federating.monitoring(0..jobs.len()), federating.into_schedule())
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn it_equals_its_twin_and_every_job_ends_once(
        jobs in arbitrary::jobs(24),
        (setup, settings, entrants) in arbitrary::varied_federation(24),
        rule in arbitrary::named(),
    ) {
        let (monitoring, schedule) = federate(&jobs, &entrants, &setup, &settings, rule);
        let (placed, forwards) = plain::federate(&jobs, &entrants, &setup, &settings, rule);
        prop_assert_eq!(plain::placements(&schedule), placed);
        prop_assert_eq!(monitoring.forwards, forwards);

        // Whatever comes to a scheduler is sent on, started or rejected.
        let mut rejected = vec![0; monitoring.schedulers.len()];
        for job in &schedule.rejected {
            rejected[entrants[job.index()].scheduler as usize] += 1;
        }
        for (load, rejected) in monitoring.schedulers.iter().zip(rejected) {
            prop_assert_eq!(load.entered + load.received + load.returned.unwrap_or(0), load.sent + load.ran + rejected);
        }

        // A job is also rejected for a site that it cannot reach, which the validator would take for a fault.
        let mut as_reachable = jobs.clone();
        if settings.topology == Topology::Links {
            for job in &schedule.rejected {
                as_reachable[job.index()].width += 100;
            }
        }
        prop_assert_eq!(plain::validate(&as_reachable, &setup, &schedule), Ok(()));
    }

    #[test]
    fn one_scheduler_with_one_cluster_is_fcfs(
        jobs in arbitrary::jobs(30),
        size in 2..12_u32,
        rule in arbitrary::named(),
    ) {
        let entrants = [Entrant::default(); 30];
        let (_, schedule) = federate(&jobs, &entrants, &fcfs(&[size]), &Federation::default(), rule);
        prop_assert_eq!(schedule, simulate(jobs, &fcfs(&[size])));
    }

    #[test]
    fn one_scheduler_with_one_cluster_is_a_site_with_its_policy(
        jobs in arbitrary::jobs(30),
        local in arbitrary::named::<LocalPolicy>(),
        rule in arbitrary::named(),
    ) {
        let settings = Federation { local: local.into(), ..Federation::default() };
        let (_, schedule) = federate(&jobs, &[Entrant::default(); 30], &fcfs(&[9]), &settings, rule);
        prop_assert_eq!(schedule, simulate(jobs, &Setup::new(&[9], Strategy::bare(local))));
    }
}

#[test]
fn a_blocked_head_goes_to_the_nearest_or_to_the_least_loaded() {
    // In a ring of four, 0 is full, 1 is half full, 2 is idle and 3 is full.
    let jobs = plain::jobs(&[(0, 2, 100, 100), (0, 1, 100, 100), (0, 2, 100, 100), (1, 1, 10, 10)]);
    let entrants = [0, 1, 3, 0].map(|scheduler| Entrant { scheduler, priority: 0 });
    let settings = Federation { delay: Span::from_secs(5.0), ..Federation::default() };
    let last_start = |rule| {
        let (monitoring, schedule) = federate(&jobs, &entrants, &fcfs(&[2; 4]), &settings, rule);
        (
            schedule.attempts[3].site.index(),
            schedule.attempts[3].start.secs(),
            monitoring.hops,
            monitoring.schedulers[0].mean_queue,
        )
    };
    assert_eq!(last_start(Forwarding::JobRandom), (1, 6.0, 1, 0.0));
    assert_eq!(last_start(Forwarding::JobLeastLoaded), (2, 11.0, 2, 0.0));
    assert_eq!(last_start(Forwarding::None), (0, 100.0, 0, 99.0 / 110.0));
}

#[test]
fn a_scheduler_that_is_down_is_not_open_and_its_job_comes_back() {
    // Scheduler 1 is down from 10 s to 50 s, which cuts job 1 short. Job 2 is blocked at scheduler 0 from 20 s on.
    let jobs = plain::jobs(&[(0, 2, 100, 100), (0, 2, 30, 30), (20, 2, 5, 5)]);
    let entrants = [0, 1, 0].map(|scheduler| Entrant { scheduler, priority: 0 });
    let mut setup = fcfs(&[2, 2]);
    setup.outages.windows = vec!["1:10:50".parse().unwrap()];
    for local in [LocalPolicy::Fcfs, LocalPolicy::Easy] {
        let settings = Federation { local: local.into(), ..Federation::default() };
        let (monitoring, schedule) =
            federate(&jobs, &entrants, &setup, &settings, Forwarding::JobRandom);
        let starts: Vec<_> = schedule
            .attempts
            .iter()
            .map(|one| (one.job.index(), one.site.index(), one.start.secs()))
            .collect();
        // Job 1 restarts at the repair, and only its end makes room for job 2.
        assert_eq!(starts, [(0, 0, 0.0), (1, 1, 0.0), (1, 1, 50.0), (2, 1, 80.0)]);
        let second = &monitoring.schedulers[1];
        assert_eq!(
            (second.entered, second.received, second.returned, second.ran),
            (1, 1, Some(1), 3)
        );
        assert_eq!(second.mean_queue, 40.0 / 100.0);
    }
}

#[test]
fn it_pauses_within_an_instant_in_which_every_job_is_sent_on() {
    // No job fits the site at which it enters, so all travel to the other at once.
    let jobs = plain::jobs(&[(0, 2, 1, 1); 1_000]);
    let entrants = [Entrant::default(); 1_000];
    let mut federating = Federating::new(
        jobs.into(),
        entrants.into(),
        &fcfs(&[1, 2]),
        &Federation::default(),
        Forwarding::None,
    );
    let mut recording = Recording::default();
    let mut has_ended = false;
    while !has_ended {
        let events_before = recording.events.len();
        has_ended = federating.advance(10, &mut recording);
        assert!(recording.events.len() - events_before <= 10);
    }
    assert_eq!(federating.into_schedule().attempts.len(), 1_000);
}

#[test]
fn the_mean_wait_matches_erlang_c() {
    // Four servers at a load of 3: the chance of waiting is 13.5 / 26.5, and the mean wait that times 300 s.
    let model = Simple {
        jobs: 400_000,
        processors: 4,
        mean_gap: Span::from_secs(100.0),
        width: "1".parse().unwrap(),
        run_time: "exponential:300".parse().unwrap(),
        ..Simple::default()
    };
    let jobs = generate(&Generator::Simple(model), 0).jobs;
    let (monitoring, schedule) = federate(
        &jobs,
        &vec![Entrant::default(); jobs.len()],
        &fcfs(&[4]),
        &Federation::default(),
        Forwarding::JobRandom,
    );
    let wait = monitoring.priorities[0].mean_wait;
    let expected = 300.0 * 13.5 / 26.5;
    assert!((wait / expected - 1.0).abs() < 0.04, "{wait} against {expected}");
    // By Little's law, the mean queue is the mean wait times the rate of jobs.
    let makespan =
        schedule.attempts.iter().map(|attempt| attempt.finish).fold(Time::ZERO, Time::max).secs();
    assert!((monitoring.schedulers[0].mean_queue - wait * 400_000.0 / makespan).abs() < 1e-9);
}
