//! Replays a made-up log, so that the browser has optimised that code before a real one comes.

use std::io::{BufWriter, Cursor};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use gridloom_formats::write_trace;
use gridloom_messages::{FileId, Reply, Request, RunId, TraceFormat, WhichRuns};
use gridloom_schema::scenario::{Generator, GridPreset, Lublin};
use gridloom_schema::{Broker, LocalPolicy, Scenario, Strategy};
use gridloom_study::generated_trace;

use crate::{Attachment, Session};

/// A browser optimises a function once it has run for a while, and this many jobs are enough for that.
const JOBS: u32 = 20_000;
/// A broker that plans does far more for each job.
const PLANNED_JOBS: u32 = 4_000;

/// The runs have a session of their own, so that nothing of them is kept. The reply is the last one's report.
pub fn warm_up() -> Option<Reply> {
    let log = packed_log();
    let mut session = Session::new(|| 0.0);
    // Each run has another file's id, so that it reads the log anew.
    for (id, scenario) in (0..).zip(scenarios()) {
        let request = Request::Start {
            scenario: scenario.into(),
            files: vec![FileId(id)],
            which_runs: WhichRuns::All,
        };
        session.handle(RunId(id), request, vec![attachment(Arc::clone(&log))]);
        while session.step() {}
    }
    session.take_replies().pop().map(|(_, reply)| reply)
}

/// Deep queues and brokers that plan each have code of their own, so they get a run too.
fn scenarios() -> [Scenario; 3] {
    let mut online = Scenario::for_trace("log.swf.gz");
    online.strategies = [LocalPolicy::Easy, LocalPolicy::Lsf].map(Strategy::bare).into();
    let mut offline = online.clone();
    offline.grid.offline = true;
    let mut planned = offline.clone();
    planned.grid.sites = GridPreset::Grid1.sites();
    planned.workload.window.first = Some(PLANNED_JOBS);
    planned.strategies = [LocalPolicy::Fcfs, LocalPolicy::Easy]
        .map(|local| Strategy::new(Broker::MinCt, None, local))
        .into();
    [offline, planned, online]
}

fn packed_log() -> Arc<[u8]> {
    let model = Lublin { jobs: JOBS, ..Lublin::default() };
    let trace = generated_trace(&Generator::Lublin(model), 0);
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    write_trace(&trace, TraceFormat::Swf, BufWriter::new(&mut encoder))
        .and_then(|()| encoder.finish())
        .expect("memory can be written to")
        .into()
}

fn attachment(log: Arc<[u8]>) -> Attachment {
    Attachment {
        size: log.len() as u64,
        open: Box::new(move || Box::new(Cursor::new(Arc::clone(&log)))),
    }
}
