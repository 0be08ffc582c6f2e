use std::sync::Arc;

use gridloom_batch::simulate;
use gridloom_batch::story::{Happening, Story};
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
}
