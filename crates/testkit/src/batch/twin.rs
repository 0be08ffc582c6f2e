//! The plain twin of the engine. Jobs and sites are named by their indices.

use gridloom_base::Time;
use gridloom_base::random::{self, Random, Stream};
use gridloom_batch::{DownTimes, Setup};
use gridloom_jobs::Job;
use gridloom_schedule::{Ending, Schedule};
use gridloom_schema::Overrun;
use gridloom_schema::scenario::Restart;

use super::twin_broker::score;
use super::twin_history::{corrected, first_prediction, have_one_user, usage};
use super::twin_parts::{Known, UserState};
use super::twin_site::{Site, Start};

/// One attempt of a job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub site: usize,
    pub start: Time,
    pub finish: Time,
    pub ending: Ending,
    pub processors: Vec<u32>,
}

/// Gives each job's attempts. A rejected job has none.
pub fn simulate(jobs: &[Job], setup: &Setup) -> Vec<Vec<Placement>> {
    let mut grid = Grid::new(jobs, setup);
    // Each site's calendar lists a failure, its repair, the next failure and so on.
    let origin = jobs.first().map_or(Time::ZERO, |job| job.submit);
    let mut calendars = Vec::new();
    for site in 0..setup.sizes.len() {
        let outages = DownTimes::new(&setup.outages, setup.seed, site, origin);
        calendars.push(outages.flat_map(<[Time; 2]>::from).peekable());
    }
    let mut next_job = 0;
    while next_job < jobs.len() || grid.holds_jobs() {
        let mut coming = grid.finishes();
        coming.extend(calendars.iter_mut().filter_map(|calendar| calendar.peek().copied()));
        coming.extend(jobs.get(next_job).map(|job| job.submit));
        let now = coming.into_iter().min().expect("something is to come");

        grid.finish(now);
        for (site, calendar) in calendars.iter_mut().enumerate() {
            if calendar.next_if_eq(&now).is_some() {
                grid.fail_or_repair(site, now);
            }
        }
        grid.send_all_to_broker(now);
        while jobs.get(next_job).is_some_and(|job| job.submit == now) {
            grid.submit(next_job);
            grid.send_all_to_broker(now);
            next_job += 1;
        }
        for site in 0..setup.sizes.len() {
            grid.pass(site, now);
        }
    }
    grid.placed
}

/// The engine's schedule in the twin's form.
pub fn placements(schedule: &Schedule) -> Vec<Vec<Placement>> {
    let processors = schedule.placements();
    let mut placed = vec![Vec::new(); schedule.jobs.len()];
    for (index, attempt) in schedule.attempts.iter().enumerate() {
        placed[attempt.job.index()].push(Placement {
            site: attempt.site.index(),
            start: attempt.start,
            finish: attempt.finish,
            ending: attempt.ending,
            processors: processors.of(index).iter().flat_map(|&(low, high)| low..high).collect(),
        });
    }
    placed
}

/// Gives the interval between checkpoints and the cost of one, if jobs take any.
fn checkpoints(setup: &Setup) -> Option<(Time, Time)> {
    if !setup.outages.can_occur() {
        return None;
    }
    let interval = setup.outages.checkpoint_interval?;
    Some((interval.into(), setup.outages.checkpoint_cost.into()))
}

fn with_checkpoints(job: Job, setup: &Setup) -> Job {
    let Some((interval, cost)) = checkpoints(setup) else { return job };
    let lengthened = |work: Time| {
        let mut length = work;
        let mut next_checkpoint = interval;
        while next_checkpoint < work {
            length += cost;
            next_checkpoint += interval;
        }
        length
    };
    Job { run: lengthened(job.run), estimate: lengthened(job.estimate), ..job }
}

struct Grid<'a> {
    setup: &'a Setup,
    submitted: &'a [Job],
    /// What is left of each job.
    jobs: Vec<Job>,
    /// The sites are lent the jobs only while they decide.
    sites: Vec<Site<'static>>,
    is_down: Vec<bool>,
    needs_pass: Vec<bool>,
    /// The jobs that are about to meet the broker, in order.
    to_broker: Vec<usize>,
    /// The jobs that their users' limits hold back, in order of submit.
    held: Vec<usize>,
    /// The jobs that are past their users' limits, and have not ended for good.
    admitted: Vec<usize>,
    /// The running jobs, in the order in which they started.
    running: Vec<usize>,
    placed: Vec<Vec<Placement>>,
    /// What was believed of each job when it last joined a queue.
    predictions: Vec<Time>,
    /// Each job that has run to its end or its limit, with its length, in the order in which they ended.
    ended: Vec<(usize, Time)>,
    random: Random,
}

impl<'a> Grid<'a> {
    fn new(jobs: &'a [Job], setup: &'a Setup) -> Self {
        Self {
            setup,
            submitted: jobs,
            jobs: jobs.iter().map(|&job| with_checkpoints(job, setup)).collect(),
            sites: setup.sizes.iter().map(|&size| Site::new(&[], size)).collect(),
            is_down: vec![false; setup.sizes.len()],
            needs_pass: vec![false; setup.sizes.len()],
            to_broker: Vec::new(),
            held: Vec::new(),
            admitted: Vec::new(),
            running: Vec::new(),
            placed: vec![Vec::new(); jobs.len()],
            predictions: vec![Time::ZERO; jobs.len()],
            ended: Vec::new(),
            random: random::stream(setup.seed, Stream::Broker),
        }
    }

    fn holds_jobs(&self) -> bool {
        self.sites.iter().any(|site| !site.queue.is_empty() || !site.running.is_empty())
    }

    fn last_attempt(&self, job: usize) -> &Placement {
        self.placed[job].last().expect("a running job is placed")
    }

    fn finishes(&self) -> Vec<Time> {
        self.running.iter().map(|&job| self.last_attempt(job).finish).collect()
    }

    fn limit(&self, job: usize) -> Time {
        self.jobs[job].estimate.min(self.setup.wall_limit)
    }

    fn predict(&mut self, job: usize) {
        self.predictions[job] = first_prediction(self.setup, job, self.jobs[job], &self.ended);
    }

    /// The jobs as schedulers see them.
    fn believed_jobs(&self, now: Time) -> Vec<Job> {
        let mut jobs = self.jobs.clone();
        for (job, &prediction) in jobs.iter_mut().zip(&self.predictions) {
            job.estimate = prediction;
        }
        for &job in &self.running {
            let ran = now - self.last_attempt(job).start;
            jobs[job].estimate = corrected(self.setup, self.predictions[job], self.limit(job), ran);
        }
        jobs
    }

    fn known(&self, now: Time) -> Known<'a> {
        let all = 0..self.jobs.len();
        let user_state = |job: usize| {
            let is_theirs = |other: &usize| have_one_user(self.setup, job, *other);
            let queued = self.sites.iter().flat_map(|site| site.queue.clone());
            let attempts = all.clone().filter(is_theirs).flat_map(|other| &self.placed[other]);
            UserState {
                queued: queued.filter(is_theirs).count(),
                running: self.running.iter().copied().filter(is_theirs).count(),
                usage: usage(self.setup, attempts, now),
            }
        };
        // The users' states are slow to work out, and few policies read them.
        let reads_users = self.setup.policies.values().any(gridloom_batch::reads_users);
        Known {
            setup: self.setup,
            limits: all.clone().map(|job| self.limit(job)).collect(),
            users: if reads_users { all.clone().map(user_state).collect() } else { Vec::new() },
        }
    }

    fn user_has_room(&self, job: usize) -> bool {
        let Some(limits) = &self.setup.user_limits else { return true };
        let user = limits.users[job];
        let admitted = self.admitted.iter().filter(|&&other| limits.users[other] == user).count();
        admitted < limits.limits[user as usize] as usize
    }

    fn submit(&mut self, job: usize) {
        self.held.push(job);
        self.admit_held();
    }

    fn end_for_good(&mut self, job: usize) {
        self.admitted.retain(|&other| other != job);
        self.admit_held();
    }

    fn admit_held(&mut self) {
        while let Some(place) = self.held.iter().position(|&job| self.user_has_room(job)) {
            let job = self.held.remove(place);
            self.admitted.push(job);
            self.to_broker.push(job);
        }
    }

    fn stop(&mut self, job: usize) {
        let site = self.last_attempt(job).site;
        self.running.retain(|&other| other != job);
        self.sites[site].running.retain(|start| start.job != job);
        self.needs_pass[site] = true;
    }

    fn finish(&mut self, now: Time) {
        for job in self.running.clone() {
            let Placement { start, finish, ending, .. } = *self.last_attempt(job);
            if finish <= now {
                let is_whole = ending == Ending::Completed;
                self.ended
                    .push((job, if is_whole { self.submitted[job].run } else { finish - start }));
                self.stop(job);
                self.end_for_good(job);
            }
        }
    }

    fn fail_or_repair(&mut self, site: usize, now: Time) {
        self.is_down[site] = !self.is_down[site];
        self.needs_pass[site] = true;
        let mut cut_short = self.sites[site].running.clone();
        cut_short.sort_unstable_by_key(|start| start.job);
        let mut restarting = Vec::new();
        for Start { job, time: start } in cut_short {
            self.stop(job);
            let has_retry = self.placed[job].len() <= self.setup.outages.retries as usize;
            let attempt = self.placed[job].last_mut().expect("a running job is placed");
            attempt.finish = now;
            attempt.ending = if has_retry { Ending::Interrupted } else { Ending::Failed };
            if has_retry {
                self.keep_checkpointed_work(job, now - start);
                restarting.push(job);
            } else {
                self.end_for_good(job);
            }
        }
        match self.setup.outages.restart {
            Restart::Broker => self.to_broker.extend(restarting),
            Restart::Site if restarting.is_empty() => {}
            Restart::Site => {
                for &job in &restarting {
                    self.predict(job);
                }
                self.sites[site].reservations.clear();
                self.sites[site].queue.splice(..0, restarting);
            }
        }
    }

    fn keep_checkpointed_work(&mut self, job: usize, time_run: Time) {
        let Some((interval, cost)) = checkpoints(self.setup) else { return };
        let mut saved = Time::ZERO;
        while saved + interval + cost <= time_run {
            saved += interval + cost;
        }
        let job = &mut self.jobs[job];
        job.run = job.run - saved;
        job.estimate = (job.estimate - saved).max(Time::ZERO);
    }

    fn send_all_to_broker(&mut self, now: Time) {
        while !self.to_broker.is_empty() {
            let job = self.to_broker.remove(0);
            self.predict(job);
            match self.choose_site(job, now) {
                Some(site) => {
                    self.sites[site].queue.push(job);
                    self.needs_pass[site] = true;
                }
                None => self.end_for_good(job),
            }
        }
    }

    fn choose_site(&mut self, job: usize, now: Time) -> Option<usize> {
        let is_wide_enough = |&site: &usize| self.sites[site].size >= self.jobs[job].width;
        let mut eligible: Vec<usize> = (0..self.sites.len()).filter(is_wide_enough).collect();
        if eligible.iter().any(|&site| !self.is_down[site]) {
            eligible.retain(|&site| !self.is_down[site]);
        }
        if let [only] = eligible[..] {
            return Some(only);
        }
        let jobs = self.believed_jobs(now);
        let known = self.known(now);
        let mut scored = Vec::new();
        for index in eligible {
            let site = Site { jobs: &jobs, ..self.sites[index].clone() };
            scored.push((index, score(&site, job, now, &known, &mut self.random)));
        }
        let (best, _) = scored.into_iter().min_by(|(_, a), (_, b)| a.compare(b))?;
        Some(best)
    }

    fn pass(&mut self, index: usize, now: Time) {
        let needs_pass = std::mem::take(&mut self.needs_pass[index]);
        if !needs_pass || self.is_down[index] {
            return;
        }
        let jobs = self.believed_jobs(now);
        let known = self.known(now);
        let mut site = Site { jobs: &jobs, ..self.sites[index].clone() };
        for job in known.pass(&mut site, self.setup.strategy.local(), now) {
            self.start(job, index, now);
        }
        let Site { size, queue, running, reservations, .. } = site;
        self.sites[index] = Site { jobs: &[], size, queue, running, reservations };
    }

    fn start(&mut self, job: usize, site: usize, now: Time) {
        let Job { run, estimate, width, .. } = self.jobs[job];
        let limit = match self.setup.overrun {
            Overrun::Kill => estimate.min(self.setup.wall_limit),
            Overrun::Run => self.setup.wall_limit,
        };
        let ending = if run > limit { Ending::Killed } else { Ending::Completed };

        let attempts = self.running.iter().map(|&other| self.last_attempt(other));
        let taken: Vec<u32> = attempts.flat_map(|attempt| attempt.processors.clone()).collect();
        let lowest: u32 = self.setup.sizes[..site].iter().sum();
        let free = (lowest..).filter(|processor| !taken.contains(processor));
        let processors = free.take(width as usize).collect();
        self.placed[job].push(Placement {
            site,
            start: now,
            finish: now + run.min(limit),
            ending,
            processors,
        });
        self.running.push(job);
    }
}
