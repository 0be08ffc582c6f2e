//! The tentative schedule: a site run forward on estimates, with the new job last and no more arrivals.

use gridloom_base::{SiteId, Time};
use rustc_hash::FxHashMap;

use super::Arrival;
use super::delays::Delays;
use super::fcfs_plan::FcfsPlan;
use super::forecast::Forecast;
use super::plan::{Plan, Reads};
use crate::local::{Candidates, Rules};
use crate::policy::Decided;
use crate::site::Site;
use crate::{Pass, Policy, Waiting};

/// Adding more jobs than this to a forecast is likely to cost more than making a new one.
const MOST_ADDED: usize = 16;

/// What is known of a site, for as long as nothing happens there but arrivals within one instant.
#[derive(Default)]
struct SiteCache {
    /// The time, and the site's count of changes, for which the rest holds.
    valid_for: Option<(Time, u64)>,
    /// The plan if every queued job started at once.
    undelayed: Plan,
    forecast: Option<Forecast>,
    queued: Vec<Waiting>,
    /// How many of `queued` the other fields cover.
    planned: usize,
    /// The delays that a new job of each width and estimate would bring. Users repeat those a great deal.
    delays_by_request: FxHashMap<(u32, Time), Delays>,
}

/// How plans are made.
#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// A plan under FCFS is kept, and mended as jobs come and go.
    Fcfs,
    /// A forecast under EASY is kept within an instant, and extended job by job.
    Forecast,
    /// The policy itself is run through the site's whole queue.
    Rebuild,
}

pub(super) struct Planner {
    method: Method,
    /// Its queue is empty between plans.
    policy: Box<dyn Policy>,
    decided: Decided,
    caches: Vec<SiteCache>,
    fcfs_plans: Vec<FcfsPlan>,
    /// If this is false, nothing is carried over from one plan to the next.
    pub keeps_plans: bool,
    reads: Reads,
    effort: u64,
}

impl Planner {
    /// `policy` is the one that the rules make.
    pub fn new(rules: Rules, policy: Box<dyn Policy>, sites: usize, reads: Reads) -> Self {
        let (method, keeps_plans) = match rules {
            Rules::Fcfs => (Method::Fcfs, true),
            Rules::Easy(Candidates::ByArrival) => (Method::Forecast, true),
            Rules::Easy(Candidates::ShortestFirst) | Rules::Conservative | Rules::Sorted(_) => {
                (Method::Rebuild, true)
            }
            // A formula can tell apart two jobs of one width and estimate.
            Rules::Parts(_) => (Method::Rebuild, false),
        };
        Self {
            method,
            policy,
            decided: Decided::default(),
            caches: std::iter::repeat_with(SiteCache::default).take(sites).collect(),
            fcfs_plans: std::iter::repeat_with(|| FcfsPlan::new(reads)).take(sites).collect(),
            keeps_plans,
            reads,
            effort: 0,
        }
    }

    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    fn no_delays(&self) -> Delays {
        Delays::none(self.reads == Reads::WeightedSums)
    }

    /// Hears that a job is about to join a site's queue.
    pub fn note_choice(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) {
        let cache = &mut self.caches[id.index()];
        if cache.valid_for == Some((arrival.now, site.changes)) {
            cache.queued.push(arrival.job);
        }
    }

    pub fn plan(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) -> Plan {
        if self.method == Method::Fcfs && self.keeps_plans {
            return self.fcfs_plans[id.index()].with_arrival(arrival, site, &mut self.effort);
        }
        self.update_cache(arrival, id, site);
        let cache = &self.caches[id.index()];
        let undelayed = cache.undelayed.with(arrival, arrival.job, arrival.now);
        let request = (arrival.job.width, arrival.job.estimate);
        if let Some(&known) = cache.delays_by_request.get(&request) {
            return undelayed.delayed(known);
        }
        let delays = match self.method {
            Method::Forecast if self.keeps_plans => self.probe(arrival, id, site),
            _ => self.rebuild(arrival, id, site),
        };
        self.caches[id.index()].delays_by_request.insert(request, delays);
        undelayed.delayed(delays)
    }

    fn update_cache(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) {
        let cache = &mut self.caches[id.index()];
        let state = Some((arrival.now, site.changes));
        let is_stale = cache.valid_for != state || !self.keeps_plans;
        if is_stale {
            cache.queued.clear();
            site.list_waiting(&mut cache.queued);
            cache.undelayed = Plan::of_running_jobs(arrival, site, self.reads);
            cache.valid_for = state;
            cache.planned = 0;
        }
        let new_jobs = &cache.queued[cache.planned..];
        if is_stale || new_jobs.len() > MOST_ADDED {
            cache.forecast = None;
        }
        if is_stale || !new_jobs.is_empty() {
            cache.delays_by_request.clear();
        }
        for &job in new_jobs {
            cache.undelayed = cache.undelayed.with(arrival, job, arrival.now);
            if let Some(forecast) = &mut cache.forecast {
                forecast.add(job);
            }
        }
        cache.planned = cache.queued.len();
    }

    fn probe(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) -> Delays {
        let no_delays = self.no_delays();
        let SiteCache { forecast, queued, .. } = &mut self.caches[id.index()];
        let forecast =
            forecast.get_or_insert_with(|| Forecast::new(site, queued, arrival.now, no_delays));
        let delays = forecast.probe(arrival.job, self.reads == Reads::NewStart);
        self.effort += forecast.take_effort();
        delays
    }

    /// It costs as much as simulating every job that the site holds.
    fn rebuild(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) -> Delays {
        let queued = &self.caches[id.index()].queued;
        for &job in queued {
            self.policy.push(job);
        }
        self.policy.push(arrival.job);
        let mut unstarted = queued.len() + 1;
        let mut machine = site.machine.clone();
        let mut delays = self.no_delays();
        let mut now = arrival.now;
        loop {
            machine.release_due(now);
            self.policy.pass(&mut Pass::new(now, &mut machine, &mut self.decided));
            self.effort += self.decided.effort;
            for start in &self.decided.starts {
                delays.add(&start.job, now, arrival.now);
                if start.job.job == arrival.job.job {
                    delays.new_start = now;
                }
            }
            unstarted -= self.decided.starts.len();
            if unstarted == 0 {
                return delays;
            }
            now = machine.next_planned_end().expect("a built-in policy leaves no site idle");
        }
    }
}
