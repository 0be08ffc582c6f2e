//! Which jobs wait for which, and how far each has to go.

use gridloom_base::{JobId, Time};
use rustc_hash::FxHashMap;

use crate::{DependencyKind, Submission};

/// The order is from the best to the worst for the job that waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    MetFrom(Time),
    Unmet,
    Failed,
}

#[derive(Clone)]
struct Clause {
    kind: DependencyKind,
    jobs_left: usize,
    has_failure: bool,
    last_news: Time,
}

impl Clause {
    fn verdict(&self) -> Verdict {
        match self.kind {
            DependencyKind::AfterOk if self.has_failure => Verdict::Failed,
            _ if self.jobs_left > 0 => Verdict::Unmet,
            DependencyKind::AfterNotOk if !self.has_failure => Verdict::Failed,
            DependencyKind::After(delay) => Verdict::MetFrom(self.last_news + delay),
            _ => Verdict::MetFrom(self.last_news),
        }
    }
}

/// A job that waits, and the position of one of its clauses.
type Watcher = (JobId, usize);

#[derive(Clone, Default)]
pub(super) struct DependencyGraph {
    clauses: FxHashMap<JobId, Vec<Clause>>,
    start_watchers: FxHashMap<JobId, Vec<Watcher>>,
    end_watchers: FxHashMap<JobId, Vec<Watcher>>,
}

impl DependencyGraph {
    pub fn new(submissions: &[Submission]) -> Self {
        let mut graph = Self::default();
        for (index, job) in submissions.iter().enumerate() {
            let id = JobId::new(index);
            for (position, dependency) in job.dependencies.list.iter().enumerate() {
                let watchers = match dependency.kind {
                    DependencyKind::After(_) => &mut graph.start_watchers,
                    _ => &mut graph.end_watchers,
                };
                for &other in &dependency.jobs {
                    watchers.entry(other).or_default().push((id, position));
                }
                graph.clauses.entry(id).or_default().push(Clause {
                    kind: dependency.kind,
                    jobs_left: dependency.jobs.len(),
                    has_failure: false,
                    last_news: job.submit,
                });
            }
        }
        graph
    }

    pub fn verdict(&self, job: JobId, needs_only_one: bool) -> Verdict {
        let verdicts = self.clauses.get(&job).into_iter().flatten().map(Clause::verdict);
        let verdict = if needs_only_one { verdicts.min() } else { verdicts.max() };
        verdict.unwrap_or(Verdict::MetFrom(Time::MIN))
    }

    /// Adds to `affected` the jobs whose verdicts may have changed.
    pub fn note_start(&mut self, job: JobId, now: Time, affected: &mut Vec<JobId>) {
        if let Some(watchers) = self.start_watchers.remove(&job) {
            self.tell(&watchers, true, now, affected);
        }
    }

    pub fn note_end(&mut self, job: JobId, succeeded: bool, now: Time, affected: &mut Vec<JobId>) {
        // A job that is cancelled in the queue also frees those that wait for its start.
        self.note_start(job, now, affected);
        if let Some(watchers) = self.end_watchers.remove(&job) {
            self.tell(&watchers, succeeded, now, affected);
        }
    }

    fn tell(
        &mut self,
        watchers: &[Watcher],
        succeeded: bool,
        now: Time,
        affected: &mut Vec<JobId>,
    ) {
        for &(job, position) in watchers {
            let Some(clauses) = self.clauses.get_mut(&job) else { continue };
            let clause = &mut clauses[position];
            let before = clause.verdict();
            clause.jobs_left -= 1;
            clause.has_failure |= !succeeded;
            clause.last_news = now;
            if clause.verdict() != before {
                affected.push(job);
            }
        }
    }
}
