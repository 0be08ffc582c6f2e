use gridloom_batch::{Setup, Simulation, simulate};
use gridloom_schema::Strategy;
use gridloom_testkit::batch::{self as plain, arbitrary};
use gridloom_testkit::seeded;
use proptest::{prop_assert_eq, proptest};

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn the_engine_equals_its_twin(jobs in arbitrary::jobs(24), setup in arbitrary::setup()) {
        let schedule = simulate(jobs.clone(), &setup);
        prop_assert_eq!(plain::validate(&jobs, &setup, &schedule), Ok(()));
        prop_assert_eq!(plain::placements(&jobs, &setup.sizes, &schedule), plain::simulate(&jobs, &setup));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn deep_queues_equal_the_twin(jobs in arbitrary::jobs(90), local in arbitrary::named()) {
        let setup = Setup::new(&[16], Strategy::bare(local));
        let schedule = simulate(jobs.clone(), &setup);
        prop_assert_eq!(plain::placements(&jobs, &setup.sizes, &schedule), plain::simulate(&jobs, &setup));
    }

    #[test]
    fn pausing_changes_nothing(jobs in arbitrary::jobs(40), setup in arbitrary::setup()) {
        let mut simulation = Simulation::new(jobs.clone().into(), &setup);
        while !simulation.advance(1, &mut ()) {}
        prop_assert_eq!(simulation.into_schedule(), simulate(jobs, &setup));
    }
}
