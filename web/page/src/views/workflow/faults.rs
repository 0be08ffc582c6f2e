//! One schedule beside its graph, and what faults do to both.

use std::rc::Rc;

use gridloom_base::text::{counted, duration};
use gridloom_charts::workflow::{Target, graph, timeline};
use gridloom_present::workflow::{describe_fault, replay_summary};
use gridloom_schema::fault::{Fault, Part, Trouble};
use gridloom_schema::message::{Query, Reply};
use gridloom_schema::report::AnyReport;
use gridloom_schema::view::WorkflowView;
use yew::prelude::*;

use crate::canvas_chart::CanvasChart;
use crate::form::{Look, TextField, part, typing};
use crate::parts::{Card, switch};
use crate::run::{Shown, use_answer};

const FAULTS_NAMED: usize = 8;

#[derive(PartialEq, Properties)]
pub struct ScheduleProps {
    pub shown: Rc<Shown>,
    pub row: usize,
    /// What stands beside the graph.
    pub children: Html,
}

#[component]
pub fn Schedule(props: &ScheduleProps) -> Html {
    let (trouble, focus, clicks_kill) =
        (use_state_eq(Trouble::default), use_state_eq(|| None::<u32>), use_state_eq(|| false));
    let answer = use_answer(props.shown.question(Query::Workflow {
        row: props.row,
        trouble: (*trouble).clone(),
        focus: *focus,
    }));
    let view = use_memo(answer.map(|(reply, _)| reply), |reply| {
        if let Some(Reply::Workflow(view)) = reply.as_deref() {
            Some(Rc::new((**view).clone()))
        } else {
            None
        }
    });
    let (AnyReport::Workflow(report), Some(view)) = (&props.shown.report, &*view) else {
        return Html::default();
    };
    let (run, setter) = (&report.runs[props.row], trouble.setter());
    let set_trouble = Callback::from(move |trouble| setter.set(trouble));
    let toggle_focus =
        Callback::from(move |task: Option<u32>| focus.set(task.filter(|_| task != *focus)));
    let onclick = match *clicks_kill {
        true => part(&*trouble, &set_trouble, |trouble, (target, time)| {
            trouble.faults.push(fault_at(target, time))
        }),
        false => toggle_focus.reform(|(target, _)| match target {
            Target::Replica(replica) => Some(replica.task),
            Target::Message(message) => Some(message.tasks.1),
            Target::Node(_) => None,
        }),
    };
    let modes = switch(
        [(false, "Click to follow a task"), (true, "Click to kill")],
        *clicks_kill,
        &Callback::from(move |kills| clicks_kill.set(kills)),
    );
    let controls = controls(view, modes, &trouble, &set_trouble, report.nodes.len());
    if view.tasks.is_empty() {
        let subtitle = "It is too large to draw. The JSON lists every replica and message.";
        return html! { <><Card title="Schedule" {subtitle}>{ controls }</Card>{ props.children.clone() }</> };
    }
    let subtitle = format!(
        "{}{}",
        run.strategy,
        if view.has_every_message { "" } else { " · Messages show for the task that you follow." }
    );
    html! {
        <>
            <div class="pair">
                <CanvasChart<u32> title="Graph" subtitle="Click a task to follow it. A lost task is red." name="graph"
                    draw={with(view, |view, (width, _)| graph(view, width))} describe={with(view, describe_task)} onclick={toggle_focus.reform(|(task, _)| Some(task))} />
                { props.children.clone() }
            </div>
            <CanvasChart<Target> title="Schedule" {subtitle} name={format!("replicas.{}", run.strategy)} period={(0.0, run.makespan)}
                draw={with(view, |view, (width, time)| timeline(view, width, time))} describe={with(view, describe)} {onclick}>
                { controls }
            </CanvasChart<Target>>
        </>
    }
}

fn with<I: 'static, O: 'static>(
    view: &Rc<WorkflowView>,
    work: fn(&WorkflowView, I) -> O,
) -> Callback<I, O> {
    let view = Rc::clone(view);
    Callback::from(move |input| work(&view, input))
}

fn fault_at(target: Target, time: f64) -> Fault {
    let part = match target {
        Target::Node(node) => Part::Node(node),
        Target::Replica(replica) => Part::Node(replica.node),
        Target::Message(message) => Part::Link(message.nodes.0, message.nodes.1),
    };
    Fault { part, time: (time * 1000.0).floor() / 1000.0 }
}

fn controls(
    view: &WorkflowView,
    modes: Html,
    trouble: &Trouble,
    set: &Callback<Trouble>,
    nodes: usize,
) -> Html {
    let (replay, is_calm) = (&view.replay, *trouble == Trouble::default());
    let read = move |text: &str| {
        text.split(',')
            .filter(|item| !item.trim().is_empty())
            .map(|item| item.parse::<Fault>().and_then(|fault| fault.check(nodes).map(|()| fault)))
            .collect()
    };
    let typed = trouble.faults.iter().map(Fault::to_string).collect::<Vec<_>>().join(", ");
    let named = replay
        .faults
        .iter()
        .take(FAULTS_NAMED)
        .map(describe_fault)
        .chain((replay.faults.len() > FAULTS_NAMED).then(|| "…".into()));
    let trial = trouble.trial.map(|trial| format!("Trial {trial}"));
    html! {
        <div class="chart-controls">
            <div class="buttons">
                { modes }
                <button onclick={part(trouble, set, |trouble, _| trouble.trial = Some(trouble.trial.map_or(1, |last| last + 1)))}>{ "Random trial" }</button>
                <button disabled={is_calm} onclick={set.reform(|_| Trouble::default())}>{ "Repair all" }</button>
                <TextField look={Look::Bare} label="Faults" placeholder="Or type faults: node:3@120, link:1-2@5min" value={typed}
                    ontype={typing(read, part(trouble, set, |trouble, faults| trouble.faults = faults))} />
            </div>
            <div aria-live="polite">
                if is_calm {
                    <p class="hint">{ "Kill a node by clicking its lane, or a link by clicking a message. It is dead from that time on." }</p>
                } else {
                    <p class={classes!("verdict", (!replay.survives).then_some("bad"))}>{ replay_summary(replay) }</p>
                    <p class="hint">{ trial.into_iter().chain(named).collect::<Vec<_>>().join(" · ") }</p>
                }
            </div>
        </div>
    }
}

fn describe_task(view: &WorkflowView, task: u32) -> [String; 2] {
    let replicas = || view.replicas.iter().filter(|replica| replica.task == task);
    let dead = replicas().filter(|replica| !replica.succeeds).count();
    [
        format!("Task {}", view.tasks[task as usize].id),
        format!("{}, {dead} dead", counted(replicas().count() as u64, "replica")),
    ]
}

fn describe(view: &WorkflowView, target: Target) -> [String; 2] {
    let id = |task: u32| &view.tasks[task as usize].id;
    let stay = |start: f64, finish: f64, lasts: bool| {
        format!(
            "From {} to {}{}",
            duration(start),
            duration(finish),
            if lasts { "" } else { ", dead" }
        )
    };
    match target {
        Target::Node(node) => [format!("Node {node}"), "Idle".into()],
        Target::Replica(bar) => [
            format!("Task {} on node {}", id(bar.task), bar.node),
            stay(bar.start, bar.finish, bar.succeeds),
        ],
        Target::Message(bar) => [
            format!(
                "Task {} → {}, link {} → {}",
                id(bar.tasks.0),
                id(bar.tasks.1),
                bar.nodes.0,
                bar.nodes.1
            ),
            stay(bar.start, bar.finish, bar.arrives),
        ],
    }
}
