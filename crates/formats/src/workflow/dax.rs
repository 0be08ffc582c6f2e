//! Reads a workflow in DAX, the XML of the Pegasus workflow system.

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
    // These are the `<job>` element that is open, and the task that an open `<child>` element refers to.
    let mut job: Option<Step> = None;
    let mut child: Option<String> = None;
    let mut runtime: Option<f64> = None;
    // DAX 3 gives a job's run time as the text of a `<profile>` element, which is gathered here while that is open.
    let mut runtime_profile: Option<String> = None;
    xml::walk(text, |event| {
        match event {
            Event::Open(element) => match element.name.as_str() {
                "job" => {
                    let id = element.require("id")?.into();
                    runtime = element.get("runtime").map(parse_number).transpose()?;
                    job = Some(Step { id, ..Step::default() });
                }
                "profile" => {
                    let is_runtime =
                        element.get("key").is_some_and(|key| key.eq_ignore_ascii_case("runtime"));
                    runtime_profile = (is_runtime && runtime.is_none()).then(String::new);
                }
                "uses" => {
                    if let Some(job) = &mut job {
                        file_uses += 1;
                        note_use(job, element)?;
                    }
                }
                "child" => child = Some(element.require("ref")?.into()),
                "parent" => {
                    if let Some(child) = &child {
                        ends.insert(element.require("ref")?, child)?;
                    }
                }
                _ => {}
            },
            Event::Text(text) => {
                if let Some(profile) = &mut runtime_profile {
                    profile.push_str(text);
                }
            }
            Event::Close("profile") => {
                if let Some(profile) = runtime_profile.take() {
                    runtime = Some(parse_number(&profile)?);
                }
            }
            Event::Close("job") => {
                if let Some(job) = job.take() {
                    let seconds = runtime
                        .take()
                        .ok_or("<job> has no runtime, as an attribute or a profile.")?;
                    steps.push(Step { seconds, ..job });
                }
            }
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
    // DAX 3 has `name` in place of `file`.
    let file = uses.require("file").or_else(|_| uses.require("name"))?;
    let link = uses.get("link").unwrap_or_default().to_lowercase();
    if matches!(link.as_str(), "input" | "inout") {
        // An input's size is only for a note, so one that is not a number does not spoil the file.
        let size = uses.get("size").and_then(|size| parse_number(size).ok());
        job.reads.insert(file.into(), size.unwrap_or(0.0));
    }
    if matches!(link.as_str(), "output" | "inout") {
        let size = parse_number(uses.get("size").unwrap_or("0"))?;
        job.writes.insert(file.into(), size);
    }
    Ok(())
}
