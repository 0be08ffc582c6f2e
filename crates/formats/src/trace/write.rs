//! Writes a trace as SWF, as a Batsim workload or as CSV.

use std::collections::BTreeSet;
use std::io::{self, Write};

use gridloom_base::Time;
use gridloom_base::spreadsheet::as_text;
use gridloom_jobs::{Id, Job, Labels, Record, Workload};
use gridloom_schema::Named;
use gridloom_schema::files::TraceFormat;
use gridloom_schema::scenario::Status;

use super::{ClockKind, Trace};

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
        TraceFormat::Swf => write_swf(trace, &mut out),
        TraceFormat::Batsim => write_batsim(trace, "delay", &mut out),
        TraceFormat::Batsim5 => write_batsim(trace, "DelayProfile", &mut out),
        TraceFormat::Csv => write_csv(&trace.workload, out),
    }
}

/// The records keep their ids if all are distinct and allowed. Otherwise they are numbered from 1.
fn with_unique_ids(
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

/// The estimate that the log gave, and not one that the reader filled in.
fn stated_estimate(record: &Record<'_>) -> Option<Time> {
    if record.labels.estimate_missing { None } else { Some(record.job.estimate) }
}

fn seconds_or(time: Option<Time>, unknown: &str) -> String {
    time.map_or_else(|| unknown.into(), |time| time.to_string())
}

/// Returns a function from a job's index to the number of its label, as SWF has only numbers.
///
/// Labels that are all numbers stay as they are. Otherwise they are numbered in their order, from 1.
fn numbering<'a>(
    workload: &'a Workload,
    label: fn(Labels<&'a str>) -> &'a str,
) -> impl Fn(usize) -> i64 {
    let (names, name_of) = workload.groups(label);
    let is_number = |name: &str| matches!(Id::from(name), Id::Number(_));
    let keeps_numbers = names.iter().all(|name| name.is_empty() || is_number(name));
    let mut numbers = Vec::new();
    let mut named_so_far = 0;
    for &name in &names {
        if name.is_empty() {
            numbers.push(-1);
            continue;
        }
        named_so_far += 1;
        numbers.push(match Id::from(name) {
            Id::Number(number) if keeps_numbers => i64::from(number),
            _ => named_so_far,
        });
    }
    move |job| numbers[name_of(job)]
}

fn write_swf(trace: &Trace, out: &mut impl Write) -> io::Result<()> {
    let Trace { workload, machine, clock, .. } = trace;
    write!(out, "{SWF_START}")?;
    writeln!(out, "; MaxJobs: {}", workload.len())?;
    writeln!(out, "; MaxRecords: {}", workload.len())?;
    writeln!(out, "; Preemption: No")?;
    writeln!(out, "; MaxProcs: {}", machine.processors)?;
    if let Some(clock) = clock {
        writeln!(out, "; UnixStartTime: {}", clock.start)?;
        if clock.kind != ClockKind::Guessed {
            writeln!(out, "; TimeZoneString: {}", clock.zone.iana_name().unwrap_or("UTC"))?;
        }
    }
    let user_of = numbering(workload, |labels| labels.user);
    let group_of = numbering(workload, |labels| labels.account);
    let partition_of = numbering(workload, |labels| labels.partition);
    let records = with_unique_ids(workload, |id| matches!(id, Id::Number(_)));
    for (index, record) in records.enumerate() {
        let id = record.id;
        let submit = record.job.submit;
        let wait = seconds_or(record.recorded_wait, "-1");
        let run = record.job.run;
        let width = record.job.width;
        let estimate = seconds_or(stated_estimate(&record), "-1");
        let status = match record.labels.status.broad() {
            Status::Completed => 1,
            Status::Failed => 0,
            Status::Cancelled => 5,
            _ => -1,
        };
        let kib_each = match record.details.memory_mib {
            0 => -1,
            mib => i64::from(mib) * 1_024 / i64::from(width),
        };
        let user = user_of(index);
        let group = group_of(index);
        let partition = partition_of(index);
        write!(out, "{id} {submit} {wait} {run} {width} -1 -1 {width} {estimate} {kib_each} ")?;
        writeln!(out, "{status} {user} {group} -1 -1 {partition} -1 -1")?;
    }
    Ok(())
}

/// Batsim aborts on a delay of 0.
fn delay_of(job: &Job) -> Time {
    job.run.max(Time::TICK)
}

/// Batsim hands any further keys of a job on to its scheduler.
fn write_further_keys(record: &Record<'_>, out: &mut impl Write) -> io::Result<()> {
    let Labels { user, account, partition, qos, .. } = record.labels;
    for (key, label) in
        [("user", user), ("account", account), ("partition", partition), ("qos", qos)]
    {
        if !label.is_empty() {
            write!(out, ", \"{key}\": {}", serde_json::Value::from(label))?;
        }
    }
    if let Some(wait) = record.recorded_wait {
        write!(out, ", \"recorded_wait\": {wait}")?;
    }
    for (key, amount) in
        [("memory_mib", record.details.memory_mib.into()), ("gpus", gpus_of(record))]
    {
        if amount > 0.0 {
            write!(out, ", \"{key}\": {amount}")?;
        }
    }
    Ok(())
}

/// `profile_type` is what the version of Batsim calls a delay.
fn write_batsim(trace: &Trace, profile_type: &str, out: &mut impl Write) -> io::Result<()> {
    let Trace { workload, machine, .. } = trace;
    let quoted = |text: &str| serde_json::Value::from(text);
    let comma = |index: usize| if index == 0 { "" } else { "," };
    write!(out, "{{\n  \"nb_res\": {},\n  \"jobs\": [", machine.processors)?;
    // Batsim puts `!` between the name of a workload and the id of a job.
    let records = with_unique_ids(workload, |id| match id {
        Id::Number(_) => true,
        Id::Text(text) => !text.is_empty() && !text.contains('!'),
    });
    for (index, record) in records.enumerate() {
        let Record { job, id, labels, .. } = record;
        write!(out, "{}\n    {{\"id\": {}", comma(index), quoted(&id.to_string()))?;
        write!(
            out,
            ", \"subtime\": {}, \"res\": {}, \"profile\": \"{}s\"",
            job.submit,
            job.width,
            delay_of(&job)
        )?;
        if !labels.estimate_missing && job.estimate.millis() > 0 {
            write!(out, ", \"walltime\": {}", job.estimate)?;
        }
        write_further_keys(&record, out)?;
        write!(out, "}}")?;
    }
    write!(out, "\n  ],\n  \"profiles\": {{")?;
    let run_times: BTreeSet<Time> = workload.jobs.iter().map(delay_of).collect();
    for (index, run) in run_times.into_iter().enumerate() {
        write!(out, "{}\n    \"{run}s\": ", comma(index))?;
        write!(out, "{{\"type\": \"{profile_type}\", \"delay\": {run}}}")?;
    }
    writeln!(out, "\n  }}\n}}")
}

/// A column after the usual ones. It is written only if a job has a value for it.
struct FurtherColumn {
    heading: &'static str,
    is_needed: bool,
    cell: fn(&Record<'_>) -> String,
}

fn further_columns(workload: &Workload) -> Vec<FurtherColumn> {
    let known = workload.known_details();
    let any_job_has = |test: fn(Labels<&str>) -> bool| workload.groups(test).0.contains(&true);
    let column = |heading, is_needed, cell| FurtherColumn { heading, is_needed, cell };
    let mut columns = vec![
        column("state", any_job_has(|labels| labels.status != labels.status.broad()), |record| {
            record.labels.status.name().into()
        }),
        column("account", any_job_has(|labels| !labels.account.is_empty()), |record| {
            as_text(record.labels.account).into()
        }),
        column("qos", any_job_has(|labels| !labels.qos.is_empty()), |record| {
            as_text(record.labels.qos).into()
        }),
        column("eligible", known.held, |record| record.job.submit.to_string()),
        column("nodes", known.node_counts, |record| record.details.node_count.to_string()),
        column("node_list", known.node_lists, |record| as_text(record.details.node_list).into()),
        column("memory_mib", known.memory, |record| record.details.memory_mib.to_string()),
        column("gpus", known.gpus, |record| gpus_of(record).to_string()),
        column("submit_line", known.submit_lines, |record| {
            as_text(record.details.submit_line).into()
        }),
    ];
    columns.retain(|column| column.is_needed);
    columns
}

fn gpus_of(record: &Record<'_>) -> f64 {
    f64::from(record.details.milli_gpus) / 1_000.0
}

/// The submit and the wait count from the submission, as those of a log do.
fn usual_cells(record: Record<'_>) -> Vec<String> {
    let record = record.arriving_at_submission();
    let labels = record.labels;
    vec![
        record.job.submit.to_string(),
        record.job.run.to_string(),
        record.job.width.to_string(),
        seconds_or(stated_estimate(&record), ""),
        seconds_or(record.recorded_wait, ""),
        record.priority.to_string(),
        labels.status.broad().name().into(),
        as_text(&record.id.to_string()).into(),
        as_text(labels.user).into(),
        as_text(labels.partition).into(),
        as_text(labels.origin).into(),
        as_text(labels.log).into(),
    ]
}

fn write_csv(workload: &Workload, out: impl Write) -> io::Result<()> {
    let further = further_columns(workload);
    let mut headings: Vec<String> = CSV_HEADINGS.split(',').map(Into::into).collect();
    headings.extend(further.iter().map(|column| column.heading.into()));
    headings.extend(workload.number_headings().iter().map(|heading| as_text(heading).into()));
    let mut table = csv::Writer::from_writer(out);
    table.write_record(&headings)?;
    for record in workload.records() {
        let mut cells = usual_cells(record);
        cells.extend(further.iter().map(|column| (column.cell)(&record)));
        for value in record.details.numbers.values {
            cells.push(if value.is_nan() { String::new() } else { value.to_string() });
        }
        cells.resize(headings.len(), String::new());
        table.write_record(cells)?;
    }
    table.flush()
}
