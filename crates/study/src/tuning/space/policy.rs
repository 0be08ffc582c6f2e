//! The policies that are searched on a grid.
//!
//! Each orders its queue by `submit + patience * log2(length * width)`. So a job of twice the size stands where it
//! would if it had come `patience` seconds later. Small jobs pass large ones, yet every job reaches the head within a
//! bounded time, and the order never changes while jobs wait, which keeps replays fast. Backfilling takes the smallest
//! jobs first, whatever their age.

use gridloom_base::Named;
use gridloom_schema::scenario::{Settings, Value};
use gridloom_schema::{Broker, LocalPolicy, OwnName, Span, Strategy};

use super::{Gene, Genome, Space, round_number};

/// The patience is the baseline's longest wait over one of these. At the ends, only arrival counts or only size.
const PATIENCE_DIVISORS: [f64; 12] =
    [f64::INFINITY, 100.0, 70.0, 50.0, 35.0, 25.0, 18.0, 12.0, 9.0, 6.0, 4.0, 0.0];
const LENGTHS: [&str; 3] = ["estimate", "sqrt(estimate * prediction)", "prediction"];
const WIDTHS: [&str; 4] = ["", " * sqrt(width)", " * width", " * width^2"];
const PLAIN_WIDTH: u32 = 2;
/// Jobs starve after these shares of the baseline's longest wait.
const STARVING_SHARES: [Option<f64>; 6] =
    [None, Some(1.0), Some(0.7), Some(0.5), Some(0.35), Some(0.25)];
const RESERVATIONS: [i64; 3] = [1, 2, 4];
/// With any but the first, the scheduler predicts by `last-two`, and corrects itself by this rule.
const CORRECTIONS: [Option<&str>; 3] = [None, Some("steps"), Some("estimate")];

pub(crate) struct PolicySpace {
    name: OwnName,
    /// The policy under each broker that is tried. The baseline's broker comes first.
    strategies: Vec<Strategy>,
    longest_wait: f64,
    has_users: bool,
}

/// A genome, with its genes named.
#[derive(Clone, Copy, Default)]
struct Levels {
    patience: u32,
    length: u32,
    width: u32,
    backfill_length: u32,
    backfill_width: u32,
    prediction: u32,
    starving: u32,
    reservations: u32,
    strategy: u32,
}

impl Levels {
    /// Without a prediction, every length is the estimate.
    fn of(genome: &Genome) -> Self {
        let predicts = genome[5] > 0;
        Self {
            patience: genome[0],
            length: if predicts { genome[1] } else { 0 },
            width: genome[2],
            backfill_length: if predicts { genome[3] } else { 0 },
            backfill_width: genome[4],
            prediction: genome[5],
            starving: genome[6],
            reservations: genome[7],
            strategy: genome[8],
        }
    }

    fn genome(self) -> Genome {
        vec![
            self.patience,
            self.length,
            self.width,
            self.backfill_length,
            self.backfill_width,
            self.prediction,
            self.starving,
            self.reservations,
            self.strategy,
        ]
    }
}

impl PolicySpace {
    pub fn new(
        name: OwnName,
        baseline: Strategy,
        sites: usize,
        has_users: bool,
        longest_wait: f64,
    ) -> Self {
        let own = baseline.with_local(name);
        let mut strategies = vec![own];
        if sites > 1 {
            // A broker plans far faster by FCFS than by a policy that backfills.
            let planner = Some(LocalPolicy::Fcfs);
            let brokers = Broker::ALL.iter().filter(|&&broker| broker != Broker::Formula);
            strategies.extend(brokers.map(|&broker| Strategy::new(broker, planner, name)));
        }
        Self { name, strategies, longest_wait, has_users }
    }

    /// Gives `None` for the order of arrival.
    fn order(&self, levels: Levels) -> Option<String> {
        let size = size(levels.length, levels.width);
        let divisor = PATIENCE_DIVISORS[levels.patience as usize];
        if divisor == 0.0 {
            return Some(size);
        }
        let patience = round_number(self.longest_wait / divisor).round();
        (patience > 0.0).then(|| format!("submit + {patience} * log2({size})"))
    }

    fn starve_after(&self, levels: Levels) -> Option<Span> {
        let seconds = STARVING_SHARES[levels.starving as usize]? * self.longest_wait;
        let unit = [86_400.0, 3_600.0, 60.0].into_iter().find(|unit| seconds >= 4.0 * unit)?;
        Some(Span::from_secs(round_number(seconds / unit).round() * unit))
    }

    /// The parts that differ from EASY's.
    fn parts(&self, levels: Levels) -> Settings {
        let text = |words: &str| Value::Text(words.into());
        let mut parts = Settings::new();
        if let Some(order) = self.order(levels) {
            parts.insert("order".into(), text(&order));
        }
        let backfill_order = size(levels.backfill_length, levels.backfill_width);
        parts.insert("backfill_order".into(), text(&backfill_order));
        if let Some(rule) = CORRECTIONS[levels.prediction as usize] {
            parts.insert("predict".into(), text("last-two"));
            parts.insert("correct".into(), text(rule));
        }
        if let Some(span) = self.starve_after(levels) {
            parts.insert("starve_after".into(), text(&span.to_string()));
        }
        if levels.reservations > 0 {
            let count = RESERVATIONS[levels.reservations as usize];
            parts.insert("reservations".into(), Value::Whole(count));
        }
        parts
    }
}

fn size(length: u32, width: u32) -> String {
    format!("{}{}", LENGTHS[length as usize], WIDTHS[width as usize])
}

impl Space for PolicySpace {
    fn genes(&self) -> Vec<Gene> {
        let predictions = if self.has_users { CORRECTIONS.len() } else { 1 };
        vec![
            Gene::ordered(PATIENCE_DIVISORS.len()),
            Gene::unordered(LENGTHS.len()),
            Gene::ordered(WIDTHS.len()),
            Gene::unordered(LENGTHS.len()),
            Gene::ordered(WIDTHS.len()),
            Gene::unordered(predictions),
            Gene::unordered(STARVING_SHARES.len()),
            Gene::unordered(RESERVATIONS.len()),
            Gene::unordered(self.strategies.len()),
        ]
    }

    fn seeds(&self) -> Vec<Genome> {
        let plain = Levels { width: PLAIN_WIDTH, backfill_width: PLAIN_WIDTH, ..Levels::default() };
        let by_size_alone = PATIENCE_DIVISORS.len() as u32 - 1;
        let mut seeds = Vec::from([0, 3, 5, 7, 9].map(|patience| Levels { patience, ..plain }));
        seeds.push(Levels { patience: by_size_alone, starving: 3, ..plain });
        if self.has_users {
            let predicting =
                |&seed: &Levels| Levels { prediction: 1, length: 1, backfill_length: 1, ..seed };
            seeds.extend(seeds.clone().iter().map(predicting));
        }
        let others = 1..self.strategies.len() as u32;
        seeds.extend(others.map(|strategy| Levels { strategy, patience: 5, ..plain }));
        seeds.into_iter().map(Levels::genome).collect()
    }

    fn settings(&self, genome: &Genome) -> Settings {
        let levels = Levels::of(genome);
        let strategy = Value::Text(self.strategies[levels.strategy as usize].to_string());
        Settings::from([
            (format!("policies.{}", self.name), Value::Table(self.parts(levels))),
            ("strategies".into(), Value::List(vec![strategy])),
        ])
    }

    fn complexity(&self, genome: &Genome) -> u32 {
        let levels = Levels::of(genome);
        let has_two_sizes = levels.patience > 0
            && (levels.length, levels.width) != (levels.backfill_length, levels.backfill_width);
        self.parts(levels).len() as u32 + u32::from(has_two_sizes) + u32::from(levels.strategy > 0)
    }
}
