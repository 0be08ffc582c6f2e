//! The Gantt chart's camera, its layout and its SVG.

use gridloom_charts::gantt::{Camera, Focus, Layout, Marks, draw, span_text};
use gridloom_charts::{Ink, Shape};
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{
    Bar, Closure, Colouring, Content, Ending, GanttView, JobDetails, NodeRows, Owners,
};

const PERIOD: (f64, f64) = (1_000.0, 2_000.0);

/// Two sites of 8 processors. The first has a name that looks like markup.
fn layout(camera: Camera) -> Layout {
    let sites = [Site { name: "<b>&</b>".into(), processors: 8 }, Site::unnamed(8)];
    Layout::new(&sites, 1_000.0, 0.0, camera)
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_and_stays_in_bounds() {
    let time = Camera::whole(PERIOD).time.zoomed(4.0, 0.2);
    assert_eq!((time.from, time.to), (1_150.0, 1_400.0));
    let panned = time.panned(100.0);
    assert_eq!((panned.from, panned.to), (1_750.0, 2_000.0));
    assert!(panned.zoomed(0.1, 0.5).is_whole());
}

#[test]
fn a_point_gives_its_time_and_processor() {
    let layout = layout(Camera::whole(PERIOD));
    let plot = layout.plot;
    let (middle, _) = plot.centre();
    assert_eq!(layout.locate((middle, plot.top + 1.0)), Some((1_500.0, 0)));
    assert_eq!(layout.locate((plot.left, plot.bottom - 1.0)), Some((1_000.0, 15)));
    assert_eq!(layout.locate((plot.left - 1.0, plot.top + 1.0)), None);
}

#[test]
fn zooming_into_the_stack_asks_for_those_processors_only() {
    let whole = Camera::whole(PERIOD);
    let bottom_quarter = Camera { stack: whole.stack.zoomed(4.0, 1.0), ..whole };
    let bands = layout(bottom_quarter).viewport(1.0, 10).bands;
    assert_eq!(bands.len(), 1);
    assert_eq!(bands[0].site, 1);
    assert_eq!((bands[0].low.round(), bands[0].high.round()), (12.0, 16.0));
}

#[test]
fn users_text_stays_text_in_svg() {
    let layout = layout(Camera::whole(PERIOD));
    let bar = Bar {
        id: "<script>\u{1}".into(),
        site: 1,
        start: 1_000.0,
        finish: 1_500.0,
        processors: (8, 12),
        wait: 0.0,
        owners: Owners::default(),
        gpus: 0,
        is_backfilled: false,
        ending: Ending::Completed,
    };
    let viewport = layout.viewport(1.0, 10);
    let view = GanttView {
        nodes: Vec::new(),
        outages: Vec::new(),
        names: Owners::default(),
        closures: Vec::new(),
        viewport,
        content: Content::Bars(vec![bar]),
        utilization: vec![0.5],
        queue: vec![0],
        power: Vec::new(),
        carbon: Vec::new(),
    };
    let svg = draw(&layout, Some(&view), &Marks::default()).to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text())
        .collect();
    assert!(texts.contains(&Some("<b>&</b>")), "{texts:?}");
    assert!(texts.contains(&Some("<script> ")), "{texts:?}");
}

fn job_on(site: u32, processor: u32) -> JobDetails {
    JobDetails {
        logged: Vec::new(),
        attempt: 0,
        job: 0,
        id: "7".into(),
        user: None,
        priority: 0,
        site,
        width: 1,
        processors: vec![(processor, processor + 1)],
        submit: 1_400.0,
        start: 1_450.0,
        finish: 1_500.0,
        estimate: 50.0,
        wait: 50.0,
        recorded_wait: None,
        ending: Ending::Completed,
    }
}

#[test]
fn a_found_job_comes_into_view_and_is_thick_enough_to_see() {
    let sites = [Site::unnamed(8), Site::unnamed(10_000)];
    let whole = Camera::whole(PERIOD);
    let elsewhere =
        Camera { time: whole.time.zoomed(50.0, 0.0), stack: whole.stack.zoomed(50.0, 0.0) };
    for camera in [whole, elsewhere] {
        let aimed = Focus::of(&job_on(1, 9_000), &sites).aim(camera);
        assert!(aimed.time.from < 1_400.0 && aimed.time.to > 1_500.0);
        let bands = Layout::new(&sites, 1_000.0, 0.0, aimed).viewport(1.0, 10).bands;
        assert_eq!(bands.len(), 1);
        assert!(bands[0].low < 9_000.0 && bands[0].high > 9_001.0, "{bands:?}");
        assert!(bands[0].high - bands[0].low < 30.0, "{bands:?}");
    }
}

#[test]
fn a_job_that_can_be_seen_leaves_the_stack_alone_and_two_are_both_shown() {
    let sites = [Site::unnamed(4), Site::unnamed(4)];
    let whole = Camera::whole(PERIOD);
    let [upper, lower] = [job_on(0, 1), job_on(1, 6)].map(|job| Focus::of(&job, &sites));
    assert!(upper.aim(whole).stack.is_whole());

    let top_only = Camera { stack: whole.stack.zoomed(10.0, 0.0), ..whole };
    let bands =
        Layout::new(&sites, 1_000.0, 0.0, upper.and(lower).aim(top_only)).viewport(1.0, 10).bands;
    assert!(bands[0].low <= 1.0 && bands[1].high >= 7.0, "{bands:?}");
}

#[test]
fn a_short_span_late_in_a_log_has_ends_that_differ() {
    let late = 186.0 * 86_400.0 + 3.0 * 3_600.0;
    assert_eq!(
        span_text(late + 301.7, late + 1_622.2),
        "186 d 3 h 5 min to 186 d 3 h 27 min (22 min)"
    );
    assert_eq!(span_text(late, late + 0.25), "186 d 3 h to 186 d 3 h 0.25 s (0.25 s)");
}

/// One job with three GPUs fills the node c1 for the first half, and g1 is reserved for the second.
fn view_by_node(layout: &Layout) -> GanttView {
    let node = |name: &str, processors| NodeRows { name: name.into(), site: 0, processors };
    let bar = Bar {
        id: "7".into(),
        site: 0,
        start: 1_000.0,
        finish: 1_500.0,
        processors: (0, 4),
        wait: 0.0,
        owners: Owners { user: 0, partition: 1, account: 0, qos: u8::MAX },
        gpus: 3,
        is_backfilled: false,
        ending: Ending::Completed,
    };
    let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    GanttView {
        nodes: vec![node("c1", (0, 4)), node("g1", (4, 8))],
        outages: Vec::new(),
        closures: vec![Closure { processors: (4, 8), from: 1_500.0, to: 9e9, is_down: false }],
        names: Owners {
            user: names(&["ann"]),
            partition: names(&["debug", "general-compute"]),
            account: names(&["physics"]),
            qos: names(&["normal"]),
        },
        viewport: layout.viewport(1.0, 10),
        content: Content::Bars(vec![bar]),
        utilization: vec![0.5],
        queue: vec![0],
        power: Vec::new(),
        carbon: Vec::new(),
    }
}

/// The ink of the legend's swatch before this text.
fn legend_ink(shapes: &[Shape<'_>], text: &str) -> Option<Ink> {
    shapes.windows(2).find_map(|pair| match pair {
        [Shape::Fill(_, ink), Shape::Text(label)] if label.text == text => Some(*ink),
        _ => None,
    })
}

#[test]
fn a_job_and_a_reservation_have_the_colours_that_the_legend_gives_them() {
    for (colouring, entry) in [
        (Colouring::Partition, "general-compute"),
        (Colouring::Account, "physics"),
        (Colouring::Qos, "others"),
        (Colouring::Gpus, "3–4"),
    ] {
        let mut layout = Layout::new(&[Site::unnamed(8)], 1_000.0, 0.0, Camera::whole(PERIOD));
        layout.colouring = colouring;
        let view = view_by_node(&layout);
        let scene = draw(&layout, Some(&view), &Marks::default());
        let ink_at = |point| {
            scene.shapes.iter().rev().find_map(|shape| match shape {
                Shape::Fill(area, ink) if area.contains(point) => Some(*ink),
                _ => None,
            })
        };
        let plot = layout.plot;
        assert_eq!(ink_at((plot.left + 5.0, plot.top + 5.0)), legend_ink(&scene.shapes, entry));
        assert_eq!(
            ink_at((plot.right - 5.0, plot.bottom - 5.0)),
            legend_ink(&scene.shapes, "reserved")
        );
        assert_eq!(ink_at((plot.right - 5.0, plot.top + 5.0)), Some(Ink::Idle));
        assert!(scene.to_svg().contains(">g1<"));
    }
}
