//! A finished study, which answers questions about its schedules.

use std::sync::Arc;

use gridloom_schema::fault::Trouble;
use gridloom_schema::report::{PlacedReplica, Replay, SentMessage, WorkflowReport};
use gridloom_schema::view::{MessageBar, ReplicaBar, TaskMark, WorkflowView};
use gridloom_workflow::{Problem, Schedule, Survivors, draw_faults, replay};

/// At most this many replicas, messages or edges are drawn. More would be too slow to draw, and too small to see.
const MOST_DRAWN: usize = 20_000;

/// Methods that take a `row` panic if the report has no such run.
pub struct WorkflowResult {
    pub report: WorkflowReport,
    pub problem: Arc<Problem>,
    pub schedules: Vec<Schedule>,
}

impl WorkflowResult {
    /// The report with every replica and message, and what any trouble does to each run.
    pub fn in_full(&self, trouble: &Trouble) -> WorkflowReport {
        let mut report = self.report.clone();
        let graph = &self.problem.graph;
        let id = |task: usize| graph.tasks[task].id.clone();
        for (run, schedule) in report.runs.iter_mut().zip(&self.schedules) {
            if *trouble != Trouble::default() {
                let (replay, _) = self.replay(schedule, trouble);
                run.replay = Some(replay);
            }
            run.replicas.extend(schedule.replicas.iter().map(|replica| PlacedReplica {
                task: id(replica.task),
                node: replica.node as u32,
                start: replica.start,
                finish: replica.finish,
            }));
            run.messages.extend(schedule.messages().map(|copy| SentMessage {
                from_task: id(graph.edges[copy.edge].from),
                to_task: id(graph.edges[copy.edge].to),
                from_node: copy.from as u32,
                to_node: copy.to as u32,
                start: copy.start,
                finish: copy.finish,
            }));
        }
        report
    }

    fn replay(&self, schedule: &Schedule, trouble: &Trouble) -> (Replay, Survivors) {
        let mut faults = trouble.faults.clone();
        if let Some(trial) = trouble.trial {
            faults.extend(draw_faults(&self.problem, schedule, self.report.scenario.seed, trial));
        }
        let survivors = replay(schedule, &faults);
        let outcome = Replay {
            faults,
            survives: survivors.lost_tasks.is_empty(),
            dead_replicas: (0..)
                .zip(&survivors.replicas)
                .filter(|(_, succeeds)| !**succeeds)
                .map(|(index, _)| index)
                .collect(),
            lost_tasks: survivors
                .lost_tasks
                .iter()
                .map(|&task| self.problem.graph.tasks[task].id.clone())
                .collect(),
        };
        (outcome, survivors)
    }

    /// The view of a schedule that is too large to draw is empty.
    pub fn can_draw(&self, row: usize) -> bool {
        self.schedules[row].replicas.len().max(self.problem.graph.edges.len()) <= MOST_DRAWN
    }

    pub fn view(&self, row: usize, trouble: &Trouble, focus: Option<u32>) -> WorkflowView {
        let schedule = &self.schedules[row];
        let graph = &self.problem.graph;
        let (replay, survivors) = self.replay(schedule, trouble);
        let has_every_message = self.report.runs[row].message_count as usize <= MOST_DRAWN;
        let focus = focus.filter(|&task| (task as usize) < graph.tasks.len());
        let mut view = WorkflowView {
            tasks: Vec::new(),
            edges: Vec::new(),
            replicas: Vec::new(),
            messages: Vec::new(),
            has_every_message,
            focus,
            replay,
        };
        if !self.can_draw(row) {
            return view;
        }
        view.tasks.extend(graph.tasks.iter().zip(graph.depths()).map(|(task, depth)| TaskMark {
            id: task.id.clone(),
            depth,
            is_lost: false,
        }));
        for &task in &survivors.lost_tasks {
            view.tasks[task].is_lost = true;
        }
        view.edges.extend(graph.edges.iter().map(|edge| (edge.from as u32, edge.to as u32)));
        view.replicas.extend(schedule.replicas.iter().zip(survivors.replicas).map(
            |(replica, succeeds)| ReplicaBar {
                task: replica.task as u32,
                node: replica.node as u32,
                start: replica.start,
                finish: replica.finish,
                succeeds,
            },
        ));
        let messages = schedule
            .deliveries
            .iter()
            .zip(survivors.deliveries)
            .filter(|(copy, _)| copy.is_message());
        let bars = messages.map(|(copy, arrives)| MessageBar {
            tasks: view.edges[copy.edge],
            nodes: (copy.from as u32, copy.to as u32),
            start: copy.start,
            finish: copy.finish,
            arrives,
        });
        view.messages.extend(
            bars.filter(|bar| {
                has_every_message || [Some(bar.tasks.0), Some(bar.tasks.1)].contains(&focus)
            })
            .take(MOST_DRAWN),
        );
        view
    }
}
