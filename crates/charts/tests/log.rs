//! The charts of a log as it ran.

use gridloom_charts::gantt::{Camera, Layout, Marks, draw};
use gridloom_charts::log::waits_by_hour;
use gridloom_charts::{Label, Scene, Shape};
use gridloom_schema::report::{Breakdown, LoggedGroup};
use gridloom_schema::scenario::{Grouping, Site};
use gridloom_schema::view::{Content, GanttView, NodeRows, Owners};

fn labels<'a>(scene: &'a Scene<'_>) -> impl Iterator<Item = &'a Label> {
    scene.shapes.iter().filter_map(|shape| match shape {
        Shape::Text(label) => Some(label),
        _ => None,
    })
}

#[test]
fn an_hour_lies_where_its_day_and_its_hour_meet() {
    let tuesday_at_nine = LoggedGroup {
        name: "Tue 09:00".into(),
        key: "33".into(),
        jobs: 1,
        work: 1.0,
        mean_wait: 60.0,
        median_wait: 60.0,
        p95_wait: 60.0,
        max_wait: 60.0,
    };
    let chart = waits_by_hour(&Breakdown { by: Grouping::Hour, groups: vec![tuesday_at_nine] });
    let label = |text: &str| labels(&chart.scene).find(|label| label.text == text).unwrap();
    assert_eq!(chart.at((label("9").x, label("Tue").y)), Some(&0));
    assert_eq!(chart.at((label("9").x, label("Mon").y)), None);
}

/// The height of each name beside a site of 1,000 processors, which is cut into equal nodes.
fn node_names(layout: &Layout, count: u32) -> Vec<(String, f64)> {
    let size = 1_000 / count;
    let node = |index: u32| NodeRows {
        name: format!("node{index}"),
        site: 0,
        processors: (index * size, (index + 1) * size),
    };
    let view = GanttView {
        viewport: layout.viewport(1.0, 10),
        content: Content::Bars(Vec::new()),
        utilization: vec![0.0],
        queue: vec![0],
        power: Vec::new(),
        carbon: Vec::new(),
        outages: Vec::new(),
        names: Owners::default(),
        closures: Vec::new(),
        nodes: (0..count).map(node).collect(),
    };
    let scene = draw(layout, Some(&view), &Marks::default());
    let names = labels(&scene).filter(|label| label.text.starts_with("node"));
    names.map(|label| (label.text.clone(), label.y)).collect()
}

#[test]
fn a_node_is_named_beside_its_rows_and_names_never_overlap() {
    let layout = Layout::new(&[Site::unnamed(1_000)], 1_000.0, 0.0, Camera::whole((0.0, 10.0)));
    let few = node_names(&layout, 4);
    assert_eq!(few.len(), 4);
    let (name, y) = &few[2];
    assert_eq!(name, "node2");
    assert_eq!(layout.locate((layout.plot.left, y + 0.1)), Some((0.0, 625)));

    let many = node_names(&layout, 500);
    assert!(many.len() > 10);
    assert!(many.windows(2).all(|pair| pair[1].1 - pair[0].1 >= Label::SIZE));
}
