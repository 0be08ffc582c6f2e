//! The charts of a cluster's what-ifs and forecast.

use gridloom_charts::cluster::{effects, starts};
use gridloom_charts::{Ink, Scene, Shape};
use gridloom_schema::report::{Effect, EffectBreakdown, GroupEffect, StartForecast};
use gridloom_schema::scenario::Grouping;

/// The x and the y of the label with this text.
fn label_at(scene: &Scene<'_>, text: &str) -> Option<(f64, f64)> {
    scene.shapes.iter().find_map(|shape| match shape {
        Shape::Text(label) if label.text == text => Some((label.x, label.y)),
        _ => None,
    })
}

/// The x and the ink of the dot in the row of this name.
fn dot_of(scene: &Scene<'_>, name: &str) -> Option<(f64, Ink)> {
    let (_, row) = label_at(scene, name)?;
    scene.shapes.iter().find_map(|shape| match *shape {
        Shape::Dot { centre: (x, y), ink, .. } if y == row => Some((x, ink)),
        _ => None,
    })
}

fn legend_ink(scene: &Scene<'_>, text: &str) -> Option<Ink> {
    scene.shapes.windows(2).find_map(|pair| match pair {
        [Shape::Fill(_, ink), Shape::Text(label)] if label.text == text => Some(*ink),
        _ => None,
    })
}

#[test]
fn of_many_groups_the_outer_ones_are_drawn_in_the_colours_of_their_verdicts() {
    // The changes run from -200 s to +180 s, and each is known to within 90 s.
    let group = |index: i32| {
        let change = f64::from(20 * index - 200);
        let interval = Some((change - 90.0, change + if index == 5 { 110.0 } else { 90.0 }));
        let mean_wait = Effect { baseline: 600.0, changed: 600.0 + change, interval };
        GroupEffect { name: format!("u{index}"), jobs: 1, mean_wait }
    };
    let scene =
        effects(&EffectBreakdown { by: Grouping::User, groups: (0..20).map(group).collect() });
    let (zero, _) = label_at(&scene, "0").unwrap();
    for (name, verdict, is_left) in
        [("u0", "gains", true), ("u5", "not clear", true), ("u19", "loses", false)]
    {
        let (x, ink) = dot_of(&scene, name).unwrap();
        assert_eq!((x < zero, Some(ink)), (is_left, legend_ink(&scene, verdict)), "{name}");
    }
    assert_eq!(dot_of(&scene, "u10"), None);
    assert!(scene.to_svg().contains("the outer 12 of 20"));
}

#[test]
fn a_median_start_stands_at_the_tick_of_its_wait_and_a_job_that_may_never_start_has_no_row() {
    let now = 1_000.0;
    let job = |id: &str, median: f64, latest: Option<f64>| StartForecast {
        job_id: id.into(),
        user: "<b>".into(),
        partition: "batch".into(),
        cpus: 1,
        submit: 0.0,
        p10: Some(now),
        p50: Some(now + median),
        p90: latest.map(|wait| now + wait),
        recorded_start: None,
    };
    let jobs =
        [job("1", 300.0, Some(400.0)), job("2", 86_400.0, Some(90_000.0)), job("3", 60.0, None)];
    let scene = starts(&jobs, now);
    for (name, tick) in [("1 · <b>", "5 min"), ("2 · <b>", "1 d")] {
        assert_eq!(dot_of(&scene, name).unwrap().0, label_at(&scene, tick).unwrap().0);
    }
    assert_eq!(dot_of(&scene, "3 · <b>"), None);
    assert!(!scene.to_svg().contains("<b>"));
}
