//! The jobs table, against rows worked out by hand.

use gridloom_batch::{Setup, simulate};
use gridloom_formats::jobs_csv::{self, ExtraColumns, Row};
use gridloom_schema::{Overrun, Strategy};

#[test]
fn rows_follow_batsim_and_keep_text_as_text() {
    let jobs =
        gridloom_testkit::batch::jobs(&[(0, 3, 9, 4), (1, 2, 2, 5), (1, 9, 1, 1), (7, 1, 0, 1)]);
    let setup = Setup { overrun: Overrun::Kill, ..Setup::new(&[1, 4], Strategy::EASY) };
    let schedule = simulate(jobs.clone(), &setup);
    let processors = schedule.placements();
    let attempts = schedule.last_attempts();
    let rows = ["1", "=1+1", "a,b", "4"].into_iter().enumerate().map(|(index, id)| Row {
        logged_status: None,
        id: gridloom_jobs::Id::Text(id),
        workload: "w",
        user: ["ann", "@bob", "", "ann"][index],
        node_list: "",
        queue_position: None,
        journey: None,
        job: &jobs[index],
        attempt: attempts[index].map(|at| {
            let attempt = &schedule.attempts[at as usize];
            (attempt, processors.of(at as usize), schedule.wait(attempt))
        }),
        on_cluster: None,
    });
    let mut out = Vec::new();
    jobs_csv::write(&mut out, ExtraColumns::default(), rows).unwrap();
    assert_eq!(
        String::from_utf8(out).unwrap().lines().skip(1).collect::<Vec<_>>(),
        [
            "1,w,0,3,4,0,COMPLETED_WALLTIME_REACHED,0,4,4,0,4,1,1-3,1,ann",
            "'=1+1,w,1,2,5,1,COMPLETED_SUCCESSFULLY,4,2,6,3,5,2.5,1-2,1,'@bob",
            "\"a,b\",w,1,9,1,0,REJECTED,,,,,,,,,",
            "4,w,7,1,1,1,COMPLETED_SUCCESSFULLY,7,0,7,0,0,,1,1,ann",
        ]
    );
}
