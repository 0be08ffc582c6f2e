//! Replays a made-up log, so that the browser has optimised that code before a real one comes.

use std::io::{BufWriter, Cursor};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use gridloom_formats::write_trace;
use gridloom_messages::{FileId, Reply, Request, RunId, TraceFormat, WhichRuns};
use gridloom_schema::scenario::{Generator, Lublin};
use gridloom_schema::{LocalPolicy, Scenario, Strategy};
use gridloom_study::generated_trace;

use crate::{Attachment, Session};

/// A browser optimises a function once it has run for a while, and this many jobs are enough for that.
const JOBS: u32 = 20_000;

/// The runs have a session of their own, so that nothing of them is kept. The reply is the last one's report.
pub fn warm_up() -> Option<Reply> {
    let log = packed_log();
    let mut session = Session::new(|| 0.0);
    // Offline, the queue is deep, which other code serves. Each run reads the log anew.
    for (id, is_offline) in [(0, false), (1, true), (2, false)] {
        let mut scenario = Scenario::for_trace("log.swf.gz");
        scenario.strategies = [LocalPolicy::Easy, LocalPolicy::Lsf].map(Strategy::bare).into();
        scenario.grid.offline = is_offline;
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
