//! One schedule beside its graph, and what faults do to both.

use std::rc::Rc;

use gridloom_base::text::{counted, duration};
use gridloom_charts::workflow::{Target, graph, timeline};
use gridloom_messages::{Query, Reply};
use gridloom_present::workflow::{describe_fault, replay_summary};
use gridloom_schema::fault::{Fault, Part, Trouble};
use gridloom_schema::report::AnyReport;
use gridloom_schema::view::WorkflowView;
use yew::prelude::*;

use crate::parts::canvas_chart::CanvasChart;
use crate::parts::card::{Card, switch};
use crate::parts::form::{Editor, Look, TextField, part, typing, use_editor};
use crate::parts::gantt::TooltipText;
use crate::parts::run::{Shown, use_answer};
use crate::state::{Action, Kills};

/// The line under the verdict names at most this many faults.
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
    let editor = use_editor();
    let trouble = trouble_of(&editor, &props.shown, props.row);
    // The focus is the task that the user follows through both charts.
    let focus = use_state_eq(|| None::<u32>);
    let clicks_kill = use_state_eq(|| false);
    let answer = use_answer(props.shown.question(Query::Workflow {
        row: props.row,
        trouble: trouble.clone(),
        focus: *focus,
    }));
    let view = use_memo(answer.map(|answer| answer.reply), |reply| match reply.as_deref() {
        Some(Reply::Workflow(view)) => Some(Rc::new(WorkflowView::clone(view))),
        _ => None,
    });
    let (AnyReport::Workflow(report), Some(view)) = (&props.shown.report, &*view) else {
        return Html::default();
    };
    let run = &report.runs[props.row];
    let strategy = run.strategy;
    let set_trouble = editor.dispatch.reform(move |trouble| {
        let has_faults = trouble != Trouble::default();
        Action::SetKills(has_faults.then_some(Kills { strategy, trouble }))
    });
    let toggle_focus = Callback::from(move |task: Option<u32>| {
        focus.set(if task == *focus { None } else { task })
    });
    let onclick = if *clicks_kill {
        part(&trouble, &set_trouble, |trouble, (target, time)| {
            kill(trouble, fault_at(target, time))
        })
    } else {
        toggle_focus.reform(|(target, _)| task_of(target))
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
    let note =
        if view.has_every_message { "" } else { " · Messages show for the task that you follow." };
    let subtitle = format!("{}{note}", run.strategy);
    html! {
        <>
            <div class="pair">
                <CanvasChart<u32> title="Graph" subtitle="Click a task to follow it. A lost task is red." name="graph"
                    draw={with_view(view, |view, (width, _)| graph(view, width))}
                    describe={with_view(view, describe_task)}
                    onclick={toggle_focus.reform(|(task, _)| Some(task))} />
                { props.children.clone() }
            </div>
            <CanvasChart<Target> title="Schedule" {subtitle} name={format!("replicas.{}", run.strategy)}
                period={(0.0, run.makespan)} draw={with_view(view, |view, (width, time)| timeline(view, width, time))}
                describe={with_view(view, describe_target)} {onclick}>
                { controls }
            </CanvasChart<Target>>
        </>
    }
}

/// Returns the faults that the user has dealt to the schedule in this row. They never carry over to another.
pub fn trouble_of(editor: &Editor, shown: &Shown, row: usize) -> Trouble {
    let (AnyReport::Workflow(report), Some(kills)) = (&shown.report, &editor.work.kills) else {
        return Trouble::default();
    };
    let fits = kills.trouble.faults.iter().all(|fault| fault.check(report.nodes.len()).is_ok());
    let is_of_row = report.runs[row].strategy == kills.strategy;
    if fits && is_of_row { kills.trouble.clone() } else { Trouble::default() }
}

/// A part dies once, so a second click on it only moves its death.
fn kill(trouble: &mut Trouble, fault: Fault) {
    trouble.faults.retain(|earlier| earlier.part != fault.part);
    trouble.faults.push(fault);
}

/// Makes a callback of a function whose first argument is the view.
fn with_view<I: 'static, O: 'static>(
    view: &Rc<WorkflowView>,
    function: fn(&WorkflowView, I) -> O,
) -> Callback<I, O> {
    let view = Rc::clone(view);
    Callback::from(move |input| function(&view, input))
}

/// Returns the task that a click on this target follows. For a message, that is the task which receives it.
fn task_of(target: Target) -> Option<u32> {
    match target {
        Target::Replica(replica) => Some(replica.task),
        Target::Message(message) => {
            let (_, receiver) = message.tasks;
            Some(receiver)
        }
        Target::Node(_) => None,
    }
}

fn fault_at(target: Target, time: f64) -> Fault {
    let part = match target {
        Target::Node(node) => Part::Node(node),
        Target::Replica(replica) => Part::Node(replica.node),
        Target::Message(message) => {
            let (from, to) = message.nodes;
            Part::Link(from, to)
        }
    };
    // The time is cut to whole milliseconds, so that it is short in the field of faults.
    Fault { part, time: (time * 1000.0).floor() / 1000.0 }
}

/// Reads a list of faults with commas between them, on a platform of this many nodes.
fn parse_faults(text: &str, nodes: usize) -> Result<Vec<Fault>, String> {
    let mut faults = Vec::new();
    for item in text.split(',').filter(|item| !item.trim().is_empty()) {
        let fault: Fault = item.parse()?;
        fault.check(nodes)?;
        faults.push(fault);
    }
    Ok(faults)
}

/// Names the random trial, if there is one, and the first faults of the replay.
fn fault_list(view: &WorkflowView, trouble: &Trouble) -> String {
    let faults = &view.replay.faults;
    let mut items = Vec::new();
    if let Some(trial) = trouble.trial {
        items.push(format!("Trial {trial}"));
    }
    items.extend(faults.iter().take(FAULTS_NAMED).map(describe_fault));
    if faults.len() > FAULTS_NAMED {
        items.push("…".into());
    }
    items.join(" · ")
}

fn controls(
    view: &WorkflowView,
    modes: Html,
    trouble: &Trouble,
    set: &Callback<Trouble>,
    nodes: usize,
) -> Html {
    let replay = &view.replay;
    let has_no_faults = *trouble == Trouble::default();
    let next_trial =
        part(trouble, set, |trouble, _| trouble.trial = Some(trouble.trial.unwrap_or(0) + 1));
    let repair_all = set.reform(|_| Trouble::default());
    let typed = trouble.faults.iter().map(Fault::to_string).collect::<Vec<_>>().join(", ");
    let set_faults = part(trouble, set, |trouble, faults| trouble.faults = faults);
    let ontype = typing(move |text| parse_faults(text, nodes), set_faults);
    html! {
        <div class="chart-controls">
            <div class="buttons">
                { modes }
                <button onclick={next_trial}>{ "Random trial" }</button>
                <button disabled={has_no_faults} onclick={repair_all}>{ "Repair all" }</button>
                <TextField look={Look::Bare} label="Faults" placeholder="Or type faults: node:3@120, link:1-2@5min"
                    value={typed} {ontype} />
            </div>
            <div aria-live="polite">
                if has_no_faults {
                    <p class="hint">
                        { "Kill a node by clicking its lane, or a link by clicking a message. \
                           It is dead from that time on." }
                    </p>
                } else {
                    <p class={classes!("verdict", (!replay.survives).then_some("bad"))}>{ replay_summary(replay) }</p>
                    <p class="hint">{ fault_list(view, trouble) }</p>
                }
            </div>
        </div>
    }
}

fn describe_task(view: &WorkflowView, task: u32) -> TooltipText {
    let replicas = || view.replicas.iter().filter(|replica| replica.task == task);
    let dead = replicas().filter(|replica| !replica.succeeds).count();
    TooltipText {
        heading: format!("Task {}", view.tasks[task as usize].id),
        line: format!("{}, {dead} dead", counted(replicas().count() as u64, "replica")),
    }
}

fn describe_target(view: &WorkflowView, target: Target) -> TooltipText {
    let id = |task: u32| &view.tasks[task as usize].id;
    let span = |start: f64, finish: f64, survives: bool| {
        let fate = if survives { "" } else { ", dead" };
        format!("From {} to {}{fate}", duration(start), duration(finish))
    };
    match target {
        Target::Node(node) => TooltipText { heading: format!("Node {node}"), line: "Idle".into() },
        Target::Replica(replica) => TooltipText {
            heading: format!("Task {} on node {}", id(replica.task), replica.node),
            line: span(replica.start, replica.finish, replica.succeeds),
        },
        Target::Message(message) => {
            let (sender, receiver) = message.tasks;
            let (from, to) = message.nodes;
            TooltipText {
                heading: format!("Task {} → {}, link {from} → {to}", id(sender), id(receiver)),
                line: span(message.start, message.finish, message.arrives),
            }
        }
    }
}
