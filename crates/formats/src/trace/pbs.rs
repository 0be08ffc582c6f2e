//! The accounting logs of Torque, OpenPBS and PBS Pro. A line is `date time;type;id;key=value key=value …`.

use std::fmt::Write;

use gridloom_jobs::{Details, Labels};
use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;

use super::accounted::Accounted;
use super::accounting::{AccountingFormat, Columns, number, take_stray};
use super::amounts::{bytes_as_mib, milli_gpus, stored};
use super::collector::Collector;
use super::table::clock_duration;
use crate::Cause;
use crate::lines::Line;
use crate::number::Fault;

/// These exit codes are those of Torque and of PBS Pro, for a job that the server itself stopped.
const PAST_WALLTIME: [f64; 2] = [-11.0, -29.0];
const PAST_MEMORY: [f64; 3] = [-10.0, -26.0, -27.0];
/// A job that a signal ended exits with 256 and its number. Both `qdel` and the limit on time send SIGTERM.
const TERMINATED: f64 = 256.0 + 15.0;

/// Gives a line's type, its job's id and its attributes, if it is a record.
fn split(line: &str) -> Option<(&str, &str, &str)> {
    let mut parts = line.splitn(4, ';');
    let stamp = parts.next()?;
    let kind = parts.next()?;
    let id = parts.next()?;
    let is_record = stamp.contains(':') && kind.len() == 1 && kind.starts_with(char::is_alphabetic);
    is_record.then_some((kind, id, parts.next()?))
}

pub(crate) fn is_record(line: &str) -> bool {
    split(line).is_some_and(|(_, _, attributes)| attributes.contains('='))
}

#[derive(Default)]
pub(super) struct PbsReader {
    node_list: String,
}

struct Attributes<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Attributes<'a> {
    fn new(text: &'a str) -> Self {
        Self(text.split_whitespace().filter_map(|word| word.split_once('=')).collect())
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        let (_, value) = self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(key))?;
        Some(value.trim_matches('"'))
    }

    fn number(&self, key: &str) -> Result<Option<f64>, Fault> {
        self.text(key).map(|text| number(key, text)).transpose()
    }

    fn count(&self, key: &str) -> Option<f64> {
        self.text(key)?.parse().ok().filter(|&count| count > 0.0)
    }

    fn duration(&self, key: &str) -> Result<Option<f64>, Fault> {
        let Some(text) = self.text(key) else { return Ok(None) };
        match clock_duration(text) {
            Some(seconds) => Ok(Some(seconds)),
            None => number(key, text).map(Some),
        }
    }

    /// Sums a resource over a request such as `2:ppn=8:gpus=1+n5:ppn=4`. A node that names none has `usual`.
    fn requested_on_nodes(&self, resources: &[&str], usual: f64) -> Option<f64> {
        let request = self.text("Resource_List.nodes").or(self.text("Resource_List.nodect"))?;
        let mut total = 0.0;
        for group in request.split('+') {
            let nodes = group.split(':').next()?.parse().unwrap_or(1.0);
            let mut settings = group.split(':').filter_map(|setting| setting.split_once('='));
            let each = settings.find(|(name, _)| resources.contains(name));
            total += nodes * each.and_then(|(_, count)| count.parse().ok()).unwrap_or(usual);
        }
        Some(total)
    }

    fn width(&self, hosts: &[(&str, u32)]) -> Option<f64> {
        let on_hosts: f64 = hosts.iter().map(|&(_, slots)| f64::from(slots)).sum();
        let cpus = self.count("Resource_List.ncpus");
        // Only PBS Pro lists virtual nodes, and only there does ncpus count the whole job's processors.
        let cpus_of_pbs_pro = self.text("exec_vnode").and(cpus);
        self.count("total_execution_slots")
            .or(cpus_of_pbs_pro)
            .or((on_hosts > 0.0).then_some(on_hosts))
            .or(self.count("Resource_List.procs"))
            .or(self.requested_on_nodes(&["ppn"], 1.0).into_iter().chain(cpus).reduce(f64::max))
    }

    fn gpus(&self) -> f64 {
        let keys = ["Resource_List.ngpus", "Resource_List.gpus", "Resource_List.gpu"];
        let stated = keys.into_iter().find_map(|key| self.count(key));
        stated.or(self.requested_on_nodes(&["gpus", "gpu"], 0.0)).unwrap_or(0.0)
    }

    fn memory_mib(&self, width: f64) -> Option<f64> {
        let size = |key| bytes_as_mib(self.text(key)?);
        let of_processes = |key| size(key).map(|each| each * width);
        size("Resource_List.mem")
            .or(of_processes("Resource_List.pmem"))
            .or(size("Resource_List.vmem"))
            .or(of_processes("Resource_List.pvmem"))
    }
}

/// Reads `exec_host`, such as `n1/0-3,7+n2/0*8`, as each host with its number of processors.
fn hosts(text: &str) -> Vec<(&str, u32)> {
    let mut hosts: Vec<(&str, u32)> = Vec::new();
    for piece in text.split('+').filter(|piece| !piece.is_empty()) {
        let (name, slots) = piece.split_once('/').unwrap_or((piece, "0"));
        let count = match slots.split_once('*') {
            Some((_, count)) => count.parse().unwrap_or(0),
            None => slots.split(',').map(slots_in_range).fold(0, u32::saturating_add),
        };
        match hosts.last_mut() {
            Some((last, total)) if *last == name => *total = total.saturating_add(count),
            _ => hosts.push((name, count)),
        }
    }
    hosts
}

fn slots_in_range(range: &str) -> u32 {
    let Some((first, last)) = range.split_once('-') else { return 1 };
    let [first, last] = [first, last].map(|slot| slot.parse::<u32>().unwrap_or(0));
    last.saturating_sub(first).saturating_add(1)
}

/// The start of a time would pass for a shorter one.
fn ends_within_a_time(attributes: &str) -> bool {
    let last = attributes.split_whitespace().next_back().and_then(|word| word.split_once('='));
    let is_whole = |time: &str| time.split(':').nth(2).is_some_and(|seconds| seconds.len() == 2);
    last.is_some_and(|(key, time)| key.ends_with(".walltime") && !is_whole(time))
}

fn status(exit: Option<f64>, has_reached_limit: bool) -> Status {
    match exit {
        None => Status::Unknown,
        Some(0.0) => Status::Completed,
        Some(code) if PAST_WALLTIME.contains(&code) => Status::Timeout,
        Some(code) if PAST_MEMORY.contains(&code) => Status::OutOfMemory,
        Some(TERMINATED) if has_reached_limit => Status::Timeout,
        Some(TERMINATED) => Status::Cancelled,
        Some(_) => Status::Failed,
    }
}

impl PbsReader {
    fn parse<'a>(
        &'a mut self,
        kind: &str,
        id: &'a str,
        attributes: &'a str,
    ) -> Result<Accounted<'a>, Fault> {
        let is_rerun = kind.eq_ignore_ascii_case("R");
        if !is_rerun && !kind.eq_ignore_ascii_case("E") {
            return Err(SkipReason::OtherEvent.into());
        }
        if id.contains("[]") {
            return Err(SkipReason::ArraySummary.into());
        }
        let attributes = Attributes::new(attributes);
        let start = attributes.number("start")?;
        let end = attributes.number("end")?;
        match end {
            None if is_rerun => return Err(SkipReason::OtherEvent.into()),
            None => return Err(SkipReason::TooFewFields.into()),
            Some(_) => {}
        }
        let limit = attributes.duration("Resource_List.walltime")?;
        let hosts = hosts(attributes.text("exec_host").unwrap_or_default());
        let width = attributes.width(&hosts);
        self.node_list.clear();
        for (name, slots) in &hosts {
            let comma = if self.node_list.is_empty() { "" } else { "," };
            _ = write!(self.node_list, "{comma}{name}*{slots}");
        }

        // Unlike the span from start to end, this leaves out any suspension, and the copying of files afterwards.
        let elapsed = attributes.duration("resources_used.walltime")?;
        let run = elapsed.or(end.zip(start).map(|(end, start)| end - start));
        let has_reached_limit = limit.is_some() && run >= limit;
        let exit = attributes.number("Exit_status")?;
        let project = attributes.text("project").filter(|&name| name != "_pbs_project_default");
        let label = |key| attributes.text(key).unwrap_or_default();
        Ok(Accounted {
            id,
            submit: attributes.number("ctime")?.or(attributes.number("qtime")?),
            eligible: attributes.number("etime")?,
            start,
            end,
            elapsed,
            limit,
            width,
            labels: Labels {
                user: label("user"),
                partition: label("queue"),
                account: attributes.text("account").or(project).unwrap_or(label("group")),
                status: if is_rerun { Status::Requeued } else { status(exit, has_reached_limit) },
                ..Labels::default()
            },
            details: Details {
                node_count: hosts.len() as u32,
                node_list: &self.node_list,
                memory_mib: attributes.memory_mib(width.unwrap_or(0.0)).map_or(0, stored),
                milli_gpus: milli_gpus(attributes.gpus()),
                ..Details::default()
            },
            lists_all_starts: true,
            ..Accounted::default()
        })
    }
}

impl AccountingFormat for PbsReader {
    fn columns(&self) -> Columns {
        &[
            ("submit", "ctime", "s"),
            ("eligible", "etime", "s"),
            ("start", "start", "s"),
            ("end", "end", "s"),
            ("runtime", "resources_used.walltime, else end less start", "as written"),
            ("procs", "total_execution_slots, exec_host or Resource_List.ncpus", "processors"),
            ("estimate", "Resource_List.walltime", "as written"),
        ]
    }

    fn read(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let Some((kind, id, attributes)) = split(line.text) else {
            return take_stray(SkipReason::TooFewFields.into(), line, jobs);
        };
        if !line.is_ended && ends_within_a_time(attributes) {
            return jobs.refuse(SkipReason::CutOff.into(), line.number);
        }
        match self.parse(kind, id, attributes) {
            Ok(job) => job.hand_in(line.number, jobs),
            Err(Fault::Skip(SkipReason::TooFewFields)) if !line.is_ended => {
                jobs.refuse(SkipReason::CutOff.into(), line.number)
            }
            Err(fault) => jobs.refuse(fault, line.number),
        }
    }
}
