//! A walk through a log's time, from each arrival, start or end to the next.

use std::collections::BTreeMap;
use std::ops::Range;

use gridloom_base::Time;
use gridloom_jobs::Workload;

#[derive(Clone, Copy)]
struct Entry {
    time: Time,
    job: u32,
}

/// The recorded starts and ends of a workload's jobs, each in order of time.
pub(super) struct Timetable<'a> {
    pub workload: &'a Workload,
    starts: Vec<Entry>,
    ends: Vec<Entry>,
}

/// What holds between two instants.
#[derive(Default)]
pub(super) struct State {
    pub processors: i64,
    pub milli_gpus: i64,
    pub memory_mib: i64,
    pub waiting: u32,
    /// How many of the waiting jobs have each width.
    waiting_widths: BTreeMap<u32, u32>,
}

impl State {
    pub fn narrowest_waiting(&self) -> Option<u32> {
        self.waiting_widths.keys().next().copied()
    }

    /// `sign` is 1 at a job's start, and -1 at its end.
    fn change_use(&mut self, workload: &Workload, job: usize, sign: i64) {
        let details = workload.details(job);
        self.processors += sign * i64::from(workload.jobs[job].width);
        self.milli_gpus += sign * i64::from(details.milli_gpus);
        self.memory_mib += sign * i64::from(details.memory_mib);
    }

    fn join_queue(&mut self, width: u32) {
        self.waiting += 1;
        *self.waiting_widths.entry(width).or_default() += 1;
    }

    fn leave_queue(&mut self, width: u32) {
        self.waiting -= 1;
        let count = self.waiting_widths.get_mut(&width).expect("a job arrives before it starts");
        *count -= 1;
        if *count == 0 {
            self.waiting_widths.remove(&width);
        }
    }
}

impl<'a> Timetable<'a> {
    pub fn new(workload: &'a Workload) -> Self {
        let mut starts = Vec::with_capacity(workload.len());
        let mut ends = Vec::with_capacity(workload.len());
        for (index, job) in (0..).zip(workload.jobs.iter()) {
            if let Some(wait) = workload.recorded_wait(index as usize) {
                starts.push(Entry { time: job.submit + wait, job: index });
                ends.push(Entry { time: job.submit + wait + job.run, job: index });
            }
        }
        starts.sort_unstable_by_key(|entry| entry.time);
        ends.sort_unstable_by_key(|entry| entry.time);
        Self { workload, starts, ends }
    }

    /// The time over which utilization is measured: from the first arrival to the last end, or to the last
    /// arrival if only some jobs are `measured`.
    pub fn period(&self, measured: &Range<usize>) -> Range<Time> {
        let jobs = &self.workload.jobs;
        if let Some(span) = gridloom_schedule::metrics::measured_span(jobs, measured) {
            return span;
        }
        let first = self.starts.iter().map(|entry| jobs[entry.job as usize].submit).min();
        let last = self.ends.last().map(|entry| entry.time);
        first.unwrap_or_default()..last.unwrap_or_default()
    }

    fn has_waited(&self, entry: &Entry) -> bool {
        self.workload.recorded_wait(entry.job as usize).is_some_and(|wait| wait > Time::ZERO)
    }

    /// Visits each span of `period` in which nothing changes. The jobs that run are this timetable's, and those
    /// that wait are `queued`'s.
    pub fn walk(
        &self,
        queued: &Self,
        period: &Range<Time>,
        mut visit: impl FnMut(Range<Time>, &State),
    ) {
        let queued_jobs = &queued.workload.jobs;
        let all_arrivals = (0..)
            .zip(queued_jobs.iter())
            .map(|(index, job)| Entry { time: job.submit, job: index });
        let mut arrivals = all_arrivals.filter(|entry| queued.has_waited(entry)).peekable();
        let mut departures =
            queued.starts.iter().copied().filter(|entry| queued.has_waited(entry)).peekable();
        let mut starts = self.starts.iter().copied().peekable();
        let mut ends = self.ends.iter().copied().peekable();

        let mut state = State::default();
        let mut now = period.start;
        while now < period.end {
            let is_due = |entry: &Entry| entry.time <= now;
            while let Some(entry) = arrivals.next_if(is_due) {
                state.join_queue(queued_jobs[entry.job as usize].width);
            }
            while let Some(entry) = departures.next_if(is_due) {
                state.leave_queue(queued_jobs[entry.job as usize].width);
            }
            while let Some(entry) = starts.next_if(is_due) {
                state.change_use(self.workload, entry.job as usize, 1);
            }
            while let Some(entry) = ends.next_if(is_due) {
                state.change_use(self.workload, entry.job as usize, -1);
            }
            let coming = [arrivals.peek(), departures.peek(), starts.peek(), ends.peek()];
            let next =
                coming.into_iter().flatten().map(|entry| entry.time).fold(period.end, Time::min);
            visit(now..next, &state);
            now = next;
        }
    }
}
