//! `convert`: writes the chosen jobs in another format.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use gridloom_base::text::counted;
use gridloom_formats::{is_written_trace, write_trace};
use gridloom_present::workload;
use gridloom_schema::Named;
use gridloom_schema::files::TraceFormat;
use gridloom_schema::scenario::Example;
use gridloom_study::{Selection, to_json};

use super::named::by_name;
use super::scenario_flags::WorkloadFlags;
use super::{BadUsage, Common, terminal};

#[derive(Args)]
#[command(override_usage = "gridloom convert [OPTIONS] [TRACE]... OUT")]
pub struct Flags {
    /// [default: by OUT's extension, which is .swf, .json or .csv. A .json file is for Batsim up to version 4]
    #[arg(long, value_parser = by_name::<TraceFormat>())]
    format: Option<TraceFormat>,
    /// Replace OUT even if Gridloom did not write it
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    workload: WorkloadFlags,
}

pub(super) fn run(mut flags: Flags, common: &Common) -> Result<()> {
    let Some(path) = flags.workload.traces.pop().map(PathBuf::from) else {
        bail!(BadUsage("Name the file to write: gridloom convert IN OUT.".into()));
    };
    let could_be_the_input = !flags.workload.names_a_source() && path.is_file();
    if could_be_the_input && !flags.force {
        let name = path.display();
        bail!(BadUsage(format!("{name} exists. To convert it, name the file to write after it.")));
    }
    let Some(format) = flags.format.or(format_of(&path)) else {
        bail!(BadUsage("End the output's name in .swf, .json or .csv, or give --format.".into()));
    };
    let (scenario, folder) = flags.workload.scenario(Example::default(), common)?;
    common.files.note_inputs_of(&scenario, &folder)?;
    let output = common.files.reserve(&path)?;
    common.check_standard_output()?;
    // `convert logs/*.swf` names the last log as the output.
    if !flags.force {
        output.check_replaces_only(is_written_trace)?;
    }

    let inputs = common.files.load(&scenario, &folder)?;
    let selection = Selection::new(&inputs.traces(&scenario)?, &scenario)?;
    output.write(|file| write_trace(&selection.trace, format, file))?;
    let summary = selection.summary();
    for note in workload::notes(&summary) {
        terminal::note(&note);
    }
    for doubt in &summary.doubts {
        terminal::warn(doubt);
    }
    if common.json {
        return common.print(&to_json(&summary));
    }
    let jobs = counted(summary.counts.usable, "job");
    common.print(&format!("Wrote {jobs} to {}.\n", path.display()))
}

fn format_of(path: &Path) -> Option<TraceFormat> {
    let extension = path.extension()?.to_str()?;
    let first_with_it = TraceFormat::ALL.iter().find(|format| format.extension() == extension);
    first_with_it.copied().or(extension.parse().ok())
}
