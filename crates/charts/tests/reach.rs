//! Every label can be read in both themes, and every item can be reached by a click or by the keys.

use gridloom_charts::optimize::point_near;
use gridloom_charts::{Chart, Cursor, Direction, Ink, Lines, Rect, Scene, Theme};

/// The contrast ratio of WCAG 2, from 1 to 21.
fn contrast(one: Ink, other: Ink, theme: Theme) -> f64 {
    let level = |ink: Ink| {
        let linear = ink.rgb(theme).map(|channel| match f64::from(channel) / 255.0 {
            share @ ..=0.04045 => share / 12.92,
            share => libm::pow((share + 0.055) / 1.055, 2.4),
        });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    };
    level(one).max(level(other)) / level(one).min(level(other))
}

#[test]
fn text_meets_wcag_aa_on_every_named_fill_in_both_themes() {
    let mut fills = vec![Ink::Lost, Ink::Cut, Ink::Queue, Ink::Alarm, Ink::Veil];
    fills.extend((0..6).map(Ink::Ramp));
    fills.extend((0..8).map(Ink::Series));
    fills.extend((-3..=3).map(Ink::Contrast));
    let mut pairs = Vec::new();
    for theme in [Theme::Light, Theme::Dark] {
        pairs.extend(fills.iter().map(|&fill| (theme, fill, fill.for_text(theme))));
        pairs.extend([Ink::Text, Ink::FaintText, Ink::Queue].map(|ink| (theme, Ink::Paper, ink)));
    }
    pairs.retain(|&(theme, fill, text)| contrast(fill, text, theme) < 4.5);
    assert_eq!(pairs, []);
}

#[test]
fn a_click_takes_the_nearest_point_and_goes_round_those_that_look_like_one() {
    let places = [(10.0, 10.0), (13.0, 12.0), (80.0, 80.0), (80.2, 80.1), (80.4, 80.2)];
    assert_eq!(point_near(&places, (9.0, 9.0), Some(1)), Some(0));
    assert_eq!(point_near(&places, (14.0, 12.0), Some(1)), Some(1));
    let clicks =
        [None, Some(2), Some(3), Some(4)].map(|chosen| point_near(&places, (79.0, 79.0), chosen));
    assert_eq!(clicks, [Some(2), Some(3), Some(4), Some(2)]);
}

/// Three lanes. The first and the last begin with a bar, and the middle one has a bar further on.
fn lanes() -> Chart<&'static str> {
    let area = |top: f64, left, right| Rect { left, top, right, bottom: top + 9.0 };
    let spots = vec![
        (area(0.0, 0.0, 100.0), "lane 0"),
        (area(10.0, 0.0, 100.0), "lane 1"),
        (area(20.0, 0.0, 100.0), "lane 2"),
        (area(20.0, 0.0, 30.0), "c"),
        (area(10.0, 60.0, 90.0), "b"),
        (area(0.0, 0.0, 40.0), "a"),
    ];
    let scene = Scene { width: 100.0, height: 30.0, title: String::new(), shapes: Vec::new() };
    Chart { scene, plot: Rect { left: 0.0, top: 0.0, right: 100.0, bottom: 30.0 }, spots }
}

fn visited(steps: &[Direction]) -> Vec<&'static str> {
    let chart = lanes();
    let mut cursor: Option<Cursor> = None;
    let mut items = Vec::new();
    for &direction in steps {
        cursor = chart.step(cursor, direction, Lines::Rows);
        items.push(chart.under(cursor.unwrap()).unwrap().1);
    }
    items
}

#[test]
fn steps_along_the_rows_pass_every_item_and_stop_at_the_last() {
    assert_eq!(visited(&[Direction::Right; 7]), ["lane 0", "a", "lane 1", "b", "lane 2", "c", "c"]);
}

#[test]
fn steps_across_the_rows_go_from_lane_to_lane() {
    use Direction::{Down, Right, Up};
    assert_eq!(
        visited(&[Down, Down, Down, Down, Up]),
        ["lane 0", "lane 1", "lane 2", "lane 2", "lane 1"]
    );
    assert_eq!(visited(&[Down, Down, Right, Down, Up]), ["lane 0", "lane 1", "b", "lane 2", "b"]);
}
