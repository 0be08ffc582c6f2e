//! The trials that have ended, on disk: a heading, and then a line for each trial.
//!
//! The file is named after a hash of its heading. So searches of other settings, other inputs or another version of
//! Gridloom can share a folder, and each finds only its own trials.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use gridloom_formats::sha256;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Tune;
use gridloom_study::Trials;
use serde::Serialize;

use crate::cli::files::Files;
use crate::cli::study::journal::Journal;

/// The version of the journal's format.
const VERSION: u32 = 1;
const HASH_DIGITS: usize = 16;

#[derive(Serialize)]
struct Heading<'a> {
    version: u32,
    gridloom: &'static str,
    scenario: Scenario,
    /// The SHA-256 of each file.
    inputs: &'a BTreeMap<String, String>,
}

/// Gives the search's journal, the trials that it holds already, and their number.
pub fn open(
    folder: &Path,
    scenario: &Scenario,
    inputs: &BTreeMap<String, String>,
    files: &Files,
) -> Result<(Journal, Trials, usize)> {
    // The budget decides only where a search ends, so a longer one goes on from a shorter.
    let tune = scenario.tune.clone().map(|tune| Tune { evaluations: 0, ..tune });
    let scenario = Scenario { tune, ..scenario.clone() };
    let heading = Heading { version: VERSION, gridloom: gridloom_study::VERSION, scenario, inputs };
    let hash = sha256("the settings", std::io::Cursor::new(serde_json::to_vec(&heading)?))?;
    let path = folder.join(format!("trials/{}.jsonl", &hash[..HASH_DIGITS]));
    let (journal, lines) = Journal::open_at(&path, &heading, files)?;

    let mut trials = Trials::default();
    let texts = lines.iter().filter_map(|line| str::from_utf8(line).ok());
    let count = texts.filter(|line| trials.add(line)).count();
    Ok((journal, trials, count))
}
