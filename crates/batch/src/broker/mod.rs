//! Brokers: each scores the sites that are wide enough, and the lowest score wins.

mod delays;
mod forecast;
mod score;
mod tentative;

use std::collections::BTreeSet;

use gridloom_base::random::{self, Random, Stream};
use gridloom_base::{JobId, SiteId, Time};
use gridloom_formula::Formula;
use gridloom_schema::Broker;
use gridloom_schema::formula::SiteValue;
use rand::RngExt;
use tentative::Planner;

use crate::job::Waiting;
use crate::local::Policy;
use crate::site::Site;
use crate::{Job, Observer, Setup};

pub use score::Score;

pub(crate) struct Arrival<'a> {
    pub job: Waiting,
    pub now: Time,
    /// For the submit times of the jobs that sites hold.
    pub jobs: &'a [Job],
}

pub(crate) struct Brokering {
    broker: Broker,
    formula: Formula<SiteValue>,
    planner: Planner,
    random: Random,
    /// The jobs for which the formula has had no value at some site.
    pub undefined: BTreeSet<JobId>,
}

impl Brokering {
    pub fn new(Setup { strategy, sizes, formulas, seed, .. }: &Setup, policy: &Policy) -> Self {
        Self {
            broker: strategy.broker(),
            formula: Formula::parse(&formulas.score).expect("a scenario is checked before it runs"),
            planner: Planner::new(
                &policy.with_kind(strategy.planner()),
                sizes.len(),
                strategy.broker(),
            ),
            random: random::stream(*seed, Stream::Broker),
            undefined: BTreeSet::new(),
        }
    }

    pub fn forget_plans(&mut self) {
        self.planner.remembers = false;
    }

    /// The site, with ties to the first listed, and the effort spent.
    pub fn choose(
        &mut self,
        arrival: &Arrival<'_>,
        sites: &[Site],
        observer: &mut impl Observer,
    ) -> (Option<SiteId>, u64) {
        let fits = |site: &Site| site.size >= arrival.job.width;
        let any_is_up = sites.iter().any(|site| site.is_up && fits(site));
        let mut eligible = (0..sites.len())
            .filter(|&index| fits(&sites[index]) && sites[index].is_up == any_is_up)
            .map(SiteId::new);
        let chosen = if eligible.clone().nth(1).is_none() {
            eligible.next()
        } else {
            let scored = eligible.map(|id| {
                let score = self.score(arrival, id, &sites[id.index()]);
                observer.scored(arrival.job.job, id, score);
                (score, id)
            });
            scored.min().map(|(_, id)| id)
        };
        chosen.into_iter().for_each(|id| self.planner.note_choice(arrival, id, &sites[id.index()]));
        (chosen, sites.len() as u64 + self.planner.take_effort())
    }

    /// Ramírez et al., section 2.1.
    fn score(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) -> Score {
        let size = u128::from(site.size);
        let jobs_with_new = u128::from(site.held_jobs) + 1;
        let work_with_new = || site.remaining_work(arrival.now) + arrival.job.work();
        let mut plan = || self.planner.plan(arrival, id, site);
        match self.broker {
            Broker::Random => Score::Ratio(self.random.random::<u64>().into(), 1 << 64),
            Broker::MinLp => Score::Ratio(site.held_jobs.into(), size),
            Broker::MinPl => Score::Ratio(site.held_width.into(), size),
            Broker::MinLb => Score::Ratio(work_with_new(), size),
            Broker::MinCt => Score::whole(plan().last_finish.wide()),
            Broker::MinSt => Score::whole(plan().new_start.wide()),
            Broker::MinWt => Score::Ratio(plan().waits, jobs_with_new),
            Broker::MinTa => Score::Ratio(plan().turnarounds, jobs_with_new),
            Broker::MinU => match (plan().last_finish - arrival.now).on(site.size) {
                0 => Score::whole(0),
                capacity => Score::Ratio(work_with_new(), capacity),
            },
            Broker::Formula => {
                let (mut planned, running) = (None, site.machine.running().count() as f64);
                let mut plan = || *planned.get_or_insert_with(&mut plan);
                let mean = |sum: u128| sum as f64 / 1000.0 / jobs_with_new as f64;
                let score = self.formula.evaluate(&mut Vec::new(), |name| match name {
                    SiteValue::Width => arrival.job.width.into(),
                    SiteValue::Estimate => arrival.job.estimate.secs(),
                    SiteValue::Site => id.index() as f64,
                    SiteValue::Size => site.size.into(),
                    SiteValue::Free => site.machine.free().into(),
                    SiteValue::Queued => f64::from(site.held_jobs) - running,
                    SiteValue::Running => running,
                    SiteValue::Work => site.remaining_work(arrival.now) as f64 / 1000.0,
                    SiteValue::Start => (plan().new_start - arrival.now).secs(),
                    SiteValue::Finish => (plan().last_finish - arrival.now).secs(),
                    SiteValue::MeanWait => mean(plan().waits),
                    SiteValue::MeanTurnaround => mean(plan().turnarounds),
                });
                if !score.is_defined {
                    self.undefined.insert(arrival.job.job);
                }
                Score::Formula(score.value)
            }
            Broker::MinSwct => Score::whole(plan().weighted_completions),
            Broker::MinSwwt => Score::whole(plan().weighted_waits),
        }
    }
}
