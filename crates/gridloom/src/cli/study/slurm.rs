//! A job array that runs a study's shards.

use std::path::Path;

use anyhow::Result;
use gridloom_base::text::{count, counted};
use gridloom_study::Plan;

use crate::cli::execute::scenario_text;
use crate::cli::{Common, terminal};

/// Slurm's default `MaxArraySize` of 1,001 allows indices up to this.
const USUAL_MOST_TASKS: u32 = 1_000;
const SCRIPT_START: &str = "#!/bin/sh\n#SBATCH --job-name=gridloom\n";

/// Writes the script to `out`, with the settings beside it, so that every shard runs the same.
/// The study's files are looked for from `folder`.
pub fn write_script(
    plan: &Plan,
    folder: &Path,
    out: &Path,
    shards: u32,
    force: bool,
    common: &Common,
) -> Result<()> {
    let out = out.canonicalize()?;
    let settings = common.files.reserve(&out.join("scenario.toml"))?;
    let script = common.files.reserve(&out.join("array.sbatch"))?;
    let settings_text = scenario_text(plan.scenario.clone(), folder, &settings)?;
    if !force {
        script.check_replaces_only(|start| start.starts_with(SCRIPT_START))?;
        // Settings that stand beside an earlier script were written with it.
        let has_earlier_script = script.path().exists();
        settings.check_replaces_only(|start| has_earlier_script || start == settings_text)?;
    }
    settings.write_text(&settings_text)?;
    script.write_text(&script_text(&program(common)?, settings.path(), &out, shards))?;
    warn_of_size(shards, plan.run_count());
    let path = quoted(script.path());
    common.print(&format!("Submit it, with your own --partition and --time:\n  sbatch {path}\n"))
}

/// The words that start this program, quoted for the shell.
fn program(common: &Common) -> Result<String> {
    if common.launcher.is_empty() {
        return Ok(quoted(&std::env::current_exe()?));
    }
    let words: Vec<String> = common.launcher.iter().map(|word| quoted(word.as_ref())).collect();
    Ok(words.join(" "))
}

fn script_text(program: &str, settings: &Path, out: &Path, shards: u32) -> String {
    let settings = quoted(settings);
    let out = quoted(out);
    let share = format!(r#"--shard "$SLURM_ARRAY_TASK_ID/{shards}""#);
    let threads = r#"--threads "${SLURM_CPUS_PER_TASK:-1}""#;
    format!(
        "{SCRIPT_START}\
         #SBATCH --array=1-{shards}\n\
         #SBATCH --cpus-per-task=1\n\
         #SBATCH --requeue\n\
         # A shard that is stopped resumes when it is submitted again. The last to end writes the results.\n\
         exec {program} run {settings} --out {out} {share} {threads}\n"
    )
}

fn warn_of_size(shards: u32, runs: usize) {
    if shards > USUAL_MOST_TASKS {
        terminal::warn(&format!(
            "Slurm usually refuses an array of more than {} tasks. \
             Use fewer shards, unless `scontrol show config` gives a MaxArraySize above {}.",
            count(USUAL_MOST_TASKS),
            count(shards)
        ));
    }
    if shards as usize > runs {
        terminal::warn(&format!(
            "The study has {}, so {} would have nothing to do.",
            counted(runs as u64, "run"),
            counted(u64::from(shards) - runs as u64, "shard")
        ));
    }
}

/// Quotes a path for the shell.
fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}
