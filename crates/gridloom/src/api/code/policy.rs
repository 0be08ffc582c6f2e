//! A local policy of the user's own, and all that it may see and do.

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use gridloom_base::text::counted;
use gridloom_base::{JobId, SiteId, Time};
use gridloom_batch::outside::ArrivalQueue;
use gridloom_batch::{self as batch, LATEST_WAKE, Pass, Running, Waiting};

use super::host::RunContext;
use super::jobs::duration;
use super::{EndedJob, Queue, QueuedJob, RunningJob};
use crate::{BoxError, Error, ErrorKind};

/// A local policy: it decides which of a site's queued jobs start, and when.
///
/// Each site of each run has an instance of its own, which may keep any state.
///
/// ```
/// use gridloom::{BoxError, Policy, Scenario, Site};
///
/// /// Starts whatever fits, in order of arrival.
/// struct FirstFit;
///
/// impl Policy for FirstFit {
///     fn schedule(&mut self, site: &mut Site<'_>) -> Result<(), BoxError> {
///         for job in site.queue() {
///             if job.width() <= site.free() {
///                 site.start(job)?;
///             }
///         }
///         Ok(())
///     }
/// }
///
/// let report = Scenario::new()
///     .with_generated_jobs(500, 64)
///     .with_policy("first-fit", || FirstFit)?
///     .with_strategies(["FCFS", "first-fit"])?
///     .run()?;
/// let waits: Vec<_> = report.runs().map(|run| run.metric("mean_wait")).collect();
/// assert!(waits[1] < waits[0]);
/// # Ok::<(), gridloom::Error>(())
/// ```
pub trait Policy {
    /// Starts any number of jobs.
    ///
    /// It is called when a job has arrived or ended at the site, when the site is repaired, and when the policy has
    /// asked to be woken, but only if the site is up and has jobs in its queue. All the ends and arrivals of an
    /// instant come before the call.
    ///
    /// An error stops all the scenario's runs, and comes back as [`Error::own_error`]. To leave a job queued when
    /// nothing more will happen is an error too.
    fn schedule(&mut self, site: &mut Site<'_>) -> Result<(), BoxError>;
}

impl<P: Policy + ?Sized> Policy for Box<P> {
    fn schedule(&mut self, site: &mut Site<'_>) -> Result<(), BoxError> {
        P::schedule(self, site)
    }
}

/// A site at the instant of a decision. It shows each start at once, and no method copies the queue.
pub struct Site<'a> {
    pass: Pass<'a>,
    id: SiteId,
    queue: &'a ArrivalQueue,
    is_reordered: bool,
    ended: &'a [(Running, Time)],
    context: &'a RunContext,
}

impl fmt::Debug for Site<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Site")
            .field("name", &self.name())
            .field("now", &self.now())
            .field("free", &self.free())
            .finish_non_exhaustive()
    }
}

impl<'a> Site<'a> {
    /// Its place among the sites, from 0.
    pub fn index(&self) -> usize {
        self.id.index()
    }

    /// Its name in the scenario, or else one such as `Site 0`.
    pub fn name(&self) -> &'a str {
        &self.context.site_names[self.index()]
    }

    /// The run's seed, for a policy that draws at random. Each repeat of a study has another.
    pub fn seed(&self) -> u64 {
        self.context.seed
    }

    /// The time since 0 on the workload's clock.
    pub fn now(&self) -> Duration {
        duration(self.pass.now())
    }

    /// Its carbon intensity now, in g/kWh. It is 0 if the scenario gives none.
    pub fn carbon(&self) -> f64 {
        self.context.meter.carbon_at(self.id, self.pass.now())
    }

    /// The number of its processors.
    pub fn size(&self) -> u32 {
        self.pass.size()
    }

    /// The number of processors that no job holds.
    pub fn free(&self) -> u32 {
        self.pass.free()
    }

    /// The queued jobs in order of arrival, after any that an outage has put back.
    pub fn queue(&self) -> Queue<'a> {
        Queue { walk: self.queue.walk(), context: self.context }
    }

    /// The number of queued jobs.
    pub fn queue_length(&self) -> usize {
        self.queue.len()
    }

    /// The jobs that have joined the queue since the last call, for a policy that keeps an index of its own.
    pub fn arrivals(&self) -> Queue<'a> {
        Queue { walk: self.queue.walk_unseen(), context: self.context }
    }

    /// Whether an outage has put jobs back at the head of the queue since the last call. If so,
    /// [`Site::arrivals`] is the whole queue, and an index of your own must begin again.
    pub fn is_reordered(&self) -> bool {
        self.is_reordered
    }

    /// The job with this [`QueuedJob::index`], if it is queued here.
    pub fn queued(&self, index: usize) -> Option<QueuedJob<'a>> {
        let job = (index < self.context.jobs.len()).then(|| JobId::new(index))?;
        Some(QueuedJob { waiting: self.queue.find(job)?, context: self.context })
    }

    /// The running jobs. The one with the earliest planned end comes first.
    pub fn running(&self) -> impl Iterator<Item = RunningJob<'a>> {
        self.pass.running().map(|running| RunningJob::new(running, self.context))
    }

    /// The jobs that have given their processors back since the last call, for a policy that learns from them.
    pub fn ended(&self) -> impl Iterator<Item = EndedJob<'a>> + use<'a> {
        let context = self.context;
        self.ended.iter().map(move |(running, finish)| EndedJob::new(running, *finish, context))
    }

    /// Starts a job now. If it is not queued here or does not fit, nothing changes, and the error names the job.
    pub fn start(&mut self, job: QueuedJob<'_>) -> Result<(), Error> {
        self.start_by_index(job.index())
    }

    /// Starts the job with this [`QueuedJob::index`], as [`Site::start`] does.
    pub fn start_by_index(&mut self, index: usize) -> Result<(), Error> {
        let Some(QueuedJob { waiting, .. }) = self.queued(index) else {
            return Err(
                self.refuse_start(index, &format!("it is not in the queue of {}", self.name()))
            );
        };
        if !self.pass.fits(&waiting) {
            let need = counted(waiting.width, "processor");
            let cause = format!("it needs {need}, and {} has {} free", self.name(), self.free());
            return Err(self.refuse_start(index, &cause));
        }
        self.queue.start(waiting, &mut self.pass);
        Ok(())
    }

    /// Asks for a call at a later time, even if nothing happens at the site then. It is rounded up to a millisecond.
    pub fn wake_at(&mut self, time: Duration) -> Result<(), Error> {
        let millis = time.as_nanos().div_ceil(Duration::from_millis(1).as_nanos());
        let wake = i64::try_from(millis).map_or(Time::MAX, Time::from_millis);
        let now = self.pass.now();
        if wake <= now || wake > LATEST_WAKE {
            let fault = if wake <= now { "not later" } else { "out of range" };
            let asked = time.as_secs_f64();
            let message =
                format!("At {now} s the policy asked to be woken at {asked} s, which is {fault}.");
            return Err(Error::new(ErrorKind::Policy, message));
        }
        self.pass.wake_at(wake);
        Ok(())
    }

    fn refuse_start(&self, index: usize, cause: &str) -> Error {
        let workload = &self.context.trace.workload;
        let message = if index < workload.len() {
            format!(
                "Job {} cannot start at {} s: {cause}.",
                workload.record(index).id,
                self.pass.now()
            )
        } else {
            format!("No job has the index {index}.")
        };
        Error::new(ErrorKind::Policy, message)
    }
}

/// The user's policy as the engine needs one: with a queue.
pub(super) struct HostedPolicy {
    policy: Box<dyn Policy>,
    site: SiteId,
    queue: ArrivalQueue,
    is_reordered: bool,
    /// Each job that has ended since the last call, and when.
    ended: Vec<(Running, Time)>,
    context: Rc<RunContext>,
}

impl HostedPolicy {
    pub fn new(policy: Box<dyn Policy>, site: SiteId, context: &Rc<RunContext>) -> Self {
        let queue = ArrivalQueue::default();
        Self {
            policy,
            site,
            queue,
            is_reordered: false,
            ended: Vec::new(),
            context: Rc::clone(context),
        }
    }
}

impl batch::Policy for HostedPolicy {
    fn push(&mut self, job: Waiting) {
        self.queue.push(job);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        if self.queue.is_empty() {
            return;
        }
        let mut site = Site {
            pass: pass.reborrow(),
            id: self.site,
            queue: &self.queue,
            is_reordered: std::mem::take(&mut self.is_reordered),
            ended: &self.ended,
            context: &self.context,
        };
        self.context.call(|| self.policy.schedule(&mut site));
        self.queue.mark_seen();
        self.ended.clear();
        pass.add_effort(self.context.effort());
    }

    fn note_finish(&mut self, running: &Running, now: Time) {
        self.ended.push((*running, now));
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(self.queue.walk());
    }

    fn clear(&mut self) {
        self.queue = ArrivalQueue::default();
        self.is_reordered = true;
    }
}
