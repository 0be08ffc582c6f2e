//! Makes the rows of a dump from the jobs of `sacct --json`.

use gridloom_jobs::Numbers;
use gridloom_schema::scenario::Status;
use serde::Deserialize;
use serde_json::Value;

use super::{Job, Resource, SacctJsonReader, label, parse};
use crate::number::Fault;
use crate::slurm::{DumpCollector, DumpRow, JobState, Resources};
use crate::trace::amounts::stored;
use crate::trace::table::job_state;
use crate::{Cause, Source};

/// What a dump reads of a job, and a trace does not. The shapes of these fields differ by version.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Extras {
    name: Value,
    constraints: Value,
    reservation: Value,
    state: Value,
    array: Value,
    het: Value,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn whole(value: &Value) -> Option<u32> {
    let plain = if value["set"] == true { &value["number"] } else { value };
    u32::try_from(plain.as_u64()?).ok()
}

impl SacctJsonReader {
    /// Reads some more of the file, and says whether it has ended.
    pub fn step_for_dump(
        &mut self,
        source: &mut Source,
        rows: &mut DumpCollector,
    ) -> Result<bool, Cause> {
        let length = self.fill(source)?;
        self.scanner.feed(&self.buffer[..length], |text, line| match row_of(text, rows) {
            Ok(row) => rows.add(DumpRow { line, ..row }),
            Err(fault) => rows.account.refuse(fault, line),
        })?;
        self.check_end(length, &mut rows.account)
    }
}

fn row_of(json: &[u8], rows: &mut DumpCollector) -> Result<DumpRow, Fault> {
    let job: Job = parse(json)?;
    let extras: Extras = parse(json)?;
    let leader = whole(&extras.het["job_id"]).filter(|&leader| leader > 0);
    let id = match leader.zip(whole(&extras.het["job_offset"])) {
        Some((leader, offset)) => format!("{leader}+{offset}"),
        None => job.id(),
    };
    let state = match job.status() {
        Ok(status) => Some(JobState::Ended(status)),
        Err(_) => job.states().first().map(|state| job_state(state)),
    };
    let accounted = job.accounted(&id, Status::Unknown, Numbers::default());
    let mut requested = resources(&job.tres.requested, rows);
    if requested.cpus == 0 {
        requested.cpus = job.required.cpus.value().map_or(0, stored);
    }
    Ok(DumpRow {
        raw_id: job.job_id.value().map(|id| id as u32),
        throttle: whole(&extras.array["limits"]["max"]["running"]["tasks"])
            .filter(|&most| most > 0),
        name: rows.text(text(&extras.name)),
        requested,
        allocated: resources(&job.tres.allocated, rows),
        priority: job.priority.value().map(|priority| priority as u32),
        reason: rows.text(text(&extras.state["reason"])),
        reservation: rows.text(text(&extras.reservation["name"])),
        constraints: rows.text(text(&extras.constraints)),
        submit_line: rows.text(label(&job.submit_line)),
        ..rows.row_of(&accounted, state)?
    })
}

fn resources(list: &Option<Vec<Resource>>, rows: &mut DumpCollector) -> Resources {
    let item = |resource: &Resource| {
        let name = format!("{}/{}", label(&resource.r#type), label(&resource.name));
        Some((name, resource.count.value()?))
    };
    let items: Vec<(String, f64)> = list.iter().flatten().filter_map(item).collect();
    rows.resources(items.iter().map(|(name, count)| (name.as_str(), *count)))
}
