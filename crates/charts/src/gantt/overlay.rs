//! What is drawn over a chart: a measured span, and the present of a playback.

use gridloom_schema::view::{Bar, Content, Correction, GanttView, Moment, SiteMoment};

use super::{Layout, jobs};
use crate::{Anchor, Ink, Label, Rect, Shape};

/// The visible part of a span of time, over the chart's full height.
fn column(layout: &Layout, from: f64, to: f64) -> Option<Rect> {
    let whole = layout.time_area();
    Rect { left: layout.x(from), right: layout.x(to), ..whole }.within(&whole)
}

fn left_edge(area: Rect, ink: Ink) -> Shape<'static> {
    Shape::Line { points: vec![(area.left, area.top), (area.left, area.bottom)], ink, width: 2.0 }
}

/// Frames a selected span of time, and tints it on the axis. A tint over the jobs would falsify their colours.
pub(super) fn selection(layout: &Layout, (from, to): (f64, f64)) -> Vec<Shape<'static>> {
    const TINT_HEIGHT: f64 = 22.0;
    let Some(area) = column(layout, from, to) else { return Vec::new() };
    let on_axis = Rect { top: area.top - TINT_HEIGHT, bottom: area.top, ..area };
    vec![Shape::Fill(on_axis, Ink::Band(4)), Shape::Outline(area, Ink::Series(4))]
}

/// Veils the future, and marks the present and each site's shadow time.
pub(super) fn moment(layout: &Layout, moment: &Moment) -> Vec<Shape<'static>> {
    let mut shapes = Vec::new();
    if let Some(future) = column(layout, moment.time, f64::INFINITY) {
        shapes.push(Shape::Fill(future, Ink::Veil));
    }
    if let Some(present) = column(layout, moment.time, moment.time) {
        shapes.push(left_edge(present, Ink::Text));
    }
    for site in &moment.sites {
        if let Some(area) = shadow_time_area(layout, site) {
            let label =
                Label::new("shadow time", (area.left + 5.0, area.top + 10.0), Anchor::Start);
            shapes.push(left_edge(area, Ink::Alarm));
            shapes.push(label.heading().into());
        }
    }
    shapes
}

/// Where a site's shadow time crosses its lane, if it has one and that is in view.
fn shadow_time_area(layout: &Layout, site: &SiteMoment) -> Option<Rect> {
    let time = site.shadow_time?;
    let lane = layout.lanes.get(site.site as usize)?.visible?;
    column(layout, time, time)?.within(&lane)
}

/// Outlines a job as far as it is now believed to run, and tints the time that the correction has added.
pub(super) fn correction(
    layout: &Layout,
    view: &GanttView,
    correction: &Correction,
) -> Vec<Shape<'static>> {
    const INK: usize = 1;
    let Content::Bars(bars) = &view.content else { return Vec::new() };
    let Correction { id, site, start, old_end, new_end, .. } = correction;
    let is_of_job = |bar: &&Bar| bar.id == *id && bar.site == *site && bar.start == *start;
    let mut shapes = Vec::new();
    let mut label = None;
    for bar in bars.iter().filter(is_of_job) {
        let area = |span| jobs::visible_area(layout, *site, span, bar.processors);
        if let Some(added) = area((*old_end, *new_end)) {
            shapes.push(Shape::Fill(added, Ink::Band(INK)));
            label.get_or_insert_with(|| predicted_end_label(layout, added));
        }
        if let Some(believed) = area((*start, *new_end)) {
            shapes.push(Shape::Outline(believed, Ink::Series(INK)));
        }
    }
    shapes.extend(label.map(Shape::from));
    shapes
}

/// The label stands after the time that was added, or before its end where the chart has no more room.
fn predicted_end_label(layout: &Layout, added: Rect) -> Label {
    const TEXT: &str = "predicted end";
    const GAP: f64 = 5.0;
    // A shadow time is often at this very instant, and has its label at the top.
    let y = (added.bottom - Label::SIZE).max(added.centre().1);
    let has_room = added.right + 2.0 * GAP + Label::width_of(TEXT) <= layout.plot.right;
    let label = if has_room {
        Label::new(TEXT, (added.right + GAP, y), Anchor::Start)
    } else {
        Label::new(TEXT, (added.right - GAP, y), Anchor::End)
    };
    label.heading()
}
