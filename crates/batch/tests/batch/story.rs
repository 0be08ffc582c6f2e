//! Stories, against the schedules that they tell of.

use std::sync::Arc;

use gridloom_base::{SiteId, Time};
use gridloom_batch::federation::Federating;
use gridloom_batch::{Setup, simulate, story};
use gridloom_schedule::Schedule;
use gridloom_schedule::story::{Happening, Obstacle, Reason, Scene};
use gridloom_schema::LocalPolicy;
use gridloom_testkit::batch::arbitrary;
use gridloom_testkit::seeded;
use proptest::prelude::Strategy;
use proptest::{prop_assert, prop_assert_eq, proptest};

/// Works out a head's shadow time and extra processors by their definition.
fn plain_reservation(schedule: &Schedule, scene: &Scene, now: Time) -> (Time, u32) {
    let head_width = schedule.job(scene.queue[0].job).width;
    let free_at = |time: Time| -> u32 {
        let ended = scene.running.iter().filter(|job| job.planned_end <= time);
        scene.free + ended.map(|job| schedule.job(job.job).width).sum::<u32>()
    };
    let ends = scene.running.iter().map(|job| job.planned_end.max(now));
    let shadow_time = ends.filter(|&end| free_at(end) >= head_width).min().unwrap();
    (shadow_time, free_at(shadow_time) - head_width)
}

/// Whether a site is up and has so many processors free once an instant is over, by the schedule alone.
fn has_room(schedule: &Schedule, site: SiteId, width: u32, time: Time) -> bool {
    let mut outages = schedule.outages().iter();
    let is_down =
        outages.any(|outage| outage.site == site && (outage.from..outage.to).contains(&time));
    let at_site = schedule.attempts.iter().filter(|attempt| attempt.site == site);
    let running = at_site.filter(|attempt| (attempt.start..attempt.finish).contains(&time));
    let busy: u32 = running.map(|attempt| schedule.job(attempt.job).width).sum();
    !is_down && busy + width <= schedule.sizes[site.index()]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_start_has_the_reason_that_the_scene_before_it_gives(
        jobs in arbitrary::jobs(24),
        setup in arbitrary::setup().boxed().prop_union(arbitrary::failing_setup().boxed()),
    ) {
        let schedule = simulate(jobs, &setup);
        let story = story::of_grid(&schedule, &setup);
        let mut attempts = schedule.attempts.iter();
        for (step, event) in story.events.iter().enumerate() {
            let Happening::Started(reason) = event.what else { continue };
            let attempt = attempts.next().unwrap();
            prop_assert_eq!((event.job, event.time), (attempt.job, attempt.start));

            let scene = story.scene(attempt.site, step, event.time);
            let width = schedule.job(event.job).width;
            prop_assert!(width <= scene.free);
            let place = scene.queue.iter().position(|queued| queued.job == event.job).unwrap();
            let expected = if place == 0 {
                Reason::FirstInLine
            } else if setup.strategy.local() == LocalPolicy::Conservative {
                Reason::ReservationDue
            } else if setup.parts(setup.strategy.local()).reservations.count() > 1 {
                Reason::DelaysNoReservation
            } else {
                let (shadow_time, extra) = plain_reservation(&schedule, &scene, event.time);
                let recorded = scene.reservation.unwrap();
                prop_assert_eq!((recorded.shadow_time, recorded.extra), (shadow_time, extra));
                let ends_in_time = event.time + scene.queue[place].estimate <= shadow_time;
                prop_assert!(ends_in_time || width <= extra);
                if ends_in_time { Reason::EndsBeforeShadow } else { Reason::UsesExtraProcessors }
            };
            prop_assert_eq!(reason, expected);
        }
        prop_assert_eq!(attempts.next(), None);
    }

    #[test]
    fn a_job_is_said_to_be_passed_over_if_and_only_if_it_waited_beside_room_for_it(
        jobs in arbitrary::jobs(12),
        setup in arbitrary::setup().boxed().prop_union(arbitrary::failing_setup().boxed()),
    ) {
        let schedule = simulate(jobs, &setup);
        let story = story::of_grid(&schedule, &setup);
        for (start_step, start) in story.events.iter().enumerate() {
            let (Happening::Started(_), Some(site)) = (start.what, start.site) else { continue };
            let arrival_step = story.events[..start_step].iter().rposition(|event| event.job == start.job).unwrap();
            let refusals = story.refusals(start.job, site, arrival_step..start_step);
            let width = schedule.job(start.job).width;
            for refusal in &refusals {
                let scene = story.scene(site, refusal.steps, refusal.time);
                prop_assert!(width <= scene.free);
                let queued = scene.queue.iter().find(|queued| queued.job == start.job).unwrap();
                match refusal.obstacle {
                    Obstacle::ShadowTime => {
                        let (shadow_time, extra) = plain_reservation(&schedule, &scene, refusal.time);
                        prop_assert!(refusal.time + queued.estimate > shadow_time && width > extra);
                        prop_assert_eq!(scene.reservation.map(|made| made.extra), Some(extra));
                    }
                    Obstacle::NoBackfilling => prop_assert!(schedule.job(scene.queue[0].job).width > scene.free),
                    Obstacle::SomeReservation => prop_assert!(scene.reservation.is_some()),
                    Obstacle::Reservations { own_start } => prop_assert!(own_start > refusal.time),
                }
            }
            let during_wait = &story.events[arrival_step..start_step];
            let with_a_pass = during_wait.iter().filter(|event| !matches!(event.what, Happening::Corrected { .. }));
            for event in with_a_pass.filter(|event| event.site == Some(site) && event.time < start.time) {
                if has_room(&schedule, site, width, event.time) {
                    prop_assert!(refusals.iter().any(|refusal| refusal.time == event.time));
                }
            }
        }
    }

    #[test]
    fn an_optimisers_story_has_the_starts_of_its_schedule(problem in arbitrary::problem(24), seed in 0..100_u64) {
        let mut random = gridloom_base::random::stream(seed, gridloom_base::random::Stream::Genetic);
        let allocation = problem.random_allocation(&mut random);
        let mut positions = vec![None; problem.jobs.len()];
        for queue in &allocation {
            for (position, job) in (0..).zip(queue) {
                positions[job.index()] = Some(position);
            }
        }
        let schedule = problem.schedule(&allocation);
        let story = story::of_allocation(&schedule, &positions, problem.overrun);
        let starts = story.events.iter().filter(|event| matches!(event.what, Happening::Started(_)));
        let told: Vec<_> = starts.map(|event| (event.job, event.site.unwrap(), event.time)).collect();
        let attempts = schedule.attempts.iter();
        let made: Vec<_> = attempts.map(|attempt| (attempt.job, attempt.site, attempt.start)).collect();
        prop_assert_eq!(told, made);
    }

    #[test]
    fn in_a_federation_only_the_head_starts_or_is_forwarded(
        jobs in arbitrary::jobs(24),
        (sizes, settings, entrants) in arbitrary::entered_federation(24),
        rule in arbitrary::named(),
    ) {
        let setup = Setup::new(&sizes, "FCFS".parse().unwrap());
        let entrants: Arc<[_]> = entrants.into();
        let mut federating = Federating::new(jobs.into(), Arc::clone(&entrants), &setup, &settings, rule);
        federating.advance(u64::MAX, &mut ());
        let schedule = federating.into_schedule();
        let story = story::of_federation(&schedule, &entrants, &setup, &settings, rule);
        for (step, event) in story.events.iter().enumerate() {
            let starts = matches!(event.what, Happening::Started(_));
            if starts || matches!(event.what, Happening::Forwarded { has_queued: true, .. }) {
                let scene = story.scene(event.site.unwrap(), step, event.time);
                prop_assert_eq!(scene.queue[0].job, event.job);
                prop_assert_eq!(schedule.job(event.job).width <= scene.free, starts);
            }
        }
    }
}
