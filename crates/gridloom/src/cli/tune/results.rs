//! A finished search's files, and what the terminal shows of it.

use std::path::Path;

use anyhow::{Result, bail};
use gridloom_charts::report::is_report;
use gridloom_charts::tuning_report::tuning_report_html;
use gridloom_present::tuning;
use gridloom_schema::report::{Choice, TuningReport};

use crate::cli::execute::{present, scenario_text};
use crate::cli::files::Output;
use crate::cli::printout::Printout;
use crate::cli::{BadUsage, Common, terminal};

/// The first line of a file of settings, by which a later search knows that it may replace the file.
const MARK: &str = "# Written by gridloom tune.";

pub struct ResultFiles {
    scenario: Output,
    /// Only a cluster has lines for `slurm.conf`.
    conf: Option<Output>,
    report: Output,
}

impl ResultFiles {
    /// The user names only the folder, so a file that Gridloom did not write is replaced only by `force`.
    pub fn reserve(folder: &Path, is_cluster: bool, force: bool, common: &Common) -> Result<Self> {
        let reserve = |name: &str, is_own: fn(&str) -> bool| -> Result<Output> {
            let output = common.files.reserve(&folder.join(name))?;
            if !force {
                output.check_replaces_only(is_own)?;
            }
            Ok(output)
        };
        let is_marked = |start: &str| start.starts_with(MARK);
        Ok(Self {
            scenario: reserve("tuned.toml", is_marked)?,
            conf: is_cluster.then(|| reserve("tuned.conf", is_marked)).transpose()?,
            report: reserve("report.html", is_report)?,
        })
    }

    /// `inputs` is the folder from which the scenario's files are looked for.
    pub fn write(
        &self,
        report: &TuningReport,
        chosen: &Choice,
        inputs: &Path,
        common: &Common,
    ) -> Result<()> {
        let header = format!("{MARK} It holds: {}.\n# {}\n", chosen.name, tuning::verdict(report));
        let scenario = scenario_text(chosen.scenario.clone(), inputs, &self.scenario)?;
        self.scenario.write_text(&format!("{header}{scenario}"))?;
        if let Some(conf) = &self.conf {
            conf.write_text(&format!("{header}{}\n", chosen.lines.join("\n")))?;
        }
        self.report.write_text(&tuning_report_html(report))?;

        present(report, common, || describe(report, chosen))?;
        let outputs = [Some(&self.scenario), self.conf.as_ref(), Some(&self.report)];
        let paths = outputs.into_iter().flatten().map(|output| output.path().display().to_string());
        terminal::note(&format!("Wrote {}.", paths.collect::<Vec<_>>().join(", ")));
        Ok(())
    }
}

/// Finds a choice by its name, or gives the winner.
pub fn chosen<'a>(report: &'a TuningReport, name: Option<&str>) -> Result<&'a Choice> {
    let Some(name) = name else { return Ok(&report.choices[report.winner]) };
    let is_named = |choice: &&Choice| {
        let last_word = choice.name.rsplit(' ').next().unwrap_or_default();
        let names = [choice.name.as_str(), last_word, choice.known_as.as_str()];
        names.iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
    };
    // The best preset has no row of its own if it is the winner.
    let winning_preset = report.choices.get(1).filter(|choice| {
        !choice.known_as.is_empty() && name.trim().to_lowercase().ends_with("preset")
    });
    let Some(choice) = report.choices.iter().find(is_named).or(winning_preset) else {
        let names: Vec<&str> = report.choices.iter().map(|choice| choice.name.as_str()).collect();
        let names = names.join(", ");
        bail!(BadUsage(format!("No choice is named {name}. This search has {names}.")));
    };
    Ok(choice)
}

fn describe(report: &TuningReport, chosen: &Choice) -> Printout {
    let mut printout = Printout::of_table(&tuning::summary(report), tuning::choices_table(report));
    printout.paragraph(&format!("{}\n", tuning::verdict(report)));
    if chosen.lines.is_empty() {
        return printout;
    }
    let title = tuning::title(chosen);
    printout.paragraph(&format!("{title}:\n"));
    for line in &chosen.lines {
        printout.text(&format!("    {line}\n"));
    }
    printout.table_about(&title, tuning::metrics_table(chosen));
    printout.gap();
    for line in tuning::losers_lines(chosen) {
        printout.text(&format!("{line}\n"));
    }
    printout
}
