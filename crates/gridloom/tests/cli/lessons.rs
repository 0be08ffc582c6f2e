//! What the page's lessons say of seeds other than the one that they show, and what its opening examples promise.

use serde_json::Value;

use crate::Folder;

const SEEDS: u64 = 20;
/// A lesson says "most seeds" of what holds on at least this many of them.
const MOST: usize = 14;

/// Gives one figure of each run, for each seed. `pointer` finds the figure in a run's JSON.
fn figures(arguments: &str, pointer: &str) -> Vec<Vec<f64>> {
    let folder = Folder::new();
    let of_seed = |seed| {
        let report = folder.json(&format!("{arguments} --seed {seed}"));
        let figure = |run: &Value| run.pointer(pointer).unwrap().as_f64().unwrap();
        report["runs"].as_array().unwrap().iter().map(figure).collect()
    };
    (0..SEEDS).map(of_seed).collect()
}

/// Counts the seeds on which the first run's figure is higher `after` than `before`.
fn rises(before: &[Vec<f64>], after: &[Vec<f64>]) -> usize {
    before.iter().zip(after).filter(|(before, after)| after[0] > before[0]).count()
}

#[test]
fn sjf_loses_by_wrong_estimates_on_every_seed() {
    let waits = |inflation: u32| {
        let arguments =
            format!("simulate --example estimates --strategy SJF --inflation {inflation}");
        figures(&arguments, "/metrics/mean_wait")
    };
    assert_eq!(rises(&waits(1), &waits(20)), SEEDS as usize);
}

#[test]
fn min_lb_beats_random_on_thirteen_seeds_and_min_st_beats_both_on_all() {
    let arguments = "simulate --example three-sites --strategy Min_ST-EASY,Min_LB-EASY,Random-EASY";
    let waits = figures(arguments, "/metrics/mean_wait");
    assert_eq!(waits.iter().filter(|waits| waits[1] < waits[2]).count(), 13);
    assert!(waits.iter().all(|waits| waits[0] < waits[1].min(waits[2])));
}

#[test]
fn the_genetic_algorithm_needs_selection_crossover_and_numbers_on_most_seeds() {
    let usual = figures("optimize --example genetic", "/metrics/owa");
    for change in ["--tournament 1", "--crossover-rate 0", "--population 10"] {
        let changed = figures(&format!("optimize --example genetic {change}"), "/metrics/owa");
        assert!(rises(&usual, &changed) >= MOST, "{change}");
    }
}

#[test]
fn each_nine_costs_a_quarter_more_on_most_seeds() {
    let compute_use = |settings: &str| {
        let arguments = format!("workflow --example replica-cost --trials 100 {settings}");
        figures(&arguments, "/compute_use").concat()
    };
    let single = compute_use("--strategy heft");
    let one_nine = compute_use("--strategy assured --reliability 0.9");
    let two_nines = compute_use("--strategy assured --reliability 0.99");
    for (less, more) in [(&single, &one_nine), (&one_nine, &two_nines)] {
        let dearer = less.iter().zip(more).filter(|&(less, &more)| more > 1.25 * less);
        assert!(dearer.count() >= MOST, "{less:?} against {more:?}");
    }
}

#[test]
fn ftsa_survives_the_loss_of_any_one_node() {
    let folder = Folder::new();
    for node in 0..8 {
        let arguments =
            format!("workflow --example replica-cost --strategy ftsa --kill node:{node}@0");
        assert_eq!(folder.json(&arguments)["runs"][0]["replay"]["survives"], true, "{node}");
    }
}

#[test]
fn the_optimiser_opens_well_ahead_of_the_heuristics_with_a_front_to_choose_from() {
    let report = Folder::new().json("optimize --example front");
    let runs = report["runs"].as_array().unwrap();
    let owa = |run: &Value| run["metrics"]["owa"].as_f64().unwrap();
    assert!(runs[1..].iter().all(|heuristic| owa(heuristic) > 1.1 * owa(&runs[0])));
    assert!(report["optimization"]["front"].as_array().unwrap().len() >= 10);
}
