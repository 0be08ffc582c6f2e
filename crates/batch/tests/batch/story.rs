use std::sync::Arc;

use gridloom_batch::story::{Happening, Story};
use gridloom_batch::{Setup, simulate};
use gridloom_schema::LocalPolicy;
use gridloom_testkit::batch::arbitrary;
use gridloom_testkit::seeded;
use proptest::prelude::Strategy;
use proptest::{prop_assert, prop_assert_eq, proptest};

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_start_is_justified_by_the_scene_before_it(
        jobs in arbitrary::jobs(24),
        setup in arbitrary::setup().boxed().prop_union(arbitrary::failing_setup().boxed()),
    ) {
        let (schedule, jobs) = (simulate(jobs.clone(), &setup), Arc::new(jobs));
        let story = Story::replayed(&jobs, setup.clone(), &schedule);
        let starts = story.events.iter().enumerate().filter(|(_, event)| event.what == Happening::Started);
        prop_assert_eq!(starts.clone().count(), schedule.attempts.len());
        for ((step, event), attempt) in starts.zip(&schedule.attempts) {
            prop_assert_eq!((event.job, event.time), (attempt.job, attempt.start));
            let (scene, width) = (story.scene(attempt.site, step, event.time), jobs[event.job.index()].width);
            let place = scene.queue.iter().position(|&(job, _)| job == event.job).unwrap();
            let is_harmless = |(shadow, extra)| event.time + scene.queue[place].1 <= shadow || width <= extra;
            let may_jump = setup.strategy.local() == LocalPolicy::Conservative || scene.reservation.is_some_and(is_harmless);
            prop_assert!(width <= scene.free && (place == 0 || may_jump));
        }
    }

    #[test]
    fn in_a_federation_only_the_head_starts_or_is_forwarded(
        jobs in arbitrary::jobs(24),
        (sizes, settings, entrants) in arbitrary::entered_federation(24),
        rule in arbitrary::named(),
    ) {
        let (jobs, setup) = (Arc::new(jobs), Setup::new(&sizes, "FCFS".parse().unwrap()));
        let story = Story::federated(&jobs, &entrants.into(), setup, &settings, rule);
        for (step, event) in story.events.iter().enumerate() {
            if matches!(event.what, Happening::Started | Happening::Forwarded { has_queued: true, .. }) {
                let scene = story.scene(event.site.unwrap(), step, event.time);
                prop_assert_eq!(scene.queue[0].0, event.job);
                prop_assert_eq!(jobs[event.job.index()].width <= scene.free, event.what == Happening::Started);
            }
        }
    }
}
