//! What can honestly be said of the time that a run has left, and how a long one could be made cheaper.

use std::collections::VecDeque;

use gridloom_base::text;
use gridloom_schema::scenario::{Command, PolicyParts};
use gridloom_schema::{LocalPolicy, PolicyName, Scenario, Strategy};

/// Before this many seconds, too little is known to say anything.
const FIRST_GUESS: f64 = 1.5;
/// A run may be called long after this many seconds, if it has at least `LONG` to go.
const NOTICE_AFTER: f64 = 3.5;
const LONG: f64 = 10.0;
/// A run is slowing down if its pace has fallen to this share of what it was.
const SLOWING: f64 = 0.8;
const SECONDS_BETWEEN_SAMPLES: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    TooEarly,
    /// The pace is steady or rising, and at it the run has this many seconds left.
    Left(f64),
    /// The pace is falling, as it does while a queue grows, so any figure would be too low.
    Slowing,
}

impl Outlook {
    pub fn words(self) -> String {
        match self {
            Self::TooEarly => String::new(),
            Self::Left(seconds) => format!("{} left at this pace", text::duration(seconds.ceil())),
            Self::Slowing => "slowing down, time left unknown".into(),
        }
    }
}

/// A run's recent progress.
#[derive(Default)]
pub struct Pace {
    /// The seconds since the start and the share that was done, over the last two thirds of the run.
    samples: VecDeque<(f64, f64)>,
    is_long: bool,
}

impl Pace {
    /// Notes the share that is done, this many seconds after the start.
    pub fn note(&mut self, seconds: f64, done: f64) {
        if self.samples.back().is_none_or(|&(last, _)| seconds - last >= SECONDS_BETWEEN_SAMPLES) {
            self.samples.push_back((seconds, done));
        }
        while self.samples.get(1).is_some_and(|&(second, _)| second <= seconds / 3.0) {
            self.samples.pop_front();
        }
        let ends_soon = matches!(self.outlook(), Outlook::Left(left) if left < LONG);
        self.is_long |= seconds >= NOTICE_AFTER && !ends_soon;
    }

    /// Whether the run has shown itself to be long. That holds from then on.
    pub fn is_long(&self) -> bool {
        self.is_long
    }

    /// Compares the last third of the run with the third before.
    pub fn outlook(&self) -> Outlook {
        let Some(&last @ (now, done)) = self.samples.back().filter(|(now, _)| *now >= FIRST_GUESS)
        else {
            return Outlook::TooEarly;
        };
        let before_last_third =
            self.samples.partition_point(|&(seconds, _)| seconds <= 2.0 * now / 3.0);
        if before_last_third < 2 {
            return Outlook::TooEarly;
        }
        let pace = |from: (f64, f64), to: (f64, f64)| (to.1 - from.1) / (to.0 - from.0);
        let middle = self.samples[before_last_third - 1];
        let recent = pace(middle, last);
        if recent > SLOWING * pace(self.samples[0], middle).max(0.0) {
            Outlook::Left((1.0 - done) / recent)
        } else {
            Outlook::Slowing
        }
    }
}

/// Says that a run is long, and what would shorten it. `has_flags` adds the command line's flags.
pub fn long_run_notice(scenario: &Scenario, has_flags: bool) -> String {
    let show = |(words, flags): (&str, &str)| {
        if has_flags { format!("{words} ({flags})") } else { words.to_owned() }
    };
    let ways: Vec<String> = cheaper_ways(scenario).into_iter().map(show).collect();
    format!("This is a long run. For a quicker answer, try {}.", ways.join(", or "))
}

fn cheaper_ways(scenario: &Scenario) -> Vec<(&'static str, &'static str)> {
    const WINDOW: (&str, &str) = ("a window of the jobs", "--first N");
    let mut ways = match scenario.command {
        Command::Workflow | Command::Tradeoff => {
            vec![("less effort", "--effort 0.2"), ("fewer nodes or trials", "--nodes, --trials")]
        }
        Command::Optimize => vec![("a time limit", "--seconds 5"), WINDOW],
        Command::Calibrate => vec![("fewer repeats", "--repeats"), WINDOW],
        Command::Market | Command::Heatmap => vec![("fewer tasks", "--tasks")],
        Command::Cluster => vec![("fewer what-ifs or repeats", "--what-if, --repeats")],
        _ => vec![WINDOW],
    };
    if scenario.command == Command::Simulate {
        let policies = || {
            scenario.strategies.iter().flat_map(|strategy| [strategy.local(), strategy.planner()])
        };
        if policies().any(|policy| reserves_for_many(policy, scenario)) {
            ways.push(("a policy with fewer reservations", "--strategy EASY"));
        }
        let plans_slowly = |strategy: &Strategy| {
            strategy.broker().plans() && strategy.planner() != LocalPolicy::Fcfs
        };
        if scenario.strategies.iter().any(plans_slowly) {
            ways.push(("a broker that plans with FCFS", "--strategy Min_CT+FCFS-EASY"));
        }
    }
    if scenario.study.is_some() {
        ways.push(("a study with fewer runs", "--repeats"));
    }
    ways
}

fn reserves_for_many(policy: PolicyName, scenario: &Scenario) -> bool {
    let parts = PolicyParts::of(policy, &scenario.policies, &scenario.formulas);
    parts.is_some_and(|parts| parts.reservations.count() > 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pace of a run whose share done is `done(seconds)`, as seen four times a second.
    fn after(seconds: u32, done: impl Fn(f64) -> f64) -> Pace {
        let mut pace = Pace::default();
        for quarter in 0..=4 * seconds {
            let now = f64::from(quarter) / 4.0;
            pace.note(now, done(now));
        }
        pace
    }

    #[test]
    fn a_steady_run_is_told_its_time_left() {
        let pace = after(4, |seconds| seconds / 64.0);
        assert_eq!(pace.outlook().words(), "1 min left at this pace");
        assert!(pace.is_long());
        assert!(!after(4, |seconds| seconds / 8.0).is_long());
        assert!(!after(3, |seconds| seconds / 64.0).is_long());
    }

    #[test]
    fn a_quick_first_strategy_does_not_flatter_the_slow_second() {
        let pace = after(8, |seconds| 0.5 + seconds / 128.0);
        assert_eq!(pace.outlook(), Outlook::Left(56.0));
    }

    #[test]
    fn a_run_that_slows_or_stands_still_gets_no_figure() {
        // The first takes an hour, though its mean pace over the first 4 s promises 18 s more.
        for pace in [after(4, |seconds| (seconds / 3_600.0).sqrt().sqrt()), after(4, |_| 0.0)] {
            assert_eq!(pace.outlook(), Outlook::Slowing);
            assert!(pace.is_long());
        }
    }
}
