//! Pegasus DAX.

use std::collections::BTreeSet;

use gridloom_schema::text::parse_number;
use gridloom_workflow::Graph;

use super::file_flow::{self, Step};
use crate::Cause;
use crate::xml::{self, Element, Event};

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Graph, Cause> {
    let (mut steps, mut ends) = (Vec::new(), BTreeSet::new());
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
                ("uses", Some(job), _) => note_use(job, element)?,
                ("child", ..) => child = Some(element.require("ref")?.into()),
                ("parent", _, Some(child)) => {
                    _ = ends.insert((element.require("ref")?.to_owned(), child.clone()))
                }
                _ => {}
            },
            Event::Close("job") => steps.extend(job.take()),
            Event::Close("child") => child = None,
            _ => {}
        }
        Ok(())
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
