//! Task graphs, and the platforms that they run on.

mod dax;
mod dot;
mod dot_tokens;
mod file_flow;
pub(crate) mod own;
mod stg;
mod wfformat;

use std::sync::Arc;

use gridloom_schema::scenario::{InputKind, Platform};
use gridloom_workflow::Graph;

use crate::{Cause, Format, ReadError, Source};

#[derive(Debug)]
pub struct WorkflowFile {
    pub name: String,
    pub format: &'static str,
    pub graph: Arc<Graph>,
    /// The nodes and links that the file itself lists.
    pub platform: Platform,
    /// Each note says what the reader had to mend or leave out.
    pub notes: Vec<String>,
}

pub fn read_workflow(source: Source) -> Result<WorkflowFile, ReadError> {
    let name = source.name.clone();
    let format = source.format;
    format.expect(InputKind::Workflow).map_err(|cause| cause.in_file(&name))?;
    source.parse_whole(|text| {
        let mut platform = Platform::default();
        let mut notes = Vec::new();
        let graph = match format {
            Format::WfFormat => wfformat::read(text, &mut notes)?,
            Format::Dax => dax::read(text, &mut notes)?,
            Format::Stg => stg::read(text)?,
            Format::Dot => dot::read(text, &mut notes)?,
            Format::WorkflowJson => {
                let file = own::File::parse(text)?;
                platform = file.platform()?;
                file.graph()?
            }
            // The other formats are listed, so that a new one does not compile until it has a reader.
            Format::Scenario
            | Format::Tasks
            | Format::Resources
            | Format::Rates
            | Format::SlurmSettings
            | Format::Batsim
            | Format::Jsdl
            | Format::SacctJson
            | Format::Pbs
            | Format::Sge
            | Format::Lsf
            | Format::Table
            | Format::Gwf
            | Format::Swf => return Err(Cause::NotA(InputKind::Workflow)),
        };
        Ok(WorkflowFile { name, format: format.key(), graph: graph.into(), platform, notes })
    })
}

/// Reads the `nodes` and `links` of Gridloom's own JSON.
pub fn read_platform(source: Source) -> Result<Platform, ReadError> {
    source.parse_whole(|text| {
        let platform = own::File::parse(text)?.platform()?;
        if platform == Platform::default() {
            return Err(Cause::Malformed("a platform needs \"nodes\" or \"links\".".into()));
        }
        Ok(platform)
    })
}
