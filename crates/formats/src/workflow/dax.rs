//! Pegasus DAX.

use gridloom_base::text::{count, parse_number};
use gridloom_schema::limits::MAX_FILE_USES;
use gridloom_workflow::Graph;

use super::file_flow::{self, Ends, Step};
use crate::Cause;
use crate::xml::{self, Element, Event};

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph, Cause> {
    let mut steps = Vec::new();
    let mut ends = Ends::default();
    let mut file_uses = 0;
    let (mut job, mut child) = (None::<Step>, None::<String>);
    xml::walk(text, |event| {
        match event {
            Event::Open(element) => match (element.name.as_str(), &mut job, &child) {
                ("job", ..) => {
                    job = Some(Step {
                        id: element.require("id")?.into(),
                        seconds: parse_number(element.require("runtime")?)?,
                        ..Step::default()
                    })
                }
                ("uses", Some(job), _) => {
                    file_uses += 1;
                    note_use(job, element)?;
                }
                ("child", ..) => child = Some(element.require("ref")?.into()),
                ("parent", _, Some(child)) => ends.insert(element.require("ref")?, child)?,
                _ => {}
            },
            Event::Close("job") => steps.extend(job.take()),
            Event::Close("child") => child = None,
            _ => {}
        }
        if file_uses > MAX_FILE_USES {
            let most = count(MAX_FILE_USES);
            return Err(format!("the file has more than the limit of {most} uses of files."));
        }
        Graph::check_size(steps.len(), 0).map_err(|error| error.to_string())
    })?;
    file_flow::graph(steps, &ends, notes)
}

fn note_use(job: &mut Step, uses: &Element) -> Result<(), String> {
    // DAX 3 calls it `name`.
    let file = uses.require("file").or_else(|_| uses.require("name"))?;
    let link = uses.get("link").unwrap_or_default().to_lowercase();
    if matches!(link.as_str(), "input" | "inout") {
        job.reads.insert(file.into());
    }
    if matches!(link.as_str(), "output" | "inout") {
        job.writes.insert(file.into(), uses.get("size").map_or(Ok(0.0), parse_number)?);
    }
    Ok(())
}
