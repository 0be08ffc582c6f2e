//! The file `accounting` of Grid Engine, in its Sun, Son of, Univa and Altair lines. Colons part its fields.

use gridloom_jobs::{Details, Labels};
use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;

use super::accounted::Accounted;
use super::accounting::{AccountingFormat, Columns, number, take_stray};
use super::amounts::{bytes_as_mib, milli_gpus, stored};
use super::collector::Collector;
use super::table::{clock_duration, seconds_per_unix_unit};
use crate::Cause;
use crate::lines::Line;
use crate::number::Fault;

// Fields are numbered from 0, in the order of accounting(5).
const QUEUE: usize = 0;
const HOST: usize = 1;
const GROUP: usize = 2;
const OWNER: usize = 3;
const JOB_NUMBER: usize = 5;
const ACCOUNT: usize = 6;
const SUBMISSION_TIME: usize = 8;
const START_TIME: usize = 9;
const END_TIME: usize = 10;
const FAILED: usize = 11;
const EXIT_STATUS: usize = 12;
const PROJECT: usize = 31;
const SLOTS: usize = 34;
const TASK_NUMBER: usize = 35;
/// This field repeats the job's requests. Those can hold colons, which push the later fields along.
const CATEGORY: usize = 39;
const LEAST_FIELDS: usize = 43;

/// The code in `failed` for a job that passed a limit on time or memory.
const PAST_A_LIMIT: f64 = 37.0;
/// The codes in `failed` for a job that was migrated or rescheduled.
const RUN_AGAIN: [f64; 2] = [24.0, 25.0];

pub(crate) fn is_record(line: &str) -> bool {
    let fields: Vec<&str> = line.split(':').collect();
    let is_number = |index: usize| fields[index].parse::<u64>().is_ok();
    fields.len() >= LEAST_FIELDS
        && [JOB_NUMBER, SUBMISSION_TIME, START_TIME].into_iter().all(is_number)
}

#[derive(Default)]
pub(super) struct SgeReader {
    id: String,
    category: String,
}

/// The value of the first of `names` among the requests, such as `-l h_rt=600,mem_free=2G -pe smp 4`.
fn requested<'a>(category: &'a str, names: &[&str]) -> Option<&'a str> {
    names.iter().find_map(|name| {
        let mut requests = category.split([' ', ',']).filter_map(|item| item.split_once('='));
        requests.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    })
}

fn status(failed: f64, exit: f64, has_reached_limit: bool) -> Status {
    if failed == 0.0 && exit == 0.0 {
        Status::Completed
    } else if RUN_AGAIN.contains(&failed) {
        Status::Requeued
    } else if has_reached_limit {
        Status::Timeout
    } else if failed == PAST_A_LIMIT {
        Status::OutOfMemory
    } else {
        Status::Failed
    }
}

impl SgeReader {
    fn parse<'a>(&'a mut self, fields: &[&'a str]) -> Result<Accounted<'a>, Fault> {
        // The category is followed by `iow`, which always has decimals, and then by the id of a parallel task.
        let has_decimals = |field: &&str| field.contains('.') && field.parse::<f64>().is_ok();
        let pieces = 1 + fields[CATEGORY + 1..].iter().position(has_decimals).unwrap_or(0);
        let parallel_task = fields.get(CATEGORY + pieces + 1);
        if parallel_task.is_some_and(|task| !task.eq_ignore_ascii_case("NONE")) {
            return Err(SkipReason::JobStep.into());
        }
        self.category = fields[CATEGORY..CATEGORY + pieces].join(":");
        self.id = match fields[TASK_NUMBER] {
            "0" => fields[JOB_NUMBER].into(),
            task => format!("{}.{task}", fields[JOB_NUMBER]),
        };

        // Later versions write milliseconds or microseconds.
        let instant = |name: &str, index: usize| -> Result<f64, Fault> {
            let value = number(name, fields[index])?;
            Ok(value * seconds_per_unix_unit(value))
        };
        let start = instant("start_time", START_TIME)?;
        let end = instant("end_time", END_TIME)?;
        let limit = requested(&self.category, &["h_rt", "s_rt"])
            .and_then(|text| clock_duration(text).or(text.parse().ok()));
        let has_reached_limit = limit.is_some_and(|limit| end - start >= limit);
        let failed = number("failed", fields[FAILED])?;
        let exit = number("exit_status", fields[EXIT_STATUS])?;
        let slots = number("slots", fields[SLOTS])?;

        let memory_per_slot =
            requested(&self.category, &["m_mem_free", "mem_free", "h_vmem", "mem"]);
        let gpus = requested(&self.category, &["gpu", "gpus", "ngpus"]);
        // These words stand in the fields of a job that has no project and no account.
        let is_named =
            |name: &&str| !["NONE", "sge"].iter().any(|word| word.eq_ignore_ascii_case(name));
        let account = [fields[PROJECT], fields[ACCOUNT]].into_iter().find(is_named);
        Ok(Accounted {
            id: &self.id,
            submit: Some(instant("submission_time", SUBMISSION_TIME)?).filter(|&time| time > 0.0),
            start: Some(start),
            end: Some(end),
            limit,
            width: Some(slots),
            labels: Labels {
                user: fields[OWNER],
                partition: fields[QUEUE],
                account: account.unwrap_or(fields[GROUP]),
                status: status(failed, exit, has_reached_limit),
                ..Labels::default()
            },
            details: Details {
                // Of a parallel job, the log names only the first host.
                node_list: if slots == 1.0 { fields[HOST] } else { "" },
                memory_mib: stored(slots * memory_per_slot.and_then(bytes_as_mib).unwrap_or(0.0)),
                milli_gpus: gpus.and_then(|count| count.parse().ok()).map_or(0, milli_gpus),
                ..Details::default()
            },
            lists_all_starts: true,
            ..Accounted::default()
        })
    }
}

impl AccountingFormat for SgeReader {
    fn columns(&self) -> Columns {
        &[
            ("submit", "submission_time", "s or ms, by its size"),
            ("start", "start_time", "s or ms, by its size"),
            ("end", "end_time", "s or ms, by its size"),
            ("procs", "slots", "processors"),
            ("estimate", "h_rt or s_rt, in category", "s"),
        ]
    }

    fn read(&mut self, line: &Line<'_>, jobs: &mut Collector) -> Result<(), Cause> {
        let fields: Vec<&str> = line.text.trim().split(':').collect();
        if fields.len() < LEAST_FIELDS {
            return take_stray(SkipReason::TooFewFields.into(), line, jobs);
        }
        match self.parse(&fields) {
            Ok(job) => job.hand_in(line.number, jobs),
            Err(fault) => jobs.refuse(fault, line.number),
        }
    }
}
