//! Reads and writes scenario files, which are TOML.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use gridloom_schema::Scenario;
use gridloom_schema::limits::MAX_SCENARIO_BYTES;
use gridloom_schema::scenario::{Mistake, VERSION};
use serde::Deserialize;

use crate::settings::{check_finite, check_study, explain};

/// The version is read first, so that a newer file is refused for its version and not for some key of it.
#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

/// Reads a scenario that must define every policy that it names.
pub fn read(source: impl Read) -> Result<Scenario, String> {
    let text = text_of(source)?;
    let scenario = parse_by_version(&text)?;
    let Some(Mistake { setting, message }) = scenario.undefined_name() else { return Ok(scenario) };
    // The message quotes the name, if it is that which is wrong.
    let quoted = message.split('"').nth(1).and_then(|name| text.find(name));
    Err(with_line(&text, quoted.or(text.find(&setting)).unwrap_or(0), &message))
}

/// Reads a scenario to which a program may yet add policies and brokers.
pub fn read_for_program(source: impl Read) -> Result<Scenario, String> {
    parse_by_version(&text_of(source)?)
}

fn text_of(source: impl Read) -> Result<String, String> {
    let mut text = String::new();
    DecodeReaderBytes::new(source)
        .take(MAX_SCENARIO_BYTES + 1)
        .read_to_string(&mut text)
        .map_err(|error| format!("The scenario cannot be read as text: {error}."))?;
    if text.len() as u64 > MAX_SCENARIO_BYTES {
        return Err(format!("A scenario has at most {} MiB.", MAX_SCENARIO_BYTES >> 20));
    }
    Ok(text)
}

fn parse_by_version(text: &str) -> Result<Scenario, String> {
    match parse::<Versioned>(text)?.version {
        Some(VERSION) => parse_and_check(text),
        Some(other) => Err(format!(
            "The scenario has format version {other}, and this Gridloom reads version {VERSION}. \
             Use a newer Gridloom."
        )),
        None => Err(format!("A scenario must begin with the line: version = {VERSION}")),
    }
}

fn parse_and_check(text: &str) -> Result<Scenario, String> {
    let scenario: Scenario = parse(text)?;
    if scenario.study.is_some() {
        check_finite(&scenario)?;
    }
    if let Err((key, why)) = check_study(&scenario) {
        let quoted_key = format!("\"{key}\"");
        let offset = text.find(&quoted_key).or(text.find(&key)).unwrap_or(0);
        return Err(with_line(text, offset, &why));
    }
    Ok(scenario)
}

fn parse<T: for<'de> Deserialize<'de>>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        with_line(text, offset, &explain(error.message()))
    })
}

fn with_line(text: &str, offset: usize, problem: &str) -> String {
    let line = crate::lines::line_of_byte(text, offset);
    format!("Line {line} of the scenario: {problem}")
}

pub fn write(scenario: &Scenario) -> Result<String, String> {
    toml::to_string(scenario).map_err(|error| format!("The scenario cannot be written: {error}."))
}
