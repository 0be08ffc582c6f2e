//! What the page asks a session about a Slurm cluster.

use gridloom_messages::{FileId, Opened, Query, Reply, Request, RunId, WhichRuns};
use gridloom_schema::Scenario;
use gridloom_schema::report::{AnyReport, Report};
use gridloom_schema::scenario::{Command, Example, InputKind};
use gridloom_schema::view::{Moment, Tokens};
use gridloom_session::{Attachment, Session};
use gridloom_study::example;

const RUN: RunId = RunId(1);
const CONF: &str = "SelectType=select/cons_tres
NodeName=n1 CPUs=4 RealMemory=8000
PartitionName=batch Nodes=ALL Default=YES MaxTime=60
";
/// Job 2 waits for job 1, and job 3 asks for more time than the partition allows.
const DUMP: &str =
    "JobID|User|Partition|Submit|Start|End|Timelimit|State|ReqCPUS|AllocCPUS|NodeList
1|ann|batch|2026-01-05T00:00:00|2026-01-05T00:00:00|2026-01-05T00:10:00|00:10:00|COMPLETED|3|3|n1
2|bob|batch|2026-01-05T00:01:00|2026-01-05T00:10:00|2026-01-05T00:20:00|00:10:00|COMPLETED|4|4|n1
3|cy|batch|2026-01-05T00:02:00|Unknown|Unknown|02:00:00|PENDING|1|0|None assigned
";

fn reply_to(session: &mut Session, id: RunId, request: Request, files: &[&'static str]) -> Reply {
    let attach = |&text: &&'static str| Attachment {
        open: Box::new(move || Box::new(text.as_bytes())),
        size: text.len() as u64,
    };
    session.handle(id, request, files.iter().map(attach).collect());
    while session.step() {}
    session.take_replies().pop().unwrap().1
}

fn run(scenario: Scenario, files: &[&'static str]) -> (Session, Report) {
    let mut session = Session::new(|| 0.0);
    let ids = (0..files.len() as u32).map(FileId).collect();
    let request =
        Request::Start { scenario: scenario.into(), files: ids, which_runs: WhichRuns::All };
    match reply_to(&mut session, RUN, request, files) {
        Reply::Report(AnyReport::Grid(report)) => (session, *report),
        other => panic!("no report: {other:?}"),
    }
}

fn three_jobs() -> Session {
    let mut scenario = Scenario { command: Command::Cluster, ..Scenario::default() };
    scenario.cluster.files = vec!["sacct.txt".into(), "slurm.conf".into()];
    run(scenario, &[DUMP, CONF]).0
}

fn ask(session: &mut Session, query: Query) -> Reply {
    reply_to(session, RunId(2), Request::About(RUN, query), &[])
}

fn moment(session: &mut Session, step: usize) -> Moment {
    match ask(session, Query::Moment { row: 0, step }) {
        Reply::Moment(moment) => moment,
        other => panic!("no moment: {other:?}"),
    }
}

fn ids(tokens: &Tokens) -> String {
    tokens.first.iter().map(|token| token.id.as_str()).collect()
}

#[test]
fn a_clusters_files_are_told_from_their_content() {
    let mut session = Session::new(|| 0.0);
    let mut open = |text| reply_to(&mut session, RUN, Request::Open("file".into()), &[text]);
    assert_eq!(open(DUMP), Reply::Opened(Opened::Dump));
    assert_eq!(open(CONF), Reply::Opened(Opened::Input(InputKind::Cluster)));
    assert_eq!(
        open("submit,runtime,procs\n0,1,1\n"),
        Reply::Opened(Opened::Input(InputKind::Trace))
    );
    let described = reply_to(&mut session, RUN, Request::Describe("file".into()), &[DUMP]);
    assert_eq!(described, Reply::Description("sacct dump".into()));
}

#[test]
fn playback_shows_each_step_in_either_direction() {
    let mut session = three_jobs();
    // Each has the running jobs, the pending ones and the free CPUs.
    let steps = [
        ("", "1", 4),
        ("1", "", 1),
        ("1", "2", 1),
        ("1", "23", 1),
        ("", "23", 4),
        ("2", "3", 0),
        ("", "3", 4),
    ];
    for step in (0..steps.len()).chain((0..steps.len()).rev()) {
        let site = &moment(&mut session, step).sites[0];
        assert_eq!((&*ids(&site.running), &*ids(&site.queue), site.free), steps[step], "{step}");
    }
    let last = moment(&mut session, usize::MAX);
    assert_eq!((last.step, last.steps), (6, 7));
    assert_eq!(last.sites[0].queue.first[0].reason.as_deref(), Some("PartitionTimeLimit"));
}

#[test]
fn a_search_finds_a_job_or_says_why_it_never_ran() {
    let mut session = three_jobs();
    let mut search = |id: &str| match ask(&mut session, Query::JobNamed { row: 0, id: id.into() }) {
        Reply::Found(found) => found,
        other => panic!("no answer: {other:?}"),
    };
    assert_eq!(search("2").unwrap().recorded_wait, Some(540.0));
    assert!(search("3").unwrap_err().contains("can never run (PartitionTimeLimit)"));
}

#[test]
fn the_reasons_of_each_wait_add_up_to_it() {
    let mut scenario = example(Example::Cluster);
    scenario.cluster.repeats = Some(3);
    let (mut session, report) = run(scenario, &[]);
    let mut reasons = std::collections::BTreeSet::new();
    for job in (0..report.workload.counts.usable as usize).step_by(9) {
        let Reply::Job(Some(job)) = ask(&mut session, Query::JobNumbered { row: 0, job }) else {
            panic!("job {job} did not run");
        };
        let Reply::Explanation(why) =
            ask(&mut session, Query::Why { row: 0, attempt: job.attempt })
        else {
            panic!("job {} has no explanation", job.id);
        };
        let explained: f64 = why.reasons.iter().map(|span| span.to - span.from).sum();
        assert!((explained - job.wait).abs() < 0.001, "job {}: {why:?}", job.id);
        assert_eq!(moment(&mut session, why.step).time, job.start);
        reasons.extend(why.reasons.into_iter().map(|span| span.reason));
    }
    assert!(reasons.contains("Priority") && reasons.contains("Dependency"), "{reasons:?}");
}

#[test]
fn a_cluster_is_saved_as_html() {
    let Reply::File(bytes) = ask(&mut three_jobs(), Query::LogReport) else { panic!("no file") };
    assert!(String::from_utf8(bytes).unwrap().contains("How far to trust it"));
}
