//! What a search can choose from. Every setting has a finite list of round values, so no winner needs rounding.

mod axes;
mod policy;
mod slurm;

pub(super) use axes::AxesSpace;
use gridloom_base::random::{Random, log_uniform};
use gridloom_schema::scenario::Settings;
pub(crate) use policy::PolicySpace;
use rand::RngExt;
pub(crate) use slurm::SlurmSpace;

/// For each gene, the index of its value.
pub(crate) type Genome = Vec<u32>;

/// One thing that can vary.
#[derive(Clone, Copy)]
pub(crate) struct Gene {
    pub levels: u32,
    /// Whether neighbouring levels are alike, as numbers are.
    pub is_ordered: bool,
}

pub(crate) struct Preset {
    pub name: String,
    pub settings: Settings,
}

pub(crate) trait Space {
    fn genes(&self) -> Vec<Gene>;
    /// Good guesses, from which the search starts.
    fn seeds(&self) -> Vec<Genome>;
    /// Several genomes may give the same settings.
    fn settings(&self, genome: &Genome) -> Settings;
    /// How many parts a reader must take in. Of two candidates that do about equally well, the simpler wins.
    fn complexity(&self, genome: &Genome) -> u32;
}

impl Gene {
    fn ordered(levels: usize) -> Self {
        Self { levels: levels as u32, is_ordered: true }
    }

    fn unordered(levels: usize) -> Self {
        Self { levels: levels as u32, is_ordered: false }
    }

    /// A long range is drawn from on a logarithmic scale half of the time, as weights act by their magnitude.
    pub fn draw(self, random: &mut Random) -> u32 {
        const LONG: u32 = 100;
        if self.is_ordered && self.levels > LONG && random.random_bool(0.5) {
            return log_uniform(random, 1.0, self.levels.into()) as u32 - 1;
        }
        random.random_range(0..self.levels)
    }

    /// An ordered gene mostly takes a small step, and any other is drawn afresh.
    pub fn mutated(self, level: u32, random: &mut Random) -> u32 {
        if !self.is_ordered || random.random_bool(0.25) {
            return self.draw(random);
        }
        let reach = f64::from((level / 2).max(self.levels / 4).max(3));
        let step = log_uniform(random, (reach / 50.0).max(1.0), reach) as u32;
        if random.random_bool(0.5) {
            level.saturating_sub(step)
        } else {
            level.saturating_add(step).min(self.levels - 1)
        }
    }
}

/// Rounds to two significant digits.
fn round_number(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
