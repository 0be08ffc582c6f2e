//! A schedule that no engine of Gridloom's made is measured, drawn and explained like any other.
//!
//! One site has 4 processors and 2 GPUs. Job a runs over 0-10 s on processors 2 and 3, with both GPUs.
//! Job b waits for a GPU, and runs over 10-40 s on processor 1, with one.

use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_jobs::{Job, Record, Workload};
use gridloom_schedule::gantt::{Gantt, Grant, Index, Levels, NodeUse};
use gridloom_schedule::metrics::Scope;
use gridloom_schedule::story::{
    Engine, Event, Happening, Narrator, Observer, QueuedJob, Reason, Recording, Routing, Story,
};
use gridloom_schedule::{Attempt, Ending, OtherResource, Placements, Resource, Schedule};
use gridloom_schema::Metric;
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{Band, Closure, Content, NodeRows, Viewport};

const GPUS: Resource = Resource::Other(0);

fn workload() -> Workload {
    let job = |width, seconds| {
        let run = Time::from_secs(seconds);
        Job { submit: Time::ZERO, run, estimate: run, width }
    };
    [Record::new("a", job(2, 10)), Record::new("b", job(1, 30))].into_iter().collect()
}

fn schedule(workload: &Workload) -> Schedule {
    let mut schedule = Schedule::new(Arc::clone(&workload.jobs), &[4]);
    let gpus = OtherResource { name: "GPUs".into(), capacities: vec![2], demands: vec![2, 1] };
    schedule.other_resources.push(gpus);
    let mut placements = Placements::default();
    for (job, start, finish, processors) in [(0, 0, 10, (2, 4)), (1, 10, 40, (1, 2))] {
        schedule.attempts.push(Attempt {
            job: JobId::new(job),
            site: SiteId::new(0),
            start: Time::from_secs(start),
            finish: Time::from_secs(finish),
            round: 0,
            ending: Ending::Completed,
        });
        placements.push(&[processors]);
    }
    schedule.chosen_placements = Some(placements.into());
    schedule
}

#[test]
fn use_is_counted_by_resource() {
    let schedule = schedule(&workload());
    let utilization = |resource| {
        Scope::new(&schedule, 0..2).counting(resource).measure().grid[&Metric::Utilization]
    };
    assert_eq!(utilization(Resource::Processors), Some((20.0 + 30.0) / 160.0));
    assert_eq!(utilization(GPUS), Some((20.0 + 30.0) / 80.0));
    assert_eq!(Levels::new(&schedule, Resource::Processors).over(0.0..10.0).utilization, 0.5);
    assert_eq!(Levels::new(&schedule, GPUS).over(0.0..10.0).utilization, 1.0);
}

#[test]
fn the_chart_shows_the_processors_that_the_engine_chose() {
    let workload = workload();
    let schedule = schedule(&workload);
    let index = Index::new(&workload, &schedule);
    let gantt = Gantt { workload: &workload, schedule: &schedule, index: &index };
    assert_eq!(
        [0, 1, 2, 3].map(|processor| gantt.attempt_at(5.0, processor)),
        [None, None, Some(0), Some(0)]
    );
    assert_eq!(gantt.details(1).processors, [(1, 2)]);
}

#[test]
fn the_chart_shows_the_nodes_and_partitions_that_the_engine_chose() {
    let workload = workload();
    let schedule = schedule(&workload);
    let node = |name: &str, processors| NodeRows { name: name.into(), site: 0, processors };
    let reserved = |processors, from| Closure { processors, from, to: from + 5.0, is_down: false };
    let node_use = NodeUse {
        nodes: vec![node("n1", (0, 2)), node("n2", (2, 3)), node("n3", (3, 4))],
        partitions: vec!["idle".into(), "short".into(), "long".into()],
        grants: vec![
            Grant { partition: 1, gpus: 2, is_backfilled: false },
            Grant { partition: 2, gpus: 1, is_backfilled: true },
        ],
        closures: vec![reserved((3, 4), 20.0), reserved((0, 2), 90.0), reserved((2, 3), 20.0)],
    };
    let index = Index::on_nodes(&workload, &schedule, node_use);
    let gantt = Gantt { workload: &workload, schedule: &schedule, index: &index };
    let bands = vec![Band { site: 0, low: 0.0, high: 4.0, rows: 4 }];
    let view = gantt.view(Viewport { from: 0.0, to: 40.0, columns: 4, bands, max_bars: 10 });

    assert_eq!(view.nodes.len(), 3);
    assert_eq!(view.names.partition, ["short", "long"]);
    assert_eq!(view.closures, [reserved((2, 4), 20.0)]);
    let Content::Bars(bars) = view.content else { panic!("two jobs are drawn as bars") };
    let drawn: Vec<_> =
        bars.iter().map(|bar| (bar.owners.partition, bar.gpus, bar.is_backfilled)).collect();
    assert_eq!(drawn, [(0, 2, false), (1, 1, true)]);

    let facts = |attempt| {
        let facts = gantt.details(attempt).logged.into_iter();
        facts.map(|(label, value)| format!("{label}: {value}")).collect::<Vec<_>>()
    };
    assert_eq!(facts(0), ["Nodes: n2, n3", "Partition: short", "GPUs: 2"]);
    assert_eq!(facts(1), ["Nodes: n1", "Started by: backfill", "Partition: long", "GPUs: 1"]);
}

struct ByArrival;

impl Engine for ByArrival {
    fn sort_queue(&self, _: SiteId, _: &mut Vec<QueuedJob>, _: &[Event], _: Time) {}
}

#[test]
fn a_wait_is_explained_from_the_recorded_events() {
    let workload = workload();
    let schedule = schedule(&workload);
    let queued = |seconds| Happening::Queued {
        estimate: Time::from_secs(seconds),
        limit: Time::from_secs(seconds),
    };
    let mut recording = Recording::default();
    for (seconds, job, what) in [
        (0, 0, queued(10)),
        (0, 1, queued(30)),
        (0, 0, Happening::Started(Reason::FirstInLine)),
        (10, 0, Happening::Ended(Ending::Completed)),
        (10, 1, Happening::Started(Reason::Fits)),
        (40, 1, Happening::Ended(Ending::Completed)),
    ] {
        let time = Time::from_secs(seconds);
        recording.event(Event { time, job: JobId::new(job), site: Some(SiteId::new(0)), what });
    }
    let story = Story::new(&schedule, recording, Routing::Direct, Box::new(ByArrival));
    let sites = [Site::unnamed(4)];
    let narrator = Narrator {
        calendar: None,
        story: &story,
        workload: &workload,
        schedule: &schedule,
        sites: &sites,
        origin: Time::ZERO,
    };
    assert_eq!(
        narrator.explain(1).unwrap().sentences,
        [
            "At 0 s, job b asks for 1 processor for 30 s, and it joins the queue of Site 0.",
            "Ahead of it stood job a, and 4 of 4 processors were free.",
            "What let it start was the end of job a, which freed 2 processors.",
            "At 10 s, job b starts at Site 0: it needs 1 of the 4 free.",
        ]
    );
    let site = &narrator.moment(2).unwrap().sites[0];
    assert_eq!((site.free, site.running.count, site.queue.count), (2, 1, 1));
}
