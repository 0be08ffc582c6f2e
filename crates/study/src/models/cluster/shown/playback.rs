//! A replay as a list of events, and the cluster just after each.

use std::collections::BTreeSet;
use std::sync::{Arc, PoisonError};

use gridloom_base::text::{counted, exact_duration};
use gridloom_base::{JobId, Time};
use gridloom_cluster::{PendingJob, Replay, StartedBy};
use gridloom_schedule::{Ending, Schedule};
use gridloom_schema::view::{Moment, SiteMoment, Token, Tokens};

use super::ShownReplay;

const JOBS_SHOWN: usize = 24;

/// Within one instant, things happen in the order of these variants. Each but `Submit` holds an attempt's index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Happening {
    End(usize),
    Submit(JobId),
    Start(usize),
    /// The end of an attempt of no length, which follows its start.
    EndAtOnce(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Event {
    pub time: Time,
    pub what: Happening,
}

impl Event {
    pub fn submit(schedule: &Schedule, job: JobId) -> Self {
        Self { time: schedule.job(job).submit, what: Happening::Submit(job) }
    }

    pub fn start(schedule: &Schedule, attempt: usize) -> Self {
        Self { time: schedule.attempts[attempt].start, what: Happening::Start(attempt) }
    }

    pub fn end(schedule: &Schedule, index: usize) -> Self {
        let attempt = &schedule.attempts[index];
        let has_length = attempt.finish > attempt.start;
        let what = if has_length { Happening::End(index) } else { Happening::EndAtOnce(index) };
        Self { time: attempt.finish, what }
    }

    fn job(self, schedule: &Schedule) -> JobId {
        match self.what {
            Happening::Submit(job) => job,
            Happening::End(attempt) | Happening::Start(attempt) | Happening::EndAtOnce(attempt) => {
                schedule.attempts[attempt].job
            }
        }
    }
}

pub(super) struct Events {
    /// An event's step is its index here.
    pub list: Vec<Event>,
}

impl Events {
    pub fn new(schedule: &Schedule) -> Self {
        let jobs = (0..schedule.jobs.len()).map(JobId::new);
        let mut list: Vec<Event> = jobs.map(|job| Event::submit(schedule, job)).collect();
        for attempt in 0..schedule.attempts.len() {
            list.extend([Event::start(schedule, attempt), Event::end(schedule, attempt)]);
        }
        list.sort_unstable();
        Self { list }
    }

    pub fn step_of(&self, event: Event) -> usize {
        self.list.partition_point(|&earlier| earlier < event)
    }
}

impl ShownReplay {
    pub(super) fn sentence(&self, event: Event) -> String {
        let deed = match event.what {
            Happening::Submit(job) => self.submission_words(job),
            Happening::Start(attempt) => self.start_words(attempt),
            Happening::End(attempt) | Happening::EndAtOnce(attempt) => self.end_words(attempt),
        };
        let id = self.id(event.job(self.schedule()));
        format!("At {}, job {id} {deed}.", self.clock(event.time))
    }

    fn submission_words(&self, job: JobId) -> String {
        let submission = &self.repeat.jobs[job.index()];
        let request = &submission.request;
        let mut wish = counted(request.cpus(), "CPU");
        if request.is_exclusive {
            wish = format!("whole nodes with at least {wish}");
        }
        if request.gpus_per_node.count > 0 {
            wish += &format!(" and {} a node", counted(request.gpus_per_node.count, "GPU"));
        }
        let name_of = |&partition: &usize| self.cluster().partitions[partition].name.as_str();
        let partitions: Vec<&str> = submission.partitions.iter().map(name_of).collect();
        let limit = exact_duration(submission.limit.secs());
        format!("asks for {wish} for {limit}, in the partition {}", partitions.join(" or "))
    }

    fn start_words(&self, attempt: usize) -> String {
        let (_, allocation) = self.attempt(attempt);
        let cause = match allocation.started_by {
            StartedBy::MainLoop => "the main loop finds room for it",
            StartedBy::Backfill => "backfill finds that it delays no job ahead of it",
            StartedBy::Log => "the dump says so, as it began with this job running",
        };
        format!("starts on {}: {cause}", self.nodes_in_words(allocation))
    }

    fn end_words(&self, attempt: usize) -> String {
        let (attempt, allocation) = self.attempt(attempt);
        let freed = counted(allocation.held().cpus, "CPU");
        match (allocation.preempted_by, attempt.ending) {
            (Some(other), Ending::Interrupted) => {
                format!("is preempted by job {}, and goes back to the queue", self.id(other))
            }
            (Some(other), _) => format!("is preempted by job {} for good", self.id(other)),
            (None, _) => format!("ends, and frees {freed} on {}", self.nodes_in_words(allocation)),
        }
    }

    pub(super) fn moment_after(&self, step: usize) -> Moment {
        let events = &self.events().list;
        let event = events[step];
        let schedule = self.schedule();
        let subject = event.job(schedule);
        let token = |job: JobId, length: Time, reason: Option<&str>| Token {
            id: self.id(job).into(),
            width: schedule.job(job).width,
            seconds: length.max(Time::ZERO).secs(),
            is_subject: job == subject,
            reason: reason.map(String::from),
        };

        let usable_nodes = self.cluster().nodes.iter().filter(|node| !node.is_down);
        let mut free: u32 = usable_nodes.map(|node| node.cpus).sum();
        let mut running = Vec::new();
        for index in 0..schedule.attempts.len() {
            if (Event::start(schedule, index)..Event::end(schedule, index)).contains(&event) {
                let (attempt, allocation) = self.attempt(index);
                let time_left = attempt.start + schedule.job(attempt.job).estimate - event.time;
                running.push(token(attempt.job, time_left, None));
                free = free.saturating_sub(allocation.held().cpus as u32);
            }
        }
        let queue = self.queue_after(step).into_iter();
        let queue = queue.map(|(job, reason)| token(job, schedule.job(job).estimate, reason));
        let site = SiteMoment {
            site: 0,
            is_down: false,
            free,
            running: first_tokens(running),
            queue: first_tokens(queue.collect()),
            shadow_time: None,
            reservation: None,
        };
        let sentence = self.sentence(event);
        Moment {
            step,
            steps: events.len(),
            time: event.time.secs(),
            sentence,
            sites: vec![site],
            correction: None,
        }
    }

    /// The pending jobs with their reasons. The engine tells only of whole instants, so the jobs that are yet to start
    /// in this one are put back in front, and those that are yet to come are left out.
    fn queue_after(&self, step: usize) -> Vec<(JobId, Option<&'static str>)> {
        let events = &self.events().list;
        let now = events[step].time;
        let mut queue = Vec::new();
        let mut absent = BTreeSet::new();
        for event in events[step + 1..].iter().take_while(|event| event.time == now) {
            let job = event.job(self.schedule());
            match event.what {
                Happening::Start(_) => queue.push((job, None)),
                Happening::Submit(_) | Happening::End(_) => _ = absent.insert(job),
                Happening::EndAtOnce(_) => {}
            }
        }
        let pending = self.pending_at(now).into_iter();
        queue.extend(pending.map(|pending| (pending.job, Some(pending.reason.name()))));
        // A job in several partitions is listed once for each.
        queue.retain(|&(job, _)| absent.insert(job));
        queue
    }

    fn pending_at(&self, time: Time) -> Vec<PendingJob> {
        let mut paused = self.paused.lock().unwrap_or_else(PoisonError::into_inner);
        let mut replay = paused.take().filter(|replay| replay.now() <= time).unwrap_or_else(|| {
            let jobs = Arc::clone(&self.repeat.jobs);
            Replay::new(Arc::clone(&self.site.cluster), jobs, self.repeat.options)
        });
        replay.advance_to(time);
        paused.insert(replay).queue()
    }
}

fn first_tokens(mut tokens: Vec<Token>) -> Tokens {
    let count = tokens.len();
    tokens.truncate(JOBS_SHOWN);
    Tokens { count, first: tokens }
}
