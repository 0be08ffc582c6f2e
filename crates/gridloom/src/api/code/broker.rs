//! A broker of the user's own, and all that it may see.

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use gridloom_base::text::counted;
use gridloom_base::{SiteId, Time};
use gridloom_batch::Waiting;
use gridloom_batch::outside::{self, SiteState};

use super::host::RunContext;
use super::jobs::duration;
use super::{QueuedJob, RunningJob};
use crate::{BoxError, Error, ErrorKind};

/// A broker: it sends each arriving job to a site, whose local policy then starts it.
///
/// Each run has an instance of its own, which may keep any state. A strategy names it before a local policy, as in
/// `most-free-EASY`.
///
/// ```
/// use gridloom::{Arrival, BoxError, Broker, Scenario};
///
/// struct MostFree;
///
/// impl Broker for MostFree {
///     fn choose(&mut self, arrival: &Arrival<'_>) -> Result<usize, BoxError> {
///         let best = arrival.candidates().max_by_key(|site| site.free());
///         Ok(best.ok_or("no site is wide enough")?.index())
///     }
/// }
///
/// let report = Scenario::new()
///     .with_generated_jobs(500, 32)
///     .with_sites([32, 32])
///     .with_broker("most-free", || MostFree)?
///     .with_strategies(["most-free-EASY"])?
///     .run()?;
/// assert!(report.run("most-free-EASY")?.jobs().any(|job| job.site() == Some(1)));
/// # Ok::<(), gridloom::Error>(())
/// ```
pub trait Broker {
    /// Gives the [`SiteView::index`] of the job's site, which must be wide enough, and may be down.
    ///
    /// It is called for each job that arrives, or that an outage sends back. It is not called on a grid of one site,
    /// nor for a job that is wider than every site, which is rejected.
    ///
    /// An error stops all the scenario's runs, and comes back as [`Error::own_error`].
    fn choose(&mut self, arrival: &Arrival<'_>) -> Result<usize, BoxError>;
}

impl<B: Broker + ?Sized> Broker for Box<B> {
    fn choose(&mut self, arrival: &Arrival<'_>) -> Result<usize, BoxError> {
        B::choose(self, arrival)
    }
}

/// A job that needs a site, and the grid at that instant. Jobs that came earlier in the instant are still queued.
pub struct Arrival<'a> {
    job: QueuedJob<'a>,
    now: Time,
    sites: &'a [SiteState<'a>],
}

impl fmt::Debug for Arrival<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arrival")
            .field("job", &self.job)
            .field("now", &self.now())
            .finish_non_exhaustive()
    }
}

impl<'a> Arrival<'a> {
    /// The job to place.
    pub fn job(&self) -> QueuedJob<'a> {
        self.job
    }

    /// The time since 0 on the workload's clock.
    pub fn now(&self) -> Duration {
        duration(self.now)
    }

    /// The run's seed, for a broker that draws at random. Each repeat of a study has another.
    pub fn seed(&self) -> u64 {
        self.job.context.seed
    }

    /// All the sites, in their order.
    pub fn sites(&self) -> impl ExactSizeIterator<Item = SiteView<'a>> + Clone + use<'a> {
        let Self { job: QueuedJob { context, .. }, now, sites } = *self;
        sites.iter().enumerate().map(move |(index, &state)| SiteView { index, state, now, context })
    }

    /// The sites among which a built-in broker would choose: those that are wide enough and are up, or all that are
    /// wide enough if none of them is up. There is at least one.
    pub fn candidates(&self) -> impl Iterator<Item = SiteView<'a>> + Clone + use<'a> {
        let width = self.job.width();
        let wide_enough = self.sites().filter(move |site| site.size() >= width);
        let any_is_up = wide_enough.clone().any(|site| site.is_up());
        wide_enough.filter(move |site| site.is_up() == any_is_up)
    }

    fn check(&self, choice: usize) -> Result<usize, Error> {
        let fault = match self.sites().nth(choice) {
            Some(site) if site.size() >= self.job.width() => return Ok(choice),
            Some(site) => {
                let need = counted(self.job.width(), "processor");
                format!("it needs {need}, and {} has {}", site.name(), site.size())
            }
            None => format!("the sites are numbered from 0 to {}", self.sites.len() - 1),
        };
        let message = format!("Job {} cannot go to site {choice}: {fault}.", self.job.id());
        Err(Error::new(ErrorKind::Policy, message))
    }
}

/// A site as a broker sees it.
#[derive(Clone, Copy)]
pub struct SiteView<'a> {
    index: usize,
    state: SiteState<'a>,
    now: Time,
    context: &'a RunContext,
}

impl fmt::Debug for SiteView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SiteView")
            .field("name", &self.name())
            .field("free", &self.free())
            .finish_non_exhaustive()
    }
}

impl<'a> SiteView<'a> {
    /// Its place among the sites, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its name in the scenario, or else one such as `Site 0`.
    pub fn name(&self) -> &'a str {
        &self.context.site_names[self.index]
    }

    /// The number of its processors.
    pub fn size(&self) -> u32 {
        self.state.size()
    }

    /// Its speed. The arriving job's estimate is that at a speed of 1, and the jobs here have theirs divided by this.
    pub fn speed(&self) -> f64 {
        self.state.speed().factor()
    }

    /// Its carbon intensity now, in g/kWh. It is 0 if the scenario gives none.
    pub fn carbon(&self) -> f64 {
        self.context.meter.carbon_at(SiteId::new(self.index), self.now)
    }

    /// The number of processors that no job holds.
    pub fn free(&self) -> u32 {
        self.state.free()
    }

    /// A site that is down takes jobs into its queue, and starts none.
    pub fn is_up(&self) -> bool {
        self.state.is_up()
    }

    /// The number of queued jobs. It costs O(running jobs).
    pub fn queue_length(&self) -> usize {
        self.state.held_jobs() - self.running_count()
    }

    /// The number of running jobs. It costs O(running jobs).
    pub fn running_count(&self) -> usize {
        self.state.running().count()
    }

    /// The processor-seconds that its queued and running jobs have left, by their estimates.
    pub fn remaining_work(&self) -> f64 {
        self.state.remaining_work(self.now) as f64 / 1000.0
    }

    /// A copy of the queue, in order of arrival.
    pub fn queue(&self) -> Vec<QueuedJob<'a>> {
        let queued = |waiting| QueuedJob { waiting, context: self.context };
        self.state.queue().into_iter().map(queued).collect()
    }

    /// The running jobs. The one with the earliest planned end comes first.
    pub fn running(&self) -> impl Iterator<Item = RunningJob<'a>> + use<'a> {
        let context = self.context;
        self.state.running().map(move |running| RunningJob::new(running, context))
    }
}

/// The user's broker as the engine needs one: it never fails.
pub(super) struct HostedBroker {
    pub broker: Box<dyn Broker>,
    pub context: Rc<RunContext>,
}

impl outside::Broker for HostedBroker {
    fn choose(&mut self, waiting: Waiting, now: Time, sites: &[SiteState<'_>]) -> SiteId {
        let arrival = Arrival { job: QueuedJob { waiting, context: &self.context }, now, sites };
        let choice = self.context.call(|| Ok(arrival.check(self.broker.choose(&arrival)?)?));
        // After a failure the run is about to be dropped, so any site will do.
        let any_site = || arrival.candidates().next().expect("some site is wide enough").index();
        SiteId::new(choice.unwrap_or_else(any_site))
    }

    fn effort(&self) -> u64 {
        self.context.effort()
    }
}
