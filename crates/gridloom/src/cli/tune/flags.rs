//! The flags of `tune`, and the scenario that they build.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, bail};
use clap::Args;
use gridloom_formats::Format;
use gridloom_schema::scenario::{Axis, Command, Example, Limit, Tune, Workload};
use gridloom_schema::{Metric, Scenario, Strategy};

use crate::cli::energy_flags::EnergyFlags;
use crate::cli::files::open_source;
use crate::cli::models::cluster::site_files;
use crate::cli::models::grid::outage_flags::OutageFlags;
use crate::cli::named::by_name;
use crate::cli::policy_flag::PolicyFlag;
use crate::cli::scenario_flags::{GridFlags, WorkloadFlags};
use crate::cli::{BadUsage, Common, set, set_all};

const NOT_FOR_A_CLUSTER: &str = "A cluster takes its jobs and its machine from its own files. \
    Of the flags for a workload and a grid, only --load, --shake, --columns and --zone apply to it.";

#[derive(Args)]
pub struct SearchFlags {
    /// The metric to improve [default: mean_bounded_slowdown]
    #[arg(long, value_name = "METRIC", value_parser = by_name::<Metric>())]
    metric: Option<Metric>,
    /// What the winner must keep to, such as "max_wait<=2d", or "p95_wait<=1.1x" of the baseline; or none.
    /// Repeat it for several [default: max_wait<=1.5x]
    #[arg(long = "limit", value_name = "LIMIT", value_delimiter = ',')]
    limits: Vec<LimitOrNone>,
    /// Search this setting, such as "PriorityWeightAge=0 to 100000" or policies.mine.reservations=1,2,4.
    /// Repeat it for several [default: a grid's policy and broker, or a cluster's weights and backfill parameters]
    #[arg(long, value_name = "SETTING=VALUES")]
    vary: Vec<Axis>,
    /// The share of the jobs, at the end of the log, that the search never sees [default: 0.5]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    held_out: Option<f64>,
    /// How often the search may replay its part of the log [default: 1000]
    #[arg(long, value_name = "N")]
    evaluations: Option<u32>,
    /// The strategy to beat, on a grid [default: EASY]
    #[arg(long, value_name = "S")]
    strategy: Option<Strategy>,
    /// Tune Slurm's own settings, from a dump of sacct. A folder, or a slurm.conf among the files, implies this
    #[arg(long)]
    cluster: bool,
    /// Correct a cluster's files or a guess, in Slurm's words
    #[arg(long, value_name = "EDIT")]
    set: Vec<String>,
}

#[derive(Args)]
pub struct BaselineFlags {
    #[command(flatten)]
    policies: PolicyFlag,
    #[command(flatten)]
    workload: WorkloadFlags,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    outages: OutageFlags,
    #[command(flatten)]
    energy: EnergyFlags,
}

#[derive(Clone)]
struct LimitOrNone(Option<Limit>);

impl FromStr for LimitOrNone {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        if typed.trim().eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        typed.parse().map(Some).map(Self)
    }
}

/// Reads `0.3` or `30%`.
fn share(typed: &str) -> Result<f64, String> {
    use gridloom_base::text::parse_number;
    match typed.trim().strip_suffix('%') {
        Some(percent) => Ok(parse_number(percent)? / 100.0),
        None => parse_number(typed),
    }
}

/// A pipe can be read only once, so it is not looked into.
fn belongs_to_a_cluster(path: &Path) -> bool {
    let holds_settings =
        || open_source(path).is_ok_and(|file| file.format == Format::SlurmSettings);
    path.is_dir() || (path.is_file() && holds_settings())
}

impl SearchFlags {
    /// Gives the scenario, and the folder from which its files are looked for.
    pub fn scenario(self, baseline: BaselineFlags, common: &Common) -> Result<(Scenario, PathBuf)> {
        let files: Vec<PathBuf> = baseline.workload.traces.iter().map(PathBuf::from).collect();
        let names_cluster = self.cluster || files.iter().any(|path| belongs_to_a_cluster(path));
        let fallback = if names_cluster { Example::FairShare } else { Example::default() };
        let (mut scenario, folder) = baseline.workload.scenario_of_any_command(fallback, common)?;
        scenario.study = None;
        baseline.energy.apply(&mut scenario.grid.energy, common)?;
        let grid_before = scenario.grid.clone();
        baseline.grid.apply(&mut scenario);
        baseline.outages.apply(&mut scenario.grid.outages)?;

        if names_cluster || scenario.command == Command::Cluster {
            if !files.is_empty() {
                scenario.workload.traces.clear();
                scenario.cluster.files = site_files::find(&files, &scenario)?;
            }
            if scenario.grid != grid_before || self.strategy.is_some() || selects_jobs(&scenario) {
                bail!(BadUsage(NOT_FOR_A_CLUSTER.into()));
            }
            scenario.command = Command::Cluster;
        } else if self.set.is_empty() {
            // A log that was only analysed can be tuned as a grid. Any other command is refused by the checks.
            if scenario.command == Command::Analyse {
                scenario.command = Command::Simulate;
            }
            set_all(&mut scenario.strategies, self.strategy.into_iter().collect());
        } else {
            bail!(BadUsage("--set edits a Slurm cluster. Add --cluster.".into()));
        }
        baseline.policies.apply(&mut scenario);
        scenario.cluster.set.extend(self.set.iter().cloned());
        self.apply(scenario.tune.get_or_insert_default());
        Ok((scenario, folder))
    }

    fn apply(self, tune: &mut Tune) {
        set(&mut tune.metric, self.metric);
        if !self.limits.is_empty() {
            tune.limits = self.limits.into_iter().filter_map(|LimitOrNone(limit)| limit).collect();
        }
        set_all(&mut tune.vary, self.vary);
        set(&mut tune.held_out, self.held_out);
        set(&mut tune.evaluations, self.evaluations);
    }
}

/// Whether the workload has a setting that a cluster would pass over.
fn selects_jobs(Scenario { workload, .. }: &Scenario) -> bool {
    let read_by_a_cluster = Workload {
        load: workload.load,
        shake: workload.shake,
        columns: workload.columns.clone(),
        zone: workload.zone.clone(),
        ..Workload::default()
    };
    *workload != read_by_a_cluster
}
