//! Opens a file of any kind, as when one is dropped on the page.

use gridloom_schema::files::Opened;
use gridloom_schema::scenario::InputKind;

use crate::workflow::own;
use crate::{Cause, Format, ReadError, ReadOptions, Source, TraceReader, scenario_toml};

/// Says what a file is for, and reads it if it holds settings.
pub fn open(source: Source) -> Result<Opened, ReadError> {
    if source.format == Format::WorkflowJson {
        return source.parse_whole(workflow_or_platform);
    }
    if source.format == Format::Resources {
        return crate::market::read_resources(source).map(Opened::Resources);
    }
    if source.format == Format::Rates {
        return crate::rates::read_table(source).map(Opened::Rates);
    }
    let is_named_toml = source.name.to_lowercase().ends_with(".toml");
    if let Some(kind) = source.format.input()
        && !is_named_toml
    {
        return Ok(input(kind, source));
    }
    source.parse_whole(|text| {
        let scenario = scenario_toml::read(text.as_bytes()).map_err(Cause::Malformed)?;
        Ok(Opened::Scenario(scenario.into()))
    })
}

/// Whatever is wrong with a trace is said when it is read in full, under the user's settings.
fn input(kind: InputKind, source: Source) -> Opened {
    let reader = TraceReader::new(source, &ReadOptions::default());
    if reader.and_then(TraceReader::has_starts).unwrap_or(false) {
        Opened::Log
    } else {
        Opened::Input(kind)
    }
}

/// Gridloom's own JSON holds a workflow if it lists tasks, and otherwise only a platform.
fn workflow_or_platform(text: &str) -> Result<Opened, Cause> {
    let file = own::File::parse(text)?;
    if file.has_tasks() {
        return Ok(Opened::Input(InputKind::Workflow));
    }
    Ok(Opened::Platform(file.platform()?.into()))
}
