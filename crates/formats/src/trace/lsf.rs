//! LSF's accounting log `lsb.acct`. Spaces part its fields, texts are quoted, and a list follows its length.

use std::fmt::Write;

use gridloom_jobs::{Details, Labels};
use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;

use super::accounted::Accounted;
use super::accounting::{AccountingFormat, Columns, number, take_stray};
use super::collector::Collector;
use crate::Cause;
use crate::lines::Line;
use crate::number::Fault;
use crate::table::{Row, Separator, Splitter};

const JOB_STATUS_DONE: f64 = 64.0;
const RUSAGE_FIELDS: usize = 19;

pub(crate) fn is_record(line: &str) -> bool {
    line.starts_with("\"job_finish\" ")
}

pub(super) struct LsfReader {
    splitter: Splitter,
    texts: Texts,
}

/// These texts are put together for one job at a time.
#[derive(Default)]
struct Texts {
    id: String,
    node_list: String,
}

impl Default for LsfReader {
    fn default() -> Self {
        Self { splitter: Splitter::new(&Separator::Spaces), texts: Texts::default() }
    }
}

/// Walks through a record's fields. Each is taken under its name in the format's manual.
struct Fields<'a> {
    row: &'a Row<'a>,
    next: usize,
}

impl<'a> Fields<'a> {
    fn skip(&mut self, fields: usize) {
        self.next = self.next.saturating_add(fields);
    }

    fn text(&mut self) -> Result<&'a str, Fault> {
        if self.next >= self.row.cell_count() {
            return Err(SkipReason::TooFewFields.into());
        }
        self.next += 1;
        Ok(self.row.cell(self.next - 1))
    }

    fn number(&mut self, name: &str) -> Result<f64, Fault> {
        number(name, self.text()?)
    }

    /// Passes over a list whose items have `fields_each` fields.
    fn skip_list(&mut self, name: &str, fields_each: usize) -> Result<(), Fault> {
        let items = self.number(name)? as usize;
        self.skip(items.saturating_mul(fields_each));
        Ok(())
    }

    /// A host stands once for each of its processors, or once in all as `16*host`.
    fn hosts(&mut self) -> Result<Vec<(&'a str, u32)>, Fault> {
        let mut hosts: Vec<(&str, u32)> = Vec::new();
        for _ in 0..self.number("numExHosts")? as usize {
            let item = self.text()?;
            let (count, name) = item.split_once('*').unwrap_or(("1", item));
            let count = number("execHosts", count)? as u32;
            match hosts.last_mut() {
                Some((last, total)) if *last == name => *total = total.saturating_add(count),
                _ => hosts.push((name, count)),
            }
        }
        Ok(hosts)
    }

    /// Reads from `maxRMem` to `exitInfo`, the reason for which the job ended.
    fn exit_info(&mut self) -> Result<f64, Fault> {
        self.skip(8);
        self.number("exitInfo")
    }

    /// Reads from `warningAction` to `runLimit`, which only version 9 and later write.
    fn run_limit(&mut self) -> Result<Option<f64>, Fault> {
        self.skip(14);
        self.skip_list("submitEXT", 2)?;
        for _ in 0..self.number("numHostRusage")? as usize {
            self.skip(5);
            self.skip_list("hHostExtendInfo", 2)?;
        }
        // The manual puts `options3` first, and real logs the limit. A limit is a whole number of minutes.
        let candidates = [self.number("runLimit")?, self.number("options3")?];
        Ok(candidates.into_iter().find(|&seconds| seconds > 0.0 && seconds % 60.0 == 0.0))
    }
}

/// `exit_info` is one of the `TERM_` codes of `lsbatch.h`.
fn status(job_status: f64, exit_info: Option<f64>) -> Status {
    if job_status == JOB_STATUS_DONE {
        return Status::Completed;
    }
    match exit_info.unwrap_or(0.0) as u32 {
        1 => Status::Preempted,
        5 => Status::Timeout,
        8 | 9 | 14 | 15 => Status::Cancelled,
        10 | 11 => Status::Requeued,
        16 => Status::OutOfMemory,
        _ => Status::Failed,
    }
}

fn parse<'a>(row: &'a Row<'a>, texts: &'a mut Texts) -> Result<Accounted<'a>, Fault> {
    let mut fields = Fields { row, next: 0 };
    if !fields.text()?.eq_ignore_ascii_case("JOB_FINISH") {
        return Err(SkipReason::OtherEvent.into());
    }
    fields.skip(1);
    let end = fields.number("Event Time")?;
    let job_id = fields.text()?;
    fields.skip(2);
    let requested = fields.number("numProcessors")?;
    let submit = fields.number("submitTime")?;
    let begin = fields.number("beginTime")?;
    fields.skip(1);
    let start = fields.number("startTime")?;
    let user = fields.text()?;
    let partition = fields.text()?;
    // These are the fields from `resReq` to `jobFile`.
    fields.skip(9);
    fields.skip_list("numAskedHosts", 1)?;
    let hosts = fields.hosts()?;
    let job_status = fields.number("jStatus")?;
    fields.skip(2);
    let command = fields.text()?;
    fields.skip(RUSAGE_FIELDS + 1);
    let account = fields.text()?;
    // These are the fields from `exitStatus` to `timeEvent`. Old versions end their records soon after.
    fields.skip(4);
    let array_index = fields.number("idx").unwrap_or(0.0);
    let exit_info = fields.exit_info().ok();

    texts.id = if array_index > 0.0 { format!("{job_id}[{array_index}]") } else { job_id.into() };
    texts.node_list.clear();
    for (name, count) in &hosts {
        let comma = if texts.node_list.is_empty() { "" } else { "," };
        _ = write!(texts.node_list, "{comma}{name}*{count}");
    }
    let allocated: f64 = hosts.iter().map(|&(_, count)| f64::from(count)).sum();
    Ok(Accounted {
        id: &texts.id,
        submit: Some(submit),
        eligible: Some(begin),
        start: Some(start),
        end: Some(end),
        limit: fields.run_limit().ok().flatten(),
        width: Some(allocated.max(requested)),
        labels: Labels {
            user,
            partition,
            account,
            status: status(job_status, exit_info),
            ..Labels::default()
        },
        details: Details {
            node_count: hosts.len() as u32,
            node_list: &texts.node_list,
            submit_line: command,
            ..Details::default()
        },
        lists_all_starts: true,
        ..Accounted::default()
    })
}

impl AccountingFormat for LsfReader {
    fn columns(&self) -> Columns {
        &[
            ("submit", "submitTime", "s"),
            ("eligible", "beginTime", "s"),
            ("start", "startTime", "s"),
            ("end", "Event Time", "s"),
            ("procs", "execHosts or numProcessors, whichever is more", "processors"),
            ("estimate", "runLimit", "s"),
        ]
    }

    fn is_within_record(&self) -> bool {
        self.splitter.is_within_quotes()
    }

    fn read(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        if !line.text.trim_start().starts_with('"') && !self.is_within_record() {
            return take_stray(SkipReason::TooFewFields.into(), line, jobs);
        }
        let Some(row) = self.splitter.feed(line)? else { return Ok(()) };
        match parse(&row, &mut self.texts) {
            Ok(job) => job.hand_in(row.line, jobs),
            Err(Fault::Skip(SkipReason::TooFewFields)) if !line.is_ended => {
                jobs.refuse(SkipReason::CutOff.into(), row.line)
            }
            Err(fault) => jobs.refuse(fault, row.line),
        }
    }

    fn finish(&mut self) -> Result<(), Cause> {
        self.splitter.check_quotes_closed()
    }
}
