//! The command line. Flags build a scenario; they hold no scheduling logic.

mod bound_flag;
mod closer_look;
mod convert;
mod energy_flags;
mod execute;
mod files;
mod generator_flags;
mod grid_tables;
mod inspect;
mod models;
mod named;
mod policy_flag;
mod printout;
mod progress;
mod scenario_flags;
mod schedule_files;
mod selection_flags;
mod start_flags;
mod study;
mod table;
mod terminal;
mod tune;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::bail;
use clap::{Args, Parser, Subcommand};
use files::Files;
use gridloom_messages::Remedy;
use gridloom_schema::files::TableFormat;
use gridloom_study::StudyError;
use named::by_name;
use printout::Printout;

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Study how jobs are scheduled on grids and clusters.
#[derive(Parser)]
#[command(name = "gridloom", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Every command")]
struct Common {
    /// Print JSON instead of tables
    #[arg(long, global = true)]
    json: bool,
    /// Print only the tables, in this format. The sentences around them go to standard error
    #[arg(long = "tables", global = true, value_name = "FORMAT", value_parser = by_name::<TableFormat>())]
    table_format: Option<TableFormat>,
    /// The seed of all random draws [default: 0]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// How many runs go at once. It never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[arg(skip)]
    files: Files,
    /// The words that start this program from a shell. There are none if it is an executable of its own.
    #[arg(skip)]
    launcher: Vec<OsString>,
}

impl Common {
    /// Prints a command's answer. It yields standard output to a file that was sent there.
    fn print(&self, text: &str) -> anyhow::Result<()> {
        if self.files.takes_standard_output() {
            terminal::note(text.trim_end());
            return Ok(());
        }
        terminal::print(text)
    }

    /// Prints a command's answer, with its tables in the format that was asked for.
    fn show(&self, printout: &Printout) -> anyhow::Result<()> {
        let Some(format) = self.table_format else { return self.print(printout.whole()) };
        for line in printout.rest_beside(format).lines().filter(|line| !line.is_empty()) {
            terminal::note(line);
        }
        self.print(&printout.tables_as(format))
    }

    fn check_standard_output(&self) -> anyhow::Result<()> {
        if self.json && self.files.takes_standard_output() {
            bail!(BadUsage("--json and an output file cannot share standard output.".into()));
        }
        if self.table_format.is_some() && self.files.takes_standard_output() {
            bail!(BadUsage("--tables and an output file cannot share standard output.".into()));
        }
        Ok(())
    }
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Model(models::Command),
    /// Run a study: a scenario at many settings and seeds. It resumes where it was stopped
    Run(Box<study::RunFlags>),
    /// Join the shards of a study, and write its results
    Merge(study::MergeFlags),
    /// Search for a better policy on the first part of a log, and test it on the rest
    Tune(Box<tune::Flags>),
    /// Print the JSON Schema of scenario files
    Schema,
    /// Say what a trace or a workflow holds, and what was skipped or repaired
    Inspect(Box<inspect::Flags>),
    /// Write traces, mixed and filtered, as SWF, Batsim JSON or CSV
    Convert(Box<convert::Flags>),
}

/// Flags that parse but make no sense.
#[derive(Debug)]
struct BadUsage(String);

impl std::fmt::Display for BadUsage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadUsage {}

pub fn main() -> ExitCode {
    hosted(Vec::new(), std::env::args_os().skip(1).collect()).into()
}

/// Runs the command line inside another program, and returns its exit code. `launcher` is the words that start it
/// from a shell, such as `python -m gridloom`. It takes over the process's threads and signals, so call it only once.
pub fn hosted(launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    let name = OsString::from("gridloom");
    let mut cli = match Cli::try_parse_from([&name].into_iter().chain(&arguments)) {
        Ok(cli) => cli,
        Err(error) => return refuse_flags(&error, &arguments),
    };
    cli.common.launcher = launcher;
    let Err(error) = run(cli) else { return SUCCESS };
    terminal::note(&format!("error: {error:#}{}", way_out(&error)));
    if error.is::<BadUsage>() { BAD_USAGE } else { FAILURE }
}

/// A scenario file's names are checked as it is read, so an undefined one comes from a flag.
fn check(scenario: &gridloom_schema::Scenario) -> anyhow::Result<()> {
    match scenario.undefined_name() {
        Some(mistake) => Err(BadUsage(mistake.message).into()),
        None => Ok(gridloom_study::StudyError::check(scenario)?),
    }
}

/// Clap also gives the help and the version as errors, which go to standard output.
fn refuse_flags(error: &clap::Error, arguments: &[OsString]) -> u8 {
    // Clap quotes an argument as it is, and a file's name can hold escape codes.
    let has_control = |word: &OsString| word.to_string_lossy().contains(char::is_control);
    if error.use_stderr() && arguments.iter().any(has_control) {
        terminal::note(error.to_string().trim_end());
    } else {
        // A closed stream leaves nobody to tell.
        let _ = error.print();
    }
    if error.use_stderr() { BAD_USAGE } else { SUCCESS }
}

/// Says which flags would mend the error, if any would.
fn way_out(error: &anyhow::Error) -> String {
    let of_reading = error.downcast_ref().and_then(|error: &crate::Error| error.remedy.clone());
    match of_reading.or(error.downcast_ref().and_then(StudyError::remedy)) {
        Some(Remedy::First(first)) => format!(" Add --first {first}, or --from and --to."),
        Some(Remedy::Columns(rows)) => format!(
            "\nTo name its columns in order, add --columns, such as --columns id,submit,runtime,procs \
             or the list that sacct was given. Its first row is: {:.200}",
            rows[0].join(" | ")
        ),
        None => String::new(),
    }
}

fn run(Cli { command, common }: Cli) -> anyhow::Result<()> {
    // Clap misses a conflict between two global flags if the command's name stands between them.
    if common.json && common.table_format.is_some() {
        bail!(BadUsage("Give either --json or --tables.".into()));
    }
    let cores = std::thread::available_parallelism()?;
    let threads = common.threads.map_or(cores, |asked| asked.min(cores));
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.get())
        .use_current_thread()
        .build_global()?;
    match command {
        Command::Model(command) => command.run(&common),
        Command::Run(flags) => study::run(*flags, &common),
        Command::Merge(flags) => study::merge(&flags, &common),
        Command::Tune(flags) => tune::run(*flags, &common),
        Command::Schema => {
            let schema = schemars::schema_for!(gridloom_schema::Scenario);
            common.print(&gridloom_study::to_json(&schema))
        }
        Command::Convert(flags) => convert::run(*flags, &common),
        Command::Inspect(flags) => inspect::run(*flags, &common),
    }
}

/// A flag that was given overrides its setting.
fn set<T>(setting: &mut T, flag: Option<T>) {
    if let Some(value) = flag {
        *setting = value;
    }
}

/// `set`, for a setting that may be absent.
fn set_some<T>(setting: &mut Option<T>, flag: Option<T>) {
    set(setting, flag.map(Some));
}

/// `set`, for a flag that can be repeated.
fn set_all<T>(setting: &mut Vec<T>, flags: Vec<T>) {
    if !flags.is_empty() {
        *setting = flags;
    }
}
