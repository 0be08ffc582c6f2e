//! Brokers: each scores the sites that are wide enough, and the lowest score wins.

mod forecast;
mod score;
mod tentative;

use gridloom_base::random::{self, Random, Stream};
use gridloom_base::{SiteId, Time};
use gridloom_schema::{Broker, Strategy};
use rand::RngExt;

pub use score::Score;
use tentative::Planner;

use crate::job::Waiting;
use crate::site::Site;
use crate::{Job, Observer};

pub(crate) struct Arrival<'a> {
    pub job: Waiting,
    pub now: Time,
    /// For the submit times of the jobs that sites hold.
    pub jobs: &'a [Job],
}

pub(crate) struct Brokering {
    broker: Broker,
    planner: Planner,
    random: Random,
}

impl Brokering {
    pub fn new(strategy: Strategy, sites: usize, seed: u64) -> Self {
        Self {
            broker: strategy.broker(),
            planner: Planner::new(strategy.planner(), sites, strategy.broker() == Broker::MinSt),
            random: random::stream(seed, Stream::Broker),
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
            Broker::Random => Score::ratio(self.random.random::<u64>().into(), 1 << 64),
            Broker::MinLp => Score::ratio(site.held_jobs.into(), size),
            Broker::MinPl => Score::ratio(site.held_width.into(), size),
            Broker::MinLb => Score::ratio(work_with_new(), size),
            Broker::MinCt => Score::whole(plan().last_finish.wide()),
            Broker::MinSt => Score::whole(plan().new_start.wide()),
            Broker::MinWt => Score::ratio(plan().waits, jobs_with_new),
            Broker::MinTa => Score::ratio(plan().turnarounds, jobs_with_new),
            Broker::MinU => match (plan().last_finish - arrival.now).on(site.size) {
                0 => Score::whole(0),
                capacity => Score::ratio(work_with_new(), capacity),
            },
            Broker::MinSwct => Score::whole(plan().weighted_completions),
            Broker::MinSwwt => Score::whole(plan().weighted_waits),
        }
    }
}
