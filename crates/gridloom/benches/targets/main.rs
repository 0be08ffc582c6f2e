//! The speed targets. Each is a ratio of two things measured side by side in this run, or a size.

mod brokers;
mod cluster;
mod log;
mod measure;
mod models;
mod optimize;
mod overload;
mod peers;
mod replay;
mod saga;
mod studies;
mod tuning;
mod workflow;

use std::process::ExitCode;

/// A measured figure beside its target.
pub struct Figure {
    what: String,
    value: f64,
    unit: &'static str,
    target: Target,
    /// What the figure was made from.
    basis: String,
}

impl Figure {
    fn slowdown(what: &str, seconds: f64, against: f64, limit: f64) -> Self {
        let basis = format!("{seconds:.3} s against {against:.3} s");
        Self::new(what, seconds / against, "×", Target::AtMost(limit), basis)
    }

    fn speedup(what: &str, seconds: f64, against: f64, least: f64) -> Self {
        let basis = format!("{seconds:.3} s against {against:.3} s");
        Self::new(what, against / seconds, "×", Target::AtLeast(least), basis)
    }

    fn new(what: &str, value: f64, unit: &'static str, target: Target, basis: String) -> Self {
        Self { what: what.into(), value, unit, target, basis }
    }
}

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

/// A group has a name to choose it by, and a function that measures its figures.
type Group = (&'static str, fn() -> Vec<Figure>);

const GROUPS: &[Group] = &[
    ("accasim", replay::against_accasim),
    ("gzip", replay::against_gzip),
    ("analyse", log::figures),
    ("queues", replay::deep_queues),
    ("overload", overload::figures),
    ("presets", replay::presets),
    ("scaling", replay::scaling),
    ("brokers", brokers::figures),
    ("optimize", optimize::figures),
    ("workflow", workflow::figures),
    ("saga-makespans", saga::agreements),
    ("saga-speed", saga::speeds),
    ("models", models::figures),
    ("cluster", cluster::figures),
    ("studies", studies::figures),
    ("tuning", tuning::figures),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, program, rest @ ..] = arguments.as_slice()
        && flag == measure::MEASURE
    {
        measure::print_cost(std::process::Command::new(program).args(rest));
        return ExitCode::SUCCESS;
    }
    if std::env::var_os("GRIDLOOM_DATA").is_none() {
        eprintln!("The benchmarks need real logs. Set GRIDLOOM_DATA: see docs/development.md.");
        return ExitCode::FAILURE;
    }
    let words: Vec<String> = arguments.into_iter().filter(|word| !word.starts_with('-')).collect();
    let chosen = GROUPS
        .iter()
        .filter(|(name, _)| words.is_empty() || words.iter().any(|word| name.contains(word)));
    let mut all_met = true;
    for Figure { what, value, unit, target, basis } in chosen.flat_map(|(_, figures)| figures()) {
        let (is_met, target) = match target {
            Target::AtMost(limit) => (value <= limit, format!("at most {limit}")),
            Target::AtLeast(limit) => (value >= limit, format!("at least {limit}")),
        };
        let verdict = if is_met { "met" } else { "MISSED" };
        println!("{verdict:<7}{what}: {value:.3}{unit} ({target}). {basis}");
        all_met &= is_met;
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
