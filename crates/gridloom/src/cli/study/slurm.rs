//! A job array that runs a study's shards.

use std::path::Path;

use anyhow::Result;

use crate::cli::execute::save;
use crate::cli::output::{print, write_text};

fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}

/// The settings are saved beside the script, so that every shard runs the same.
pub fn write_script(
    scenario: gridloom_schema::Scenario,
    folder: &Path,
    out: &Path,
    shards: u32,
) -> Result<()> {
    let out = out.canonicalize()?;
    let (settings, script) = (out.join("scenario.toml"), out.join("array.sbatch"));
    save(scenario, folder, &settings)?;
    let [program, settings, folder] =
        [&std::env::current_exe()?, &settings, &out].map(|path| quoted(path));
    let lines = [
"#!/bin/sh".into(),
"#SBATCH --job-name=gridloom".into(),
format!("#SBATCH --array=1-{shards}"),
"#SBATCH --cpus-per-task=1".into(),
"#SBATCH --requeue".into(),
"# A shard that is stopped resumes when it is submitted again. The last to end writes the results.".into(),
format!(r#"exec {program} run {settings} --out {folder} --shard "$SLURM_ARRAY_TASK_ID/{shards}" --threads "${{SLURM_CPUS_PER_TASK:-1}}""#),
];
    write_text(&script, &(lines.join("\n") + "\n"))?;
    print(&format!(
        "Submit it, with your own --partition and --time:\n  sbatch {}\n",
        quoted(&script)
    ))
}
