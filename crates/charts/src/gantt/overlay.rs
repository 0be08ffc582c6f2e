//! What the page draws over a chart.

use gridloom_schema::view::Moment;

use super::Layout;
use crate::{Anchor, Ink, Label, Rect, Shape};

fn column(layout: &Layout, from: f64, to: f64) -> Option<Rect> {
    let whole = Rect { bottom: layout.queue.bottom, ..layout.plot };
    Rect { left: layout.x(from), right: layout.x(to), ..whole }.within(&whole)
}

pub fn selection<'a>(layout: &Layout, (from, to): (f64, f64)) -> impl Iterator<Item = Shape<'a>> {
    column(layout, from, to)
        .into_iter()
        .flat_map(|area| [Shape::Fill(area, Ink::Band(4)), Shape::Outline(area, Ink::Series(4))])
}

/// Veils the future, and marks each site's shadow time.
pub fn moment<'a>(layout: &Layout, moment: &Moment) -> Vec<Shape<'a>> {
    let mut shapes: Vec<Shape<'_>> = column(layout, moment.time, f64::INFINITY)
        .map(|area| Shape::Fill(area, Ink::Veil))
        .into_iter()
        .collect();
    let line = |area: Rect, ink| Shape::Line {
        points: vec![(area.left, area.top), (area.left, area.bottom)],
        ink,
        width: 2.0,
    };
    shapes.extend(column(layout, moment.time, moment.time).map(|area| line(area, Ink::Text)));
    for site in &moment.sites {
        let lane = layout.lanes.get(site.site as usize).and_then(|lane| lane.visible);
        if let Some(area) = site
            .shadow_time
            .zip(lane)
            .and_then(|(time, lane)| column(layout, time, time)?.within(&lane))
        {
            shapes.extend([
                line(area, Ink::Alarm),
                Label::new("shadow time", (area.left + 5.0, area.top + 10.0), Anchor::Start)
                    .heading()
                    .into(),
            ]);
        }
    }
    shapes
}
