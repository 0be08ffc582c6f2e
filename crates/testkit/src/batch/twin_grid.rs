//! The state of the engine's plain twin, which a federation's twin steers too.

use std::iter::Peekable;

use gridloom_base::random::{self, Random, Stream};
use gridloom_base::{Speed, Time};
use gridloom_batch::{DownTimes, Setup};
use gridloom_jobs::Job;
use gridloom_schedule::Ending;
use gridloom_schema::Overrun;
use gridloom_schema::scenario::Restart;

use super::twin::Placement;
use super::twin_broker::score;
use super::twin_carbon::release_time;
use super::twin_history::{corrected, first_prediction, have_one_user, usage};
use super::twin_parts::{Known, UserState};
use super::twin_site::{Site, Start};

/// It lists a site's failure, its repair, the next failure and so on.
type Calendar = Peekable<Box<dyn Iterator<Item = Time>>>;

/// A job that is kept out of a site's queue. Holds sort in the order in which they end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hold {
    release: Time,
    pub job: usize,
    pub site: usize,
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

pub struct Grid<'a> {
    setup: &'a Setup,
    submitted: &'a [Job],
    /// What is left of each job, at the site that it has or is being considered for.
    pub jobs: Vec<Job>,
    /// The work that each job's checkpoints have saved, as a time at a speed of 1.
    saved: Vec<Time>,
    calendars: Vec<Calendar>,
    pub holds: Vec<Hold>,
    /// These take the place of the jobs' own priorities, unless there are none.
    pub priorities: Vec<i32>,
    /// The sites are lent the jobs only while they decide.
    pub sites: Vec<Site<'static>>,
    pub is_down: Vec<bool>,
    pub needs_pass: Vec<bool>,
    /// The jobs that are about to meet the broker, in order.
    pub to_broker: Vec<usize>,
    /// The jobs that their users' limits hold back, in order of submit.
    held: Vec<usize>,
    /// The jobs that are past their users' limits, and have not ended for good.
    admitted: Vec<usize>,
    /// The running jobs, in the order in which they started.
    running: Vec<usize>,
    pub placed: Vec<Vec<Placement>>,
    /// What was believed of each job when it last joined a queue.
    predictions: Vec<Time>,
    /// Each job that has run to its end or its limit, with its length, in the order in which they ended.
    ended: Vec<(usize, Time)>,
    random: Random,
}

impl<'a> Grid<'a> {
    pub fn new(jobs: &'a [Job], setup: &'a Setup) -> Self {
        let origin = jobs.first().map_or(Time::ZERO, |job| job.submit);
        let calendar = |site: usize| -> Calendar {
            let outages = DownTimes::new(&setup.outages, setup.seed, site, origin);
            let changes: Box<dyn Iterator<Item = Time>> =
                Box::new(outages.flat_map(<[Time; 2]>::from));
            changes.peekable()
        };
        let site = |(index, &size): (usize, &u32)| Site::new(&[], index, size);
        Self {
            setup,
            submitted: jobs,
            jobs: jobs.to_vec(),
            saved: vec![Time::ZERO; jobs.len()],
            calendars: (0..setup.sizes.len()).map(calendar).collect(),
            holds: Vec::new(),
            priorities: Vec::new(),
            sites: setup.sizes.iter().enumerate().map(site).collect(),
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

    pub fn holds_jobs(&self) -> bool {
        !self.running.is_empty()
            || !self.holds.is_empty()
            || self.sites.iter().any(|site| !site.queue.is_empty())
    }

    fn last_attempt(&self, job: usize) -> &Placement {
        self.placed[job].last().expect("a running job is placed")
    }

    pub fn next_event(&mut self) -> Option<Time> {
        let mut coming: Vec<Time> =
            self.running.iter().map(|&job| self.last_attempt(job).finish).collect();
        coming.extend(self.calendars.iter_mut().filter_map(|calendar| calendar.peek().copied()));
        coming.extend(self.holds.iter().map(|hold| hold.release));
        coming.into_iter().min()
    }

    /// Deals with the finishes, the failures and repairs, and the ends of holds.
    pub fn begin_round(&mut self, now: Time) {
        self.finish(now);
        for site in 0..self.sites.len() {
            if self.calendars[site].next_if_eq(&now).is_some() {
                self.fail_or_repair(site, now);
            }
        }
        self.holds.sort();
        while self.holds.first().is_some_and(|hold| hold.release == now) {
            let Hold { job, site, .. } = self.holds.remove(0);
            self.sites[site].queue.push(job);
            self.needs_pass[site] = true;
        }
    }

    fn limit(&self, job: usize) -> Time {
        self.jobs[job].estimate.min(self.setup.wall_limit)
    }

    /// Works out what is left of a job at this speed, and what is believed of that.
    pub fn size_up(&mut self, job: usize, speed: Speed) {
        let Job { run, estimate, .. } = self.submitted[job];
        let left = |time: Time| speed.time_for((time - self.saved[job]).max(Time::ZERO));
        let rest = Job { run: left(run), estimate: left(estimate), ..self.submitted[job] };
        self.jobs[job] = with_checkpoints(rest, self.setup);
        self.predictions[job] =
            first_prediction(self.setup, job, self.jobs[job], speed, &self.ended);
    }

    /// Gives a job to a site, which queues it or holds it back.
    pub fn admit(&mut self, job: usize, site: usize, now: Time) {
        self.size_up(job, self.setup.speed(site));
        let release =
            release_time(self.setup, site, self.jobs[job].submit, self.predictions[job], now);
        if release > now {
            self.holds.push(Hold { release, job, site });
        } else {
            self.sites[site].queue.push(job);
            self.needs_pass[site] = true;
        }
    }

    /// A site as a broker sees it: with the jobs on hold at the end of its queue.
    pub fn seen<'b>(&self, index: usize, jobs: &'b [Job]) -> Site<'b> {
        let mut holds: Vec<Hold> =
            self.holds.iter().copied().filter(|hold| hold.site == index).collect();
        holds.sort();
        let mut site = Site { jobs, ..self.sites[index].clone() };
        site.queue.extend(holds.iter().map(|hold| hold.job));
        site
    }

    /// The jobs as schedulers see them.
    pub fn believed_jobs(&self, now: Time) -> Vec<Job> {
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

    pub fn known(&self, now: Time) -> Known<'a> {
        let all = 0..self.jobs.len();
        let user_state = |job: usize| {
            let is_theirs = |other: &usize| have_one_user(self.setup, job, *other);
            let queued = self.sites.iter().flat_map(|site| site.queue.clone());
            let queued = queued.chain(self.holds.iter().map(|hold| hold.job));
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
            priorities: self.priorities.clone(),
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

    pub fn submit(&mut self, job: usize) {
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
            let Placement { site, start, finish, ending, .. } = *self.last_attempt(job);
            if finish <= now {
                let is_whole = ending == Ending::Completed;
                let ran = self.setup.speed(site).logged_time(finish - start);
                self.ended.push((job, if is_whole { self.submitted[job].run } else { ran }));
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
                self.keep_checkpointed_work(job, site, now - start);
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
                    self.size_up(job, self.setup.speed(site));
                }
                self.sites[site].reservations.clear();
                self.sites[site].queue.splice(..0, restarting);
            }
        }
    }

    fn keep_checkpointed_work(&mut self, job: usize, site: usize, time_run: Time) {
        let Some((interval, cost)) = checkpoints(self.setup) else { return };
        let mut spent = Time::ZERO;
        let mut work = Time::ZERO;
        while spent + interval + cost <= time_run {
            spent += interval + cost;
            work += interval;
        }
        self.saved[job] += self.setup.speed(site).logged_time(work);
    }

    pub fn send_all_to_broker(&mut self, now: Time) {
        while !self.to_broker.is_empty() {
            let job = self.to_broker.remove(0);
            match self.choose_site(job, now) {
                Some(site) => self.admit(job, site, now),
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
        let mut scored = Vec::new();
        for index in eligible {
            self.size_up(job, self.setup.speed(index));
            let jobs = self.believed_jobs(now);
            let known = self.known(now);
            let site = self.seen(index, &jobs);
            scored.push((index, score(&site, job, now, &known, &mut self.random)));
        }
        let (best, _) = scored.into_iter().min_by(|(_, a), (_, b)| a.compare(b))?;
        Some(best)
    }

    pub fn pass(&mut self, index: usize, now: Time) {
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
        self.sites[index] = Site { jobs: &[], index, size, queue, running, reservations };
    }

    pub fn first_in_line(&self, index: usize, now: Time) -> Option<usize> {
        self.sites[index].queue.first()?;
        let jobs = self.believed_jobs(now);
        let site = Site { jobs: &jobs, ..self.sites[index].clone() };
        self.known(now)
            .line(&site, &self.setup.parts(self.setup.strategy.local()), now)
            .first()
            .copied()
    }

    /// Takes a job out of any site's queue that it is in.
    pub fn withdraw(&mut self, job: usize) {
        for (site, needs_pass) in self.sites.iter_mut().zip(&mut self.needs_pass) {
            *needs_pass |= site.queue.contains(&job);
            site.queue.retain(|&other| other != job);
            site.reservations.retain(|reserved| reserved.job != job);
        }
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
