//! Task graphs, and the platforms that they run on.

mod dax;
mod dot;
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
    /// What the file itself lists.
    pub platform: Platform,
    /// What was mended.
    pub notes: Vec<String>,
}

pub fn read_workflow(source: Source) -> Result<WorkflowFile, ReadError> {
    let (name, format) = (source.name.clone(), source.format);
    format.expect(InputKind::Workflow).map_err(|cause| cause.of(&name))?;
    source.parse_whole(|text| {
        let (mut platform, mut notes) = (Platform::default(), Vec::new());
        let graph = match format {
            Format::WfFormat => wfformat::read(text, &mut notes)?,
            Format::Dax => dax::read(text, &mut notes)?,
            Format::Stg => stg::read(text)?,
            Format::Dot => dot::read(text)?,
            _ => {
                let file = own::File::parse(text)?;
                platform = file.platform()?;
                file.graph()?
            }
        };
        Ok(WorkflowFile { name, format: format.key(), graph: graph.into(), platform, notes })
    })
}

/// The `nodes` and `links` of Gridloom's own JSON.
pub fn read_platform(source: Source) -> Result<Platform, ReadError> {
    source.parse_whole(|text| match own::File::parse(text)?.platform()? {
        platform if platform == Platform::default() => {
            Err(Cause::Malformed("a platform needs \"nodes\" or \"links\".".into()))
        }
        platform => Ok(platform),
    })
}
