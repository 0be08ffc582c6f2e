//! What a worker does with the page's messages, apart from the browser.

mod answers;
mod reading;
mod work;

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use gridloom_schema::Scenario;
use gridloom_schema::message::{FileId, Portion, Query, Reply, Request, RunId};
pub use reading::Attachment;
use reading::{Reading, Shelf};
pub(crate) use work::{Next, Work};

use crate::{Clock, GridStudy, InTurn, Outcome, StudyError, generated_trace};

/// Often enough to look live, and seldom enough to cost little.
const INTERIM_SECONDS: f64 = 0.35;

type Files = (Vec<FileId>, Vec<Attachment>);

/// All that a session reaches beyond its own bookkeeping. A program links only what its skills name.
struct Skills {
    start: fn(&Session, Scenario, Portion, Files) -> Result<Next, StudyError>,
    answer: fn(&Outcome, Query) -> Option<Reply>,
    errand: fn(Request, Option<Attachment>) -> Option<Reply>,
}

const ALL_SKILLS: Skills = Skills {
    start: |session, scenario, portion, files| {
        Box::new(Reading::new(scenario, portion, files, session.clock, Rc::clone(&session.shelf)))
            .advance()
    },
    answer: answers::about_anything,
    errand: answers::errand,
};

const LIGHT_SKILLS: Skills = Skills {
    start: |_, scenario, _, _| {
        StudyError::check(&scenario)?;
        let traces = Vec::from_iter(
            scenario
                .workload
                .generator
                .map(|generator| generated_trace(&generator, scenario.seed).into()),
        );
        Ok(Next::Continue(Box::new(InTurn::new(GridStudy::new(scenario, &traces)?))))
    },
    answer: answers::about_the_chart,
    errand: |_, _| None,
};

fn unanswerable() -> Reply {
    Reply::Failed("That result is no longer held. Run it again.".into())
}

pub struct Session {
    skills: Skills,
    clock: Clock,
    shelf: Shelf,
    last_interim: f64,
    /// They take turns.
    under_way: VecDeque<(RunId, Box<dyn Work>)>,
    outcomes: BTreeMap<RunId, Outcome>,
    /// Each question's own id, and the run that it waits for.
    questions: Vec<(RunId, RunId, Query)>,
    replies: Vec<(RunId, Reply)>,
}

impl Session {
    pub fn new(clock: Clock) -> Self {
        Self::with(ALL_SKILLS, clock)
    }

    /// For the requests that are `Request::is_light`.
    pub fn light(clock: Clock) -> Self {
        Self::with(LIGHT_SKILLS, clock)
    }

    fn with(skills: Skills, clock: Clock) -> Self {
        Self {
            skills,
            clock,
            shelf: Shelf::default(),
            last_interim: clock(),
            under_way: VecDeque::new(),
            outcomes: BTreeMap::new(),
            questions: Vec::new(),
            replies: Vec::new(),
        }
    }

    pub fn handle(&mut self, id: RunId, request: Request, mut attachments: Vec<Attachment>) {
        let reply = match request {
            Request::Start { scenario, files, portion } => {
                return self.follow(
                    id,
                    (self.skills.start)(self, *scenario, portion, (files, attachments)),
                );
            }
            Request::Stop => {
                return self
                    .under_way
                    .iter_mut()
                    .filter(|(run, _)| *run == id)
                    .for_each(|(_, work)| work.end_early());
            }
            Request::About(run, query) => return self.questions.push((id, run, query)),
            Request::Forget => {
                self.under_way.retain(|(other, _)| *other != id);
                self.questions.retain(|(other, ..)| *other != id);
                self.outcomes.remove(&id);
                Reply::Forgotten
            }
            errand => (self.skills.errand)(errand, attachments.pop()).unwrap_or_else(unanswerable),
        };
        self.replies.push((id, reply));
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

    /// The replies so far, and the progress of each run under way.
    pub fn take_replies(&mut self) -> Vec<(RunId, Reply)> {
        let progress =
            self.under_way.iter().map(|(id, work)| (*id, Reply::Progress(work.status())));
        self.replies.drain(..).chain(progress).collect()
    }

    fn follow(&mut self, id: RunId, next: Result<Next, StudyError>) {
        let reply = match next {
            Ok(Next::Continue(work)) => return self.under_way.push_back((id, work)),
            Ok(Next::Reply(reply)) => reply,
            Ok(Next::Keep(outcome)) => {
                Reply::Report(self.outcomes.entry(id).insert_entry(outcome).get().report())
            }
            Err(error) => match error.remedy() {
                Some(remedy) => Reply::Mendable(error.to_string(), remedy),
                None => Reply::Failed(error.to_string()),
            },
        };
        self.replies.push((id, reply));
    }

    fn report_interims(&mut self) {
        if (self.clock)() - self.last_interim < INTERIM_SECONDS {
            return;
        }
        for (id, outcome) in
            self.under_way.iter().filter_map(|(id, work)| Some((*id, work.interim()?)))
        {
            self.replies.push((id, Reply::Interim(outcome.report())));
            self.outcomes.insert(id, outcome);
        }
        self.last_interim = (self.clock)();
    }

    fn answer_questions(&mut self) {
        let must_wait = |run: RunId| {
            !self.outcomes.contains_key(&run) && self.under_way.iter().any(|(id, _)| *id == run)
        };
        for (id, run, query) in self.questions.extract_if(.., |(_, run, _)| !must_wait(*run)) {
            let answer =
                self.outcomes.get(&run).and_then(|outcome| (self.skills.answer)(outcome, query));
            self.replies.push((id, answer.unwrap_or_else(unanswerable)));
        }
    }
}
