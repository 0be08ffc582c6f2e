//! The output of `sacct --json`, from Slurm 21.08 to 25.05. Later ones wrap numbers in objects, and states in lists.

mod dump_rows;
mod scanner;

use gridloom_jobs::{Details, Labels, Numbers};
use gridloom_schema::limits::MAX_UNPACKED_BYTES;
use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;
use scanner::Scanner;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::accounted::Accounted;
use super::accounting::Columns;
use super::amounts::{GpuCount, milli_gpus, stored};
use super::collector::Collector;
use super::table::{hand_in_slurm_job, slurm_status};
use crate::number::Fault;
use crate::source::BUFFER_BYTES;
use crate::{Cause, Source};

pub(crate) const COLUMNS: Columns = &[
    ("submit", "time.submission", "s"),
    ("eligible", "time.eligible", "s"),
    ("start", "time.start", "s"),
    ("runtime", "time.elapsed", "s"),
    ("procs", "cpu, in tres.allocated", "processors"),
    ("estimate", "time.limit", "min"),
];

/// Old versions write this, or the next number, for a value that is unset or infinite.
const NO_VALUE: f64 = 4_294_967_294.0;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(untagged, expecting = "expected a number")]
enum Number {
    #[default]
    Null,
    Plain(f64),
    Wrapped {
        set: bool,
        #[serde(default)]
        infinite: bool,
        number: f64,
    },
}

impl Number {
    fn value(self) -> Option<f64> {
        match self {
            Self::Plain(number) | Self::Wrapped { set: true, infinite: false, number } => {
                Some(number).filter(|&number| number != NO_VALUE && number != NO_VALUE + 1.0)
            }
            Self::Null | Self::Wrapped { .. } => None,
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a state")]
enum States {
    One(String),
    /// The state itself comes first, and any flags after it.
    Several(Vec<String>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Job {
    job_id: Number,
    array: Array,
    user: Option<String>,
    account: Option<String>,
    partition: Option<String>,
    qos: Option<String>,
    cluster: Option<String>,
    nodes: Option<String>,
    submit_line: Option<String>,
    allocation_nodes: Number,
    priority: Number,
    state: State,
    time: Times,
    tres: Tres,
    required: Required,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Array {
    job_id: Number,
    task_id: Number,
    /// The tasks that one record stands for, if they never started.
    task: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct State {
    current: Option<States>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Times {
    submission: Number,
    eligible: Number,
    start: Number,
    end: Number,
    elapsed: Number,
    suspended: Number,
    /// This is in minutes.
    limit: Number,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tres {
    allocated: Option<Vec<Resource>>,
    requested: Option<Vec<Resource>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Resource {
    r#type: Option<String>,
    name: Option<String>,
    count: Number,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Required {
    #[serde(rename = "CPUs")]
    cpus: Number,
}

fn label(text: &Option<String>) -> &str {
    text.as_deref().unwrap_or_default()
}

impl Job {
    fn id(&self) -> String {
        let array = self.array.job_id.value().filter(|&id| id > 0.0);
        match (array, self.array.task_id.value(), label(&self.array.task)) {
            (Some(array), Some(task), _) => format!("{array}_{task}"),
            (Some(array), None, tasks) if !tasks.is_empty() => format!("{array}_[{tasks}]"),
            _ => self.job_id.value().map(|id| id.to_string()).unwrap_or_default(),
        }
    }

    fn states(&self) -> &[String] {
        match &self.state.current {
            Some(States::One(state)) => std::slice::from_ref(state),
            Some(States::Several(states)) => states,
            None => &[],
        }
    }

    fn status(&self) -> Result<Status, SkipReason> {
        let states = self.states();
        let has_ended = self.time.end.value().is_some_and(|end| end > 0.0);
        if has_ended && states.iter().any(|state| state.eq_ignore_ascii_case("REQUEUED")) {
            return Ok(Status::Requeued);
        }
        states.first().map_or(Ok(Status::Unknown), |state| slurm_status(state))
    }

    /// What was allocated or, to a job that never started, what it asked for.
    fn resources(&self, kind: &str) -> impl Iterator<Item = (&str, f64)> {
        let allocated = self.tres.allocated.as_deref().filter(|list| !list.is_empty());
        let list = allocated.or(self.tres.requested.as_deref()).unwrap_or_default();
        list.iter()
            .filter(move |resource| label(&resource.r#type).eq_ignore_ascii_case(kind))
            .filter_map(|resource| Some((label(&resource.name), resource.count.value()?)))
    }

    fn amount(&self, kind: &str) -> Option<f64> {
        self.resources(kind).next().map(|(_, count)| count)
    }

    fn accounted<'a>(&'a self, id: &'a str, status: Status, numbers: Numbers<'a>) -> Accounted<'a> {
        let mut gpus = GpuCount::default();
        for (name, count) in self.resources("gres") {
            gpus.add(name, count);
        }
        let nodes = self.amount("node").or(self.allocation_nodes.value());
        Accounted {
            id,
            submit: self.time.submission.value(),
            eligible: self.time.eligible.value(),
            start: self.time.start.value(),
            end: self.time.end.value(),
            elapsed: self.time.elapsed.value(),
            suspended: self.time.suspended.value().unwrap_or(0.0),
            limit: self.time.limit.value().map(|minutes| 60.0 * minutes),
            width: self.amount("cpu").or(self.required.cpus.value()),
            labels: Labels {
                user: label(&self.user),
                account: label(&self.account),
                partition: label(&self.partition),
                qos: label(&self.qos),
                origin: label(&self.cluster),
                status,
                ..Labels::default()
            },
            details: Details {
                node_count: nodes.map_or(0, stored),
                node_list: label(&self.nodes),
                memory_mib: self.amount("mem").map_or(0, stored),
                milli_gpus: milli_gpus(gpus.total()),
                submit_line: label(&self.submit_line),
                numbers,
                ..Details::default()
            },
            lists_all_starts: true,
            ..Accounted::default()
        }
    }
}

pub(crate) struct SacctJsonReader {
    scanner: Scanner,
    buffer: Vec<u8>,
    bytes_read: u64,
    /// Slurm's priority is what it worked out, and not what a user set, so it is kept as one of the other numbers.
    number_headings: [String; 1],
}

impl SacctJsonReader {
    pub fn new() -> Self {
        Self {
            scanner: Scanner::default(),
            buffer: vec![0; BUFFER_BYTES],
            bytes_read: 0,
            number_headings: ["slurm_priority".into()],
        }
    }

    /// Reads some more of the file, and says whether it has ended.
    pub fn step(&mut self, source: &mut Source, jobs: &mut Collector) -> Result<bool, Cause> {
        let length = self.fill(source)?;
        let headings = &self.number_headings;
        self.scanner.feed(&self.buffer[..length], |text, line| take(text, line, headings, jobs))?;
        self.check_end(length, jobs)
    }

    /// Gives the number of bytes that it read into the buffer.
    fn fill(&mut self, source: &mut Source) -> Result<usize, Cause> {
        let length = source.read(&mut self.buffer)?;
        self.bytes_read += length as u64;
        if self.bytes_read > MAX_UNPACKED_BYTES { Err(Cause::TooLarge) } else { Ok(length) }
    }

    /// Says whether the file has ended, as it has if the latest `length` read was 0.
    fn check_end(&self, length: usize, jobs: &mut Collector) -> Result<bool, Cause> {
        if length == 0
            && let Some(line) = self.scanner.cut_off_line()
        {
            jobs.refuse(SkipReason::CutOff.into(), line)?;
        }
        Ok(length == 0)
    }
}

fn parse<T: DeserializeOwned>(text: &[u8]) -> Result<T, Fault> {
    serde_json::from_str(&String::from_utf8_lossy(text))
        .map_err(|error| Fault::Cell(SkipReason::NotANumber, format!("a job with: {error:.100}")))
}

fn take(text: &[u8], line: u32, headings: &[String], jobs: &mut Collector) -> Result<(), Cause> {
    let job: Job = match parse(text) {
        Ok(job) => job,
        Err(fault) => return jobs.refuse(fault, line),
    };
    let id = job.id();
    let priority = job.priority.value();
    let numbers = match &priority {
        Some(priority) => Numbers { headings, values: std::slice::from_ref(priority) },
        None => Numbers::default(),
    };
    match job.status() {
        Ok(status) => hand_in_slurm_job(job.accounted(&id, status, numbers), line, jobs),
        Err(reason) => jobs.refuse(reason.into(), line),
    }
}
