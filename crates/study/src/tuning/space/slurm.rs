//! The priority weights and backfill parameters that are searched on a Slurm cluster.

use gridloom_cluster::{Cluster, Priority};
use gridloom_schema::scenario::{Settings, Value};

use super::{Gene, Genome, Preset, Space, round_number};

const MULTIFACTOR: (&str, &str) = ("PriorityType", "priority/multifactor");
const WEIGHTS: [u32; 8] = [0, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000];
const JOB_SIZE: &str = "PriorityWeightJobSize";
const FAVOR_SMALL: &str = "PriorityFavorSmall";
const RELATIVE_TO_TIME: &str = "SMALL_RELATIVE_TO_TIME";

pub(crate) struct SlurmSpace {
    /// A gene's level 0 leaves its setting as it is, and the others stand for these values.
    settings: Vec<(&'static str, Vec<String>)>,
    is_multifactor: bool,
}

fn texts<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

fn edits(pairs: &[(&str, &str)]) -> Settings {
    pairs.iter().map(|&(key, value)| (key.into(), Value::Text(value.into()))).collect()
}

impl SlurmSpace {
    /// A site's fair share, QOS and partitions express its own aims. So their weights are searched only where they
    /// are in use, and never fall to 0. No backfill parameter goes where a real controller would be swamped.
    pub fn new(cluster: &Cluster, longest_wait: f64) -> Self {
        let now = match &cluster.priority {
            Priority::Multifactor(weights) => Some(weights),
            Priority::Basic => None,
        };
        let of_longest_wait = |shares: &[f64], unit: f64| {
            texts(
                shares
                    .iter()
                    .map(|share| round_number(share * longest_wait / unit).ceil().max(1.0)),
            )
        };
        let favors_small = now.is_some_and(|weights| weights.favors_small);
        let is_relative = now.is_some_and(|weights| weights.is_size_relative_to_time);
        let mut settings = vec![
            ("PriorityWeightAge", texts(WEIGHTS)),
            (JOB_SIZE, texts(WEIGHTS)),
            (FAVOR_SMALL, texts([if favors_small { "NO" } else { "YES" }])),
            (
                if is_relative { "PriorityFlags-" } else { "PriorityFlags+" },
                texts([RELATIVE_TO_TIME]),
            ),
            ("PriorityMaxAge", of_longest_wait(&[0.5, 1.0, 2.0, 4.0], 60.0)),
            ("bf_interval", texts([10, 15, 30, 60])),
            ("bf_window", texts([720, 1_440, 2_880, 10_080])),
            ("bf_resolution", texts([30, 60, 300, 600])),
            ("bf_max_job_test", texts([50, 100, 500, 1_000, 2_000])),
            ("bf_max_job_user", texts([5, 20, 100])),
            ("bf_min_age_reserve", of_longest_wait(&[0.05, 0.1, 0.2, 0.35, 0.5, 0.75], 1.0)),
        ];
        if let Some(now) = now {
            let aims = [
                ("PriorityWeightFairshare", now.weight_fair_share),
                ("PriorityWeightQOS", now.weight_qos),
                ("PriorityWeightPartition", now.weight_partition),
            ];
            let in_use = aims.into_iter().filter(|&(_, weight)| weight > 0);
            settings.extend(in_use.map(|(key, _)| (key, texts(&WEIGHTS[1..]))));
        }
        Self { settings, is_multifactor: now.is_some() }
    }

    pub fn presets() -> Vec<Preset> {
        let small_first = [MULTIFACTOR, (FAVOR_SMALL, "YES"), (JOB_SIZE, "100000")];
        let presets = [
            ("first come, first served", edits(&[("PriorityType", "priority/basic")])),
            ("small jobs first", edits(&small_first)),
            ("deep backfill", edits(&[("bf_max_job_test", "2000"), ("bf_window", "10080")])),
        ];
        presets.into_iter().map(|(name, settings)| Preset { name: name.into(), settings }).collect()
    }

    /// The genome that gives each of these keys its value at this level.
    fn genome(&self, levels: &[(&str, u32)]) -> Genome {
        let level_of = |key: &str| levels.iter().find(|(start, _)| key.starts_with(start));
        self.settings.iter().map(|(key, _)| level_of(key).map_or(0, |&(_, level)| level)).collect()
    }
}

impl Space for SlurmSpace {
    fn genes(&self) -> Vec<Gene> {
        self.settings.iter().map(|(_, values)| Gene::unordered(values.len() + 1)).collect()
    }

    fn seeds(&self) -> Vec<Genome> {
        let mut seeds = vec![self.genome(&[("bf_min_age_reserve", 3)])];
        for weight in [4, 6, 8] {
            for flag in [FAVOR_SMALL, "PriorityFlags"] {
                seeds.push(self.genome(&[(JOB_SIZE, weight), (flag, 1), ("PriorityWeightAge", 4)]));
            }
        }
        seeds
    }

    fn settings(&self, genome: &Genome) -> Settings {
        let mut pairs = Vec::new();
        for ((key, values), &level) in self.settings.iter().zip(genome) {
            if let Some(index) = level.checked_sub(1) {
                pairs.push((*key, values[index as usize].as_str()));
            }
        }
        if !self.is_multifactor && pairs.iter().any(|(key, _)| key.starts_with("Priority")) {
            pairs.push(MULTIFACTOR);
        }
        edits(&pairs)
    }

    fn complexity(&self, genome: &Genome) -> u32 {
        genome.iter().filter(|&&level| level > 0).count() as u32
    }
}
