//! The Job Submission Description Language. It describes jobs that have yet to run, so all are submitted
//! at time 0 and each is taken to use its limit.

use std::collections::BTreeMap;

use gridloom_base::Time;
use gridloom_jobs::Labels;
use gridloom_schema::report::Repair;

use super::collector::{Collector, Entry, time, width};
use crate::Cause;
use crate::lines::LineCounter;
use crate::number::{Fault, decimal};
use crate::xml::{Event, walk};

const SETTINGS: [&str; 9] = [
    "jobname",
    "username",
    "totalcpucount",
    "totalresourcecount",
    "individualcpucount",
    "walltimelimit",
    "individualcputime",
    "totalcputime",
    "cputimelimit",
];
const LOWER: [&str; 2] = ["lowerboundedrange", "lowerbound"];
const UPPER: [&str; 2] = ["upperboundedrange", "upperbound"];

#[derive(Default)]
struct Definition {
    id: Option<String>,
    line: u32,
    /// By setting, and by the element that holds the value: the setting's own, or a part of a range.
    values: BTreeMap<(&'static str, &'static str), String>,
}

pub(super) fn read(text: &str, jobs: &mut Collector) -> Result<(), Cause> {
    let (mut lines, mut job, mut setting, mut content) =
        (LineCounter::new(text), Definition::default(), None, String::new());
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
                setting = setting.or(SETTINGS.into_iter().find(|&name| name == element.name));
                content.clear();
            }
            Event::Text(text) => content.push_str(text),
            Event::Close("jobdefinition") => {
                std::mem::take(&mut job).hand_in(jobs).map_err(|cause| cause.to_string())?
            }
            Event::Close(name) => {
                if let Some(open) = setting {
                    let holder = [open, "exact"]
                        .into_iter()
                        .chain(LOWER)
                        .chain(UPPER)
                        .find(|&holder| holder == name);
                    job.values.extend(
                        holder
                            .filter(|_| !content.trim().is_empty())
                            .map(|holder| ((open, holder), content.trim().into())),
                    );
                    setting = setting.filter(|&open| open != name);
                    content.clear();
                }
            }
        }
        Ok(())
    })
}

impl Definition {
    fn text(&self, setting: &'static str) -> Option<&str> {
        self.values.get(&(setting, setting)).map(String::as_str)
    }

    /// Of a range, the end that `ends` names first.
    fn number(
        &self,
        setting: &'static str,
        ends: [[&'static str; 2]; 2],
    ) -> Result<Option<f64>, Fault> {
        [[setting, "exact"]]
            .into_iter()
            .chain(ends)
            .flatten()
            .find_map(|holder| self.values.get(&(setting, holder)))
            .map(|text| decimal(text))
            .transpose()
    }

    fn entry(&self) -> Result<Entry, Fault> {
        let (least, most) = (
            |setting| self.number(setting, [LOWER, UPPER]),
            |setting| self.number(setting, [UPPER, LOWER]),
        );
        let cpus = least("totalcpucount")?.unwrap_or(
            least("totalresourcecount")?.unwrap_or(1.0)
                * least("individualcpucount")?.unwrap_or(1.0),
        );
        let limits = [
            most("walltimelimit")?,
            most("individualcputime")?,
            most("totalcputime")?.map(|total| total / cpus),
            most("cputimelimit")?,
        ];
        let limit = time(limits.into_iter().flatten().next().unwrap_or(-1.0))?;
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
        let numbered = (jobs.ledger.read + 1).to_string();
        let labels =
            Labels { user: self.text("username").unwrap_or_default(), ..Labels::default() };
        jobs.add(
            entry,
            self.id.as_deref().or(self.text("jobname")).unwrap_or(&numbered),
            labels,
            self.line,
        )
    }
}
