//! Schedules worked out by hand.

use gridloom_base::{JobId, SiteId};
use gridloom_batch::{Setup, Simulation, simulate};
use gridloom_schedule::story::{Event, Happening, Observer};
use gridloom_testkit::batch::{jobs, placements};

fn check(strategy: &str, size: u32, rows: &[(i64, u32, i64, i64)], starts: &[i64]) {
    let jobs = jobs(rows);
    let schedule = simulate(jobs.clone(), &Setup::new(&[size], strategy.parse().unwrap()));
    let placed = placements(&schedule).into_iter().flatten();
    let found: Vec<i64> = placed.map(|placement| placement.start.millis() / 1000).collect();
    assert_eq!(found, starts, "{strategy}");
}

#[test]
fn sorted_queues_block_behind_their_head() {
    let rows = [(0, 4, 10, 10), (1, 2, 8, 8), (2, 4, 5, 5), (3, 1, 2, 2)];
    check("FCFS", 4, &rows, &[0, 10, 18, 23]);
    check("LSF", 4, &rows, &[0, 15, 10, 15]);
    check("SJF", 4, &rows, &[0, 17, 12, 10]);
}

#[test]
fn sjbf_backfills_the_shortest_first() {
    let rows = [(0, 3, 10, 10), (0, 4, 10, 10), (0, 1, 9, 9), (0, 1, 2, 2)];
    check("EASY", 4, &rows, &[0, 10, 0, 20]);
    check("SJBF", 4, &rows, &[0, 10, 20, 0]);
}

#[test]
fn conservative_protects_more_than_the_head() {
    let rows = [(0, 3, 10, 10), (1, 2, 10, 10), (2, 4, 10, 10), (3, 1, 30, 30)];
    check("EASY", 4, &rows, &[0, 10, 33, 3]);
    check("Conservative", 4, &rows, &[0, 10, 20, 30]);
}

#[test]
fn conservative_compresses_until_nothing_moves() {
    let rows = [(0, 1, 5, 7), (1, 2, 4, 9), (2, 3, 4, 5), (3, 2, 1, 1), (3, 2, 2, 4)];
    check("Conservative", 4, &rows, &[0, 1, 6, 5, 10]);
}

#[test]
fn a_job_takes_the_lowest_free_processors() {
    let jobs = jobs(&[(0, 2, 5, 5), (0, 1, 20, 20), (0, 1, 5, 5), (6, 3, 5, 5)]);
    let schedule = simulate(jobs.clone(), &Setup::new(&[5], "FCFS".parse().unwrap()));
    let last = placements(&schedule).pop().unwrap().remove(0);
    assert_eq!(last.processors, [0, 1, 3]);
}

#[test]
fn the_random_broker_is_uniform_over_sites_that_fit() {
    let setup = Setup::new(&[4, 1, 64, 8], "Random-FCFS".parse().unwrap());
    let schedule = simulate(jobs(&[(0, 2, 1, 1); 9_000]), &setup);
    let mut counts = [0_u32; 4];
    for attempt in &schedule.attempts {
        counts[attempt.site.index()] += 1;
    }
    assert_eq!(counts[1], 0);
    // The margin is four standard deviations of a binomial with n = 9,000 and p = 1/3.
    assert!([0, 2, 3].iter().all(|&site| counts[site].abs_diff(3_000) < 180), "{counts:?}");
}

#[test]
fn an_observer_hears_the_scores_and_the_choice() {
    #[derive(Default)]
    struct Log(Vec<String>);
    impl Observer for Log {
        fn scored(&mut self, _: JobId, site: SiteId, score: f64) {
            self.0.push(format!("site {} scores {}", site.index(), score));
        }
        fn event(&mut self, event: Event) {
            if matches!(event.what, Happening::Queued { .. }) {
                self.0.push(format!("sent to {}", event.site.unwrap().index()));
            }
        }
    }
    let setup = Setup::new(&[2, 4], "Min_LB-FCFS".parse().unwrap());
    let mut log = Log::default();
    Simulation::new(jobs(&[(0, 2, 1, 3)]).into(), &setup).advance(u64::MAX, &mut log).unwrap();
    assert_eq!(log.0, ["site 0 scores 3000", "site 1 scores 1500", "sent to 1"]);
}
