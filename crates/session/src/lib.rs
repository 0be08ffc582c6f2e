//! What a worker does with the page's messages, apart from the browser.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod driver;
mod full;
mod helping;
mod light;
mod log_report;
mod made_up_log;
mod reading;
mod tuning;
mod work;

use std::collections::{BTreeMap, VecDeque};
use std::io::Read;

pub use full::Full;
use gridloom_formats::{Cause, Converter, ReadError};
use gridloom_messages::{FileId, Query, Reply, Request, RunId, WhichRuns};
use gridloom_schema::Scenario;
use gridloom_schema::report::AnyReport;
pub use gridloom_study::Clock;
use gridloom_study::StudyError;
pub use light::Light;
use work::{Next, Work};

/// A best result so far is sent often enough to look live, and seldom enough to cost little.
const INTERIM_SECONDS: f64 = 0.35;

/// A file that came with a request.
pub struct Attachment {
    pub open: Box<dyn Fn() -> Box<dyn Read>>,
    pub size: u64,
}

/// A request to start a run, with all that it needs.
pub struct RunRequest {
    scenario: Scenario,
    which_runs: WhichRuns,
    /// These are in the order of the scenario's input files, and so are the attachments.
    files: Vec<FileId>,
    attachments: Vec<Attachment>,
    clock: Clock,
}

/// All that a session does beyond its bookkeeping. A worker links only what its backend calls.
pub trait Backend {
    /// The form in which a result is kept for questions.
    type Kept: 'static;

    fn start(&self, request: RunRequest) -> Result<Next<Self::Kept>, StudyError>;
    fn report(result: &Self::Kept) -> AnyReport;
    fn answer(result: &Self::Kept, query: Query) -> Option<Reply>;
    /// Replies to a request that involves no run.
    fn reply_at_once(&self, request: Request, attachment: Option<Attachment>) -> Option<Reply>;
}

struct Question {
    id: RunId,
    about: RunId,
    query: Query,
}

type RunUnderWay<Kept> = (RunId, Box<dyn Work<Kept>>);

pub struct Session<B: Backend = Full> {
    backend: B,
    clock: Clock,
    last_interim: f64,
    /// The runs take turns, a step each.
    under_way: VecDeque<RunUnderWay<B::Kept>>,
    results: BTreeMap<RunId, B::Kept>,
    /// A question waits here until its run has something to show.
    questions: Vec<Question>,
    replies: Vec<(RunId, Reply)>,
}

impl Session<Full> {
    pub fn new(clock: Clock) -> Self {
        Self::with(Full::new(None), clock)
    }

    /// A session that reads Parquet files and workbooks too.
    pub fn with_converter(converter: Converter, clock: Clock) -> Self {
        Self::with(Full::new(Some(converter)), clock)
    }
}

impl Session<Light> {
    /// A session that serves only the requests for which [`Request::is_light`] holds.
    pub fn light(clock: Clock) -> Self {
        Self::with(Light, clock)
    }
}

impl<B: Backend> Session<B> {
    fn with(backend: B, clock: Clock) -> Self {
        Self {
            backend,
            clock,
            last_interim: clock(),
            under_way: VecDeque::new(),
            results: BTreeMap::new(),
            questions: Vec::new(),
            replies: Vec::new(),
        }
    }

    pub fn handle(&mut self, id: RunId, request: Request, mut attachments: Vec<Attachment>) {
        match request {
            Request::Start { scenario, files, which_runs } => {
                let request = RunRequest {
                    scenario: *scenario,
                    which_runs,
                    files,
                    attachments,
                    clock: self.clock,
                };
                self.follow(id, self.backend.start(request));
            }
            Request::Stop => {
                for (run, work) in &mut self.under_way {
                    if *run == id {
                        work.end_early();
                    }
                }
            }
            Request::Accept { order, outcome } => {
                let work = self.under_way.iter_mut().find(|(run, _)| *run == id);
                if let Some((_, errands)) = work.and_then(|(_, work)| work.errands()) {
                    errands.accept(&order, outcome);
                }
            }
            Request::About(about, query) => self.questions.push(Question { id, about, query }),
            Request::Forget => {
                self.under_way.retain(|(run, _)| *run != id);
                self.questions.retain(|question| question.id != id);
                self.results.remove(&id);
                self.replies.push((id, Reply::Forgotten));
            }
            other => {
                let reply = self.backend.reply_at_once(other, attachments.pop());
                self.replies.push((id, reply.unwrap_or_else(unanswerable)));
            }
        }
    }

    /// Works for a few milliseconds, and says whether there is more to do.
    pub fn step(&mut self) -> bool {
        // Questions come first: they are about the interim result that the page has.
        self.answer_questions();
        if let Some((id, work)) = self.under_way.pop_front() {
            self.follow(id, work.advance());
        }
        self.report_interims();
        !self.under_way.is_empty() || !self.questions.is_empty()
    }

    /// Gives the replies so far, and then the new errands and the progress of each run under way.
    pub fn take_replies(&mut self) -> Vec<(RunId, Reply)> {
        for (id, work) in &mut self.under_way {
            let Some((run, errands)) = work.errands() else { continue };
            let orders = errands.offer();
            if orders.len() > 1 {
                self.replies.push((*id, Reply::Errands { run, orders }));
            }
        }
        let progress =
            self.under_way.iter().map(|(id, work)| (*id, Reply::Progress(work.status())));
        self.replies.drain(..).chain(progress).collect()
    }

    fn follow(&mut self, id: RunId, next: Result<Next<B::Kept>, StudyError>) {
        match next {
            Ok(Next::Continue(work)) => self.under_way.push_back((id, work)),
            Ok(Next::Reply(reply)) => self.replies.push((id, reply)),
            Ok(Next::Keep(result)) => {
                self.replies.push((id, Reply::Report(B::report(&result))));
                self.results.insert(id, result);
            }
            Err(error) => self.replies.push((id, refusal(&error))),
        }
    }

    fn report_interims(&mut self) {
        if (self.clock)() - self.last_interim < INTERIM_SECONDS {
            return;
        }
        for (id, work) in &self.under_way {
            if let Some(result) = work.interim() {
                self.replies.push((*id, Reply::Interim(B::report(&result))));
                self.results.insert(*id, result);
            }
        }
        self.last_interim = (self.clock)();
    }

    fn answer_questions(&mut self) {
        for question in std::mem::take(&mut self.questions) {
            let is_under_way = self.under_way.iter().any(|(run, _)| *run == question.about);
            match self.results.get(&question.about) {
                Some(result) => {
                    let answer = B::answer(result, question.query);
                    self.replies.push((question.id, answer.unwrap_or_else(unanswerable)));
                }
                None if is_under_way => self.questions.push(question),
                None => self.replies.push((question.id, unanswerable())),
            }
        }
    }
}

fn unanswerable() -> Reply {
    Reply::Failed("That result is no longer held. Run it again.".into())
}

fn needs_converter(error: &StudyError) -> bool {
    matches!(error, StudyError::Read(ReadError { cause: Cause::NeedsConverter, .. }))
}

fn refusal(error: &StudyError) -> Reply {
    if needs_converter(error) {
        return Reply::NeedsConverter;
    }
    match error.remedy() {
        Some(remedy) => Reply::Mendable(error.to_string(), remedy),
        None if matches!(error, StudyError::Read(_)) => Reply::Unreadable(error.to_string()),
        None => Reply::Failed(error.to_string()),
    }
}
