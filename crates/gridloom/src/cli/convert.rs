use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use gridloom_formats::write_trace;
use gridloom_schema::message::TraceFormat;
use gridloom_schema::scenario::Example;
use gridloom_schema::text::counted;
use gridloom_study::{Selection, to_json};

use super::execute::check_output;
use super::named::by_name;
use super::output::{print, write_whole};
use super::scenario_flags::WorkloadFlags;
use super::{BadUsage, Common};
use crate::driver;

#[derive(Args)]
#[command(override_usage = "gridloom convert [OPTIONS] [TRACE]... OUT")]
pub struct Flags {
    /// [default: by OUT's extension, which is .swf, .json or .csv]
    #[arg(long, value_parser = by_name::<TraceFormat>())]
    format: Option<TraceFormat>,
    #[command(flatten)]
    workload: WorkloadFlags,
}

pub(super) fn run(mut flags: Flags, common: &Common) -> Result<()> {
    let out =
        PathBuf::from(
            flags.workload.traces.pop().ok_or_else(|| {
                BadUsage("Name the file to write: gridloom convert IN OUT.".into())
            })?,
        );
    if flags.workload.traces.is_empty() && out.exists() {
        return Err(BadUsage(format!(
            "{} exists. To convert it, name the file to write after it.",
            out.display()
        ))
        .into());
    }
    let format = flags.format.or(format_of(&out)).ok_or_else(|| {
        BadUsage("End the output's name in .swf, .json or .csv, or give --format.".into())
    })?;
    let (scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    check_output(&out, &scenario, &folder)?;
    let selection =
        Selection::new(&driver::load(&scenario, &folder)?.traces(&scenario)?, &scenario)?;
    write_whole(&out, |file| write_trace(&selection.trace, format, file))?;
    let summary = selection.summary();
    summary.notes().iter().for_each(|note| eprintln!("{note}"));
    print(&if common.json {
        to_json(&summary)
    } else {
        format!("Wrote {} to {}.\n", counted(summary.counts.usable, "job"), out.display())
    })
}

fn format_of(path: &Path) -> Option<TraceFormat> {
    path.extension()?.to_str()?.parse().ok()
}
