//! A site's dumps and settings, as a cluster and the jobs that were submitted to it.

mod arrays;
mod dependencies;
mod first_state;
pub(crate) mod log;
mod logged;
pub(crate) mod names;
mod present;
mod release;
mod remarks;
mod request;
mod run_times;
mod submissions;
mod usage;

use std::collections::BTreeSet;
use std::sync::Arc;

use gridloom_base::Time;
use gridloom_cluster::forecast::Present;
use gridloom_cluster::{Cluster, Submission};
use gridloom_formats::slurm::{Dump, JobState, SettingsFile};
use gridloom_formats::{ClockKind, Trace};
use log::Log;
pub use logged::LoggedJob;
use names::Names;
use usage::FirstUsage;

use crate::guess::{self, Guess, Guessed};
use crate::{Built, Configuration, DumpClock, Edit, Instructions, SiteError};

const NO_DUMP: &str =
    "The files have no jobs. Add the output of sacct, as the gathering script writes it.";
const MIXED_CLOCKS: &str = "Some dumps have local dates and some have Unix times, so they cannot be joined. \
    Name the time zone of the local dates (--zone).";

#[derive(Clone)]
pub enum SiteFile {
    Dump(Arc<Dump>),
    Settings(Arc<SettingsFile>),
}

#[derive(Clone)]
pub struct Site {
    pub cluster: Arc<Cluster>,
    /// The jobs are in order of submit time, then id, then task. Times count from 1970.
    pub jobs: Arc<Vec<Submission>>,
    /// What the dump says became of each job.
    pub logged: Arc<Vec<LoggedJob>>,
    /// The same jobs in the same order, for metrics and charts.
    pub trace: Arc<Trace>,
    /// The starts before this time are given. It is `Time::MIN` if the dump begins on an empty machine.
    pub passes_from: Time,
    pub clock: DumpClock,
    /// The latest time that the dump tells of.
    pub last_moment: Time,
    pub guesses: Vec<Guess>,
    pub not_modelled: Vec<String>,
    /// What was skipped, repaired or assumed in the files, as sentences.
    pub notes: Vec<String>,
    configuration: Configuration,
    built: Arc<Built>,
    baseline: Arc<Baseline>,
}

/// What all the what-ifs of a site have in common.
struct Baseline {
    dumps: Vec<Arc<Dump>>,
    built: Arc<Built>,
    usage: FirstUsage,
    has_starts: bool,
    /// These nodes worked during the dump, and are down at its end.
    revived_nodes: BTreeSet<String>,
}

impl Site {
    /// Makes the baseline from the files, then the guesses at what they leave out, and then the edits.
    pub fn assemble(files: &[SiteFile], edits: &[Edit]) -> Result<Self, SiteError> {
        let mut dumps = Vec::new();
        let mut settings = Vec::new();
        for file in files {
            match file {
                SiteFile::Dump(dump) => dumps.push(Arc::clone(dump)),
                SiteFile::Settings(file) => settings.push(&**file),
            }
        }
        let mut configuration = Configuration::of_files(&settings)?;
        let clock = common_clock(&dumps)?;
        let log = Log::of_dumps(&dumps)?;
        let Guessed { guesses, revived_nodes } =
            guess::fill_in(&mut configuration, &log, edits, &clock)?;
        for edit in edits {
            configuration.apply(edit)?;
        }
        let built = Arc::new(configuration.build(&clock)?);

        let mut made = submissions::of_log(&log, &built, &built, &clock)?;
        let window_start = first_state::window_start(&log);
        let passes_from = window_start.unwrap_or(Time::MIN);
        first_state::give(&log, &built, passes_from, &mut made.jobs);
        let usage = FirstUsage::new(&log, &made.jobs, &built, window_start);

        let mut notes = remarks::of_dumps(&dumps, &log);
        notes.extend(remarks::of_first_state(&made.jobs, passes_from, &clock));
        notes.extend(remarks::of_unknown_nodes(&log, &built));
        notes.extend(made.remarks.notes());
        notes.extend(built.assumptions.iter().cloned());

        let mut names = Names::new(&built);
        let logged = log.jobs.iter().zip(made.are_estimated);
        let logged =
            logged.map(|(job, is_estimated)| LoggedJob::of(&log, job, &mut names, is_estimated));
        Ok(Self {
            cluster: Arc::new(usage.given_to(&built)),
            logged: Arc::new(logged.collect()),
            trace: Arc::new(logged::trace(&dumps, &log, &made.jobs, &built.cluster)),
            jobs: Arc::new(made.jobs),
            passes_from,
            clock,
            last_moment: log.last_moment,
            guesses,
            not_modelled: not_modelled(&built, &made.remarks),
            notes,
            configuration,
            built: Arc::clone(&built),
            baseline: Arc::new(Baseline {
                dumps: dumps.clone(),
                built: Arc::clone(&built),
                usage,
                has_starts: log.has_starts,
                revived_nodes,
            }),
        })
    }

    /// Makes a what-if, which has the same jobs in the same order.
    pub fn changed(&self, edits: &[Edit]) -> Result<Self, SiteError> {
        let mut configuration = self.configuration.clone();
        for edit in edits {
            configuration.apply(edit)?;
        }
        let built = configuration.build(&self.clock)?;
        let log = Log::of_dumps(&self.baseline.dumps)?;
        let mut made = submissions::of_log(&log, &self.baseline.built, &built, &self.clock)?;
        first_state::give(&log, &built, self.passes_from, &mut made.jobs);
        Ok(Self {
            cluster: Arc::new(self.baseline.usage.given_to(&built)),
            jobs: Arc::new(made.jobs),
            not_modelled: not_modelled(&built, &made.remarks),
            configuration,
            built: Arc::new(built),
            ..self.clone()
        })
    }

    /// What an administrator does to make these edits real.
    pub fn instructions(&self, edits: &[Edit]) -> Instructions {
        self.configuration.instructions(edits, &self.clock)
    }

    pub fn configuration(&self) -> &Configuration {
        &self.configuration
    }

    /// Whether the dump records when its jobs started.
    pub fn has_starts(&self) -> bool {
        self.baseline.has_starts
    }

    /// What was known at one moment. Its jobs are the first of the site's, so a `JobId` means the same in both.
    pub fn as_of(&self, now: Time) -> Present {
        let whole = Log::of_dumps(&self.baseline.dumps).expect("the dumps were joined before");
        let rows = present::rows_at(&whole, now);
        let log = present::log_of(&whole, &rows);
        let made = submissions::of_log(&log, &self.baseline.built, &self.built, &self.clock);
        let mut jobs = made.expect("the site was made of these jobs and more").jobs;
        let mut names = Names::new(&self.built);
        for (job, submission) in log.jobs.iter().zip(&mut jobs) {
            submission.given_start = first_state::given_start(&log, job.last, &mut names);
            if job.last.state == JobState::Pending && !job.earlier.is_empty() {
                let delay = self.cluster.scheduler.requeue_delay;
                submission.begin = job.last.eligible.unwrap_or(job.last.submit + delay);
            }
            if job.last.state.has_ended() && submission.given_start.is_some() {
                submission.run = job.last.elapsed;
            }
        }
        let has_ended = log.jobs.iter().map(|job| job.last.state.has_ended()).collect();
        Present { cluster: self.cluster_at(now), now, jobs, has_ended }
    }

    fn cluster_at(&self, now: Time) -> Arc<Cluster> {
        let revived = &self.baseline.revived_nodes;
        let mut cluster = Arc::clone(&self.cluster);
        if now >= self.last_moment && !revived.is_empty() {
            for node in &mut Arc::make_mut(&mut cluster).nodes {
                node.is_down |= revived.contains(&node.name);
            }
        }
        cluster
    }
}

fn common_clock(dumps: &[Arc<Dump>]) -> Result<DumpClock, SiteError> {
    let first = dumps.first().ok_or_else(|| SiteError::Whole(NO_DUMP.into()))?;
    let is_local = |dump: &Dump| dump.clock.kind == ClockKind::Local;
    if dumps.iter().any(|dump| is_local(dump) != is_local(first)) {
        return Err(SiteError::Whole(MIXED_CLOCKS.into()));
    }
    Ok(DumpClock(first.clock.clone()))
}

fn not_modelled(built: &Built, remarks: &remarks::Remarks) -> Vec<String> {
    built.not_modelled.iter().cloned().chain(remarks.not_modelled()).collect()
}
