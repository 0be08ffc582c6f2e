//! Drives a session with the page's messages.

use std::io::Cursor;

use gridloom_formats::{Converted, Converter};
use gridloom_messages::{FileId, Opened, Query, Reply, Request, RunId, WhichRuns};
use gridloom_schema::Scenario;
use gridloom_schema::report::{AnyReport, Report};
use gridloom_schema::scenario::{Command, Example};
use gridloom_session::{Attachment, Session};
use gridloom_study::{CalibrationStudy, InTurn, Outcome, example, generated_trace, run_to_end};

fn start(session: &mut Session, run: u32, file: u32, content: impl AsRef<[u8]>) {
    let request = Request::Start {
        scenario: Scenario::for_trace("log").into(),
        files: vec![FileId(file)],
        which_runs: WhichRuns::All,
    };
    let bytes = content.as_ref().to_vec();
    let attachment = Attachment {
        size: bytes.len() as u64,
        open: Box::new(move || Box::new(Cursor::new(bytes.clone()))),
    };
    session.handle(RunId(run), request, vec![attachment]);
}

fn ask(session: &mut Session, id: u32, run: u32) {
    session.handle(RunId(id), Request::About(RunId(run), Query::JobsCsv { row: 0 }), Vec::new());
}

/// Lets the session finish, and gives the id and the kind of each reply.
fn settle(session: &mut Session) -> Vec<(u32, &'static str)> {
    while session.step() {}
    let kind = |reply: &Reply| match reply {
        Reply::Report(_) => "report",
        Reply::File(_) => "file",
        Reply::Unreadable(_) => "unreadable",
        Reply::Forgotten => "forgotten",
        _ => "other",
    };
    session.take_replies().iter().map(|(id, reply)| (id.0, kind(reply))).collect()
}

fn log() -> String {
    "; MaxProcs: 4\n1 0 -1 5 1 -1 -1 1 5 -1 1 -1 -1 -1 -1 -1 -1 -1\n".into()
}

#[test]
fn a_question_waits_for_its_run() {
    let mut session = Session::new(|| 0.0);
    start(&mut session, 1, 1, log());
    ask(&mut session, 2, 1);
    assert_eq!(settle(&mut session), [(1, "report"), (2, "file")]);
}

#[test]
fn a_forgotten_run_never_reports() {
    let mut session = Session::new(|| 0.0);
    start(&mut session, 1, 1, log());
    session.step();
    session.handle(RunId(1), Request::Forget, Vec::new());
    assert_eq!(settle(&mut session), [(1, "forgotten")]);
}

#[test]
fn a_bad_file_loses_neither_the_last_result_nor_its_trace() {
    let mut session = Session::new(|| 0.0);
    start(&mut session, 1, 1, log());
    settle(&mut session);
    start(&mut session, 2, 2, "");
    ask(&mut session, 3, 1);
    assert_eq!(settle(&mut session), [(2, "unreadable"), (3, "file")]);
    start(&mut session, 4, 1, "not read again");
    assert_eq!(settle(&mut session), [(4, "report")]);
}

/// Sends a request with one file, and gives the last reply to it.
fn reply_to(session: &mut Session, id: u32, request: Request, text: &'static str) -> Reply {
    let attachment =
        Attachment { open: Box::new(move || Box::new(text.as_bytes())), size: text.len() as u64 };
    session.handle(RunId(id), request, vec![attachment]);
    while session.step() {}
    session.take_replies().pop().unwrap().1
}

fn analysis(zone: Option<&str>) -> Request {
    let mut scenario = Scenario { command: Command::Analyse, ..Scenario::for_trace("log") };
    scenario.workload.zone = zone.map(String::from);
    Request::Start { scenario: scenario.into(), files: vec![FileId(1)], which_runs: WhichRuns::All }
}

fn report_in(reply: Reply) -> Report {
    match reply {
        Reply::Report(AnyReport::Grid(report)) => *report,
        other => panic!("no report: {other:?}"),
    }
}

/// Berlin's clocks went forward by an hour while this job ran.
const DUMP: &str = "JobID|Submit|Start|End|NCPUS|NodeList|State\n\
    1|2026-03-29T01:50:00|2026-03-29T01:55:00|2026-03-29T03:05:00|1|n1|COMPLETED\n";

#[test]
fn a_file_is_read_again_in_another_time_zone() {
    let mut session = Session::new(|| 0.0);
    for (id, zone, minutes) in [(1, None, 70.0), (2, Some("Europe/Berlin"), 10.0)] {
        let report = report_in(reply_to(&mut session, id, analysis(zone), DUMP));
        assert_eq!(report.workload.work, minutes * 60.0);
    }
}

#[test]
fn a_log_is_saved_as_html() {
    let mut session = Session::new(|| 0.0);
    reply_to(&mut session, 1, analysis(None), DUMP);
    let reply = reply_to(&mut session, 2, Request::About(RunId(1), Query::LogReport), "");
    let Reply::File(bytes) = reply else { panic!("no file: {reply:?}") };
    let html = String::from_utf8(bytes).unwrap();
    assert!(html.contains("<svg") && html.contains("n1"), "{html}");
}

#[test]
fn only_a_session_with_a_converter_reads_parquet() {
    let requests = || [Request::Open("log".into()), analysis(None)];
    let mut plain = Session::new(|| 0.0);
    for request in requests() {
        assert_eq!(reply_to(&mut plain, 1, request, "PAR1"), Reply::NeedsConverter);
    }

    let convert: Converter = |_, _| Ok(Converted { text: Box::new(DUMP.as_bytes()), doubt: None });
    let mut converting = Session::with_converter(convert, || 0.0);
    let [opened, run] = requests().map(|request| reply_to(&mut converting, 1, request, "PAR1"));
    assert_eq!(opened, Reply::Opened(Opened::Dump));
    assert_eq!(report_in(run).workload.counts.usable, 1);
}

#[test]
fn a_pool_calibrates_as_one_worker_does() {
    let mut scenario = example(Example::SmallBatch);
    scenario.command = Command::Calibrate;
    scenario.optimize.repeats = 2;
    scenario.optimize.genetic.population = 6;
    let ask = |which_runs| {
        let mut session = Session::new(|| 0.0);
        session.handle(
            RunId(1),
            Request::Start { scenario: scenario.clone().into(), files: Vec::new(), which_runs },
            Vec::new(),
        );
        while session.step() {}
        session.take_replies().remove(0).1
    };
    assert_eq!(ask(WhichRuns::All), Reply::Count(36));
    let parts = (0..36).map(|index| {
        if let Reply::Part(part) = ask(WhichRuns::One(index)) { part } else { panic!("no part") }
    });
    let pooled = ask(WhichRuns::Fold(parts.collect()));

    let trace = generated_trace(&scenario.workload.generator.unwrap(), scenario.seed);
    let whole =
        run_to_end(InTurn::new(CalibrationStudy::new(scenario, &[trace.into()]).unwrap())).unwrap();
    let freedoms = |rows: &[gridloom_schema::report::AnovaRow]| {
        rows.iter().map(|row| row.degrees_of_freedom).collect::<Vec<_>>()
    };
    assert_eq!(freedoms(&whole.analyses[0].anova_of_means), [5, 2, 10]);
    assert_eq!(freedoms(&whole.analyses[0].anova_of_runs), [5, 2, 10, 18]);
    assert_eq!(pooled, Reply::Report(whole.report()));
}

#[test]
fn the_made_up_log_is_a_file_that_runs_whole() {
    let mut session = Session::new(|| 0.0);
    let Reply::File(log) = reply_to(&mut session, 1, Request::MadeUpLog, "") else { panic!() };
    start(&mut session, 2, 1, &log);
    while session.step() {}
    let report = report_in(session.take_replies().pop().unwrap().1);
    assert_eq!(report.runs[0].counts.completed, 20_000);
}

/// Gives a scenario's JSON, and the number of errands that a second session did for it, if it is to help.
fn run_with_help(scenario: &Scenario, is_helped: bool) -> (Reply, usize) {
    let start = |which_runs| Request::Start {
        scenario: scenario.clone().into(),
        files: Vec::new(),
        which_runs,
    };
    let mut session = Session::new(|| 0.0);
    let mut helper = Session::new(|| 0.0);
    let mut helped = 0;
    session.handle(RunId(1), start(WhichRuns::All), Vec::new());
    while session.step() {
        for (_, reply) in session.take_replies() {
            let Reply::Errands { run, orders } = reply else { continue };
            for order in orders.into_iter().skip(1).filter(|_| is_helped) {
                let errand = start(WhichRuns::Errand { run, order: order.clone() });
                let Reply::Outcome(outcome) = reply_to(&mut helper, 1, errand, "") else {
                    panic!("an errand gives an outcome")
                };
                session.handle(RunId(1), Request::Accept { order, outcome }, Vec::new());
                helped += 1;
            }
        }
    }
    (reply_to(&mut session, 2, Request::About(RunId(1), Query::ReportJson), ""), helped)
}

#[test]
fn a_helper_changes_no_result() {
    for name in [Example::Front, Example::ReplicaCost] {
        let scenario = example(name);
        let (alone, _) = run_with_help(&scenario, false);
        let (with_help, errands) = run_with_help(&scenario, true);
        assert!(matches!(alone, Reply::File(_)) && errands > 0, "{name}");
        assert!(with_help == alone, "{name}");
    }
}
