//! What a local policy is, and all that it may see and do. The built-in policies have no other access.

use gridloom_base::{JobId, SiteId, Time, Work};
use gridloom_jobs::Job;
use gridloom_schedule::story::{Obstacle, Reason, Reservation};
use rustc_hash::FxHashSet;

use crate::Running;
use crate::machine::Machine;

/// No policy is woken later than this, which keeps every sum of times in range.
pub const LATEST_WAKE: Time = Time::from_millis(1 << 61);

/// One site's queue, and the rule by which its jobs start. It keeps whatever index it needs.
///
/// ```
/// use gridloom_batch::{Pass, Policy, Waiting};
/// use gridloom_schedule::story::Reason;
///
/// /// Starts whatever fits, in order of arrival.
/// struct FirstFit(Vec<Waiting>);
///
/// impl Policy for FirstFit {
///     fn push(&mut self, job: Waiting) {
///         self.0.push(job);
///     }
///
///     fn pass(&mut self, pass: &mut Pass<'_>) {
///         for job in std::mem::take(&mut self.0) {
///             if pass.fits(&job) {
///                 pass.start(job, Reason::Fits);
///             } else {
///                 self.0.push(job);
///             }
///         }
///     }
///
///     fn list(&self, into: &mut Vec<Waiting>) {
///         into.extend(&self.0);
///     }
///
///     fn clear(&mut self) {
///         self.0.clear();
///     }
/// }
/// ```
pub trait Policy {
    /// Takes a job in at the end of the queue.
    fn push(&mut self, job: Waiting);

    /// Starts any number of queued jobs, and takes them out of the queue.
    fn pass(&mut self, pass: &mut Pass<'_>);

    /// Appends the queued jobs, in the order in which they were pushed.
    fn list(&self, into: &mut Vec<Waiting>);

    /// Forgets every queued job, and any plan for it. The engine then pushes them in a new order.
    fn clear(&mut self);

    /// Gives the job that is first in line, and with `takes_it` takes that out of the queue. A federation forwards
    /// such jobs. It runs only the built-in policies, so others need not say.
    fn first_in_line(&mut self, _: &mut Pass<'_>, _takes_it: bool) -> Option<Waiting> {
        None
    }

    /// Hears that a job has ended before its estimate ran out.
    fn note_early_finish(&mut self, _: &Running) {}

    /// Hears of every end of an attempt. Only a policy from outside is told.
    fn note_finish(&mut self, _: &Running, _now: Time) {}

    /// Says why the pass that has just ended left this job waiting, though it fits. It is asked only for explanations.
    fn obstacle(&self, _: &Waiting) -> Option<Obstacle> {
        None
    }
}

/// A job as schedulers see it: without its run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Waiting {
    pub job: JobId,
    pub width: u32,
    /// The length that is believed: its estimate, or a prediction that takes the place of that.
    pub estimate: Time,
}

impl Waiting {
    pub fn new(id: JobId, job: &Job) -> Self {
        Self { job: id, width: job.width, estimate: job.estimate }
    }

    /// The work that it is believed to hold.
    pub fn work(&self) -> Work {
        self.estimate.on(self.width)
    }
}

/// What a policy did wrong. Its text follows the name of the job, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PolicyError {
    #[error("is never started, though its site is idle and nothing more will happen there")]
    NeverStarted { job: JobId },
    #[error("was started, but is not in that site's queue")]
    NotQueued { job: JobId },
    #[error("was started, but needs {width} processors and has {free} free")]
    DoesNotFit { job: JobId, width: u32, free: u32 },
    #[error("asked at {now} s to be woken at {time} s, which is not later or is out of range")]
    BadWakeTime { now: Time, time: Time },
    #[error("acted while the engine was not stopped at a decision")]
    NoDecision,
}

impl PolicyError {
    pub fn job(self) -> Option<JobId> {
        match self {
            Self::NeverStarted { job } | Self::NotQueued { job } | Self::DoesNotFit { job, .. } => {
                Some(job)
            }
            Self::BadWakeTime { .. } | Self::NoDecision => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub job: Waiting,
    pub reason: Reason,
}

/// What a policy decided in one pass, for the engine to apply. Its lists are reused from pass to pass.
#[derive(Default)]
pub(crate) struct Decided {
    pub starts: Vec<Start>,
    /// It is listed with the number of starts that came before it.
    pub reservation: Option<(usize, Reservation)>,
    pub wake_times: Vec<Time>,
    /// The first wrong action, which had no effect.
    pub error: Option<PolicyError>,
    pub effort: u64,
}

/// When and where a queue is put in order.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    pub now: Time,
    pub site: SiteId,
    /// The site's processors.
    pub size: u32,
}

/// One look of a policy at its site.
pub struct Pass<'a> {
    now: Time,
    machine: &'a mut Machine,
    decided: &'a mut Decided,
    /// The jobs that may start. It is kept only for a policy from outside, as tests vouch for the others.
    queued: Option<&'a mut FxHashSet<Waiting>>,
    is_observed: bool,
}

impl<'a> Pass<'a> {
    #[inline]
    pub(crate) fn new(now: Time, machine: &'a mut Machine, decided: &'a mut Decided) -> Self {
        decided.starts.clear();
        decided.reservation = None;
        decided.effort = 1;
        Self { now, machine, decided, queued: None, is_observed: false }
    }

    #[inline]
    pub(crate) fn checked_against(self, queued: Option<&'a mut FxHashSet<Waiting>>) -> Self {
        Self { queued, ..self }
    }

    #[inline]
    pub(crate) fn observed_if(self, is_observed: bool) -> Self {
        Self { is_observed, ..self }
    }

    /// The same pass, for a type that must hold one by value.
    pub fn reborrow(&mut self) -> Pass<'_> {
        let Self { now, machine, decided, queued, is_observed } = self;
        Pass {
            now: *now,
            machine,
            decided,
            queued: queued.as_deref_mut(),
            is_observed: *is_observed,
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    #[inline]
    pub(crate) fn occasion(&self) -> Occasion {
        Occasion { now: self.now, site: self.machine.site, size: self.size() }
    }

    /// The site's processors.
    pub fn size(&self) -> u32 {
        self.machine.size()
    }

    pub fn free(&self) -> u32 {
        self.machine.free()
    }

    pub fn fits(&self, job: &Waiting) -> bool {
        job.width <= self.free()
    }

    /// The job with the earliest planned end comes first.
    pub fn running(&self) -> impl Iterator<Item = &Running> {
        self.machine.running()
    }

    /// Whether this run will be explained. If so, a policy makes its reservation even when no job could
    /// be backfilled around it.
    pub fn is_observed(&self) -> bool {
        self.is_observed
    }

    /// A job that is not queued here, or does not fit, ends the run with an error.
    #[inline(always)]
    pub fn start(&mut self, job: Waiting, reason: Reason) {
        if !self.fits(&job) {
            let free = self.free();
            return self.refuse(PolicyError::DoesNotFit { job: job.job, width: job.width, free });
        }
        if self.queued.is_some() && !self.take_from_queued(&job) {
            return self.refuse(PolicyError::NotQueued { job: job.job });
        }
        self.machine.start(job, self.now);
        self.decided.starts.push(Start { job, reason });
    }

    /// Works out when a blocked first in line can start, and notes that for explanations. It is up to
    /// the policy to keep the promise. It costs O(running jobs) at most.
    #[inline]
    pub fn reserve(&mut self, head: &Waiting) -> Reservation {
        let (shadow_time, extra) = self.machine.reservation(head.width, self.now);
        let reservation = Reservation { job: head.job, shadow_time, extra };
        self.decided.reservation = Some((self.decided.starts.len(), reservation));
        reservation
    }

    /// Asks for a pass at a later time, even if nothing happens at the site then.
    pub fn wake_at(&mut self, time: Time) {
        if time <= self.now || time > LATEST_WAKE {
            return self.refuse(PolicyError::BadWakeTime { now: self.now, time });
        }
        self.decided.wake_times.push(time);
    }

    /// A costly pass counts its cost in simple events, so that the engine pauses in time.
    pub fn add_effort(&mut self, effort: u64) {
        self.decided.effort += effort;
    }

    #[inline(never)]
    fn take_from_queued(&mut self, job: &Waiting) -> bool {
        self.queued.as_mut().is_some_and(|queued| queued.remove(job))
    }

    #[cold]
    fn refuse(&mut self, error: PolicyError) {
        self.decided.error.get_or_insert(error);
    }
}
