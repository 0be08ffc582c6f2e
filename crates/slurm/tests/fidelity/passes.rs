//! Puts the model in the recorded state before each of Slurm's passes, and sees whether it decides the same.

use std::collections::BTreeSet;
use std::fmt;

use gridloom_base::Time;
use gridloom_cluster::{Decisions, Pass};

use crate::controller_log::{ControllerLog, Event, Line};
use crate::recording::{FIRST_EIGHT, FRESH, PREEMPTING, Recording, UNSEEN};

#[derive(Clone, Copy, Default)]
struct Tally {
    same: u32,
    all: u32,
}

impl Tally {
    fn count(&mut self, is_same: bool) {
        self.same += u32::from(is_same);
        self.all += 1;
    }

    fn share(self) -> f64 {
        f64::from(self.same) / f64::from(self.all.max(1))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} ({:.1}%)", self.same, self.all, 100.0 * self.share())
    }
}

#[derive(Default)]
struct Agreement {
    main: Tally,
    backfill: Tally,
    /// Of the jobs that both started, those that got the same nodes.
    nodes: Tally,
    preemptions: Tally,
}

/// The lines of one pass follow each other closely, and are of one kind.
fn are_of_one_pass(a: &Line, b: &Line) -> bool {
    let is_close = b.time - a.time < Time::from_millis(700);
    match (&a.event, &b.event) {
        // Backfill rests for half a minute between its passes.
        (Event::Started { by_backfill: true, .. }, Event::Started { by_backfill: true, .. }) => {
            b.time - a.time < Time::from_secs(10)
        }
        (Event::Started { by_backfill: a, .. }, Event::Started { by_backfill: b, .. }) => {
            a == b && is_close
        }
        (a, b) => a == b && is_close,
    }
}

fn compare(recording: &Recording, agreement: &mut Agreement) {
    let site = recording.site();
    let log = ControllerLog::read(recording, &site);
    let (mut replay, ids) = log.reenactment(&site);
    for lines in log.lines.chunk_by(are_of_one_pass) {
        let (passes, tally): (&[Pass], _) = match lines[0].event {
            Event::Started { by_backfill: true, .. } => {
                (&[Pass::Backfill], &mut agreement.backfill)
            }
            // The log does not say whether the timer called the main loop, nor which loop preempted.
            Event::Started { .. } => (&[Pass::Main, Pass::FullMain], &mut agreement.main),
            Event::Preempted => (&[Pass::Main, Pass::Backfill], &mut agreement.preemptions),
            _ => continue,
        };
        replay.advance_to(lines[0].time - Time::TICK);
        let recorded: BTreeSet<&str> = lines.iter().map(|line| line.job.as_str()).collect();
        let jobs_of = |decisions: &Decisions| -> BTreeSet<&str> {
            let jobs = match lines[0].event {
                Event::Preempted => decisions.preempted.clone(),
                _ => decisions.started.iter().map(|(job, _)| *job).collect(),
            };
            jobs.iter().map(|job| ids[job.index()].as_str()).collect()
        };
        let tried: Vec<Decisions> = passes.iter().map(|&pass| replay.try_pass(pass)).collect();
        let same = tried.iter().find(|decisions| jobs_of(decisions) == recorded);
        tally.count(same.is_some());

        for line in lines {
            let started = same.into_iter().flat_map(|decisions| &decisions.started);
            for (_, allocation) in started.filter(|(job, _)| ids[job.index()] == line.job) {
                let Event::Started { nodes, .. } = &line.event else { continue };
                let is_same = allocation.nodes.iter().map(|share| &share.node).eq(nodes);
                agreement.nodes.count(is_same);
            }
        }
    }
}

fn agreement_on(scenarios: &[&str]) -> Agreement {
    let mut agreement = Agreement::default();
    for recording in scenarios.iter().flat_map(|scenario| Recording::pair(scenario)) {
        compare(&recording, &mut agreement);
    }
    let Agreement { main, backfill, nodes, preemptions } = &agreement;
    println!(
        "{scenarios:?}\nmain {main}, backfill {backfill}, nodes {nodes}, preemptions {preemptions}"
    );
    agreement
}

#[test]
fn passes_start_the_jobs_that_slurm_started() {
    let agreement = agreement_on(&FIRST_EIGHT);
    assert!(agreement.main.share() >= 0.99);
    assert!(agreement.backfill.share() >= 0.92);
    assert!(agreement.nodes.share() >= 0.95);
}

#[test]
fn passes_agree_on_fresh_recordings() {
    for agreement in [agreement_on(&FRESH), agreement_on(&UNSEEN)] {
        assert!(agreement.main.share() >= 0.99);
        assert!(agreement.backfill.share() >= 0.92);
        assert!(agreement.nodes.share() >= 0.95);
    }
}

#[test]
fn passes_preempt_the_jobs_that_slurm_preempted() {
    let agreement = agreement_on(&PREEMPTING);
    assert!(agreement.preemptions.share() >= 0.9);
    assert!(agreement.main.share() >= 0.9);
    assert!(agreement.backfill.share() >= 0.9);
}

#[test]
fn backfill_plans_the_starts_and_nodes_that_slurm_logged() {
    let tallies = ["plans", "plans-shallow"].map(|name| plans_in(&Recording::new(name)));
    assert!(tallies.iter().all(|tally| tally.share() >= 0.98));
}

fn plans_in(recording: &Recording) -> Tally {
    let site = recording.site();
    let log = ControllerLog::read(recording, &site);
    let (mut replay, ids) = log.reenactment(&site);
    let mut plans = Vec::new();
    let mut tally = Tally::default();
    for line in &log.lines {
        if line.event == Event::BackfillBegan {
            replay.advance_to(line.time);
            plans = replay.try_plans();
        }
        // Slurm also logs a start that lies beyond its window, and then drops it.
        if let Event::Planned { start, nodes } = &line.event
            && *start <= line.time + site.cluster.scheduler.bf_window
        {
            let own = plans.iter().find(|plan| ids[plan.job.index()] == line.job);
            // A second can tick over during a pass.
            let is_near = |own: Time| (own - *start).millis().abs() <= 1_000;
            let is_same = own.is_some_and(|plan| is_near(plan.start) && plan.nodes == *nodes);
            tally.count(is_same);
        }
    }
    println!("{}: {tally}", recording.name);
    tally
}
