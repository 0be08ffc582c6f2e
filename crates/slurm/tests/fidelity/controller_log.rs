//! What `slurmctld.log` says, to the millisecond, and a replay that does just that.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridloom_base::{JobId, Time};
use gridloom_cluster::{GivenStart, NodeIndex, PartitionIndex, Phases, Replay, Submission};
use gridloom_schedule::recorded::hostlist;
use gridloom_slurm::Site;

use crate::recording::Recording;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Submitted,
    Started {
        by_backfill: bool,
        partition: PartitionIndex,
        nodes: Vec<NodeIndex>,
    },
    Ended,
    Preempted,
    Requeued,
    /// Only a log with `DebugFlags=Backfill` has this event and the next.
    BackfillBegan,
    Planned {
        start: Time,
        nodes: Vec<NodeIndex>,
    },
}

pub struct Line {
    pub time: Time,
    pub job: String,
    pub event: Event,
}

pub struct ControllerLog {
    pub lines: Vec<Line>,
    /// Priorities are worked out at this time, and at every period after it.
    priorities_began: Time,
}

impl ControllerLog {
    pub fn read(recording: &Recording, site: &Site) -> Self {
        let mut log = Self { lines: Vec::new(), priorities_began: Time::ZERO };
        for text in recording.unpacked("slurmctld.log").lines() {
            let Some((stamp, text)) = text.trim_start_matches('[').split_once("] ") else {
                continue;
            };
            let (date, millis) = stamp.split_once('.').unwrap();
            let mut time =
                site.clock.time_of(date).unwrap() + Time::from_millis(millis.parse().unwrap());
            if text.contains("MCSParameters") {
                log.priorities_began = time;
            }
            let Some(event) = event_of(text, site) else { continue };
            if event == Event::Submitted {
                // The line is written once the job is in the queue, and says how long that took.
                time = time
                    - Time::from_millis(word_after(text, "usec=").parse::<i64>().unwrap() / 1000);
            }
            let job = word_after(text, "JobId=");
            if let Event::Started { .. } = event {
                time = within_recorded_second(time, job, site);
            }
            log.lines.push(Line { time, job: job.into(), event });
        }
        log.lines.sort_by_key(|line| line.time);
        log
    }

    /// A replay that decides nothing, with the id of each of its jobs. Each run of a requeued job is a job in it.
    pub fn reenactment(&self, site: &Site) -> (Replay, Vec<String>) {
        let mut lines_by_job: BTreeMap<&str, Vec<&Line>> = BTreeMap::new();
        for line in &self.lines {
            lines_by_job.entry(&line.job).or_default().push(line);
        }
        let mut jobs = Vec::new();
        let mut ids = Vec::new();
        let mut last_runs = Vec::new();
        for (job, logged) in site.jobs.iter().zip(site.logged.iter()) {
            let submitted_as = logged.id.split('_').next().unwrap();
            let submit = lines_by_job[submitted_as][0].time;
            let own_lines = lines_by_job.get(&*logged.id).map_or(&[][..], Vec::as_slice);
            for mut run in runs_of(job, submit, own_lines) {
                for other in run.dependencies.list.iter_mut().flat_map(|one| &mut one.jobs) {
                    *other = last_runs[other.index()];
                }
                jobs.push(run);
                ids.push(logged.id.to_string());
            }
            last_runs.push(JobId::new(jobs.len() - 1));
        }
        let phases = Phases { priorities: self.priorities_began, ..Phases::default() };
        (Replay::with_phases(Arc::clone(&site.cluster), Arc::new(jobs), phases, Time::MAX), ids)
    }
}

/// A start is logged a moment late, at times in the next second. The limit counts from the dump's second.
fn within_recorded_second(time: Time, job: &str, site: &Site) -> Time {
    let start =
        site.logged.iter().find(|logged| *logged.id == *job).and_then(|logged| logged.last_start);
    match start {
        Some(start) if start <= time => time.min(start + Time::from_millis(999)),
        _ => time,
    }
}

fn runs_of(job: &Submission, submit: Time, lines: &[&Line]) -> Vec<Submission> {
    let pending = Submission { submit, begin: submit, given_start: None, ..job.clone() };
    let mut runs = Vec::new();
    let mut run = pending.clone();
    let mut has_ended = false;
    for line in lines {
        match (&line.event, &run.given_start) {
            (Event::Started { partition, nodes, .. }, _) => {
                // Of the partitions that have the nodes, a given start takes the first.
                run.partitions.sort_by_key(|other| other != partition);
                run.given_start = Some(GivenStart { time: line.time, nodes: nodes.clone() });
            }
            (Event::Ended | Event::Preempted, Some(given)) if !has_ended => {
                run.run = line.time - given.time;
                has_ended = true;
            }
            (Event::Requeued, _) => {
                runs.push(run);
                let begin = Time::from_secs(line.time.whole_secs() + 121);
                run = Submission { begin, ..pending.clone() };
                has_ended = false;
            }
            _ => {}
        }
    }
    runs.push(run);
    runs
}

fn event_of(text: &str, site: &Site) -> Option<Event> {
    let nodes_after = |mark: &str| {
        let names = hostlist::expand(word_after(text, mark)).unwrap();
        let index_of = |host: hostlist::Host| {
            site.cluster.nodes.iter().position(|node| node.name == host.name).unwrap()
        };
        names.into_iter().map(index_of).collect()
    };
    let partition_after = |mark: &str| {
        site.cluster.partitions.iter().position(|one| one.name == word_after(text, mark)).unwrap()
    };
    Some(if text.starts_with("_slurm_rpc_submit_batch_job") {
        Event::Submitted
    } else if text.starts_with("sched: Allocate") {
        Event::Started {
            by_backfill: false,
            partition: partition_after("Partition="),
            nodes: nodes_after("NodeList="),
        }
    } else if text.contains("_start_job: Started") {
        Event::Started {
            by_backfill: true,
            partition: partition_after(" in "),
            nodes: nodes_after(" on "),
        }
    } else if text.starts_with("Time limit exhausted") || text.ends_with(" done") {
        Event::Ended
    } else if text.starts_with("preempted") {
        Event::Preempted
    } else if text.starts_with("Requeuing") {
        Event::Requeued
    } else if text.ends_with("_attempt_backfill: beginning") {
        Event::BackfillBegan
    } else if text.contains("_dump_job_sched") {
        let start = site.clock.time_of(word_after(text, "to start at ").trim_end_matches(','))?;
        Event::Planned { start, nodes: nodes_after(" on nodes ") }
    } else {
        return None;
    })
}

/// The task of an array is written as `19_2(23)`, and gives `19_2`.
fn word_after<'a>(text: &'a str, mark: &str) -> &'a str {
    let rest = text.split_once(mark).map_or("", |(_, rest)| rest);
    rest.split([' ', '(']).next().unwrap()
}
