//! The tentative schedule: a site run forward on estimates, with the new job last and no more arrivals.

use gridloom_base::{SiteId, Time};
use gridloom_schema::{Broker, LocalPolicy};
use rustc_hash::FxHashMap;

use super::Arrival;
use super::delays::Delays;
use super::forecast::Forecast;
use crate::job::Waiting;
use crate::local::{Pass, Policy, Queue};
use crate::site::Site;

/// Adding more jobs than this to a forecast is likely to cost more than making a new one.
const MOST_ADDED: usize = 16;

/// Sums over the jobs that the site holds and the new one, in milliseconds. No real log comes near
/// 2^128; saturating keeps an absurd one from wrapping round.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    pub last_finish: Time,
    pub new_start: Time,
    pub waits: u128,
    pub turnarounds: u128,
    /// These two hold only for the brokers that read them.
    pub weighted_completions: u128,
    pub weighted_waits: u128,
}

impl Plan {
    fn with(mut self, arrival: &Arrival<'_>, job: Waiting, start: Time) -> Self {
        let submit = arrival.jobs[job.job.index()].submit;
        let (finish, wait) = ((start + job.estimate).max(arrival.now), (start - submit).wide());
        let weigh = |sum: u128, time: u128| sum.saturating_add(job.work().saturating_mul(time));
        self.last_finish = self.last_finish.max(finish);
        self.waits += wait;
        self.turnarounds += (finish - submit).wide();
        self.weighted_completions = weigh(self.weighted_completions, (finish - arrival.now).wide());
        self.weighted_waits = weigh(self.weighted_waits, wait);
        self
    }

    fn delayed(self, delays: Delays) -> Self {
        let weighted = delays.weighted.unwrap_or(0);
        Self {
            last_finish: self.last_finish.max(delays.last_finish),
            new_start: delays.new_start,
            waits: self.waits + delays.sum,
            turnarounds: self.turnarounds + delays.sum,
            weighted_completions: self.weighted_completions.saturating_add(weighted),
            weighted_waits: self.weighted_waits.saturating_add(weighted),
        }
    }
}

/// What is known of a site, for as long as nothing happens there but arrivals within one instant.
#[derive(Default)]
struct Memory {
    state: Option<(Time, u64)>,
    /// As if every queued job started at once.
    undelayed: Plan,
    forecast: Option<Forecast>,
    queued: Vec<Waiting>,
    /// How many of `queued` the other fields cover.
    planned: usize,
    /// By width and estimate, which users repeat a great deal.
    answers: FxHashMap<(u32, Time), Delays>,
}

pub(super) struct Planner {
    policy: LocalPolicy,
    /// Empty between plans.
    queue: Box<dyn Queue>,
    started: Vec<Waiting>,
    sites: Vec<Memory>,
    pub remembers: bool,
    /// Whether the broker reads nothing but the new job's start.
    wants_start_only: bool,
    no_delays: Delays,
    effort: u64,
}

impl Planner {
    pub fn new(policy: &Policy, sites: usize, broker: Broker) -> Self {
        let sites = std::iter::repeat_with(Memory::default).take(sites).collect();
        Self {
            policy: policy.kind,
            queue: policy.queue(),
            started: Vec::new(),
            sites,

            // A formula can tell apart two jobs of one width and estimate.
            remembers: policy.kind != LocalPolicy::Formula,
            wants_start_only: broker == Broker::MinSt,
            no_delays: Delays::none(matches!(broker, Broker::MinSwct | Broker::MinSwwt)),
            effort: 0,
        }
    }

    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    pub fn note_choice(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) {
        let memory = &mut self.sites[id.index()];
        if memory.state == Some((arrival.now, site.changes)) {
            memory.queued.push(arrival.job);
        }
    }

    pub fn plan(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) -> Plan {
        self.catch_up(arrival, id, site);
        let (job, memory) = (arrival.job, &mut self.sites[id.index()]);
        let undelayed = memory.undelayed.with(arrival, job, arrival.now);
        if let Some(&known) = memory.answers.get(&(job.width, job.estimate)) {
            return undelayed.delayed(known);
        }

        let delays =
            if self.remembers && matches!(self.policy, LocalPolicy::Fcfs | LocalPolicy::Easy) {
                let forecast = memory.forecast.get_or_insert_with(|| {
                    Forecast::new(
                        site,
                        &memory.queued,
                        arrival.now,
                        self.policy == LocalPolicy::Easy,
                        self.no_delays,
                    )
                });
                let delays = forecast.probe(job, self.wants_start_only);
                self.effort += forecast.take_effort();
                delays
            } else {
                self.rebuild(arrival, id, site)
            };
        self.sites[id.index()].answers.insert((job.width, job.estimate), delays);
        undelayed.delayed(delays)
    }

    fn catch_up(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) {
        let (memory, state) = (&mut self.sites[id.index()], Some((arrival.now, site.changes)));
        let is_stale = memory.state != state || !self.remembers;
        if is_stale {
            memory.queued.clear();
            site.queue.list(&mut memory.queued);
            memory.undelayed = site.machine.running().fold(Plan::default(), |plan, running| {
                plan.with(arrival, running.as_waiting(), running.start)
            });
            (memory.state, memory.planned) = (state, 0);
        }
        let taken = &memory.queued[memory.planned..];
        if is_stale || taken.len() > MOST_ADDED {
            memory.forecast = None;
        }
        if is_stale || !taken.is_empty() {
            memory.answers.clear();
        }
        for &job in taken {
            memory.undelayed = memory.undelayed.with(arrival, job, arrival.now);
            memory.forecast.iter_mut().for_each(|forecast| forecast.add(job));
        }
        memory.planned = memory.queued.len();
    }

    /// Costs as much as simulating every job that the site holds.
    fn rebuild(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) -> Delays {
        let (mut machine, mut delays, mut now) =
            (site.machine.clone(), self.no_delays, arrival.now);
        let queued = &self.sites[id.index()].queued;
        queued.iter().chain([&arrival.job]).for_each(|&waiting| self.queue.push(waiting));
        let mut unstarted = queued.len() + 1;
        loop {
            machine.release_due(now);
            self.effort += Pass::run(self.queue.as_mut(), &mut machine, now, &mut self.started);
            for started in &self.started {
                delays.add(started, now, arrival.now);
                if started.job == arrival.job.job {
                    delays.new_start = now;
                }
            }
            unstarted -= self.started.len();
            if unstarted == 0 {
                return delays;
            }
            now = machine.next_end();
        }
    }
}
