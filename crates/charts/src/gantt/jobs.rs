//! What fills the lanes: single jobs, or their occupancy when there are too many to see.

use gridloom_schema::view::{
    Bar, Closure, Content, DownTime, Ending, GanttView, JobDetails, Occupancy, Viewport,
};

use super::{Layout, colours};
use crate::{Ink, Label, Rect, Shape};

/// An outage is at least this many pixels wide, so that a brief one still shows.
const LEAST_OUTAGE_WIDTH: f64 = 0.5;
const KILLED_MARK_WIDTH: f64 = 3.0;
pub(super) const RESERVED: Ink = Ink::QueueFill;
const ALL_PROCESSORS: (u32, u32) = (0, u32::MAX);

pub(super) fn draw<'a>(layout: &Layout, view: &'a GanttView) -> Vec<Shape<'a>> {
    match &view.content {
        Content::Bars(bars) => draw_bars(layout, bars),
        Content::Occupancy(grids) => draw_occupancy(layout, &view.viewport, grids),
    }
}

/// The ink by which the legend knows an ending.
pub(super) fn ending_ink(ending: Ending) -> Option<Ink> {
    match ending {
        Ending::Completed => None,
        Ending::Killed => Some(Ink::Alarm),
        Ending::Interrupted | Ending::Failed => Some(Ink::Cut),
    }
}

pub(super) fn outages(layout: &Layout, view: &GanttView) -> Vec<Shape<'static>> {
    let mut shapes = Vec::new();
    for &DownTime { site, from, to } in &view.outages {
        if let Some(area) = visible_area(layout, site, (from, to), ALL_PROCESSORS) {
            let right = area.right.max(area.left + LEAST_OUTAGE_WIDTH);
            shapes.push(Shape::Fill(Rect { right, ..area }, Ink::Down));
        }
    }
    shapes
}

/// Jobs are drawn over these, as a reservation may have jobs of its own.
pub(super) fn closures(layout: &Layout, view: &GanttView) -> Vec<Shape<'static>> {
    let fill = |&Closure { processors, from, to, is_down }: &Closure| {
        let area = visible_area(layout, 0, (from, to), processors)?;
        Some(Shape::Fill(area, if is_down { Ink::Down } else { RESERVED }))
    };
    view.closures.iter().filter_map(fill).collect()
}

/// Where a span of time on a range of a site's processors is drawn, if any of it is in view.
pub(super) fn visible_area(
    layout: &Layout,
    site: u32,
    (start, finish): (f64, f64),
    (low, high): (u32, u32),
) -> Option<Rect> {
    let lane = layout.lanes.get(site as usize)?;
    let whole = Rect {
        left: layout.x(start),
        top: lane.y(low.into()),
        right: layout.x(finish),
        bottom: lane.y(high.into()),
    };
    whole.within(&lane.visible?)
}

fn draw_occupancy<'a>(
    layout: &Layout,
    viewport: &Viewport,
    grids: &'a [Occupancy],
) -> Vec<Shape<'a>> {
    let mut shapes = Vec::new();
    for (band, Occupancy(cells)) in viewport.bands.iter().zip(grids) {
        let Some(lane) = layout.lanes.get(band.site as usize) else { continue };
        let Some(visible) = lane.visible else { continue };
        let area = Rect {
            left: layout.x(viewport.from),
            top: lane.y(band.low),
            right: layout.x(viewport.to),
            bottom: lane.y(band.high),
        };
        let shading = Shape::Shading { area, columns: viewport.columns, cells, ink: Ink::Busy };
        shapes.push(Shape::Clipped(visible, vec![shading]));
    }
    shapes
}

fn bar_area(layout: &Layout, bar: &Bar) -> Option<Rect> {
    Some(visible_area(layout, bar.site, (bar.start, bar.finish), bar.processors)?.with_gap())
}

fn bar_ink(layout: &Layout, bar: &Bar) -> Ink {
    let is_cut_short = ending_ink(bar.ending) == Some(Ink::Cut);
    if is_cut_short { Ink::Cut } else { colours::ink(layout.colouring, bar) }
}

/// Writes each job's id on its bar, if there is room. The ids go on top of playback's veil, which covers the time
/// from `veiled_from` on, so each keeps to one side of that edge and takes an ink that can be read there.
pub(super) fn labels(
    layout: &Layout,
    view: &GanttView,
    veiled_from: Option<f64>,
) -> Vec<Shape<'static>> {
    let Content::Bars(bars) = &view.content else { return Vec::new() };
    let edge = veiled_from.map_or(f64::INFINITY, |time| layout.x(time));
    let mut labels = Vec::new();
    for bar in bars {
        let Some(area) = bar_area(layout, bar) else { continue };
        let clear = Rect { right: area.right.min(edge), ..area };
        let veiled = Rect { left: area.left.max(edge), ..area };
        if clear.holds(&bar.id) {
            labels.push(Label::on(bar_ink(layout, bar), &bar.id, clear.centre()).into());
        } else if veiled.holds(&bar.id) {
            labels.push(Label::on(Ink::Veil, &bar.id, veiled.centre()).into());
        }
    }
    labels
}

fn draw_bars(layout: &Layout, bars: &[Bar]) -> Vec<Shape<'static>> {
    let mut fills = Vec::new();
    let mut on_top = Vec::new();
    for bar in bars {
        let Some(area) = bar_area(layout, bar) else { continue };
        fills.push((bar_ink(layout, bar), area));

        let never_completes = matches!(bar.ending, Ending::Killed | Ending::Failed);
        if never_completes && bar.finish <= layout.camera.time.to {
            let left = area.left.max(area.right - KILLED_MARK_WIDTH);
            on_top.push(Shape::Fill(Rect { left, ..area }, Ink::Alarm));
        }
    }
    // A canvas paints faster when the ink seldom changes.
    fills.sort_by_key(|&(ink, _)| ink);
    fills.into_iter().map(|(ink, area)| Shape::Fill(area, ink)).chain(on_top).collect()
}

/// Outlines a job, and shows its wait as a line from its submit to its start.
pub(super) fn mark(layout: &Layout, job: &JobDetails) -> Vec<Shape<'static>> {
    let mut shapes = Vec::new();
    for &range in &job.processors {
        if let Some(area) = visible_area(layout, job.site, (job.start, job.finish), range) {
            shapes.push(Shape::Outline(area, Ink::Alarm));
        }
    }
    if let Some(wait) = visible_area(layout, job.site, (job.submit, job.start), job.processors[0]) {
        let (_, y) = wait.centre();
        let points = vec![(wait.left, y), (wait.right, y)];
        shapes.push(Shape::Line { points, ink: Ink::Alarm, width: 1.5 });
    }
    shapes
}
