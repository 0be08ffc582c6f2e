//! The Job Submission Description Language. It describes jobs that have yet to run, so all are submitted
//! at time 0 and each is taken to use its limit.

use std::collections::BTreeMap;

use gridloom_base::Time;
use gridloom_jobs::{Details, Labels};
use gridloom_schema::report::Repair;

use super::collector::{Collector, Entry, UNKNOWN, time, width};
use crate::Cause;
use crate::lines::LineCounter;
use crate::number::{Fault, decimal};
use crate::xml::{Event, walk};

/// The elements that are read. Each holds its value itself, or in an element for an exact value or a bound.
const SETTINGS: [&str; 12] = [
    "jobname",
    "username",
    "totalcpucount",
    "totalresourcecount",
    "individualcpucount",
    "numberofprocesses",
    "processesperhost",
    "threadsperprocess",
    "walltimelimit",
    "individualcputime",
    "totalcputime",
    "cputimelimit",
];
const LOWER: [&str; 2] = ["lowerboundedrange", "lowerbound"];
const UPPER: [&str; 2] = ["upperboundedrange", "upperbound"];

/// What one `JobDefinition` element says.
#[derive(Default)]
struct Definition {
    id: Option<String>,
    line: u32,
    /// The key is the setting, and the element that holds the value: the setting's own, or a part of a range.
    values: BTreeMap<(&'static str, &'static str), String>,
}

pub(super) fn read(text: &str, jobs: &mut Collector) -> Result<(), Cause> {
    let mut lines = LineCounter::new(text);
    let mut job = Definition::default();
    let mut open_setting = None;
    let mut content = String::new();
    walk(text, |event| {
        match event {
            Event::Open(element) => {
                if element.name == "jobdefinition" {
                    job = Definition {
                        id: element.get("id").map(Into::into),
                        line: lines.line_at(element.offset),
                        ..Definition::default()
                    };
                }
                if open_setting.is_none() {
                    open_setting = SETTINGS.into_iter().find(|&name| name == element.name);
                }
                content.clear();
            }
            Event::Text(text) => content.push_str(text),
            Event::Close("jobdefinition") => {
                std::mem::take(&mut job).hand_in(jobs).map_err(|cause| cause.to_string())?
            }
            Event::Close(name) => {
                if let Some(setting) = open_setting {
                    job.keep(setting, name, content.trim());
                    if name == setting {
                        open_setting = None;
                    }
                    content.clear();
                }
            }
        }
        Ok(())
    })
}

impl Definition {
    /// Keeps the text of an element within `setting`, if that element is one that holds a value.
    fn keep(&mut self, setting: &'static str, element: &str, text: &str) {
        let mut holders = [setting, "exact"].into_iter().chain(LOWER).chain(UPPER);
        if let Some(holder) = holders.find(|&holder| holder == element)
            && !text.is_empty()
        {
            self.values.insert((setting, holder), text.into());
        }
    }

    fn text(&self, setting: &'static str) -> Option<&str> {
        self.values.get(&(setting, setting)).map(String::as_str)
    }

    /// A setting's exact value, or else the first bound of its range that `bounds` names.
    fn number(
        &self,
        setting: &'static str,
        bounds: [[&'static str; 2]; 2],
    ) -> Result<Option<f64>, Fault> {
        let mut holders = [setting, "exact"].into_iter().chain(bounds.into_iter().flatten());
        let text = holders.find_map(|holder| self.values.get(&(setting, holder)));
        text.map(|text| decimal(text)).transpose()
    }

    /// The job takes the fewest processors that it allows, for the longest time.
    fn entry(&self) -> Result<Entry, Fault> {
        let least = |setting| self.number(setting, [LOWER, UPPER]);
        let most = |setting| self.number(setting, [UPPER, LOWER]);

        let total_cpus = least("totalcpucount")?;
        let nodes = least("totalresourcecount")?.unwrap_or(1.0);
        let cpus_per_node = least("individualcpucount")?;
        // The SPMD extension counts processes, and each of their threads needs a processor.
        let on_all_hosts = least("processesperhost")?.map(|each| each * nodes);
        let processes = least("numberofprocesses")?.or(on_all_hosts).unwrap_or(1.0);
        let threads = processes * least("threadsperprocess")?.unwrap_or(1.0);
        let cpus = total_cpus.unwrap_or(threads.max(nodes * cpus_per_node.unwrap_or(1.0)));
        // An individual time is that of all the CPUs of one node together.
        let cpus_per_node = cpus_per_node.unwrap_or(cpus / nodes);

        let seconds = most("walltimelimit")?
            .or(most("individualcputime")?.map(|total| total / cpus_per_node))
            .or(most("totalcputime")?.map(|total| total / cpus))
            .or(most("cputimelimit")?);
        let limit = time(seconds.unwrap_or(UNKNOWN))?;
        Ok(Entry {
            submit: Some(Time::ZERO),
            run: limit,
            estimate: limit,
            width: width(cpus)?,
            ..Entry::default()
        })
    }

    fn hand_in(self, jobs: &mut Collector) -> Result<(), Cause> {
        let entry = match self.entry() {
            Ok(entry) => entry,
            Err(fault) => return jobs.refuse(fault, self.line),
        };
        if entry.run.is_some() {
            jobs.ledger.repair(Repair::RunFromLimit, self.line);
        }
        let record_number = (jobs.ledger.read + 1).to_string();
        let id = self.id.as_deref().or(self.text("jobname")).unwrap_or(&record_number);
        let user = self.text("username").unwrap_or_default();
        jobs.add(entry, id, Labels { user, ..Labels::default() }, Details::default(), self.line)
    }
}
