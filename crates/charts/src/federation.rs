//! A federation's topology, with each scheduler's load and the flow of forwarded jobs.

use std::f64::consts::TAU;

use gridloom_base::text;
use gridloom_schema::report::Monitoring;
use gridloom_schema::scenario::Topology;

use crate::legend::legend;
use crate::{Anchor, Chart, Ink, Label, Rect, Scene, Shape};

/// More would hide each other.
const MOST_FLOWS: usize = 60;
const CURVE_POINTS: u32 = 24;

type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Scheduler(usize),
    Flow(usize),
}

pub fn topology(monitoring: &Monitoring, kind: Topology, width: f64) -> Chart<Thing> {
    let count = monitoring.schedulers.len();
    let flows_shown = if monitoring.flows.len() > MOST_FLOWS {
        format!("the {MOST_FLOWS} largest flows")
    } else {
        "forwarded jobs".into()
    };
    let entries = [
        (None, "Utilization".into()),
        (Some(Ink::Ramp(0)), "low".into()),
        (Some(Ink::Ramp(4)), "high".into()),
        (Some(Ink::Rule), "link".into()),
        (Some(Ink::Queue), flows_shown),
    ];
    let (mut shapes, top) = legend(&entries, 12.0, width, 0.0);
    let half_width = (width / 2.0 - 44.0).min(400.0);
    let plot = Rect {
        left: width / 2.0 - half_width,
        top: top + 44.0,
        right: width / 2.0 + half_width,
        bottom: top + 284.0,
    };
    let places =
        if kind == Topology::Tree { tiers(monitoring, plot) } else { ellipse(count, plot) };
    let crowding =
        places.windows(2).map(|pair| distance(pair[0], pair[1])).fold(f64::MAX, f64::min);
    let radius = (crowding * 0.36).clamp(1.5, 23.0);

    let every_pair = (0..count as u32)
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .filter(|_| kind == Topology::Mesh && count <= 20);
    let links = monitoring.links.iter().copied().chain(every_pair);
    shapes.extend(links.map(|(a, b)| Shape::Line {
        points: vec![places[a as usize], places[b as usize]],
        ink: Ink::Rule,
        width: if kind == Topology::Mesh { 1.5 } else { 7.0 },
    }));

    let mut spots = Vec::new();
    let mut flows: Vec<_> = monitoring.flows.iter().enumerate().collect();
    flows.sort_by_key(|(_, flow)| std::cmp::Reverse(flow.jobs));
    for &(index, flow) in flows.iter().take(MOST_FLOWS).rev() {
        let share = f64::from(flow.jobs) / f64::from(flows[0].1.jobs);
        let points = curve(places[flow.from as usize], places[flow.to as usize], radius + 3.0);
        spots.extend(points.iter().map(|&point| (Rect::around(point, 6.0), Thing::Flow(index))));
        shapes.extend(arrow(
            points,
            0.8 + 4.2 * share,
            if share < 0.25 { Ink::Cut } else { Ink::Queue },
        ));
    }
    for (index, (load, &centre)) in monitoring.schedulers.iter().zip(&places).enumerate() {
        let ink = Ink::Ramp(((load.utilization * 5.0) as usize).min(4));
        shapes.push(Shape::Dot { centre, radius, ink });
        if radius >= 15.0 {
            let y = centre.1
                + (radius + 10.0) * if centre.1 < plot.centre().1 - 1.0 { -1.0 } else { 1.0 };
            shapes.push(
                Label {
                    ink: ink.contrast(),
                    ..Label::new(
                        format!("{}%", text::whole(100.0 * load.utilization)),
                        centre,
                        Anchor::Middle,
                    )
                }
                .into(),
            );
            shapes.push(
                Label::new(
                    Label::shortened(&load.name, crowding.min(120.0)),
                    (centre.0, y),
                    Anchor::Middle,
                )
                .heading()
                .into(),
            );
        }
        spots.push((Rect::around(centre, radius), Thing::Scheduler(index)));
    }
    Chart {
        scene: Scene {
            width,
            height: plot.bottom + 48.0,
            title: "Schedulers and forwarded jobs".into(),
            shapes,
        },
        plot,
        spots,
    }
}

fn distance(a: Point, b: Point) -> f64 {
    libm::hypot(a.0 - b.0, a.1 - b.1)
}

/// Clockwise from the top.
fn ellipse(count: usize, area: Rect) -> Vec<Point> {
    let (x, y) = area.centre();
    let angles = (0..count).map(|index| TAU * index as f64 / count as f64);
    angles
        .map(|angle| {
            (x + libm::sin(angle) * area.width() / 2.0, y - libm::cos(angle) * area.height() / 2.0)
        })
        .collect()
}

/// A tree's links lead from parents to children, level by level.
fn tiers(monitoring: &Monitoring, area: Rect) -> Vec<Point> {
    let mut depths = vec![0_u32; monitoring.schedulers.len()];
    monitoring
        .links
        .iter()
        .for_each(|&(parent, child)| depths[child as usize] = depths[parent as usize] + 1);
    let deepest = f64::from(depths[depths.len() - 1].max(1));
    let tier = |tier: &[u32]| {
        let (count, y) = (tier.len(), area.top + area.height() * f64::from(tier[0]) / deepest);
        (0..count)
            .map(move |place| (area.left + area.width() * (place as f64 + 0.5) / count as f64, y))
    };
    depths.chunk_by(|a, b| a == b).flat_map(tier).collect()
}

/// It bows to its right, so that the two directions lie apart, and keeps clear of its ends.
fn curve(from: Point, to: Point, clearance: f64) -> Vec<Point> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let at = |step: u32| {
        let share = f64::from(step) / f64::from(CURVE_POINTS);
        let bow = 0.3 * share * (1.0 - share);
        (from.0 + share * across - bow * down, from.1 + share * down + bow * across)
    };
    (0..=CURVE_POINTS)
        .map(at)
        .filter(|&point| distance(point, from).min(distance(point, to)) > clearance)
        .collect()
}

fn arrow(mut points: Vec<Point>, width: f64, ink: Ink) -> Vec<Shape<'static>> {
    let &[.., before, tip] = points.as_slice() else { return Vec::new() };
    let size = (5.0 + 1.6 * width) / distance(before, tip);
    let (across, down) = ((tip.0 - before.0) * size, (tip.1 - before.1) * size);
    let base = (tip.0 - across, tip.1 - down);
    points.retain(|&point| distance(point, tip) > distance(base, tip));
    points.push(base);
    vec![
        Shape::Line { points, ink, width },
        Shape::Area {
            points: vec![
                tip,
                (base.0 - down / 2.0, base.1 + across / 2.0),
                (base.0 + down / 2.0, base.1 - across / 2.0),
            ],
            ink,
        },
    ]
}
