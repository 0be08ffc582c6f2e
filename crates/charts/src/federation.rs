//! A federation's topology, with each scheduler's load and the flow of forwarded jobs.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use gridloom_base::text;
use gridloom_schema::report::Monitoring;
use gridloom_schema::scenario::Topology;

use crate::legend::{Entry, legend};
use crate::{Anchor, Chart, Ink, Label, Point, Rect, Scene, Shape};

/// More flows than this would hide each other.
const MOST_FLOWS: usize = 60;
/// The links of a mesh with more schedulers than this are left out, as they would fill the picture.
const LARGEST_DRAWN_MESH: usize = 20;
/// A scheduler's disc gets its labels if its radius is at least this.
const LEAST_LABELLED_RADIUS: f64 = 15.0;
const CURVE_POINTS: u32 = 24;

/// What the pointer can be over, by its index in the monitoring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Scheduler(usize),
    Flow(usize),
}

/// Where the schedulers' discs lie.
struct Discs {
    centres: Vec<Point>,
    radius: f64,
    /// The least distance from one centre to the next.
    spacing: f64,
}

impl Discs {
    fn new(monitoring: &Monitoring, kind: Topology, plot: Rect) -> Self {
        let centres = if kind == Topology::Tree {
            in_tiers(monitoring, plot)
        } else {
            on_ellipse(monitoring.schedulers.len(), plot)
        };
        let spacing =
            centres.windows(2).map(|pair| distance(pair[0], pair[1])).fold(f64::MAX, f64::min);
        Self { centres, radius: (spacing * 0.36).clamp(1.5, 23.0), spacing }
    }
}

pub fn topology(monitoring: &Monitoring, kind: Topology, width: f64) -> Chart<Thing> {
    let legend = legend(&legend_entries(monitoring), 12.0, width, 0.0);
    let half_width = (width / 2.0 - 44.0).min(400.0);
    let plot = Rect {
        left: width / 2.0 - half_width,
        top: legend.height + 44.0,
        right: width / 2.0 + half_width,
        bottom: legend.height + 284.0,
    };
    let title = "Schedulers and forwarded jobs".into();
    let scene = Scene { width, height: plot.bottom + 48.0, title, shapes: legend.shapes };
    let mut chart = Chart { scene, plot, spots: Vec::new() };

    let discs = Discs::new(monitoring, kind, plot);
    draw_links(&mut chart, monitoring, kind, &discs);
    draw_flows(&mut chart, monitoring, &discs);
    draw_schedulers(&mut chart, monitoring, &discs);
    chart
}

fn legend_entries(monitoring: &Monitoring) -> [Entry; 5] {
    let flows = if monitoring.flows.len() > MOST_FLOWS {
        format!("the {MOST_FLOWS} largest flows")
    } else {
        "forwarded jobs".into()
    };
    [
        Entry::heading("Utilization"),
        Entry::swatch(Ink::Ramp(0), "low"),
        Entry::swatch(Ink::Ramp(4), "high"),
        Entry::swatch(Ink::Rule, "link"),
        Entry::swatch(Ink::Queue, flows),
    ]
}

fn draw_links(chart: &mut Chart<Thing>, monitoring: &Monitoring, kind: Topology, discs: &Discs) {
    let count = monitoring.schedulers.len();
    let mut links = monitoring.links.clone();
    // A mesh has every link, so its report lists none.
    if kind == Topology::Mesh && count <= LARGEST_DRAWN_MESH {
        for a in 0..count as u32 {
            links.extend((0..a).map(|b| (a, b)));
        }
    }
    let width = if kind == Topology::Mesh { 1.5 } else { 7.0 };
    for (a, b) in links {
        let points = vec![discs.centres[a as usize], discs.centres[b as usize]];
        chart.scene.shapes.push(Shape::Line { points, ink: Ink::Rule, width });
    }
}

/// A larger flow is a wider arrow, and lies on top of the smaller ones.
fn draw_flows(chart: &mut Chart<Thing>, monitoring: &Monitoring, discs: &Discs) {
    let most_jobs = monitoring.flows.iter().map(|flow| flow.jobs).max().unwrap_or(0);
    let mut flows: Vec<_> = monitoring.flows.iter().enumerate().collect();
    flows.sort_by_key(|(_, flow)| Reverse(flow.jobs));
    flows.truncate(MOST_FLOWS);
    for (index, flow) in flows.into_iter().rev() {
        let from = discs.centres[flow.from as usize];
        let to = discs.centres[flow.to as usize];
        let points = curve(from, to, discs.radius + 3.0);
        for &point in &points {
            chart.spots.push((Rect::around(point, 6.0), Thing::Flow(index)));
        }
        let share = f64::from(flow.jobs) / f64::from(most_jobs);
        let ink = if share < 0.25 { Ink::Cut } else { Ink::Queue };
        chart.scene.shapes.extend(arrow(points, 0.8 + 4.2 * share, ink));
    }
}

fn draw_schedulers(chart: &mut Chart<Thing>, monitoring: &Monitoring, discs: &Discs) {
    let radius = discs.radius;
    let (_, middle) = chart.plot.centre();
    let shapes = &mut chart.scene.shapes;
    for (index, (load, &centre)) in monitoring.schedulers.iter().zip(&discs.centres).enumerate() {
        let ink = Ink::Ramp(((load.utilization * 5.0) as usize).min(4));
        shapes.push(Shape::Dot { centre, radius, ink });
        if radius >= LEAST_LABELLED_RADIUS {
            let utilization = format!("{}%", text::whole(100.0 * load.utilization));
            shapes.push(Label::on(ink, utilization, centre).into());

            // The name goes on the outer side, away from the flows.
            let (x, y) = centre;
            let offset = radius + 10.0;
            let name_y = if y < middle - 1.0 { y - offset } else { y + offset };
            let name = Label::shortened(&load.name, discs.spacing.min(120.0));
            shapes.push(Label::new(name, (x, name_y), Anchor::Middle).heading().into());
        }
        chart.spots.push((Rect::around(centre, radius), Thing::Scheduler(index)));
    }
}

fn distance((from_x, from_y): Point, (to_x, to_y): Point) -> f64 {
    libm::hypot(from_x - to_x, from_y - to_y)
}

/// Spreads points around the ellipse that fills `area`, clockwise from the top.
fn on_ellipse(count: usize, area: Rect) -> Vec<Point> {
    let (centre_x, centre_y) = area.centre();
    let point = |index: usize| {
        let angle = TAU * index as f64 / count as f64;
        let x = centre_x + libm::sin(angle) * area.width() / 2.0;
        let y = centre_y - libm::cos(angle) * area.height() / 2.0;
        (x, y)
    };
    (0..count).map(point).collect()
}

/// Gives each level of a tree a row. A tree's links lead from parents to children, and are listed level by level.
fn in_tiers(monitoring: &Monitoring, area: Rect) -> Vec<Point> {
    let mut depths = vec![0_u32; monitoring.schedulers.len()];
    for &(parent, child) in &monitoring.links {
        depths[child as usize] = depths[parent as usize] + 1;
    }
    let deepest = f64::from(depths[depths.len() - 1].max(1));
    let mut centres = Vec::new();
    for tier in depths.chunk_by(|a, b| a == b) {
        let y = area.top + area.height() * f64::from(tier[0]) / deepest;
        for place in 0..tier.len() {
            let x = area.left + area.width() * (place as f64 + 0.5) / tier.len() as f64;
            centres.push((x, y));
        }
    }
    centres
}

/// A curve that stops `clearance` short of both ends. It bows to its right, so that the two directions lie apart.
fn curve(from: Point, to: Point, clearance: f64) -> Vec<Point> {
    let (from_x, from_y) = from;
    let (to_x, to_y) = to;
    let across = to_x - from_x;
    let down = to_y - from_y;
    let mut points = Vec::new();
    for step in 0..=CURVE_POINTS {
        let share = f64::from(step) / f64::from(CURVE_POINTS);
        let bow = 0.3 * share * (1.0 - share);
        let point = (from_x + share * across - bow * down, from_y + share * down + bow * across);
        if distance(point, from).min(distance(point, to)) > clearance {
            points.push(point);
        }
    }
    points
}

/// A line through the points that ends in a triangle.
fn arrow(mut points: Vec<Point>, width: f64, ink: Ink) -> Vec<Shape<'static>> {
    let &[.., before, tip] = points.as_slice() else { return Vec::new() };
    let (before_x, before_y) = before;
    let (tip_x, tip_y) = tip;
    // The head points the way of the last segment, and grows with the line's width.
    let stretch = (5.0 + 1.6 * width) / distance(before, tip);
    let across = (tip_x - before_x) * stretch;
    let down = (tip_y - before_y) * stretch;
    let base_x = tip_x - across;
    let base_y = tip_y - down;
    let head = vec![
        tip,
        (base_x - down / 2.0, base_y + across / 2.0),
        (base_x + down / 2.0, base_y - across / 2.0),
    ];

    // The line stops at the base of the head, so that the tip stays sharp.
    let base = (base_x, base_y);
    points.retain(|&point| distance(point, tip) > distance(base, tip));
    points.push(base);
    vec![Shape::Line { points, ink, width }, Shape::Area { points: head, ink }]
}
