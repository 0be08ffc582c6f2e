//! Turns the ids in `--dependency` into positions in the list of jobs.

use gridloom_base::JobId;
use gridloom_base::text::count;
use gridloom_cluster::{Dependencies, Dependency, DependencyKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::log::{Job, Log};
use crate::SiteError;
use crate::submit_line::{Awaited, Condition, Conditions};

/// Each task of an array that waits for a whole array lists all of its tasks, so this limit is soon reached.
const MOST_LINKS: u64 = 100_000_000;

/// It is shown the jobs in order, and knows those that it has seen.
pub(super) struct Resolver<'a> {
    /// The job of each number, or all the tasks of the array.
    by_number: FxHashMap<u32, Vec<JobId>>,
    by_task: FxHashMap<(u32, u32), JobId>,
    /// The users and names that some job is the singleton of.
    singletons: FxHashSet<(&'a str, &'a str)>,
    /// For each of those, the jobs that the next singleton must wait for.
    namesakes: FxHashMap<(&'a str, &'a str), Vec<JobId>>,
    is_needed: bool,
    links: u64,
}

#[derive(Default)]
pub(super) struct Resolved {
    pub dependencies: Dependencies,
    /// Whether a job that it waits for is not in the dump, or the list cannot be read. Either counts as met.
    pub is_partial: bool,
}

fn dependency_of<'a>(job: &Job<'a>) -> &'a str {
    job.line.as_ref().map_or("", |line| line.dependency)
}

fn is_singleton(job: &Job<'_>) -> bool {
    dependency_of(job).split([',', '?']).any(|item| item.eq_ignore_ascii_case("singleton"))
}

fn user_and_name<'a>(job: &Job<'a>) -> (&'a str, &'a str) {
    (&job.last.user, job.label(&job.last.name, |line| line.name))
}

impl<'a> Resolver<'a> {
    pub fn new(log: &Log<'a>) -> Self {
        Self {
            by_number: FxHashMap::default(),
            by_task: FxHashMap::default(),
            singletons: log
                .jobs
                .iter()
                .filter(|job| is_singleton(job))
                .map(user_and_name)
                .collect(),
            namesakes: FxHashMap::default(),
            is_needed: log.jobs.iter().any(|job| !dependency_of(job).is_empty()),
            links: 0,
        }
    }

    pub fn next(&mut self, log: &Log<'a>, index: usize) -> Result<Resolved, SiteError> {
        if !self.is_needed {
            return Ok(Resolved::default());
        }
        let resolved = self.resolve(&log.jobs[index]);
        self.links +=
            resolved.dependencies.list.iter().map(|one| one.jobs.len() as u64).sum::<u64>();
        if self.links > MOST_LINKS {
            return Err(SiteError::Whole(format!(
                "The jobs wait for each other in more than the limit of {} pairs. Dump a shorter time.",
                count(MOST_LINKS)
            )));
        }
        self.learn(log, index);
        Ok(resolved)
    }

    fn resolve(&self, job: &Job<'a>) -> Resolved {
        let Some(conditions) = Conditions::parse(dependency_of(job)) else {
            return Resolved { dependencies: Dependencies::default(), is_partial: true };
        };
        let mut list = Vec::new();
        let mut is_partial = false;
        for &condition in &conditions.list {
            let (kind, jobs) = self.awaited(job, condition);
            if jobs.is_empty() {
                is_partial |= condition != Condition::Singleton;
            } else {
                list.push(Dependency { kind, jobs });
            }
        }
        if conditions.needs_only_one && list.len() < conditions.list.len() {
            list.clear();
        }
        let dependencies = Dependencies {
            needs_only_one: conditions.needs_only_one && !list.is_empty(),
            list,
            kills_if_invalid: job.line.as_ref().and_then(|line| line.kills_if_invalid),
        };
        Resolved { dependencies, is_partial }
    }

    fn awaited(&self, job: &Job<'a>, condition: Condition) -> (DependencyKind, Vec<JobId>) {
        match condition {
            Condition::On(kind, awaited) => (kind, self.jobs_of(awaited)),
            Condition::SameTaskOf(number) => {
                let same_task = self.jobs_of(Awaited { number, task: job.id.task });
                let whole = || self.jobs_of(Awaited { number, task: None });
                (DependencyKind::AfterOk, if same_task.is_empty() { whole() } else { same_task })
            }
            Condition::Singleton => {
                let namesakes = self.namesakes.get(&user_and_name(job));
                (DependencyKind::AfterAny, namesakes.cloned().unwrap_or_default())
            }
        }
    }

    fn jobs_of(&self, awaited: Awaited) -> Vec<JobId> {
        match awaited.task {
            Some(task) => Vec::from_iter(self.by_task.get(&(awaited.number, task)).copied()),
            None => self.by_number.get(&awaited.number).cloned().unwrap_or_default(),
        }
    }

    fn learn(&mut self, log: &Log<'a>, index: usize) {
        let job = &log.jobs[index];
        let id = JobId::new(index);
        if let Some(number) = job.id.number {
            let known = self.by_number.entry(number).or_default();
            // An id that is used again stands for its latest job.
            if known.last().is_some_and(|other| log.jobs[other.index()].submit != job.submit) {
                known.clear();
            }
            known.push(id);
            self.by_task.extend(job.id.task.map(|task| ((number, task), id)));
        }
        if let Some(raw_id) = job.last.raw_id.filter(|&raw_id| Some(raw_id) != job.id.number) {
            self.by_number.insert(raw_id, vec![id]);
        }
        if self.singletons.contains(&user_and_name(job)) {
            let namesakes = self.namesakes.entry(user_and_name(job)).or_default();
            // A singleton that runs has outlasted all before it, so the next need wait only for this one.
            let is_cancelled_early = job.last.state.has_ended() && !log.has_run(job.last);
            if is_singleton(job) && !is_cancelled_early {
                namesakes.clear();
            }
            namesakes.push(id);
        }
    }
}
