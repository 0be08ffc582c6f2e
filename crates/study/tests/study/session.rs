use std::io::Cursor;

use gridloom_schema::Scenario;
use gridloom_schema::message::{FileId, Portion, Query, Reply, Request, RunId};
use gridloom_study::{Attachment, Session};

use crate::swf;

fn start(session: &mut Session, run: u32, file: u32, text: &str) {
    let request = Request::Start {
        scenario: Scenario::for_trace("log").into(),
        files: vec![FileId(file)],
        portion: Portion::All,
    };
    let bytes = text.to_owned();
    let attachment = Attachment {
        open: Box::new(move || Box::new(Cursor::new(bytes.clone()))),
        size: text.len() as u64,
    };
    session.handle(RunId(run), request, vec![attachment]);
}

fn ask(session: &mut Session, id: u32, run: u32) {
    session.handle(RunId(id), Request::About(RunId(run), Query::JobsCsv { row: 0 }), Vec::new());
}

fn settle(session: &mut Session) -> Vec<(u32, &'static str)> {
    while session.step() {}
    let kind = |reply: &Reply| match reply {
        Reply::Report(_) => "report",
        Reply::File(_) => "file",
        Reply::Failed(_) => "failed",
        Reply::Forgotten => "forgotten",
        _ => "other",
    };
    session.take_replies().iter().map(|(id, reply)| (id.0, kind(reply))).collect()
}

fn log() -> String {
    swf("; MaxProcs: 4", &[(0, 1, 5, 5)])
}

#[test]
fn a_question_waits_for_its_run() {
    let mut session = Session::new(|| 0.0);
    start(&mut session, 1, 1, &log());
    ask(&mut session, 2, 1);
    assert_eq!(settle(&mut session), [(1, "report"), (2, "file")]);
}

#[test]
fn a_forgotten_run_never_reports() {
    let mut session = Session::new(|| 0.0);
    start(&mut session, 1, 1, &log());
    session.step();
    session.handle(RunId(1), Request::Forget, Vec::new());
    assert_eq!(settle(&mut session), [(1, "forgotten")]);
}

#[test]
fn a_bad_file_loses_neither_the_last_result_nor_its_trace() {
    let mut session = Session::new(|| 0.0);
    start(&mut session, 1, 1, &log());
    settle(&mut session);
    start(&mut session, 2, 2, "");
    ask(&mut session, 3, 1);
    assert_eq!(settle(&mut session), [(2, "failed"), (3, "file")]);
    start(&mut session, 4, 1, "not read again");
    assert_eq!(settle(&mut session), [(4, "report")]);
}
