//! `calibrate`: compares the genetic algorithm's operators.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridloom_base::text;
use gridloom_charts::optimize::level_means;
use gridloom_present::calibration;
use gridloom_schema::Metric;
use gridloom_schema::report::Analysis;
use gridloom_schema::scenario::Example;
use gridloom_study::models::optimize::Calibrate;

use super::{AimFlags, GeneticFlags};
use crate::cli::execute::{SaveFlag, present};
use crate::cli::printout::Printout;
use crate::cli::scenario_flags::{GridFlags, WorkloadFlags};
use crate::cli::{Common, set};

#[derive(Args)]
pub struct Flags {
    /// Runs of each of the 18 pairs of operators [default: 30]
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    #[command(flatten)]
    aim: AimFlags,
    #[command(flatten)]
    genetic: GeneticFlags,
    #[command(flatten)]
    workload: WorkloadFlags,
    #[command(flatten)]
    grid: GridFlags,
    /// Plot the means with their 95% intervals, in one file for each metric
    #[arg(long, value_name = "OUT.svg", help_heading = "Output files")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    save: SaveFlag,
}

pub fn run(flags: Flags, common: &Common) -> Result<()> {
    let (mut scenario, folder) = flags.workload.scenario(Example::Batch, common)?;
    flags.grid.apply(&mut scenario);
    flags.aim.apply(&mut scenario.optimize);
    flags.genetic.apply(&mut scenario.optimize);
    set(&mut scenario.optimize.repeats, flags.repeats);

    let metrics = [Metric::Makespan, Metric::MeanTurnaround].map(|metric| metric.to_string());
    let plots = common.files.reserve_for_runs(flags.plot.as_deref(), &metrics)?;
    let report = &flags.save.run::<Calibrate>(scenario, &folder, common)?;
    for (plot, analysis) in plots.iter().zip(&report.analyses) {
        plot.write_text(&level_means(analysis).to_svg())?;
    }
    present(report, common, || {
        let mut printout = Printout::default();
        printout.paragraph(&format!(
            "{}: {}\n",
            report.workload.name,
            calibration::summary(report)
        ));
        printout.paragraph(&format!("{}\n", calibration::GUIDE));
        for analysis in &report.analyses {
            add_tables(&mut printout, analysis);
        }
        printout
    })
}

fn add_tables(printout: &mut Printout, analysis: &Analysis) {
    let metric = analysis.metric.label();
    printout.paragraph(&format!("{metric} (best {})\n", text::duration(analysis.best)));
    for (heading, table) in calibration::tables(analysis) {
        printout.table_under(heading, &format!("{metric}: {heading}"), table);
    }
}
