//! What a worker does with the page's messages, apart from the browser.

mod reading;
mod work;

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use gridloom_formats::{Source, scenario_toml};
use gridloom_schema::message::{Query, Reply, Request, RunId};
pub use reading::Attachment;
use reading::{Reading, Shelf};
pub(crate) use work::{Next, Work};

use crate::{Clock, Outcome, StudyError, demonstrate, example, paper};

/// Often enough to look live, and seldom enough to cost little.
const INTERIM_SECONDS: f64 = 0.35;

pub struct Session {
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
        Self {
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
                let reading = Reading::new(
                    *scenario,
                    portion,
                    (files, attachments),
                    self.clock,
                    Rc::clone(&self.shelf),
                );
                return self.follow(id, Box::new(reading).advance());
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
            Request::Open(name) => open(&name, attachments.pop())
                .unwrap_or_else(|error| Reply::Failed(error.to_string())),
            Request::WriteScenario(scenario) => scenario_toml::write(&scenario)
                .map_or_else(Reply::Failed, |text| Reply::File(text.into())),
            Request::Example(name) => Reply::Scenario(example(name).into()),
            Request::Paper(name) => Reply::Scenario(paper(name).into()),
            Request::Demonstrate { operator, seed } => {
                Reply::Demonstration(demonstrate(operator, seed))
            }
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
            let answer = self.outcomes.get(&run).and_then(|outcome| answer(outcome, query));
            self.replies.push((
                id,
                answer.unwrap_or_else(|| {
                    Reply::Failed("That result is no longer held. Run it again.".into())
                }),
            ));
        }
    }
}

fn open(name: &str, attachment: Option<Attachment>) -> Result<Reply, StudyError> {
    let file = attachment.ok_or_else(|| StudyError::MissingFile(name.into()))?;
    Ok(Reply::Opened(gridloom_formats::open(Source::open(name, (file.open)())?)?))
}

fn answer(outcome: &Outcome, query: Query) -> Option<Reply> {
    // A front can shrink between the interim result that the page saw and the present one.
    let grid = |row: usize| {
        outcome.grid().map(|result| (result, row.min(result.report.rows().count() - 1)))
    };
    Some(match query {
        Query::View { row, viewport } => {
            grid(row).map(|(result, row)| Reply::View(result.view(row, viewport).into()))?
        }
        Query::JobAt { row, time, processor } => grid(row)
            .map(|(result, row)| Reply::Job(result.job_at(row, time, processor).map(Box::new)))?,
        Query::JobsCsv { row } => {
            let mut bytes = Vec::new();
            let written = match outcome {
                Outcome::Market(result) => result.write_csv(row, &mut bytes),
                _ => grid(row).map(|(result, row)| result.write_jobs_csv(row, &mut bytes))?,
            };
            written.expect("writing to memory cannot fail");
            Reply::File(bytes)
        }
        Query::Workflow { row, trouble, focus } => {
            let Outcome::Workflow(result) = outcome else { return None };
            Reply::Workflow(result.view(row, &trouble, focus).into())
        }
        Query::Market { row } => {
            let Outcome::Market(result) = outcome else { return None };
            Reply::Market(result.view(row))
        }
        Query::Profile { row } => {
            grid(row).map(|(result, row)| Reply::Profile(result.profile(row)))?
        }
        Query::Workload(format) => {
            let mut bytes = Vec::new();
            gridloom_formats::write_trace(outcome.grid()?.trace(), format, &mut bytes)
                .expect("writing to memory cannot fail");
            Reply::File(bytes)
        }
        Query::Table(table) => {
            let (Outcome::Study(result), mut bytes) = (outcome, Vec::new()) else { return None };
            result.write(table, &mut bytes).expect("writing to memory cannot fail");
            Reply::File(bytes)
        }
        Query::Run(run) => {
            let Outcome::Study(result) = outcome else { return None };
            result.plan.scenario_of(run).map_or_else(
                |error| Reply::Failed(error.to_string()),
                |scenario| Reply::Scenario(scenario.into()),
            )
        }
        Query::ReportJson => Reply::File(outcome.to_json().into()),
    })
}
