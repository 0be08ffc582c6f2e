//! Flags that say what to run on. Each overrides the scenario that it starts from.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use clap::Args;
use gridloom_base::{Speed, text};
use gridloom_schema::scenario::{Example, Fluctuation, GridPreset, Site};
use gridloom_schema::{Estimates, Named, Overrun, Scenario, Span};

use super::bound_flag::BoundFlag;
use super::generator_flags::GeneratorFlags;
use super::named::by_name;
use super::selection_flags::SelectionFlags;
use super::start_flags::{StartFlags, one_run_of};
use super::{Common, set, set_all, set_some};

#[derive(Args)]
pub struct WorkloadFlags {
    /// A log of Slurm, PBS, Grid Engine, LSF or Nextflow; or SWF, GWF, Batsim JSON, JSDL, CSV, Parquet or xlsx.
    /// It may be gzipped. Dumps of one cluster are joined, and other logs are mixed.
    /// Without one, a built-in example runs
    #[arg(value_name = "TRACE")]
    pub traces: Vec<String>,
    #[command(flatten)]
    start: StartFlags,
    /// Keep jobs submitted this long after the first, or later, such as 7d
    #[arg(long, value_name = "DURATION", help_heading = "Workload")]
    from: Option<Span>,
    /// Keep jobs submitted less than this long after the first
    #[arg(long, value_name = "DURATION", help_heading = "Workload")]
    to: Option<Span>,
    /// Keep only the first N jobs
    #[arg(long, value_name = "N", help_heading = "Workload")]
    first: Option<u32>,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    generator: GeneratorFlags,
}

impl WorkloadFlags {
    /// Whether any flag says where the jobs come from.
    pub fn names_a_source(&self) -> bool {
        !self.traces.is_empty() || self.start.is_given() || self.generator.chosen().is_some()
    }

    /// The scenario, for the command of `fallback`, and the folder from which its traces are looked for.
    pub fn scenario(self, fallback: Example, common: &Common) -> Result<(Scenario, PathBuf)> {
        let (scenario, folder) = self.scenario_of_any_command(fallback, common)?;
        Ok((one_run_of(fallback, scenario), folder))
    }

    /// The same settings, but with their own command, study and search.
    pub fn scenario_of_any_command(
        self,
        fallback: Example,
        common: &Common,
    ) -> Result<(Scenario, PathBuf)> {
        let generator = self.generator.chosen();
        if generator.is_some() && !self.traces.is_empty() {
            return Err(super::BadUsage("--generate cannot be used with a trace.".into()).into());
        }
        let names_jobs = generator.is_some() || !self.traces.is_empty();
        let (mut scenario, folder) =
            self.start.scenario_of_any_command(fallback, names_jobs, common)?;
        let workload = &mut scenario.workload;
        if names_jobs {
            workload.traces = self.traces;
            workload.table = None;
            workload.generator = generator;
            workload.traces.sort();
        }
        self.selection.apply(workload);
        self.generator.apply(workload.generator.as_mut())?;
        let window = &mut workload.window;
        set_some(&mut window.from, self.from);
        set_some(&mut window.to, self.to);
        set_some(&mut window.first, self.first);

        Ok((scenario, folder))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Grid")]
pub struct GridFlags {
    /// Each site's processors, such as 128,64 or North=128,South=64; or a paper's grid: grid1, grid2 or
    /// ten-sites [default: each trace's own machine]
    #[arg(long, value_name = "LIST")]
    sites: Option<Sites>,
    /// A site's speed divides run times and estimates there. Give one for all, or one for each, such as 1,2
    /// [default: 1]
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_negative_numbers = true)]
    speeds: Vec<Speed>,
    /// What happens to a job that outlasts its estimate [default: run]
    #[arg(long, value_name = "RULE", value_parser = by_name::<Overrun>())]
    overrun: Option<Overrun>,
    /// First cut each run time to the log's estimate, so that runs with any estimates do the same work
    #[arg(long)]
    cut_overruns: bool,
    /// What schedulers are told about a job's length [default: user]
    #[arg(long, value_name = "KIND", value_parser = by_name::<Estimates>())]
    estimates: Option<Estimates>,
    /// Replace each run time by its estimate times a draw from C ± R, such as 0.8:0.3
    #[arg(long, value_name = "C:R")]
    fluctuation: Option<Fluctuation>,
    #[command(flatten)]
    bound: BoundFlag,
}

impl GridFlags {
    pub fn apply(self, scenario: &mut Scenario) {
        self.bound.apply(scenario);
        let Scenario { grid, workload, .. } = scenario;
        if let Some(Sites(sites)) = self.sites {
            grid.sites = sites;
        }
        set_all(&mut grid.speeds, self.speeds);
        set(&mut grid.overrun, self.overrun);
        workload.cut_overruns |= self.cut_overruns;
        set(&mut workload.estimates, self.estimates);
        set_some(&mut workload.fluctuation, self.fluctuation);
    }
}

#[derive(Clone)]
pub struct Sites(pub Vec<Site>);

impl FromStr for Sites {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        if list.starts_with(char::is_alphabetic) && !list.contains('=') {
            return Ok(Self(GridPreset::parse(list)?.sites()));
        }
        let site = |item: &str| {
            let (name, size) = item.rsplit_once('=').unwrap_or(("", item));
            if size.len() > 1 && size.starts_with('0') {
                return Err("Commas part the sites, so write a size without them: 1024.".into());
            }
            Ok(Site { name: name.trim().into(), processors: text::parse_whole(size)? })
        };
        list.split(',').map(site).collect::<Result<_, _>>().map(Self)
    }
}
