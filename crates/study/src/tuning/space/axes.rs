//! The settings that a user names, each with its values or its range.

use gridloom_schema::scenario::{Axis, Case, Settings, Steps, Value};

use super::{Gene, Genome, Space, round_number};

/// A range of more steps than this gives only values of two significant digits.
const FINE_STEPS: u32 = 100;

pub(crate) struct AxesSpace {
    axes: Vec<Levels>,
}

enum Levels {
    /// A range is not spelt out, as it may have millions of steps.
    Range {
        key: String,
        steps: Steps,
    },
    Listed {
        cases: Vec<Case>,
        are_numbers: bool,
    },
}

impl AxesSpace {
    pub fn new(axes: &[Axis]) -> Self {
        let levels = |axis: &Axis| match axis.range {
            Some(steps) => Levels::Range { key: axis.key.clone(), steps },
            None => Levels::Listed {
                cases: axis.levels(),
                are_numbers: axis.cases.is_empty()
                    && axis.values.iter().all(|value| value.number().is_some()),
            },
        };
        Self { axes: axes.iter().map(levels).collect() }
    }

    /// The settings of each listed value, and of the ends of each range, which show any mistake in an axis.
    pub fn samples(&self) -> Vec<Settings> {
        let mut samples = Vec::new();
        for axis in &self.axes {
            let count = axis.gene().levels;
            let levels = match axis {
                Levels::Range { .. } => vec![0, count - 1],
                Levels::Listed { .. } => (0..count).collect(),
            };
            samples.extend(levels.into_iter().map(|level| axis.settings(level)));
        }
        samples
    }
}

impl Levels {
    fn gene(&self) -> Gene {
        match self {
            Self::Range { steps, .. } => Gene { levels: count_of(*steps), is_ordered: true },
            Self::Listed { cases, are_numbers } => {
                Gene { levels: cases.len() as u32, is_ordered: *are_numbers }
            }
        }
    }

    fn settings(&self, level: u32) -> Settings {
        match self {
            Self::Range { key, steps } => [(key.clone(), value_at(*steps, level))].into(),
            Self::Listed { cases, .. } => cases[level as usize].set.clone(),
        }
    }
}

/// The slack keeps the end of 0 to 0.3 by 0.1, whose quotient falls just short of 3.
fn count_of(Steps { from, to, step }: Steps) -> u32 {
    (((to - from) / step + 1e-9) as u32).saturating_add(1)
}

fn value_at(steps: Steps, level: u32) -> Value {
    let count = count_of(steps);
    let mut level = f64::from(level);
    if count > FINE_STEPS {
        let round = round_number(steps.from + steps.step * level);
        level = ((round - steps.from) / steps.step).round().clamp(0.0, (count - 1).into());
    }
    steps.value(level)
}

impl Space for AxesSpace {
    fn genes(&self) -> Vec<Gene> {
        self.axes.iter().map(Levels::gene).collect()
    }

    fn seeds(&self) -> Vec<Genome> {
        let at = |share: f64| {
            self.genes().iter().map(|gene| (f64::from(gene.levels - 1) * share) as u32).collect()
        };
        vec![at(0.0), at(0.5), at(1.0)]
    }

    fn settings(&self, genome: &Genome) -> Settings {
        self.axes.iter().zip(genome).flat_map(|(axis, &level)| axis.settings(level)).collect()
    }

    fn complexity(&self, _: &Genome) -> u32 {
        1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_range_gives_round_values_on_its_steps() {
        for (typed, level, levels, value) in [
            ("weight=0 to 100000", 73_412, 100_001, "73000"),
            ("weight=0 to 0.3 by 0.1", 3, 4, "0.3"),
            ("weight=1 to 999", 998, 999, "999"),
            ("weight=5, 50, 500", 1, 3, "50"),
        ] {
            let space = AxesSpace::new(&[typed.parse().unwrap()]);
            assert_eq!(space.genes()[0].levels, levels, "{typed}");
            assert_eq!(space.settings(&vec![level])["weight"].to_string(), value, "{typed}");
        }
    }
}
