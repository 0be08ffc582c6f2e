//! A lane for each node in use: its replicas, and under them the messages that come to it.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_schema::fault::{Fault, Part};
use gridloom_schema::view::{MessageBar, ReplicaBar, WorkflowView};

use super::{short_name, task_inks};
use crate::axis::time_axis;
use crate::gantt::Extent;
use crate::legend::legend;
use crate::{Anchor, Chart, Ink, Label, Rect, Scene, Shape};

/// Of a lane's height. The rest is for messages.
const REPLICA_SHARE: f64 = 0.68;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Node(u32),
    Replica(ReplicaBar),
    Message(MessageBar),
}

struct Lanes {
    plot: Rect,
    time: Extent,
    by_node: BTreeMap<u32, Rect>,
}

impl Lanes {
    fn x(&self, time: f64) -> f64 {
        self.plot.left + self.time.share_of(time) * self.plot.width()
    }

    /// `shares` are of the lane's height, from its top.
    fn bar(&self, node: u32, (start, finish): (f64, f64), shares: (f64, f64)) -> Option<Rect> {
        let lane = self.by_node.get(&node)?;
        let (left, y) = (self.x(start), |share: f64| lane.top + share * lane.height());
        Rect {
            left,
            top: y(shares.0),
            right: (self.x(finish) - 0.8).max(left + 1.0),
            bottom: y(shares.1),
        }
        .within(&self.plot)
    }

    fn point(&self, node: u32, time: f64) -> Option<(f64, f64)> {
        Some((self.x(time), self.by_node.get(&node)?.centre().1))
    }

    fn fault(&self, &Fault { part, time }: &Fault) -> Vec<Shape<'static>> {
        let (nodes, shares) = match part {
            Part::Node(node) => (vec![node], (0.0, 1.0)),
            Part::Link(a, b) => (vec![a, b], (REPLICA_SHARE - 0.1, 1.0)),
            Part::Channel(_, to) => (vec![to], (REPLICA_SHARE - 0.1, 1.0)),
        };
        let marks = nodes.iter().filter_map(|&node| self.bar(node, (time, time), shares));
        let mut shapes: Vec<_> = marks.map(|mark| Shape::Outline(mark, Ink::Alarm)).collect();
        if let Part::Node(node) = part
            && let Some((x, y)) = self.point(node, time)
        {
            shapes.push(Shape::Line {
                points: vec![(x, y), (self.plot.right, y)],
                ink: Ink::Alarm,
                width: 1.0,
            });
        }
        shapes
    }
}

pub fn timeline(view: &WorkflowView, width: f64, time: Extent) -> Chart<Target> {
    let (left, right) = (66.0, width - 12.0);
    let mut entries = vec![
        (Some(Ink::Ramp(2)), "replica".into()),
        (Some(Ink::FaintText), "incoming message".into()),
    ];
    entries.extend(
        view.focus.map(|task| (Some(Ink::Queue), format!("task {}", view.tasks[task as usize].id))),
    );
    if !view.replay.faults.is_empty() {
        entries.extend([(Some(Ink::Alarm), "fault".into()), (Some(Ink::Lost), "dead".into())]);
    }
    let (mut shapes, legend_height) = legend(&entries, left, right, 0.0);

    let nodes: BTreeSet<u32> = view.replicas.iter().map(|replica| replica.node).collect();
    let (top, pitch) = (
        legend_height + 26.0,
        (560.0 / nodes.len().max(1) as f64).clamp(if nodes.len() > 64 { 3.0 } else { 13.0 }, 34.0),
    );
    let plot = Rect { left, top, right, bottom: top + pitch * nodes.len() as f64 };
    let lane = |(node, row): (u32, u32)| {
        (
            node,
            Rect {
                top: top + pitch * f64::from(row),
                bottom: top + pitch * (f64::from(row) + 0.92),
                ..plot
            },
        )
    };
    let lanes = Lanes { plot, time, by_node: nodes.into_iter().zip(0..).map(lane).collect() };

    let mut spots = Vec::new();
    for (row, (&node, &area)) in lanes.by_node.iter().enumerate() {
        shapes.push(Shape::Fill(area, Ink::Idle));
        spots.push((area, Target::Node(node)));
        if row.is_multiple_of((Label::SIZE / pitch).ceil() as usize) {
            shapes.push(
                Label::new(format!("Node {node}"), (left - 6.0, area.centre().1), Anchor::End)
                    .into(),
            );
        }
    }
    shapes.extend(time_axis(time, plot));

    let (inks, mut on_top) = (task_inks(view), Vec::new());
    for &replica in &view.replicas {
        let Some(area) =
            lanes.bar(replica.node, (replica.start, replica.finish), (0.0, REPLICA_SHARE))
        else {
            continue;
        };
        let (ink, name) = (
            if replica.succeeds { inks[replica.task as usize] } else { Ink::Lost },
            short_name(&view.tasks[replica.task as usize].id),
        );
        shapes.push(Shape::Fill(area, ink));
        spots.push((area, Target::Replica(replica)));
        if area.height() >= Label::SIZE - 1.0 && area.width() >= Label::width_of(&name) + 3.0 {
            shapes.push(
                Label { ink: ink.contrast(), ..Label::new(name, area.centre(), Anchor::Middle) }
                    .into(),
            );
        }
    }
    for &message in &view.messages {
        let is_in_focus = [Some(message.tasks.0), Some(message.tasks.1)].contains(&view.focus);
        let ink = if !message.arrives {
            Ink::Lost
        } else if is_in_focus {
            Ink::Queue
        } else {
            Ink::FaintText
        };
        let span = (message.start, message.finish);
        shapes.extend(
            lanes
                .bar(message.nodes.1, span, (REPLICA_SHARE + 0.1, 0.92))
                .map(|area| Shape::Fill(area, ink)),
        );
        spots.extend(
            lanes
                .bar(message.nodes.1, span, (REPLICA_SHARE, 1.0))
                .map(|area| (area, Target::Message(message))),
        );
        if is_in_focus {
            let points = [
                lanes.point(message.nodes.0, message.start),
                lanes.point(message.nodes.1, message.finish),
            ];
            on_top.push(Shape::Line {
                points: points.into_iter().flatten().collect(),
                ink,
                width: 1.0,
            });
        }
    }
    on_top.extend(view.replay.faults.iter().flat_map(|fault| lanes.fault(fault)));
    shapes.push(Shape::Clipped(plot, on_top));
    Chart {
        scene: Scene {
            width,
            height: plot.bottom + 26.0,
            title: "Replicas and messages".into(),
            shapes,
        },
        plot,
        spots,
    }
}
