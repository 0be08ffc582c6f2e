//! Brokers: each scores the sites that are wide enough, and the lowest score wins.

mod delays;
mod fcfs_plan;
mod forecast;
mod plan;
mod planned_machine;
mod score;
mod tentative;

use std::collections::BTreeSet;
use std::rc::Rc;

use gridloom_base::random::{self, Random, Stream};
use gridloom_base::{JobId, SiteId, Speed, Time, of_site, text};
use gridloom_formula::Formula;
use gridloom_jobs::Job;
use gridloom_schedule::story::Observer;
use gridloom_schema::Broker;
use gridloom_schema::formula::SiteValue;
use gridloom_schema::view::SiteScore;
use plan::Reads;
use rand::RngExt;
pub(crate) use score::Score;
use tentative::Planner;

use crate::engine::Request;
use crate::knowledge::Knowledge;
use crate::local::Rules;
use crate::site::Site;
use crate::{Setup, Waiting};

/// A job that needs a site, with what it would ask of each.
pub(crate) struct Arrivals<'a> {
    /// There is one for each site, or one for all.
    pub requests: &'a [Request],
    pub now: Time,
    pub jobs: &'a [Job],
}

impl<'a> Arrivals<'a> {
    fn at(&self, site: SiteId) -> Arrival<'a> {
        let &Request { job, limit } =
            of_site(self.requests, site.index()).expect("there is a request");
        Arrival { job, limit, now: self.now, jobs: self.jobs }
    }
}

/// A job as it would arrive at one site.
struct Arrival<'a> {
    pub job: Waiting,
    /// The job's estimate, whatever is believed of it.
    pub limit: Time,
    pub now: Time,
    /// Plans read the submit times of these jobs.
    pub jobs: &'a [Job],
}

pub(crate) struct Brokering {
    broker: Broker,
    formula: Formula<SiteValue>,
    planner: Planner,
    knowledge: Rc<Knowledge>,
    random: Random,
    /// The jobs for which the formula has had no value at some site.
    pub undefined: BTreeSet<JobId>,
}

impl Brokering {
    pub fn new(setup: &Setup, knowledge: &Rc<Knowledge>) -> Self {
        let broker = setup.strategy.broker();
        let rules = Rules::of(setup.strategy.planner());
        Self {
            broker,
            formula: Formula::parse(&setup.formulas.score)
                .expect("a scenario is checked before it runs"),
            planner: Planner::new(
                rules,
                rules.policy(setup, knowledge),
                setup.sizes.len(),
                reads(broker),
            ),
            knowledge: Rc::clone(knowledge),
            random: random::stream(setup.seed, Stream::Broker),
            undefined: BTreeSet::new(),
        }
    }

    pub fn forget_plans(&mut self) {
        self.planner.keeps_plans = false;
    }

    /// Gives the effort that plans have cost since the last call.
    pub fn take_effort(&mut self) -> u64 {
        self.planner.take_effort()
    }

    /// Ties go to the first site. A site that is down is chosen only if all that are wide enough are down.
    pub fn choose(
        &mut self,
        arrivals: &Arrivals<'_>,
        sites: &[Site],
        observer: &mut impl Observer,
    ) -> Option<SiteId> {
        let width = arrivals.requests[0].job.width;
        let fits = |site: &Site| site.size >= width;
        let any_is_up = sites.iter().any(|site| site.is_up && fits(site));
        let mut eligible = (0..sites.len())
            .filter(|&index| fits(&sites[index]) && sites[index].is_up == any_is_up)
            .map(SiteId::new);
        let has_choice = eligible.clone().nth(1).is_some();
        let chosen = if has_choice {
            let scored = eligible.map(|id| {
                let arrival = arrivals.at(id);
                self.knowledge.note_limit(arrival.job.job, arrival.limit);
                let score = self.score(&arrival, id, &sites[id.index()]);
                observer.scored(arrival.job.job, id, score.value());
                (score, id)
            });
            let (_, best) = scored.min()?;
            best
        } else {
            eligible.next()?
        };
        self.planner.note_choice(&arrivals.at(chosen), chosen, &sites[chosen.index()]);
        Some(chosen)
    }

    /// The scores are those of Ramírez et al., section 2.1. Their times are those at the site, and so follow its speed.
    fn score(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) -> Score {
        let size = u128::from(site.size);
        let jobs_with_new = u128::from(site.held_jobs) + 1;
        let work_with_new = || site.remaining_work(arrival.now) + arrival.job.work();
        // A processor of twice the speed counts as two.
        let per_processor = |amount: u128| {
            Score::Ratio(amount * Speed::ONE.millionths(), size * site.speed.millionths())
        };
        let mut plan = || self.planner.plan(arrival, id, site);
        match self.broker {
            Broker::Random => Score::Ratio(self.random.random::<u64>().into(), 1 << 64),
            Broker::MinLp => per_processor(site.held_jobs.into()),
            Broker::MinPl => per_processor(site.held_width.into()),
            Broker::MinLb => Score::Ratio(work_with_new(), size),
            Broker::MinCt => Score::whole(plan().last_finish.wide()),
            Broker::MinSt => Score::whole(plan().new_start.wide()),
            Broker::MinWt => Score::Ratio(plan().waits, jobs_with_new),
            Broker::MinTa => Score::Ratio(plan().turnarounds, jobs_with_new),
            Broker::MinU => match (plan().last_finish - arrival.now).on(site.size) {
                0 => Score::whole(0),
                capacity => Score::Ratio(work_with_new(), capacity),
            },
            Broker::MinSwct => Score::whole(plan().weighted_completions),
            Broker::MinSwwt => Score::whole(plan().weighted_waits),
            Broker::Formula => self.score_by_formula(arrival, id, site),
            Broker::MinCo2 => {
                let start = plan().new_start;
                self.score_with_carbon(arrival, id, start)
            }
        }
    }

    /// The seconds until the job's planned finish, and those that its carbon counts as.
    fn score_with_carbon(
        &self,
        Arrival { job, now, .. }: &Arrival<'_>,
        id: SiteId,
        start: Time,
    ) -> Score {
        let meter = &self.knowledge.meter;
        let finish = start + job.estimate;
        let kilograms =
            meter.added_carbon(id, job.width, self.knowledge.gpus(job.job), start..finish);
        Score::Formula((finish - *now).secs() + kilograms * meter.settings().carbon_weight.secs())
    }

    fn score_by_formula(&mut self, arrival: &Arrival<'_>, id: SiteId, site: &Site) -> Score {
        let meter = &self.knowledge.meter;
        let mean_seconds = |sum: u128| sum as f64 / 1000.0 / (f64::from(site.held_jobs) + 1.0);
        // A plan is costly, so it is made only if the formula reads it.
        let mut made = None;
        let mut plan = || *made.get_or_insert_with(|| self.planner.plan(arrival, id, site));
        let evaluation = self.formula.evaluate(&mut Vec::new(), |name| match name {
            SiteValue::Width => arrival.job.width.into(),
            SiteValue::Estimate => arrival.limit.secs(),
            SiteValue::Prediction => arrival.job.estimate.secs(),
            SiteValue::Site => id.index() as f64,
            SiteValue::Size => site.size.into(),
            SiteValue::Free => site.machine.free().into(),
            SiteValue::Queued => site.waiting_jobs.into(),
            SiteValue::Running => (site.held_jobs - site.waiting_jobs).into(),
            SiteValue::Work => site.remaining_work(arrival.now) as f64 / 1000.0,
            SiteValue::Start => (plan().new_start - arrival.now).secs(),
            SiteValue::Finish => (plan().last_finish - arrival.now).secs(),
            SiteValue::MeanWait => mean_seconds(plan().waits),
            SiteValue::MeanTurnaround => mean_seconds(plan().turnarounds),
            SiteValue::Speed => site.speed.factor(),
            SiteValue::Carbon => meter.carbon_at(id, arrival.now),
            SiteValue::Price => meter.price_at(id, arrival.now),
        });
        if !evaluation.is_defined {
            self.undefined.insert(arrival.job.job);
        }
        Score::Formula(evaluation.value)
    }
}

/// How much of a plan a broker reads, so that no more is worked out.
fn reads(broker: Broker) -> Reads {
    match broker {
        Broker::Random
        | Broker::MinLp
        | Broker::MinPl
        | Broker::MinLb
        | Broker::MinSt
        | Broker::MinCo2 => Reads::NewStart,
        Broker::MinCt | Broker::MinU => Reads::LastFinish,
        Broker::MinWt | Broker::MinTa | Broker::Formula => Reads::Sums,
        Broker::MinSwct | Broker::MinSwwt => Reads::WeightedSums,
    }
}

/// Puts a score in the units that people read. Instants are told from `origin`. The site is left unnamed.
pub(crate) fn show_score(broker: Broker, score: f64, origin: Time) -> SiteScore {
    let (value, show): (f64, fn(f64) -> String) = match broker {
        Broker::MinCt | Broker::MinSt => (score / 1e3 - origin.secs(), text::exact_duration),
        Broker::MinLb | Broker::MinWt | Broker::MinTa => (score / 1e3, text::exact_duration),
        // These multiply two times, each in milliseconds.
        Broker::MinSwct | Broker::MinSwwt => (score / 1e6, text::number),
        Broker::MinCo2 => (score, text::duration),
        Broker::MinU => (score, text::percent),
        Broker::Random | Broker::MinLp | Broker::MinPl | Broker::Formula => (score, text::number),
    };
    let text = if value.is_finite() { show(value) } else { value.to_string() };
    SiteScore { site: String::new(), value, text }
}
