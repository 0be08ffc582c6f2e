use gridloom_schema::files::Opened;
use gridloom_schema::scenario::InputKind;

use crate::workflow::own;
use crate::{Cause, Format, ReadError, Source, scenario_toml};

/// Says what a file is for, and reads it if it holds settings.
pub fn open(source: Source) -> Result<Opened, ReadError> {
    match source.format.input() {
        _ if source.format == Format::WorkflowJson => source.parse_whole(|text| {
            let file = own::File::parse(text)?;
            Ok(if file.has_tasks() {
                Opened::Input(InputKind::Workflow)
            } else {
                Opened::Platform(file.platform()?.into())
            })
        }),
        _ if source.format == Format::Resources => {
            crate::market::read_resources(source).map(Opened::Resources)
        }
        Some(kind) if !source.name.to_lowercase().ends_with(".toml") => Ok(Opened::Input(kind)),
        _ => source.parse_whole(|text| {
            Ok(Opened::Scenario(
                scenario_toml::read(text.as_bytes()).map_err(Cause::Malformed)?.into(),
            ))
        }),
    }
}
