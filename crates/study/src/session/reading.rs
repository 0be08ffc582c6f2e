//! Gets a scenario its jobs, reading a file only if it is not the one read last.

use std::cell::RefCell;
use std::io::Read;
use std::rc::Rc;
use std::sync::Arc;

use gridloom_formats::{Trace, TraceReader};
use gridloom_schema::Scenario;
use gridloom_schema::message::{FileId, Portion, Progress};

use super::work::{self, Next, Work};
use crate::{Clock, StudyError, generated_trace};

/// A file that came with a request.
pub struct Attachment {
    pub bytes: Box<dyn Read>,
    pub size: u64,
}

pub(super) type LastTrace = Rc<RefCell<Option<(FileId, Arc<Trace>)>>>;

pub(super) struct Order {
    pub scenario: Scenario,
    pub portion: Portion,
    pub clock: Clock,
    pub last_trace: LastTrace,
}

impl Order {
    pub fn begin(self, file: Option<(FileId, Attachment)>) -> Result<Next, StudyError> {
        StudyError::check(&self.scenario)?;
        if let Some(generator) = &self.scenario.workload.generator {
            let trace = generated_trace(generator, self.scenario.seed);
            return self.run_on(trace.into());
        }
        let name = &self.scenario.workload.traces[0];
        let (file, Attachment { bytes, size }) =
            file.ok_or_else(|| StudyError::MissingTrace(name.clone()))?;
        let known = self.last_trace.borrow().clone().filter(|(last, _)| *last == file);
        match known {
            Some((_, trace)) => self.run_on(trace),
            None => Ok(Next::Continue(Box::new(Reading {
                reader: TraceReader::new(name, bytes)?,
                order: self,
                file,
                size,
            }))),
        }
    }

    fn run_on(self, trace: Arc<Trace>) -> Result<Next, StudyError> {
        work::begin(self.scenario, trace, self.portion, self.clock)
    }
}

struct Reading {
    order: Order,
    reader: TraceReader,
    file: FileId,
    size: u64,
}

impl Work for Reading {
    fn advance(mut self: Box<Self>) -> Result<Next, StudyError> {
        if !self.reader.step()? {
            return Ok(Next::Continue(self));
        }
        let trace = Arc::new(self.reader.finish()?);
        self.order.last_trace.replace(Some((self.file, Arc::clone(&trace))));
        self.order.run_on(trace)
    }

    fn status(&self) -> Progress {
        let done = self.reader.bytes_taken() as f64 / self.size.max(1) as f64;
        Progress { stage: format!("Reading {}", self.reader.name()), done }
    }
}
