//! A lane for each node in use: its replicas, with a row for each core, and under them the messages that come to it.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_schema::fault::{Fault, Part};
use gridloom_schema::view::{MessageBar, ReplicaBar, WorkflowView};

use super::{short_name, task_inks, touches_focus};
use crate::axis::time_axis;
use crate::gantt::Extent;
use crate::legend::{Entry, legend};
use crate::{Anchor, Chart, Ink, Label, Point, Rect, Scene, Shape};

/// Replicas take this share of a lane's height, and messages the rest.
const REPLICA_SHARE: f64 = 0.68;

/// A horizontal stripe of a lane. Its edges are shares of the lane's height, from the top.
#[derive(Clone, Copy)]
struct Stripe {
    top: f64,
    bottom: f64,
}

const WHOLE_LANE: Stripe = Stripe { top: 0.0, bottom: 1.0 };
const MESSAGES: Stripe = Stripe { top: REPLICA_SHARE + 0.1, bottom: 0.92 };
/// A message is thin, so it answers to the pointer in a wider stripe.
const MESSAGE_SPOTS: Stripe = Stripe { top: REPLICA_SHARE, bottom: 1.0 };
const LINK_FAULTS: Stripe = Stripe { top: REPLICA_SHARE - 0.1, bottom: 1.0 };

/// What the pointer can be over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Node(u32),
    Replica(ReplicaBar),
    Message(MessageBar),
}

struct Lanes {
    plot: Rect,
    time: Extent,
    /// The distance from the top of one lane to the top of the next.
    pitch: f64,
    by_node: BTreeMap<u32, Rect>,
    /// The stripe of each replica in its node's lane.
    stripes: Vec<Stripe>,
}

/// For each replica, the lowest core of its node that is free at its start.
fn cores_of(replicas: &[ReplicaBar]) -> Vec<usize> {
    let mut by_start: Vec<usize> = (0..replicas.len()).collect();
    by_start
        .sort_by_key(|&index| [replicas[index].start, replicas[index].finish].map(f64::to_bits));
    let mut free_from: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
    let mut cores = vec![0; replicas.len()];
    for index in by_start {
        let ReplicaBar { node, start, finish, .. } = replicas[index];
        let of_node = free_from.entry(node).or_default();
        let core = of_node.iter().position(|&free| free <= start).unwrap_or(of_node.len());
        of_node.resize(of_node.len().max(core + 1), 0.0);
        of_node[core] = finish;
        cores[index] = core;
    }
    cores
}

impl Lanes {
    fn new(view: &WorkflowView, time: Extent, left: f64, right: f64, top: f64) -> Self {
        let nodes: BTreeSet<u32> = view.replicas.iter().map(|replica| replica.node).collect();
        let least_pitch = if nodes.len() > 64 { 3.0 } else { 13.0 };
        let cores = cores_of(&view.replicas);
        let core_rows = cores.iter().max().map_or(1.0, |&last| last as f64 + 1.0);
        let pitch = (560.0 / nodes.len().max(1) as f64).clamp(least_pitch, 34.0 * core_rows);
        let edge = |core: usize| REPLICA_SHARE * core as f64 / core_rows;
        let stripes =
            cores.into_iter().map(|core| Stripe { top: edge(core), bottom: edge(core + 1) });
        let plot = Rect { left, top, right, bottom: top + pitch * nodes.len() as f64 };
        let mut by_node = BTreeMap::new();
        for (row, node) in nodes.into_iter().enumerate() {
            let row = row as f64;
            by_node.insert(
                node,
                Rect { top: top + pitch * row, bottom: top + pitch * (row + 0.92), ..plot },
            );
        }
        Self { plot, time, pitch, by_node, stripes: stripes.collect() }
    }

    fn x(&self, time: f64) -> f64 {
        self.plot.left + self.time.share_of(time) * self.plot.width()
    }

    /// The visible part of a span of time in a node's lane. It is at least a pixel wide.
    fn bar(&self, node: u32, (start, finish): (f64, f64), stripe: Stripe) -> Option<Rect> {
        let lane = self.by_node.get(&node)?;
        let left = self.x(start);
        let bar = Rect {
            left,
            top: lane.top + stripe.top * lane.height(),
            right: (self.x(finish) - 0.8).max(left + 1.0),
            bottom: lane.top + stripe.bottom * lane.height(),
        };
        bar.within(&self.plot)
    }

    /// The middle of a node's lane at some time. A node without replicas has no lane.
    fn point(&self, node: u32, time: f64) -> Option<Point> {
        let (_, y) = self.by_node.get(&node)?.centre();
        Some((self.x(time), y))
    }
}

pub fn timeline(view: &WorkflowView, width: f64, time: Extent) -> Chart<Target> {
    let left = 66.0;
    let right = width - 12.0;
    let legend = legend(&legend_entries(view), left, right, 0.0);
    let lanes = Lanes::new(view, time, left, right, legend.height + 26.0);
    let plot = lanes.plot;
    let title = "Replicas and messages".into();
    let scene = Scene { width, height: plot.bottom + 26.0, title, shapes: legend.shapes };
    let mut chart = Chart { scene, plot, spots: Vec::new() };

    draw_lanes(&mut chart, &lanes);
    draw_replicas(&mut chart, &lanes, view);
    draw_messages(&mut chart, &lanes, view);
    let mut on_top = routes_in_focus(&lanes, view);
    for fault in &view.replay.faults {
        on_top.extend(fault_marks(&lanes, fault));
    }
    chart.scene.shapes.push(Shape::Clipped(plot, on_top));
    chart
}

fn legend_entries(view: &WorkflowView) -> Vec<Entry> {
    let mut entries = vec![
        Entry::swatch(Ink::Ramp(2), "replica"),
        Entry::swatch(Ink::FaintText, "incoming message"),
    ];
    if let Some(task) = view.focus {
        entries.push(Entry::swatch(Ink::Queue, format!("task {}", view.tasks[task as usize].id)));
    }
    if !view.replay.faults.is_empty() {
        entries.push(Entry::swatch(Ink::Alarm, "fault"));
        entries.push(Entry::swatch(Ink::Lost, "dead"));
    }
    entries
}

fn draw_lanes(chart: &mut Chart<Target>, lanes: &Lanes) {
    let shapes = &mut chart.scene.shapes;
    let rows_per_label = (Label::SIZE / lanes.pitch).ceil() as usize;
    for (row, (&node, &area)) in lanes.by_node.iter().enumerate() {
        shapes.push(Shape::Fill(area, Ink::Idle));
        chart.spots.push((area, Target::Node(node)));
        if row.is_multiple_of(rows_per_label) {
            let (_, y) = area.centre();
            shapes
                .push(Label::new(format!("Node {node}"), (area.left - 6.0, y), Anchor::End).into());
        }
    }
    shapes.extend(time_axis(lanes.time, lanes.plot));
}

fn draw_replicas(chart: &mut Chart<Target>, lanes: &Lanes, view: &WorkflowView) {
    let inks = task_inks(view);
    for (&replica, &stripe) in view.replicas.iter().zip(&lanes.stripes) {
        let span = (replica.start, replica.finish);
        let Some(area) = lanes.bar(replica.node, span, stripe) else { continue };
        let task = replica.task as usize;
        let ink = if replica.succeeds { inks[task] } else { Ink::Lost };
        chart.scene.shapes.push(Shape::Fill(area, ink));
        chart.spots.push((area, Target::Replica(replica)));
        let name = short_name(&view.tasks[task].id);
        if area.height() >= Label::SIZE - 1.0 && area.width() >= Label::width_of(&name) + 3.0 {
            chart.scene.shapes.push(Label::on(ink, name, area.centre()).into());
        }
    }
}

fn message_ink(view: &WorkflowView, message: &MessageBar) -> Ink {
    if !message.arrives {
        Ink::Lost
    } else if touches_focus(view, message.tasks) {
        Ink::Queue
    } else {
        Ink::FaintText
    }
}

fn draw_messages(chart: &mut Chart<Target>, lanes: &Lanes, view: &WorkflowView) {
    for &message in &view.messages {
        let (_, receiver) = message.nodes;
        let span = (message.start, message.finish);
        if let Some(area) = lanes.bar(receiver, span, MESSAGES) {
            chart.scene.shapes.push(Shape::Fill(area, message_ink(view, &message)));
        }
        if let Some(area) = lanes.bar(receiver, span, MESSAGE_SPOTS) {
            chart.spots.push((area, Target::Message(message)));
        }
    }
}

/// A line from sender to receiver, for each message of the task in focus.
fn routes_in_focus(lanes: &Lanes, view: &WorkflowView) -> Vec<Shape<'static>> {
    let mut lines = Vec::new();
    for message in &view.messages {
        if touches_focus(view, message.tasks) {
            let (sender, receiver) = message.nodes;
            let ends = [lanes.point(sender, message.start), lanes.point(receiver, message.finish)];
            let points = ends.into_iter().flatten().collect();
            lines.push(Shape::Line { points, ink: message_ink(view, message), width: 1.0 });
        }
    }
    lines
}

/// Marks the time of a fault in each lane that it strikes, and strikes out the rest of a dead node's lane.
fn fault_marks(lanes: &Lanes, &Fault { part, time }: &Fault) -> Vec<Shape<'static>> {
    let (nodes, stripe) = match part {
        Part::Node(node) => (vec![node], WHOLE_LANE),
        Part::Link(a, b) => (vec![a, b], LINK_FAULTS),
        Part::Channel(_, receiver) => (vec![receiver], LINK_FAULTS),
    };
    let mut shapes = Vec::new();
    for node in nodes {
        if let Some(mark) = lanes.bar(node, (time, time), stripe) {
            shapes.push(Shape::Outline(mark, Ink::Alarm));
        }
    }
    if let Part::Node(node) = part
        && let Some((x, y)) = lanes.point(node, time)
    {
        let points = vec![(x, y), (lanes.plot.right, y)];
        shapes.push(Shape::Line { points, ink: Ink::Alarm, width: 1.0 });
    }
    shapes
}
