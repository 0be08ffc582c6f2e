//! A workload as a file.

use std::collections::BTreeSet;
use std::io::{self, Write};

use gridloom_base::spreadsheet::as_text;
use gridloom_jobs::{Id, Labels, Record, Workload};
use gridloom_schema::Named;
use gridloom_schema::files::TraceFormat;
use gridloom_schema::scenario::Status;

use super::Trace;

const SWF_START: &str = "; Version: 2.2\n; Conversion: Gridloom\n";
const CSV_HEADINGS: &str =
    "submit,runtime,procs,estimate,wait,priority,status,id,user,partition,site,log";

/// Whether the start of a file is that of a trace which any release wrote.
pub fn is_written_trace(start: &str) -> bool {
    start.starts_with(SWF_START) || start.starts_with(CSV_HEADINGS) || is_written_batsim(start)
}

/// Batsim's format has no place for its writer's name, but only ours names each profile by its seconds.
fn is_written_batsim(start: &str) -> bool {
    let lines: Vec<&str> = start.lines().take(4).collect();
    let ["{", size, "  \"jobs\": [", job] = lines[..] else { return false };
    let Ok(job) = serde_json::from_str::<serde_json::Value>(job.trim_end_matches(',')) else {
        return false;
    };
    let seconds = job["profile"].as_str().and_then(|name| name.strip_suffix('s'));
    size.starts_with("  \"nb_res\": ") && seconds.is_some_and(|text| text.parse::<f64>().is_ok())
}

pub fn write_trace(trace: &Trace, format: TraceFormat, mut out: impl Write) -> io::Result<()> {
    match format {
        TraceFormat::Swf => swf(trace, &mut out),
        TraceFormat::Batsim => batsim(trace, &mut out),
        TraceFormat::Csv => csv(&trace.workload, out),
    }
}

/// With ids of their own if all are distinct and `is_allowed`, and otherwise numbered from 1.
fn identified(
    workload: &Workload,
    is_allowed: fn(&Id<'_>) -> bool,
) -> impl Iterator<Item = Record<'_>> {
    let mut ids: Vec<Id<'_>> =
        workload.records().map(|record| record.id).filter(is_allowed).collect();
    ids.sort_unstable();
    ids.dedup();
    let keeps_ids = ids.len() == workload.len();
    (1..).zip(workload.records()).map(move |(number, record)| {
        if keeps_ids { record } else { Record { id: Id::Number(number), ..record } }
    })
}

/// SWF has only numbers, so names are numbered in their order, from 1.
fn numbering<'a>(
    workload: &'a Workload,
    label: fn(Labels<&'a str>) -> &'a str,
) -> impl Fn(usize) -> i64 {
    let (names, name_of) = workload.groups(label);
    let own = |name: &&str| match Id::from(*name) {
        Id::Number(number) => Some(number.into()),
        Id::Text(text) => text.is_empty().then_some(-1),
    };
    let numbered = || {
        (i64::from(!names[0].is_empty())..)
            .zip(&names)
            .map(|(number, name)| if name.is_empty() { -1 } else { number })
            .collect()
    };
    let numbers: Vec<i64> = names.iter().map(own).collect::<Option<_>>().unwrap_or_else(numbered);
    move |job| numbers[name_of(job)]
}

fn swf(Trace { workload, machine, clock, .. }: &Trace, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{SWF_START}; MaxJobs: {0}\n; MaxRecords: {0}\n; Preemption: No\n; MaxProcs: {1}",
        workload.len(),
        machine.processors
    )?;
    if let Some(clock) = clock {
        writeln!(
            out,
            "; UnixStartTime: {}\n; TimeZoneString: {}",
            clock.start,
            clock.zone.iana_name().unwrap_or("UTC")
        )?;
    }
    let (user, partition) =
        (numbering(workload, |labels| labels.user), numbering(workload, |labels| labels.partition));
    for (index, Record { job, id, labels, recorded_wait, .. }) in
        identified(workload, |id| matches!(id, Id::Number(_))).enumerate()
    {
        let [wait, estimate] =
            [recorded_wait, Some(job.estimate).filter(|_| !labels.estimate_missing)]
                .map(|time| time.map_or("-1".into(), |time| time.to_string()));
        let status = match labels.status {
            Status::Completed => 1,
            Status::Failed => 0,
            Status::Cancelled => 5,
            Status::Unknown => -1,
        };
        writeln!(
            out,
            "{id} {} {wait} {} {2} -1 -1 {2} {estimate} -1 {status} {3} -1 -1 -1 {4} -1 -1",
            job.submit,
            job.run,
            job.width,
            user(index),
            partition(index)
        )?;
    }
    Ok(())
}

fn batsim(Trace { workload, machine, .. }: &Trace, out: &mut impl Write) -> io::Result<()> {
    let quoted = |text: &str| serde_json::Value::from(text);
    let comma = |index: usize| if index == 0 { "" } else { "," };
    write!(out, "{{\n  \"nb_res\": {},\n  \"jobs\": [", machine.processors)?;
    for (index, Record { job, id, labels, .. }) in identified(
        workload,
        |id| !matches!(id, Id::Text(text) if text.is_empty() || text.contains('!')),
    )
    .enumerate()
    {
        write!(
            out,
            "{}\n    {{\"id\": {}, \"subtime\": {}, \"res\": {}, \"profile\": \"{}s\"",
            comma(index),
            quoted(&id.to_string()),
            job.submit,
            job.width,
            job.run
        )?;
        if !labels.estimate_missing && job.estimate.millis() > 0 {
            write!(out, ", \"walltime\": {}", job.estimate)?;
        }
        if !labels.user.is_empty() {
            write!(out, ", \"user\": {}", quoted(labels.user))?;
        }
        write!(out, "}}")?;
    }
    write!(out, "\n  ],\n  \"profiles\": {{")?;
    for (index, run) in
        workload.jobs.iter().map(|job| job.run).collect::<BTreeSet<_>>().into_iter().enumerate()
    {
        write!(out, "{}\n    \"{run}s\": {{\"type\": \"delay\", \"delay\": {run}}}", comma(index))?;
    }
    writeln!(out, "\n  }}\n}}")
}

fn csv(workload: &Workload, out: impl Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(CSV_HEADINGS.split(','))?;
    for Record { job, id, labels, priority, recorded_wait, .. } in workload.records() {
        let [estimate, wait] =
            [Some(job.estimate).filter(|_| !labels.estimate_missing), recorded_wait]
                .map(|time| time.map(|time| time.to_string()).unwrap_or_default());
        let figures = [
            job.submit.to_string(),
            job.run.to_string(),
            job.width.to_string(),
            estimate,
            wait,
            priority.to_string(),
            labels.status.name().into(),
        ];
        table.write_record(
            figures.into_iter().chain(
                [&id.to_string(), labels.user, labels.partition, labels.origin, labels.log]
                    .map(|text| as_text(text).into()),
            ),
        )?;
    }
    table.flush()
}
