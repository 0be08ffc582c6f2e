//! `cluster`: replays a Slurm cluster from its own files.

pub mod site_files;
mod text;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use gridloom_charts::cluster_report::cluster_report_html;
use gridloom_schema::scenario::{Example, Grouping};
use gridloom_schema::view::Colouring;
use gridloom_schema::{Scenario, Span};
use gridloom_study::models::cluster::{GATHER_SCRIPT, GROUPINGS, ReplayCluster};

use crate::api::gantt_svg;
use crate::cli::bound_flag::BoundFlag;
use crate::cli::closer_look::LookFlags;
use crate::cli::energy_flags::EnergyFlags;
use crate::cli::execute::SaveFlag;
use crate::cli::named::names;
use crate::cli::schedule_files::ScheduleFlags;
use crate::cli::start_flags::StartFlags;
use crate::cli::{BadUsage, Common, set, set_all, set_some};

#[derive(Args)]
pub struct Flags {
    /// A dump of sacct and any of the site's other files, or a folder that holds them: slurm.conf, and what
    /// scontrol, sacctmgr and sshare print. Without any, a built-in recording runs
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run nothing, and print a shell script that gathers those files
    #[arg(long, conflicts_with = "files")]
    script: bool,
    #[command(flatten)]
    start: StartFlags,
    /// Correct the files or a guess, in Slurm's words, such as "NodeName=n[1-8] RealMemory=192000"
    #[arg(long, value_name = "EDIT")]
    set: Vec<String>,
    /// Set a change beside the baseline, such as PriorityWeightAge=5000 or "bf_window=2880; load=1.2".
    /// Repeat it to compare several
    #[arg(long, value_name = "EDITS")]
    what_if: Vec<String>,
    /// Print the waits of each group: partition, account, user, qos or width
    #[arg(long, value_name = "WHAT")]
    by: Option<Grouping>,
    /// How often each run is repeated, with other timing [default: 20, and fewer for a large dump]
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    #[command(flatten)]
    bound: BoundFlag,
    #[command(flatten)]
    dump: DumpFlags,
    #[command(flatten)]
    energy: EnergyFlags,
    #[command(flatten)]
    forecast: ForecastFlags,
    #[command(flatten)]
    look: LookFlags,
    /// Write the comparison, the what-ifs and the charts as one page
    #[arg(long, value_name = "OUT.html", help_heading = "Output files")]
    report: Option<PathBuf>,
    #[command(flatten)]
    schedules: ScheduleFlags,
    #[command(flatten)]
    save: SaveFlag,
}

#[derive(Args)]
#[command(next_help_heading = "Workload")]
struct DumpFlags {
    /// For a dump with no header, the list that sacct's --format was given
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    columns: Vec<String>,
    /// The time zone of the dump's dates, such as Europe/Berlin
    #[arg(long, value_name = "ZONE")]
    zone: Option<String>,
    /// Divide the gaps between arrivals by this, in the baseline too [default: 1]
    #[arg(long, value_name = "X")]
    load: Option<f64>,
    /// Move each submit by up to this much, in every repeat [default: 2 s, in every second repeat]
    #[arg(long, value_name = "DURATION")]
    shake: Option<Span>,
}

impl DumpFlags {
    fn apply(self, Scenario { workload, .. }: &mut Scenario) {
        set_all(&mut workload.columns, self.columns);
        set_some(&mut workload.zone, self.zone);
        set(&mut workload.load, self.load);
        set_some(&mut workload.shake, self.shake);
    }
}

#[derive(Args)]
#[command(next_help_heading = "Forecast")]
struct ForecastFlags {
    /// Say when the pending jobs will start
    #[arg(long)]
    forecast: bool,
    /// Look ahead from this moment, such as 2026-01-05T09:30 [default: the end of the dump]
    #[arg(long, value_name = "TIME", requires = "forecast")]
    at: Option<String>,
    /// List these users' jobs [default: all]
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        requires = "forecast",
        alias = "users"
    )]
    user: Vec<String>,
    /// List these jobs. The id of an array stands for all its tasks [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "forecast")]
    job: Vec<String>,
    /// How many futures are drawn [default: 100, and fewer for a long queue]
    #[arg(long, value_name = "N", requires = "forecast")]
    samples: Option<u32>,
}

impl ForecastFlags {
    fn apply(self, scenario: &mut Scenario) {
        if !self.forecast {
            return;
        }
        let settings = scenario.cluster.forecast.get_or_insert_default();
        set_some(&mut settings.at, self.at);
        set_all(&mut settings.users, self.user);
        set_all(&mut settings.jobs, self.job);
        set_some(&mut settings.samples, self.samples);
    }
}

pub fn run(flags: Flags, common: &Common) -> Result<()> {
    if flags.script {
        return common.print(GATHER_SCRIPT);
    }
    if let Some(by) = flags.by.filter(|by| !GROUPINGS.contains(by)) {
        let choices = names(&GROUPINGS).join(", ");
        bail!(BadUsage(format!("A cluster cannot be split by {by}. The choices are {choices}.")));
    }
    let names_files = !flags.files.is_empty();
    let (mut scenario, folder) = flags.start.scenario(Example::Cluster, names_files, common)?;
    flags.bound.apply(&mut scenario);
    flags.energy.apply(&mut scenario.grid.energy, common)?;
    flags.dump.apply(&mut scenario);
    flags.forecast.apply(&mut scenario);
    if names_files {
        scenario.cluster.files = site_files::find(&flags.files, &scenario)?;
    }
    // A scenario's edits are corrections too, so these add to them.
    scenario.cluster.set.extend(flags.set);
    set_all(&mut scenario.cluster.what_if, flags.what_if);
    set_some(&mut scenario.cluster.repeats, flags.repeats);
    set_some(&mut scenario.by, flags.by);

    let page = common.files.reserve_flag(flags.report.as_deref())?;
    let schedules = flags.schedules.reserve(&common.files, &names_in_files(&scenario))?;
    let result = &flags.save.run::<ReplayCluster>(scenario, &folder, common)?;
    let report = &result.report;
    let analysis = report.cluster.as_ref().expect("a replay has an analysis");
    schedules.write(result, 0)?;
    if let Some(page) = page {
        let chart = gantt_svg(result, 0, Colouring::Partition, |whole| whole);
        page.write_text(&cluster_report_html(report, analysis, &chart))?;
    }
    flags.look.present(result, common, || text::describe(report, analysis))
}

/// The runs' names as parts of a file's name, and so without spaces.
fn names_in_files(scenario: &Scenario) -> Vec<String> {
    let what_ifs = (1..=scenario.cluster.what_if.len()).map(|number| format!("what-if-{number}"));
    ["baseline".into()].into_iter().chain(what_ifs).collect()
}
